package process

import "io"

// A Command is a line for the shell that the user typed on loopls's command line. Nothing else may make one.
// It runs as it would at the user's prompt: with the whole environment, and without the limits of a [Spec].
// What it leaves running in the background is killed when it ends.
type Command struct {
	Line string
	Dir  string   // Empty for the working directory.
	Env  []string // Added to the environment, as NAME=value.

	// Each that is nil is the null device.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Prepare, if set, is given the shell's process id before the line starts. After an error it does not start.
	Prepare func(pid int) error
}
