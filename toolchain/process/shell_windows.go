package process

import (
	"context"
	"errors"
	"os"
)

// Run fails, since a Command is a line for a POSIX shell.
func (Command) Run(context.Context) (*os.ProcessState, error) {
	return nil, errors.New("loopls cannot run a command on Windows; use WSL")
}
