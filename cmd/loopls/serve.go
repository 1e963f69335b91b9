package main

import (
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"loopls/analysis"
	"loopls/lsp"
)

// serverGCPercent is a compromise: each collection delays requests, and the server shares its machine all day.
const serverGCPercent = 200

// spareThreads let a hover run at once, and not after the 10 ms turn of a busy goroutine.
const spareThreads = 2

func newServeCommand() *cobra.Command {
	return servingByDefault(&cobra.Command{Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs})
}

// servingByDefault makes a command run the language server.
func servingByDefault(command *cobra.Command) *cobra.Command {
	command.Flags().Bool("stdio", true, "speak on standard input and output, which is the only way")
	command.RunE = serve
	return command
}

func serve(command *cobra.Command, _ []string) error {
	// A write to an editor that has died must fail, not kill the server before it has cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGHUP)
	defer stop()
	debug.SetGCPercent(serverGCPercent)
	runtime.GOMAXPROCS(runtime.NumCPU() + spareThreads)
	// This is for a person who typed the bare name. An editor would log it as an error.
	if term.IsTerminal(int(os.Stdin.Fd())) {
		slog.Info("serving the language server protocol on standard input; `loopls --help` lists the other commands", "version", buildName())
	}
	analyzer := analysis.New(analysis.Options{CacheDir: analysis.DefaultCacheDir()})
	err := lsp.Serve(ctx, os.Stdin, os.Stdout, lsp.Options{Analyzer: analyzer, Times: storedTimes(), Version: buildName()})
	if errors.Is(err, lsp.ErrNoShutdown) {
		return gateError(err.Error()) // The protocol asks for status 1.
	}
	return err
}
