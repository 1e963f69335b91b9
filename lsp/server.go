// Package lsp is the language server. It keeps the open documents, schedules
// their analysis, and answers every quick request from memory.
package lsp

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/analysis"
	"loopls/lsp/watch"
	"loopls/lsp/wire"
	"loopls/toolchain"
)

// ErrNoShutdown is returned when the editor asks to exit without asking to shut down first.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// Options are what a server is given by its program.
type Options struct {
	Analyzer *analysis.Analyzer
	Version  string
}

type server struct {
	Options
	conn    jsonrpc2.Conn
	scratch string         // Holds the files that editors are sent to.
	watcher *watch.Watcher // Nil if the system has none to spare.

	// All work in the background runs on work, and is counted by tasks.
	work     context.Context
	stopWork context.CancelFunc
	tasks    sync.WaitGroup
	exit     context.CancelCauseFunc

	jobsDue [laneCount]signal
	newsDue signal

	// mu guards all below, and every document. It is never held while a compiler runs or a message is sent.
	mu          sync.Mutex
	phase       phase
	client      client
	settings    settings
	documents   map[string]*document // By path.
	calls       map[jsonrpc2.ID]context.CancelFunc
	cancellable map[protocol.String]context.CancelFunc // By the token of its progress.
	news        news
	counter     int // The source of tickets, revisions and tokens.
	// explanations are the sections of the manual that were written to scratch, by file name.
	explanations map[string]uri.URI
	// settingsTicket names the newest request for settings, so that a late answer to an older one is dropped.
	settingsTicket int
}

// Serve speaks the protocol until the editor exits or dies, or ctx ends. When
// it returns, no compiler runs and no temporary file is left.
func Serve(ctx context.Context, in io.Reader, out io.WriteCloser, options Options) error {
	scratch, removeScratch, err := toolchain.Scratch()
	if err != nil {
		return err
	}
	defer removeScratch()

	s := &server{
		Options: options, scratch: scratch, newsDue: newSignal(), settings: defaultSettings(),
		cancellable: map[protocol.String]context.CancelFunc{}, documents: map[string]*document{}, calls: map[jsonrpc2.ID]context.CancelFunc{}, explanations: map[string]uri.URI{},
	}
	ctx, s.exit = context.WithCancelCause(ctx)
	defer s.exit(nil)
	s.work, s.stopWork = context.WithCancel(ctx)
	if s.watcher, err = watch.New(s.filesChanged); err != nil {
		slog.Warn("changes to compile databases and unopened headers will be seen at the next save", "error", err)
	} else {
		defer func() { _ = s.watcher.Close() }()
	}
	s.conn = wire.NewConn(in, out, func() { s.exit(nil) })
	for l := range laneCount {
		s.jobsDue[l] = newSignal()
		s.tasks.Go(func() { s.runJobs(l) })
	}
	go s.sendNews() // Not waited for: it may be stuck writing to an editor that reads no more.
	s.conn.Go(context.WithoutCancel(ctx), s.handle)

	<-ctx.Done()
	s.stop()
	if cause := context.Cause(ctx); errors.Is(cause, ErrNoShutdown) {
		return cause
	}
	return nil
}

// stop ends all work and waits for it.
func (s *server) stop() {
	s.mu.Lock()
	s.phase = stopped
	s.stopWork()
	for _, d := range s.documents {
		d.stopPause()
	}
	s.mu.Unlock()
	s.tasks.Wait()
}

func (s *server) nextNumber() int {
	s.counter++
	return s.counter
}

// ask sends the editor a request that needs no person to answer it.
func (s *server) ask(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(s.work, 10*time.Second)
	defer cancel()
	_, err := s.conn.Call(ctx, method, params, result)
	if err != nil && s.work.Err() == nil {
		slog.Warn("the editor did not answer", "method", method, "error", err)
	}
	return err
}

// notify sends a notification. If that fails the editor is gone, and so the server ends.
func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.work, method, params); err != nil && s.work.Err() == nil {
		slog.Error("writing to the editor", "method", method, "error", err)
		s.exit(nil)
	}
}

// A signal wakes one goroutine, however often it was raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// wait reports false once ctx has ended.
func (s signal) wait(ctx context.Context) bool {
	select {
	case <-s:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
