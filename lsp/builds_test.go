package lsp_test

import (
	"testing"

	"loopls/internal/testkit"
	"loopls/lsp/lsptest"
)

func TestLensShowsEachBuild(t *testing.T) {
	testkit.Slow(t)
	s := newSession(t)
	s.write("compile_commands.json", `[{"directory": ".", "file": "a.c", "command": "clang-22 -O2 -msse2 -c a.c"},
		{"directory": ".", "file": "a.c", "command": "clang-22 -O2 -mavx2 -c a.c"}]`)
	s.start(lsptest.Options{})
	s.awaitTitle(s.open("a.c", scales), "^-msse2 4×2 · -mavx2 8×4$")
}

func TestLensComesFromTheIncluderThatCompilesTheLoop(t *testing.T) {
	const header = "static inline " + scales + "static inline void g(int *p, int n) { while (n--) p[n] /= p[0]; }\n"
	s := newSession(t)
	s.write("compile_flags.txt", "-O2\n")
	s.write("k.h", header)
	s.write("a.c", "#include \"k.h\"\nvoid a(int *p, int n) { g(p, n); }\n")
	s.write("b.c", "#include \"k.h\"\nvoid b(float *p, int n) { f(p, n); }\n")
	s.start(lsptest.Options{})
	s.awaitTitle(s.open("k.h", header), "^vectorized 4×2")
}
