package lsp_test

import (
	"os"
	"testing"

	"loopls/lsp"
	"loopls/lsp/lsptest"
)

func TestCortexMLensViewAndExplanation(t *testing.T) {
	s := newSession(t)
	s.write("compile_flags.txt", "-O2\n")
	s.start(lsptest.Options{Settings: map[string]any{"targets": []string{"cortex-m55"}}})
	file := s.open("a.c", scales)
	s.awaitTitle(file, "^vectorized 4×1 · hardware loop, tail-predicated$")

	var view lsp.View
	s.Call(lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(1, 4), Kind: "assembly"}, &view)
	if line := sourceLine(t, view, "vmul.f32"); line != 1 {
		t.Errorf("vmul comes from line %d", line)
	}

	calling := s.open("b.c", each)
	s.awaitTitle(calling, "^no hardware loop: calls")
	s.Await("diagnostics", func(state *lsptest.State) bool { return len(state.Diagnostics[calling]) > 0 })
	explanation, err := os.ReadFile(s.Diagnostics(calling)[0].CodeDescription.Href.FsPath())
	must(t, err)
	wantMatch(t, "explanation", string(explanation), "link register")
}

func TestCortexMBesideHexagon(t *testing.T) {
	s := newSession(t)
	s.write("compile_flags.txt", "-O2\n-fno-unroll-loops\n")
	s.start(lsptest.Options{Settings: map[string]any{"targets": []string{"cortex-m85", "hexagon"}}})
	s.awaitTitle(s.open("a.c", scales), "^Cortex-M85 4×1 letp · Hexagon loop0$")
}
