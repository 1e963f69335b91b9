package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

func TestOpenEditSaveBreakMendExit(t *testing.T) {
	s := start(t)
	file := s.open("a.c", gain+each)
	s.wantLenses(file, "1:2 vectorized 8×4", "6:2 not vectorized: calls notify.*")
	s.wantDiagnostics(file, "1:2 hint optimized vectorized 8×4", "6:2 info call not vectorized: calls `notify`.*")
	wantMatch(t, "hover", s.Hover(file, at(1, 20)), "^..Trip count:.. `max\\(n, 0\\)`(?s).*vectorized 8×4.*clang 22")
	wantMatch(t, "hover in the body", s.Hover(file, at(2, 6)), "^$")

	s.Edit(file, at(0, 0), at(0, 0), "// one\n// two\n")
	s.wantLenses(file, `3:2 vectorized 8×4 \(stale\)`, `8:2 not vectorized.* \(stale\)`)
	wantMatch(t, "stale hover", s.Hover(file, at(3, 2)), "(?s)Trip count.*Stale")
	s.Edit(file, at(0, 0), at(2, 0), "")
	s.wantLenses(file, "1:2 vectorized 8×4", "6:2 not vectorized[^(]*")

	mended := gain + strings.Replace(each, "notify(samples[j])", "samples[j] += j", 1)
	s.resave(file, mended)
	s.wantLenses(file, "1:2 vectorized 8×4", `6:2 vectorized .*\(was: not vectorized.*\)`)

	s.resave(file, strings.Replace(mended, "in[i]", "input[i]", 1))
	s.wantDiagnostics(file, "2:13 error compile-error .*'input'.*", `1:2 hint .*\(stale\)`, `6:2 hint .*\(stale\)`)

	s.resave(file, gain)
	s.wantDiagnostics(file, "1:2 hint optimized vectorized 8×4")

	s.Close(file)
	s.Await("no diagnostics", func(state *lsptest.State) bool { return len(state.Diagnostics[file]) == 0 })
	s.Exit()
	must(t, s.cmd.Wait())
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	testkit.Slow(t)
	const line = "void f(int *p, int n) { /* é😀 */ for (int i = 0; i < n; i++) p[i] += i; }\n"
	for _, c := range []struct {
		name, buffer, disk string
		utf8               bool
		row, column        int
	}{
		{name: "utf-16.c", buffer: line, disk: line, column: 34},
		{name: "utf-8.c", buffer: line, disk: line, utf8: true, column: 37},
		{name: "crlf.c", buffer: "//\r\n\r\n" + line, disk: "//\r\n\r\n" + line, row: 2, column: 34},
		{name: "mark-on-disk.c", buffer: line, disk: "\ufeff" + line, column: 34},
		{name: "mark-in-buffer.c", buffer: "\ufeff" + line, disk: "\ufeff" + line, column: 35},
		{name: "latin-1.c", buffer: strings.Replace(line, "😀", "", 1), disk: strings.Replace(line, "é😀", "\xe9", 1), column: 32},
		{name: "a b/ü 100%#[日本].c", buffer: line, disk: line, column: 34},
		{name: "renumbered.c", buffer: "#line 70 \"parser.y\"\n" + line, disk: "", row: 1, column: 34},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSession(t).start(lsptest.Options{UTF8: c.utf8})
			file := s.write(c.name, c.disk)
			s.Analyzed(file, func() { s.Open(file, c.buffer) })
			s.wantLenses(file, fmt.Sprintf("%d:%d vectorized 8×4", c.row, c.column))
			wantMatch(t, "hover", s.Hover(file, at(c.row, c.column)), "Trip count")
			wantMatch(t, "hover before the keyword", s.Hover(file, at(c.row, c.column-1)), "^$")

			// The edit lands inside the keyword unless both sides count alike.
			s.Edit(file, at(c.row, c.column), at(c.row, c.column), "n++; ")
			s.wantLenses(file, fmt.Sprintf(`%d:%d vectorized 8×4 \(stale\)`, c.row, c.column+5))
		})
	}
}

func TestProvisionalVerdictComesFirst(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	var text strings.Builder
	text.WriteString(each)
	for i := range 150 {
		text.WriteString(strings.Replace(gain, "gain", fmt.Sprint("gain", i), 1))
	}
	file := s.open("large.c", text.String())
	s.resave(file, strings.Replace(text.String(), "notify(samples[j])", "samples[j] += j", 1))

	var titles []string
	s.Await("the updates", func(state *lsptest.State) bool {
		for _, update := range state.Files[file] {
			if update.Version > 1 {
				titles = append(titles, update.Loops[0].Title)
			}
		}
		return true
	})
	wantMatch(t, "titles", strings.Join(slices.Compact(titles), "\n"), `(?m)^vectorized .*\(was: not.*\) \(provisional\)\nvectorized .*\(was: not[^(]*\)\z`)
}

func TestTriggerTypeNeedsNoSave(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Settings: object{"clang": clang, "trigger": "type"}})
	file := s.open("a.c", each)
	s.Edit(file, at(3, 4), at(3, 22), "samples[j] += j")
	s.awaitTitle(file, "^vectorized")
}

func TestBufferReloadedFromDiskIsAnalyzed(t *testing.T) {
	s := start(t)
	file := s.open("a.c", each)
	s.write("a.c", gain)
	s.Replace(file, gain)
	s.awaitTitle(file, "^vectorized 8×4")
}

func TestPragmaHoverCompletionAndTripCounts(t *testing.T) {
	s := start(t)
	file := s.open("a.c", strings.Replace(gain, "  for", "#pragma clang loop \\\n  vectorize_width(4)\n  for", 1))
	wantMatch(t, "hover", s.Hover(file, at(2, 5)), "(?s)`vectorize_width`: Vectorize.*honored.*llvm.loop.vectorize.width")

	var hints []protocol.InlayHint
	s.Call(protocol.MethodTextDocumentInlayHint, &protocol.InlayHintParams{TextDocument: lsptest.ID(file), Range: protocol.Range{End: at(9, 0)}}, &hints)
	if len(hints) != 1 || hints[0].Position != at(3, 29) || hints[0].Label != protocol.String("trips: max(n, 0)") {
		t.Errorf("inlay hints: %+v", hints)
	}

	s.Edit(file, at(2, 20), at(2, 20), " unroll(fu")
	var items []protocol.CompletionItem
	s.Call(protocol.MethodTextDocumentCompletion, &protocol.TextDocumentPositionParams{TextDocument: lsptest.ID(file), Position: at(2, 30)}, &items)
	i := slices.IndexFunc(items, func(item protocol.CompletionItem) bool { return item.Label == "full" })
	if i < 0 || items[i].TextEdit.(*protocol.TextEdit).Range != (protocol.Range{Start: at(2, 28), End: at(2, 30)}) {
		t.Errorf("completions: %+v", items)
	}
}

func TestEditThatDoesNotFitHidesResultsUntilTheTextIsKnown(t *testing.T) {
	s := start(t)
	file := s.open("a.c", gain)
	s.Edit(file, at(2, 0), at(1, 0), "x")
	wantMatch(t, "message", s.messages(1)[0], "ends before it starts")
	_, err := s.Try(t.Context(), protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: lsptest.ID(file)}, nil)
	wantCode(t, err, protocol.CodeContentModified)
	s.AwaitFile(file, "no loops", func(f lsp.FileLoops) bool { return len(f.Loops) == 0 })

	s.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: lsptest.ID(file), Text: new("\n" + gain)})
	s.awaitTitle(file, "^vectorized 8×4$")
	s.wantLenses(file, "2:2 .*")
}
