// Command loopls tells what GCC or clang did to each loop of a C or C++ file, and why.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"loopls/report"
)

// version is set by release builds, with -ldflags "-X main.version=...".
var version string

// The exit statuses besides 0.
const (
	exitGate    = 1
	exitTrouble = 2
)

// A gateError is a --fail-on condition that was met.
type gateError string

func (e gateError) Error() string { return string(e) }

func main() { os.Exit(run()) }

// gcPercent trades memory for time: a command is short, and its collector competes with the compiler for the cores.
const gcPercent = 300

func run() int {
	debug.SetGCPercent(gcPercent)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := execute(ctx, newRootCommand(), os.Stdout)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "loopls:", report.PrintableLines(err.Error()))
	return exitStatus(err)
}

func exitStatus(err error) int {
	if _, gate := errors.AsType[gateError](err); gate {
		return exitGate
	}
	return exitTrouble
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "loopls",
		Short:         "Shows what GCC or clang did to each loop, and why",
		Long:          "loopls shows what GCC or clang did to each loop of C and C++ code, and why.\nWith no command, it is a language server on standard input and output.",
		Version:       buildName(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		_, unknown := errors.AsType[*pflag.NotExistError](err)
		if compiles := c.Flags().Lookup("clang") != nil; unknown && compiles {
			err = fmt.Errorf("%w; compiler flags go after `--`", err)
		}
		return fmt.Errorf("%w; see `%s --help`", err, c.CommandPath())
	})
	root.AddCommand(
		newServeCommand(),
		newCheckCommand(),
		newDoctorCommand(),
		newExplainCommand(),
		newExploreCommand(),
		newFixCommand(),
		newMergeCommand(),
		newTuneCommand(),
	)
	return servingByDefault(root)
}

func buildName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
