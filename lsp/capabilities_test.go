package lsp_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/lsp/lsptest"
)

func TestAnyExperimentalValueIsAccepted(t *testing.T) {
	for _, value := range []any{[]any{}, true, "x", 3, nil, object{"loopls": object{}}} {
		s := newSession(t).start(lsptest.Options{Capabilities: object{"experimental": value}})
		if s.Capabilities.HoverProvider == nil {
			t.Errorf("with %v, the capabilities are %+v", value, s.Capabilities)
		}
	}
}

// raw returns the JSON of the answer to a request about the range from one position to the line after all others.
func (s *session) raw(method, path string, from protocol.Position) string {
	s.t.Helper()
	var answer protocol.LSPAny
	s.Call(method, object{
		"textDocument": lsptest.ID(path), "position": from, "range": protocol.Range{Start: from, End: at(1<<31-1, 0)},
		"context": object{"diagnostics": []any{}, "triggerKind": 1},
	}, &answer)
	return string(answer)
}

func TestOnlyWhatTheEditorAdvertisesIsSent(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Capabilities: object{"textDocument": object{}, "workspace": object{}}})
	file := s.open("a.c", gather+"#pragma clang loop \n")
	for method, from := range map[string]protocol.Position{protocol.MethodTextDocumentHover: at(1, 3), protocol.MethodTextDocumentCompletion: at(4, 19)} {
		if answer := s.raw(method, file, from); strings.Contains(answer, "markdown") || strings.Contains(answer, "**") {
			t.Errorf("%s: %s", method, answer)
		}
	}
	s.resave(file, gather)
	wantMatch(t, "hover", s.raw(protocol.MethodTextDocumentHover, file, at(1, 3)), `"plaintext","value":"[^*]*not vectorized[^*]*"`)
	if d := s.Diagnostics(file); len(d) == 0 || d[0].CodeDescription.Href != "" {
		t.Errorf("diagnostics: %+v", d)
	}
	var commands []protocol.Command
	must(t, protocol.Unmarshal([]byte(s.raw(protocol.MethodTextDocumentCodeAction, file, at(1, 3))), &commands))
	if len(commands) != 1 || s.Capabilities.CodeActionProvider != protocol.Boolean(true) {
		t.Fatalf("the commands are %+v, from %v", commands, s.Capabilities.CodeActionProvider)
	}
	s.Call(protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: commands[0].Command, Arguments: commands[0].Arguments}, nil)
	wantMatch(t, "message", s.messages(1)[0], "by hand.*restrict")
	s.Await("no edit", func(state *lsptest.State) bool { return len(state.Other[protocol.MethodWorkspaceApplyEdit]) == 0 })
}

func TestWithoutApplyEditAnActionCarriesItsEdit(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Capabilities: object{"workspace": object{}}})
	file := s.open("a.c", gather)
	here := &protocol.TextDocumentPositionParams{TextDocument: lsptest.ID(file), Position: at(1, 3)}
	s.Call(protocol.MethodWorkspaceExecuteCommand, object{"command": "loopls.findFixes", "arguments": []any{here}}, nil)
	answer := s.raw(protocol.MethodTextDocumentCodeAction, file, at(1, 3))
	if wantMatch(t, "actions", answer, `"edit":.*"newText":"[^"]*restrict`); strings.Contains(answer, "loopls.applyFix") {
		t.Errorf("an action would ask for an edit: %s", answer)
	}
}

func TestRangePastTheEndIsClamped(t *testing.T) {
	s := start(t)
	file := s.open("a.c", each)
	s.Edit(file, at(0, 0), at(1<<31-1, 0), gain)
	s.Edit(file, at(90, 0), at(91, 5), each)
	s.Analyzed(file, func() {
		s.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: lsptest.ID(file)})
	})
	s.wantLenses(file, "1:2 vectorized.*", "6:2 not vectorized.*")
	wantMatch(t, "inlay hints", s.raw(protocol.MethodTextDocumentInlayHint, file, at(0, 0)), "100")
}

func TestEachFolderHasItsOwnSettings(t *testing.T) {
	s := start(t)
	own, other := s.open("arm/a.c", gain), s.open("b.c", gain)
	folder := uri.File(filepath.Dir(own))
	s.Answer(protocol.MethodWorkspaceConfiguration, func(raw []byte) any {
		var params struct{ Items []struct{ ScopeURI string } }
		if err := json.Unmarshal(raw, &params); err != nil {
			t.Error(err)
		}
		sections := make([]any, len(params.Items))
		for i, item := range params.Items {
			if item.ScopeURI == string(folder) {
				sections[i] = object{"targets": []string{"neon"}}
			}
		}
		return sections
	})
	change := func(kind string) {
		event := object{"added": []any{}, "removed": []any{}}
		event[kind] = []object{{"uri": folder, "name": "arm"}}
		s.Notify(protocol.MethodWorkspaceDidChangeWorkspaceFolders, object{"event": event})
	}
	change("added")
	s.awaitTitle(own, "^vectorized 4×")
	s.wantLenses(other, "1:2 vectorized 8×4")
	change("removed")
	s.awaitTitle(own, "^vectorized 8×4")
}

func TestUnknownSettingIsNamed(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Settings: object{"clang": clang, "tripCount": false, "serverPath": "", "show": "problems"}})
	s.wantLenses(s.open("a.c", gain+each), "6:2 not vectorized.*")
	wantLines(t, "messages", s.messages(1), []string{`.*no setting \\"tripCount\\".*`})
}
