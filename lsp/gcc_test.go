package lsp_test

import (
	"testing"

	"loopls/internal/testkit"
	"loopls/lsp/lsptest"
)

const scales = "void f(float *p, int n) {\n  for (int i = 0; i < n; i++) p[i] *= 3;\n}\n"

func TestWhoseAnswerALensShows(t *testing.T) {
	testkit.Slow(t)
	for name, test := range map[string]struct {
		compiler string
		settings map[string]any
		lens     string
	}{
		"the build's GCC": {"gcc-12", map[string]any{}, "^not vectorized"},
		"a missing GCC":   {"gcc-99", map[string]any{}, "^clang's answer: vectorized 8×4"},
		"a chosen GCC":    {"clang-22", map[string]any{"gcc": "gcc-12"}, "^not vectorized"},
		"both":            {"gcc-12", map[string]any{"gcc": "gcc-12", "clang": "clang-22"}, "^gcc 12 scalar · clang 22 8×4$"},
		"two targets":     {"gcc-12", map[string]any{"targets": []string{"avx2", "hexagon"}}, `^AVX2 scalar · Hexagon loop0 \(by clang\)$`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t)
			s.write("compile_commands.json", `[{"directory": ".", "file": "a.c", "command": "`+test.compiler+` -O2 -march=x86-64-v3 -c a.c"}]`)
			s.start(lsptest.Options{Settings: test.settings})
			s.awaitTitle(s.open("a.c", scales), test.lens)
		})
	}
}
