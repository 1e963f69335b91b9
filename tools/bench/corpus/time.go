package corpus

import (
	"bytes"
	"fmt"
	"os/exec"
	"time"
)

// Time runs a command to its end and returns how long it took. Its standard error is shown only if it fails.
func Time(cmd *exec.Cmd) (time.Duration, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%.2000s", cmd, err, stderr.Bytes())
	}
	return time.Since(start), nil
}
