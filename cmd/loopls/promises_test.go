package main

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// Each of these rewrites needs no promise, but for one thing about its loop or its compiler.
func TestRewritesThatNeedAPromiseAfterAll(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	const borders = "void f(float *restrict a, float *restrict b, float g, int n) {\n  for (int i = 0; i < n; i++)\n    a[i] = "
	write(t, "stencil.c", borders+"b[i > 0 ? i - 1 : 0] * g + b[i + 1 < n ? i + 1 : i] * b[i];\n}\n")
	write(t, "ramp.c", borders+"(i + 3) * 0.1f + b[i > 0 ? i - 1 : 0] + b[i + 1 < n ? i + 1 : i];\n}\n")
	write(t, "row.cpp", "#include <vector>\nusing Row = std::vector<unsigned char>;\n"+
		"void f(Row &out, std::vector<Row> &rows, const unsigned char &y, int n) {\n  for (int x = 0; x < n; x++)\n    out[x] = rows[y][x] + 1;\n}\n")
	for _, c := range []struct{ operands, fix, promise string }{
		{"--gcc gcc-12 stencil.c", "Peel", "other products may be fused"},
		{"--clang clang-22 stencil.c", "Peel", "promise: none"},
		{"--clang clang-22 ramp.c", "Peel", "a product of known values"},
		{"--clang clang-22 row.cpp", "Copy", "`rows[y].data()` must not change"},
	} {
		invoke(t, strings.Fields("fix "+c.operands+" -- -O3 -march=x86-64-v3")...).expect(t, 0, c.fix, c.promise)
	}
}
