// Package lsp is the language server.
//
// Each open file is a document, with one targetState for each target that the user
// compares. A save schedules a job, which compiles without the server's lock and
// leaves a snapshot: the results, with the text that they are about. The user may
// have typed on since, so a layout moves them to the present text and marks them
// stale. Hover, lenses and diagnostics are answered from the layout, and never wait
// for a compiler. Views and fixes do run one, each in a goroutine of its own.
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
	"loopls/measure/looptime"
	"loopls/toolchain/process"
)

// ErrNoShutdown is returned when the editor asks to exit without asking to shut down first.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// Options are what a server is given by its program.
type Options struct {
	Analyzer *analysis.Analyzer
	Times    looptime.Store // Where `loopls check` leaves what it measured.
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

	jobsReady   [queueCount]signal
	outboxReady signal

	// mu guards all below, and every document. It is never held while a compiler runs or a message is sent.
	mu            sync.Mutex
	phase         phase
	client        client
	configuration configuration
	documents     map[string]*document // By path.
	calls         map[jsonrpc2.ID]context.CancelFunc
	cancellable   map[protocol.String]context.CancelFunc // By the token of its progress.
	outbox        outbox
	counter       int        // The source of every number that must be new: recency, revisions, tokens.
	rehearsal     *rehearsal // May be nil.
	lastEdit      time.Time
	anchors       []*anchor // The loops that views follow, with the one that was viewed last at the end.
	// explanations are the sections of the manual that were written to scratch, by file name.
	explanations map[string]uri.URI
}

// Serve speaks the protocol until the editor exits or dies, or ctx ends. When
// it returns, no compiler runs and no temporary file is left.
func Serve(ctx context.Context, in io.Reader, out io.WriteCloser, options Options) error {
	scratch, removeScratch, err := process.Scratch()
	if err != nil {
		return err
	}
	defer removeScratch()

	s := &server{
		Options: options, scratch: scratch, outboxReady: newSignal(), configuration: configuration{general: defaultSettings()},
		cancellable: map[protocol.String]context.CancelFunc{}, calls: map[jsonrpc2.ID]context.CancelFunc{},
		documents: map[string]*document{}, explanations: map[string]uri.URI{},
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
	for q := range queueCount {
		s.jobsReady[q] = newSignal()
		s.tasks.Go(func() { s.runJobs(q) })
	}
	go s.sendOutbox() // Not waited for: it may be stuck writing to an editor that reads no more.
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

// replyLimit frees a caller from an editor that never answers. A live one takes milliseconds.
const replyLimit = 10 * time.Second

// ask sends the editor a request that needs no person to answer it.
func (s *server) ask(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(s.work, replyLimit)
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
