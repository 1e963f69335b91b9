package lsp

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// methods is every message that the server takes.
var methods = map[string]method{
	protocol.MethodInitialize:                         quick((*server).initialize),
	protocol.MethodInitialized:                        notification((*server).initialized),
	protocol.MethodCancelRequest:                      notification((*server).cancelRequest),
	protocol.MethodTextDocumentDidOpen:                notification((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              notification((*server).didChange),
	protocol.MethodTextDocumentDidSave:                notification((*server).didSave),
	protocol.MethodTextDocumentDidClose:               notification((*server).didClose),
	protocol.MethodWorkspaceDidChangeConfiguration:    notification((*server).didChangeConfiguration),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).didChangeWorkspaceFolders),
	protocol.MethodTextDocumentCodeLens:               quick((*server).codeLens).staysOnScreen(func(c capabilities) bool { return c.Workspace.CodeLens.RefreshSupport }),
	protocol.MethodTextDocumentHover:                  quick((*server).hover),
	protocol.MethodTextDocumentInlayHint:              quick((*server).inlayHint).staysOnScreen(func(c capabilities) bool { return c.Workspace.InlayHint.RefreshSupport }),
	protocol.MethodTextDocumentCompletion:             quick((*server).completion),
	protocol.MethodTextDocumentCodeAction:             slow((*server).codeAction),
	protocol.MethodWindowWorkDoneProgressCancel:       notification((*server).cancelProgress),
	protocol.MethodWorkspaceExecuteCommand:            slow((*server).executeCommand),
	MethodVisible:                                     notification((*server).visible),
	MethodTargets:                                     quick((*server).targets),
	MethodSource:                                      quick((*server).source),
	MethodView:                                        slow((*server).view),
}

// A method handles one kind of message.
type method struct {
	call, slow  bool
	run         func(s *server, ctx context.Context, params []byte) (any, error)
	refreshable func(capabilities) bool // Nil unless the editor keeps the answer on the screen.
}

// staysOnScreen marks a request whose answer stays on the screen. An editor that cannot be told
// to ask again would keep an empty one, so its request waits for the file's first analysis.
func (m method) staysOnScreen(refreshable func(capabilities) bool) method {
	m.refreshable = refreshable
	return m
}

// notification handlers run in the order of their messages, and hold the lock.
func notification[P any](handle func(*server, *P) error) method {
	m := quick(func(s *server, params *P) (any, error) { return nil, handle(s, params) })
	m.call = false
	return m
}

// quick handlers answer from memory. They run in the order of their messages, and hold the lock.
func quick[P, R any](handle func(*server, *P) (R, error)) method {
	m := slow(func(s *server, _ context.Context, params *P) (R, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		return handle(s, params)
	})
	m.slow = false
	return m
}

// slow handlers may run compilers and call the editor. They run beside later
// messages, without the lock, until their context is cancelled.
func slow[P, R any](handle func(*server, context.Context, *P) (R, error)) method {
	return method{call: true, slow: true, run: func(s *server, ctx context.Context, raw []byte) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, &params); err != nil {
				return nil, invalidParams(err)
			}
		}
		return handle(s, ctx, &params)
	}}
}

// A phase is a part of the server's life.
type phase int

const (
	starting phase = iota
	serving
	stopped
)

// handle never fails a notification, since the library would close the connection.
func (s *server) handle(pooled context.Context, request *jsonrpc2.Request) (any, error) {
	var result any
	err := recovering(func() (err error) {
		result, err = s.dispatch(pooled, request)
		return err
	})
	_, coded := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case err == nil:
		return result, nil
	case !request.IsCall():
		slog.Warn("dropped a notification", "method", request.Method(), "error", err)
		return nil, nil
	case coded:
		return nil, err
	case errors.Is(err, context.Canceled):
		return nil, protocol.ErrRequestCancelled
	}
	return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

func (s *server) dispatch(pooled context.Context, request *jsonrpc2.Request) (any, error) {
	name := request.Method()
	if err := s.admit(name); err != nil {
		return nil, err
	}
	m, known := methods[name]
	var awaited *document
	if m.refreshable != nil && !m.refreshable(s.client.can) {
		awaited = s.neverAnalyzed(request.Params())
	}
	switch {
	case name == protocol.MethodShutdown:
		s.stop()
		return nil, nil
	case !known && !request.IsCall():
		return nil, nil
	case !known || m.call != request.IsCall():
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "there is no request %q", name)
	case !m.slow && awaited == nil:
		return m.run(s, s.work, request.Params())
	}
	ctx, done := s.beginCall(request.ID())
	defer done()
	jsonrpc2.Async(pooled)
	if awaited != nil {
		s.mu.Lock()
		err := s.awaitSettled(ctx, awaited)
		s.mu.Unlock()
		if err != nil {
			return nil, err
		}
	}
	return m.run(s, ctx, request.Params())
}

// neverAnalyzed returns a request's document if no analysis of it has ended yet.
func (s *server) neverAnalyzed(raw []byte) *document {
	var params protocol.CodeLensParams // Only its textDocument matters.
	if protocol.Unmarshal(raw, &params) != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.document(params.TextDocument.URI); d != nil && d.revision == 0 {
		return d
	}
	return nil
}

// admit enforces the protocol's life cycle, which the library does not.
func (s *server) admit(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case name == protocol.MethodExit && s.phase == stopped:
		s.exit(nil)
	case name == protocol.MethodExit:
		s.exit(ErrNoShutdown)
	case s.phase == stopped:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case s.phase == starting && name != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == serving && name == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	}
	return nil
}

// beginCall lets a slow call be cancelled, and makes stop wait for it.
func (s *server) beginCall(id jsonrpc2.ID) (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancel(s.work)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == stopped {
		return ctx, cancel
	}
	s.calls[id] = cancel
	s.tasks.Add(1)
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.calls, id)
		s.tasks.Done()
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch raw := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(raw))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(raw))
	}
	if cancel := s.calls[id]; cancel != nil {
		cancel()
	}
	return nil
}

func invalidParams(err error) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error()) }

// recovering turns a bug in one request or one file into an error, so that the rest is still served.
func recovering(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprintf("a bug in loopls: %v; its log has the details", cause))
		}
	}()
	return run()
}
