// Package lsptest plays an editor, for tests and benchmarks. It waits for a state and never sleeps.
package lsptest

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"os/exec"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/lsp"
	"loopls/lsp/wire"
)

// patience turns a hang into a failure that says what was awaited.
const patience = 3 * time.Minute

// T is where a Client reports a failure. A *testing.T is one.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Options say what kind of editor a Client is.
type Options struct {
	Root      string
	Settings  map[string]any
	UTF8      bool // It offers UTF-8 positions.
	Plain     bool // It knows only the standard protocol.
	NoRefresh bool // It cannot be told to fetch lenses and inlay hints again.
	// Capabilities replace the usual ones, section by section.
	Capabilities map[string]any
}

// A Client is an editor with one server.
type Client struct {
	Capabilities protocol.ServerCapabilities // The server's.

	t        T
	conn     jsonrpc2.Conn
	out      io.Closer
	versions map[string]int32

	mu      sync.Mutex
	changed chan struct{} // Closed and replaced at each message.
	state   State
	answers map[string]func(params []byte) any
}

// State is what the server has sent so far.
type State struct {
	Diagnostics map[string][]protocol.Diagnostic // By path.
	Files       map[string][]lsp.FileLoops       // By path: every update, oldest first.
	Other       map[string][]json.RawMessage     // By method: the parameters of all other messages.
}

// File returns the newest update of a file, or an empty one.
func (s *State) File(path string) lsp.FileLoops {
	if updates := s.Files[path]; len(updates) > 0 {
		return updates[len(updates)-1]
	}
	return lsp.FileLoops{}
}

// Start runs a server and initializes it. The caller waits for cmd after Exit or Die.
func Start(t T, cmd *exec.Cmd, options Options) *Client {
	t.Helper()
	out, err := cmd.StdinPipe()
	check(t, err)
	in, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	return Connect(t, in, out, options)
}

// Connect initializes the server that writes to in and reads from out.
func Connect(t T, in io.Reader, out io.WriteCloser, options Options) *Client {
	t.Helper()
	c := &Client{
		t: t, conn: wire.NewConn(in, out, func() {}), out: out, versions: map[string]int32{},
		changed: make(chan struct{}), answers: map[string]func([]byte) any{},
		state: State{map[string][]protocol.Diagnostic{}, map[string][]lsp.FileLoops{}, map[string][]json.RawMessage{}},
	}
	c.conn.Go(context.Background(), c.handle)

	type object = map[string]any
	encodings := []string{"utf-16"}
	if options.UTF8 {
		encodings = append(encodings, "utf-8")
	}
	refresh := object{"refreshSupport": !options.NoRefresh}
	formats := []string{"markdown", "plaintext"}
	capabilities := object{
		"general":      object{"positionEncodings": encodings},
		"workspace":    object{"configuration": true, "applyEdit": true, "codeLens": refresh, "inlayHint": refresh},
		"window":       object{"workDoneProgress": true, "showDocument": object{"support": true}},
		"experimental": object{"loopls": !options.Plain},
		"textDocument": object{
			"hover":              object{"contentFormat": formats},
			"completion":         object{"completionItem": object{"documentationFormat": formats}},
			"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix", "refactor"}}}},
			"publishDiagnostics": object{"codeDescriptionSupport": true},
		},
	}
	maps.Copy(capabilities, options.Capabilities)
	var result protocol.InitializeResult
	c.Call(protocol.MethodInitialize, object{
		"processId": nil, "rootUri": uri.File(options.Root), "initializationOptions": options.Settings, "capabilities": capabilities,
	}, &result)
	c.Capabilities = result.Capabilities
	c.Notify(protocol.MethodInitialized, object{})
	return c
}

func check(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func (c *Client) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	request = request.Clone()
	if request.IsCall() {
		// Reading must go on while the reply is written, or two full pipes would wait for each other.
		defer jsonrpc2.Async(ctx)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.changed)
	c.changed = make(chan struct{})
	switch method := request.Method(); method {
	case protocol.MethodTextDocumentPublishDiagnostics:
		var params protocol.PublishDiagnosticsParams
		err := protocol.Unmarshal(request.Params(), &params)
		c.state.Diagnostics[params.URI.FsPath()] = params.Diagnostics
		return nil, err
	case lsp.MethodLoops:
		var file lsp.FileLoops
		err := protocol.Unmarshal(request.Params(), &file)
		c.state.Files[file.URI.FsPath()] = append(c.state.Files[file.URI.FsPath()], file)
		return nil, err
	default:
		c.state.Other[method] = append(c.state.Other[method], json.RawMessage(request.Params()))
		if answer := c.answers[method]; answer != nil {
			return answer(request.Params()), nil
		}
		return nil, nil
	}
}

// Answer sets the reply to the server's requests of one method, which is otherwise null.
func (c *Client) Answer(method string, answer func(params []byte) any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answers[method] = answer
}

// Await waits until done reports true. It must not keep the state.
func (c *Client) Await(what string, done func(*State) bool) {
	c.t.Helper()
	timeout := time.After(patience)
	for {
		c.mu.Lock()
		changed, ok := c.changed, done(&c.state)
		c.mu.Unlock()
		if ok {
			return
		}
		select {
		case <-changed:
		case <-c.conn.Done():
			c.t.Fatalf("the server ended before %s: %v", what, c.conn.Err())
		case <-timeout:
			c.t.Fatalf("waited %v for %s", patience, what)
		}
	}
}

// Try sends a request, and returns the server's error. Cancelling ctx only stops the wait.
func (c *Client) Try(ctx context.Context, method string, params, result any) (jsonrpc2.ID, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return c.conn.Call(ctx, method, params, result)
}

// Call sends a request that must succeed.
func (c *Client) Call(method string, params, result any) {
	c.t.Helper()
	if _, err := c.Try(context.Background(), method, params, result); err != nil {
		c.t.Fatalf("%s: %v", method, err)
	}
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) {
	c.t.Helper()
	check(c.t, c.conn.Notify(context.Background(), method, params))
}

// Exit ends the session as the protocol asks.
func (c *Client) Exit() {
	c.t.Helper()
	c.Call(protocol.MethodShutdown, nil, nil)
	c.Notify(protocol.MethodExit, nil)
	c.Die()
}

// Die ends the session as an editor that crashes does.
func (c *Client) Die() { _ = c.out.Close() }
