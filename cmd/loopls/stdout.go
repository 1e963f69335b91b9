package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// execute runs a command line. Output that could not be written is an error, even
// where the code that printed it does not check, as cobra's help does not.
func execute(ctx context.Context, root *cobra.Command, stdout io.Writer) error {
	out := &checkedWriter{to: stdout}
	root.SetOut(out)
	err := root.ExecuteContext(ctx)
	if out.err != nil {
		return fmt.Errorf("the output is incomplete: %w", out.err)
	}
	return err
}

// A checkedWriter remembers the first write that failed, and writes nothing after it.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}
