package vector_test

import (
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

const avx2 = "-O2 --target=x86_64-linux-gnu -march=x86-64-v3"

var analyzer = analysis.New(analysis.Options{})

// analyze returns the loops of some C code by their line.
func analyze(t *testing.T, clang, flags, code string) map[int]loop.Loop {
	t.Helper()
	file := testkit.Write(t, t.TempDir(), "case.c", code)
	in, err := analyzer.Freeze(t.Context(), analysis.Request{File: file, Settings: toolchain.Settings{Clang: clang, Flags: strings.Fields(flags)}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(t.Context(), in)
	if err != nil || len(result.Unit.Errors) > 0 {
		t.Fatal(err, result)
	}
	loops := map[int]loop.Loop{}
	for _, l := range result.Unit.Loops {
		loops[l.Line] = l
	}
	return loops
}

func eachClang(t *testing.T, test func(t *testing.T, clang string)) {
	t.Helper()
	for _, clang := range testkit.Clangs {
		t.Run(clang, func(t *testing.T) {
			t.Parallel()
			test(t, clang)
		})
	}
}
