package lsptest

import (
	"os"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/lsp"
)

// ID names a file in a request.
func ID(path string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(path)}
}

// At is a position whose line and character count from 0.
func At(line, character int) protocol.Position {
	return protocol.Position{Line: uint32(line), Character: uint32(character)}
}

// Open opens a file whose buffer holds text.
func (c *Client) Open(path, text string) {
	c.t.Helper()
	// Versions go on rising after a close, so that an update from before it cannot be taken for a new one.
	c.versions[path]++
	c.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: uri.File(path), LanguageID: "c", Version: c.versions[path], Text: text},
	})
}

// Show says which lines, from 0, are on the screen.
func (c *Client) Show(path string, first, last int) {
	c.t.Helper()
	c.Notify(lsp.MethodVisible, &lsp.VisibleParams{TextDocument: ID(path), Range: protocol.Range{Start: At(first, 0), End: At(last, 0)}})
}

// Edit replaces a range of a buffer.
func (c *Client) Edit(path string, start, end protocol.Position, text string) {
	c.t.Helper()
	c.change(path, &protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: start, End: end}, Text: text})
}

// Replace replaces all of a buffer.
func (c *Client) Replace(path, text string) {
	c.t.Helper()
	c.change(path, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
}

func (c *Client) change(path string, change protocol.TextDocumentContentChangeEvent) {
	c.t.Helper()
	c.versions[path]++
	c.Notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: ID(path), Version: c.versions[path]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
	})
}

// Save writes text, which the buffer should hold by now, and tells the server.
func (c *Client) Save(path, text string) {
	c.t.Helper()
	check(c.t, os.WriteFile(path, []byte(text), 0o600))
	c.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: ID(path)})
}

// Close closes a file.
func (c *Client) Close(path string) {
	c.t.Helper()
	c.Notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: ID(path)})
}

// Configure changes the settings that it names.
func (c *Client) Configure(settings map[string]any) {
	c.t.Helper()
	c.Notify(protocol.MethodWorkspaceDidChangeConfiguration, map[string]any{"settings": map[string]any{"loopls": settings}})
}

// AwaitFile waits for the newest update of a file's present version to satisfy done.
func (c *Client) AwaitFile(path, what string, done func(lsp.FileLoops) bool) (file lsp.FileLoops) {
	c.t.Helper()
	c.Await(what+" in "+path, func(s *State) bool {
		file = s.File(path)
		return file.Version == c.versions[path] && done(file)
	})
	return file
}

// Analyzed does something that makes the server analyze a file, and waits for the final results.
func (c *Client) Analyzed(path string, do func()) lsp.FileLoops {
	c.t.Helper()
	var before int
	c.Await("the state", func(s *State) bool {
		before = s.File(path).Revision
		return true
	})
	do()
	return c.AwaitFile(path, "a new analysis", func(f lsp.FileLoops) bool { return f.Revision > before && !f.Status.Busy })
}

// Diagnostics returns a file's newest diagnostics. They arrive before the update that they belong to.
func (c *Client) Diagnostics(path string) (diagnostics []protocol.Diagnostic) {
	c.t.Helper()
	c.Await("diagnostics of "+path, func(s *State) (ok bool) {
		diagnostics, ok = s.Diagnostics[path]
		return ok
	})
	return diagnostics
}

// Lenses asks for a file's lenses.
func (c *Client) Lenses(path string) (lenses []protocol.CodeLens) {
	c.t.Helper()
	c.Call(protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: ID(path)}, &lenses)
	return lenses
}

// Hover returns the Markdown at a position, or "".
func (c *Client) Hover(path string, at protocol.Position) string {
	c.t.Helper()
	var hover struct {
		Contents protocol.MarkupContent `json:"contents"`
	}
	c.Call(protocol.MethodTextDocumentHover, &protocol.TextDocumentPositionParams{TextDocument: ID(path), Position: at}, &hover)
	return hover.Contents.Value
}
