package lsp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

// sourceLine returns the source line, from 0, of the first line of a view that holds text.
func sourceLine(t *testing.T, view lsp.View, text string) int {
	t.Helper()
	i := slices.IndexFunc(view.Lines, func(line lsp.ViewLine) bool { return strings.Contains(line.Text, text) })
	if i < 0 || view.Lines[i].Source == nil {
		t.Fatalf("no line with a source holds %q: %+v", text, view)
	}
	return int(view.Lines[i].Source.Range.Start.Line)
}

func TestViewsFollowTheirLoop(t *testing.T) {
	s := start(t)
	file := s.open("a.c", gain)
	params := &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(2, 6), Kind: "assembly"}
	var view lsp.View
	s.Call(lsp.MethodView, params, &view)
	if line := sourceLine(t, view, "vmulps"); line != 2 {
		t.Errorf("vmulps comes from line %d", line)
	}

	moved := each + strings.Replace(gain, "* 0.5f", "+ 3.0f", 1)
	s.Replace(file, moved)
	s.Save(file, moved)
	params.Anchor = view.Anchor
	for kind, text := range map[string]string{"assembly": "vaddps", "ir": "fadd <8 x float>"} {
		params.Kind = kind
		s.Call(lsp.MethodView, params, &view)
		if line := sourceLine(t, view, text); line != 7 {
			t.Errorf("%s comes from line %d", text, line)
		}
	}

	s.resave(file, each)
	_, err := s.Try(t.Context(), lsp.MethodView, params, nil)
	wantMatch(t, "error", err.Error(), "gone")
	_, err = s.Try(t.Context(), lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Kind: "story"}, nil)
	wantMatch(t, "error", err.Error(), "no analyzed loop")
}

func TestPlainEditorGetsProgressStoryAndExplanations(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Plain: true})
	file := s.write("a.c", each)
	s.Open(file, each)
	s.Await("the end of progress, and new lenses", func(state *lsptest.State) bool {
		return len(state.Other[protocol.MethodProgress]) == 2 && len(state.Diagnostics[file]) > 0 && len(state.Other[protocol.MethodWorkspaceCodeLensRefresh]) > 0
	})
	diagnostic := s.Diagnostics(file)[0]
	explanation, err := os.ReadFile(diagnostic.CodeDescription.Href.FsPath())
	must(t, err)
	wantMatch(t, "explanation", string(explanation), "^#+ `call`")
	wantMatch(t, "cause", place(diagnostic.RelatedInformation[0].Location.Range), "^3:4$")

	command := s.Lenses(file)[0].Command
	s.Call(protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments}, nil)
	var shown protocol.ShowDocumentParams
	s.Await("the story", func(state *lsptest.State) bool {
		return protocol.Unmarshal(state.Other[protocol.MethodWindowShowDocument][0], &shown) == nil
	})
	story, err := os.ReadFile(shown.URI.FsPath())
	must(t, err)
	wantMatch(t, "story", string(story), "(?s)^## each · a.c:3.*Trip count:.. `100`.*`call`\n\n[^\n]{130}.*\n```c\n")
}

func TestEditorThatAsksOnlyOnceGetsLenses(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Plain: true, NoRefresh: true})
	file := s.write("a.c", gain)
	s.Open(file, gain)
	s.wantLenses(file, "1:2 vectorized 8×4")
}

func TestFirstDiagnosticsAreResults(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Plain: true})
	file := s.write("a.c", gain)
	s.Open(file, gain)
	s.wantDiagnostics(file, "1:2 hint optimized vectorized 8×4")
}

func TestSettingOfTheWrongTypeIsNamed(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Plain: true, Settings: object{"flags": "-O3"}})
	wantMatch(t, "message", s.messages(1)[0], "flags is of type string, and must be a list of strings")
}

