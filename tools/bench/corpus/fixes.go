package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"loopls/loop"
)

// Fixes runs `bin/loopls check --fixes` in a folder, with more arguments, and returns the units of its JSON.
// A unit that could not be analyzed is an error.
func Fixes(dir string, args ...string) ([]loop.Unit, error) {
	loopls, err := filepath.Abs("bin/loopls")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	cmd := exec.Command(loopls, append([]string{"check", "--fixes", "--format", "json"}, args...)...)
	cmd.Dir, cmd.Stdout = dir, &out
	_, failure := Time(cmd)
	var report loop.Report
	if err := json.Unmarshal(out.Bytes(), &report); err != nil && failure == nil {
		return nil, err
	}
	for _, unit := range report.Units {
		if len(unit.Errors) > 0 {
			return nil, fmt.Errorf("%s: %s", unit.File, unit.Errors[0].Message)
		}
	}
	return report.Units, failure
}
