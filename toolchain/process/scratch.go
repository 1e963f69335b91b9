package process

import (
	"fmt"
	"os"
)

const scratchPrefix = "loopls-"

// Scratch makes a temporary folder. It goes when remove is called, or when this program dies.
func Scratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return "", nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	forget := removeAtDeath(dir)
	return dir, func() {
		_ = os.RemoveAll(dir) // Nobody could act on a failure.
		forget()
	}, nil
}
