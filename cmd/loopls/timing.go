package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/looptime"
	"loopls/measure/sample"
	"loopls/toolchain/process"
)

// timingOptions are the flags that give loops their share of a run's time.
type timingOptions struct {
	command, perfData string
}

func (o *timingOptions) register(c *cobra.Command) {
	c.Flags().StringVar(&o.command, "run", "", "run and sample this shell `COMMAND`, and give each loop its share of the time")
	c.Flags().StringVar(&o.perfData, "perf", "", "take the time from a `FILE` that perf record wrote")
	c.MarkFlagsMutuallyExclusive("run", "perf")
}

// record returns nil if neither flag was given. Paths are those that are checked, near which the binaries may be.
func (o *timingOptions) record(c *cobra.Command, paths []string) (*sample.Recording, error) {
	switch {
	case o.perfData != "":
		return sample.Read(o.perfData, lists.Distinct(append([]string{"."}, paths...)))
	case o.command != "":
		// Standard output is the report's.
		command := process.Command{Line: o.command, Stdout: c.ErrOrStderr(), Stderr: c.ErrOrStderr()}
		if !term.IsTerminal(int(os.Stdin.Fd())) { // Reading the terminal would stop a process group that is in the background.
			command.Stdin = os.Stdin
		}
		return sample.Run(c.Context(), command)
	case c.Flags().Changed("run") || c.Flags().Changed("perf"):
		return nil, errors.New("--run needs a command, and --perf a file")
	}
	return nil, nil //nolint:nilnil // No recording was asked for.
}

func storedTimes() looptime.Store { return looptime.Store{CacheDir: analysis.DefaultCacheDir()} }

// keepTimes stores the units' times for the editors. The report is of use even if that fails.
func keepTimes(c *cobra.Command, units []loop.Unit) {
	if err := storedTimes().Save(units); err != nil {
		_, _ = fmt.Fprintln(c.ErrOrStderr(), "loopls: editors will not show these times:", err)
	}
}
