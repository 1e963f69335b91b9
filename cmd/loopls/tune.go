package main

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"loopls/report"
	"loopls/tune"
)

func newTuneCommand() *cobra.Command {
	var o tune.Options
	c := &cobra.Command{
		Use:   "tune --build COMMAND --run COMMAND [flags] PATH...",
		Short: "Try fixes, hints and flags on a real run, and print a patch of those that measured faster",
		Example: `  loopls tune --build make --run './bench in.wav' . > faster.patch
  loopls tune --build 'cmake --build build' --run 'build/solve out.txt' --output out.txt --tolerance 1e-6 src`,
		RunE: func(c *cobra.Command, paths []string) error {
			o.Paths = paths
			return runTune(c, o)
		},
	}
	flags := c.Flags()
	flags.StringVar(&o.Build, "build", "", "the shell `COMMAND` that builds the program; it runs in a scratch copy")
	flags.StringVar(&o.Run, "run", "", "the shell `COMMAND` to make faster; about a second is best")
	flags.Float64Var(&o.Tolerance, "tolerance", 0, "numbers in the output may differ by this `RELATIVE` amount; the default is equal bytes")
	flags.StringArrayVar(&o.Outputs, "output", nil, "a `FILE` that the run writes, compared like its standard output; repeatable")
	flags.StringVar(&o.Check, "check", "", "a shell `COMMAND` that judges a run, in place of comparing; it reads the run's output")
	flags.DurationVar(&o.Budget, "budget", tune.DefaultBudget, "end in about this `TIME`, such as 90s or 30m")
	c.MarkFlagsMutuallyExclusive("tolerance", "check")
	return c
}

func runTune(c *cobra.Command, o tune.Options) error {
	switch {
	case o.Build == "" || o.Run == "":
		return errors.New("tune needs a command for --build, and one for --run")
	case c.ArgsLenAtDash() >= 0:
		return errors.New("tune takes the compiler's flags from the build, so put them in --build")
	case len(o.Paths) == 0:
		return errors.New("name the files or folders that the patch may change, such as `.` for all")
	case !(o.Tolerance >= 0 && o.Tolerance < 1): // Written so that NaN fails.
		return errors.New("--tolerance is relative: at least 0 and below 1, such as 1e-6")
	case o.Budget <= 0:
		return errors.New("--budget must be more than 0")
	}
	var endProgress func()
	o.Progress, endProgress = budgetProgress(c, o.Budget)
	found, err := tune.Run(c.Context(), o)
	endProgress()
	if err != nil {
		return err
	}
	c.PrintErr("\n" + found.Text())
	_, err = io.WriteString(c.OutOrStdout(), shownDiff(found.Patch()))
	return err
}

// budgetProgress shows the step, and a bar of how much of the budget is spent. Without a terminal, each step is a line.
func budgetProgress(c *cobra.Command, budget time.Duration) (step func(string), end func()) {
	start := time.Now()
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(step string) {
			c.PrintErrf("[%s of %s] %s\n", time.Since(start).Round(time.Second), budget, report.Plain(step))
		}, func() {}
	}
	var current atomic.Value
	current.Store("")
	filler := mpb.BarStyle().Build()
	byTime := mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		s.Total, s.Current = int64(budget), int64(min(time.Since(start), budget))
		return filler.Fill(w, s)
	})
	display := mpb.New(mpb.WithOutput(os.Stderr))
	bar, err := display.Add(0, byTime, mpb.BarWidth(barWidth/2), mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
		text, _ := current.Load().(string)
		return time.Since(start).Round(time.Second).String() + " of " + budget.String() + " · " + text
	})))
	cobra.CheckErr(err) // Only a display that has ended refuses a bar.
	return func(step string) { current.Store(report.Plain(step)) }, progress{display, bar}.end
}