func TestAViewKeepsItsLoopThroughAClose(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	file := s.open("a.c", gain+each)
	params := &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(1, 2), Kind: "assembly"}
	var view, other lsp.View
	s.Call(lsp.MethodView, params, &view)
	params.Anchor = view.Anchor

	s.Close(file)
	s.open("a.c", "\n"+gain+each)
	s.Call(lsp.MethodView, &lsp.ViewParams{TextDocument: params.TextDocument, Position: at(7, 2), Kind: "assembly"}, &other)
	s.Call(lsp.MethodView, params, &view)
	if line := sourceLine(t, view, "vmulps"); line != 3 || other.Anchor == view.Anchor {
		t.Errorf("vmulps comes from line %d, and the anchors are %d and %d", line, view.Anchor, other.Anchor)
	}

	line := slices.IndexFunc(view.Lines, func(line lsp.ViewLine) bool { return strings.Contains(line.Text, "vmulps") })
	wantSource := func(want uint32) {
		t.Helper()
		var location protocol.Location
		s.Call(lsp.MethodSource, &lsp.SourceParams{Anchor: view.Anchor, Kind: "assembly", Line: line}, &location)
		if location.Range.Start.Line != want {
			t.Errorf("the source is at %+v, want line %d", location, want)
		}
	}
	s.Edit(file, at(0, 0), at(0, 0), "\n\n")
	wantSource(5)
	s.Close(file) // The edit is discarded.
	wantSource(3)

	restarted := newSession(t).start(lsptest.Options{})
	restarted.Analyzed(file, func() { restarted.Open(file, gain+each) })
	restarted.Call(lsp.MethodView, &lsp.ViewParams{TextDocument: params.TextDocument, Position: at(6, 2), Kind: "story"}, &other)
	_, err := restarted.Try(t.Context(), lsp.MethodView, params, nil)
	wantMatch(t, "error", fmt.Sprint(err), "earlier run of the server")
}

const (
	header = "  for (int i = 0; i < n; i++)\n"
	adds   = header + "    v[i] += 77;\n"
	chains = header + "    v[i] = v[i - 1] * 91;\n"
)

func function(name, body string) string {
	return "void " + name + "(int *restrict v, int n) {\n" + body + "}\n"
}

func textOf(view lsp.View) string {
	return strings.Join(lists.Map(view.Lines, func(line lsp.ViewLine) string { return line.Text }), "\n")
}

func TestAViewTellsLoopsWithOneHeaderApart(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	file := s.open("a.c", function("up", adds)+function("down", chains))
	params := &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(1, 2), Kind: "assembly"}
	var view lsp.View
	s.Call(lsp.MethodView, params, &view)
	params.Anchor = view.Anchor
	for _, step := range []struct{ edit, text, want string }{
		{"the functions change places", function("down", chains) + function("up", adds), "^// up · a.c:6\n// vectorized"},
		{"and back", function("up", adds) + function("down", chains), "^// up · a.c:2\n// vectorized"},
		{"a loop is put before it", function("up", chains+adds), "^// up · a.c:4\n// vectorized"},
		{"the loops change places", function("up", adds+chains), "^// up · a.c:2\n// vectorized"},
		{"it is written anew", function("up", "  for (int k = 9; k--;)\n    n = n * n + *v;\n  *v = n;\n"+chains), "^// up · a.c:2\n"},
		{"and once more", function("up", adds+chains), "^// up · a.c:2\n// vectorized"},
		{"it is deleted", function("up", chains), "gone"},
	} {
		s.resave(file, step.text)
		if _, err := s.Try(t.Context(), lsp.MethodView, params, &view); err != nil {
			view.Lines = []lsp.ViewLine{{Text: err.Error()}}
		}
		wantMatch(t, step.edit, textOf(view), step.want)
	}
}

func TestAViewLeadsWithItsStateAndItsMainCopy(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	file := s.open("a.c", function("down", chains))
	s.Edit(file, at(0, 0), at(0, 0), "\n")
	var view lsp.View
	s.Call(lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(2, 2), Kind: "assembly"}, &view)
	wantMatch(t, "view", view.Title+"\n"+textOf(view), `^down\.s\n// down · a.c:3 \(stale\)\n[^─]*── main copy(?s:.*)── remainder`)
}

func TestAViewHasAllLoopsOfAMacro(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	macro := "#define BOTH for (int i = 0; i < n; i++) out[i] += 3; for (int i = 0; i < n; i++) out[i] = table[index[i]];\n"
	file := s.open("a.c", macro+"void both(int *out, int *table, int *index, int n) {\n  BOTH\n}\n")
	var view lsp.View
	s.Call(lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(2, 2), Kind: "assembly"}, &view)
	wantMatch(t, "view", textOf(view), "(?s)// vectorized.*// not vectorized")
	_, titles := s.actions(file, 2, protocol.CodeActionTriggerKindAutomatic)
	wantMatch(t, "actions", strings.Join(titles, "\n"), "Find fixes")
}
