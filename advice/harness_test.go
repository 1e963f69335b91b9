package advice

import (
	"os"
	"path/filepath"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

var (
	avx2    = []string{"-O2", "--target=x86_64-linux-gnu", "-march=x86-64-v3"}
	hexagon = []string{"-O2", "--target=hexagon", "-mv67", "-ffreestanding", "-fno-pic", "-G0"}

	analyzer = analysis.New(analysis.Options{})
)

type analyzed struct{ Advisor }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func analyze(t *testing.T, path string, flags []string) analyzed {
	t.Helper()
	request := analysis.Request{File: must(filepath.Abs(path))(t), Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: flags}}
	in := must(analyzer.Freeze(t.Context(), request))(t)
	result := must(analyzer.Analyze(t.Context(), in))(t)
	if len(result.Unit.Errors) > 0 {
		t.Fatalf("%v in\n%s", result.Unit.Errors, must(os.ReadFile(path))(t))
	}
	return analyzed{Advisor{analyzer, in, result}}
}

func analyzeText(t *testing.T, name, text string, flags []string) analyzed {
	t.Helper()
	return analyze(t, testkit.Write(t, t.TempDir(), name, text), flags)
}

func (a analyzed) fixAll(t *testing.T) []loop.Loop {
	t.Helper()
	return must(a.FixAll(t.Context(), Wanted))(t)
}

func (a analyzed) last() loop.Loop { return a.Result.Unit.Loops[len(a.Result.Unit.Loops)-1] }

func (a analyzed) fixLast(t *testing.T) loop.Loop {
	t.Helper()
	return must(a.Fix(t.Context(), a.last()))(t)
}

func titles(l loop.Loop) []string {
	var all []string
	for _, fix := range l.Fixes {
		all = append(all, fix.Title)
	}
	return all
}
