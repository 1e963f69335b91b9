package main

import (
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"

	"golang.org/x/text/encoding/unicode"
)

func TestGate(t *testing.T) {
	enterProject(t)
	saveBaseline(t, ".")
	baseline := read(t, "old.json")

	enterProject(t) // The same checkout, elsewhere.
	write(t, "old.json", baseline)
	invoke(t, "check", "--baseline", "old.json", ".").expect(t, 0, "0 lost, 0 gained, 0 changed")
	invoke(t, "check", "--baseline", "old.json", "src/mix.c").expect(t, 0, "not in this run: src/trace.c")
	invoke(t, "check", "--baseline", "old.json", "--target", "avx2", ".").expect(t, 0, "gained: wider: width 8, up from width 4", "the baseline is from", "x86-64-v3")

	loseMix(t)
	invoke(t, "check", "--baseline", "old.json", ".").expect(t, exitGate, "src/mix.c:8:3 in mix", "lost: no longer vectorized: calls `clip`", "was: vectorized 4×2")
	invoke(t, "check", "--baseline", "old.json", "--outcome", "done", ".").expect(t, exitGate)
	write(t, "src/renamed.c", read(t, "src/mix.c"))
	invoke(t, "check", "--baseline", "old.json", "src/renamed.c").expect(t, exitGate, "src/renamed.c:8:3 in mix")
}

func TestEachKindOfLoss(t *testing.T) {
	testkit.Slow(t)
	const avx2, hexagon = "--target=x86_64-linux-gnu -O2 -march=x86-64-v3", "--target=hexagon -mv68 -O2 -fno-unroll-loops"
	const cortexM = "--target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -O2"
	for _, c := range []struct{ what, flags, hint, before, after string }{
		{"width", avx2, "", "((short *)a)[i] += 3;", "a[i] += 3;"},
		{"guard", avx2, "", "a[i] = b[i] + 3;", "a[i] = b[i * k] + 3;"},
		{"guard", avx2, "", "a[i] = b[i * k] + 3;", "a[i * m] = b[i * k] + 3;"},
		{"hint", avx2, "", "#pragma unroll 4\nfor (int j = 0; j < k; j++) g();", "#pragma unrol 4\nfor (int j = 0; j < k; j++) g();"},
		{"vectorization", avx2 + " -fno-vectorize", "",
			"{ a[4L*i] += 1; a[4L*i+1] += 2; a[4L*i+2] += 3; a[4L*i+3] += 4; }", "{ a[4L*i] += 1; a[4L*i+1] /= k; g(); a[4L*i+3] += 4; }"},
		{"hint", avx2, "#pragma clang loop vectorize(enable)", "a[i] += 3;", "a[i] += g();"},
		{"hardware-loop", hexagon, "", "a[i] *= k;", "a[i] /= k;"},
		{"hardware-loop", cortexM, "", "a[i] = k = k * m + b[i];", "a[i] = k = k * m + g();"},
		{"tail-predication", cortexM, "", "a[i] = b[i] + k;", "a[i] = b[i] < k ? k : b[i];"},
		{"pipeline", hexagon, "", "a[i] = b[i] * k;", `{ a[i] = b[i] * k; __asm__ volatile("" ::: "memory"); }`},
	} {
		t.Run(c.what, func(t *testing.T) {
			enter(t)
			write(t, "f.c", "int g(void);\nvoid f(int *restrict a, const int *b, int n, int k, int m) {\n"+c.hint+"\nfor (int i = 0; i < n; i++)\n"+c.before+"\n}\n")
			flags := strings.Fields("--clang clang-22 f.c -- " + c.flags)
			saveBaseline(t, flags...)
			edit(t, "f.c", c.before, c.after)
			invoke(t, append([]string{"check", "--format", "json", "--baseline", "old.json"}, flags...)...).
				expect(t, exitGate, `"direction":"lost","what":"`+c.what+`"`)
		})
	}
}

func TestNewCallerIsNoLoss(t *testing.T) {
	enterProject(t)
	saveBaseline(t, ".")
	edit(t, "src/mix.c", "void mix", "void feed(int *p, int n) { apply_gain(p + 1, p, n, 3); }\nvoid mix")
	invoke(t, "check", "--baseline", "old.json", ".").expect(t, 0, "0 lost")
	invoke(t, "check", ".").expect(t, 0, "vectorized in 2 of 3 callers")
}

func TestNewCallInTheSameCallerIsNoLoss(t *testing.T) {
	enter(t)
	write(t, "f.c", "static void scale(int *a, int n) { for (int i = 0; i < n; i++) a[i] *= 7; }\nvoid f(int *a, int *b, int n) { scale(a, n); }\n")
	flags := strings.Fields("--clang clang-22 f.c -- --target=x86_64-linux-gnu -O2 -fno-slp-vectorize")
	saveBaseline(t, flags...)
	edit(t, "f.c", "scale(a, n);", "scale(a, n); scale(b, 3);")
	invoke(t, append(strings.Fields("check --baseline old.json"), flags...)...).expect(t, 0, "0 lost, 0 gained, 1 changed")
}

func TestFunctionMovedToAnotherFile(t *testing.T) {
	enter(t)
	const moved, dropped = "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i] = clip(a[i]); }\n", "void g(int *a) { while (*a) *a++ = 1; }\n"
	write(t, "a.c", "static int clip(int x) { return x & 7; }\n"+moved+dropped)
	write(t, "b.c", "int clip(int);\n")
	flags := strings.Fields("--clang clang-22 a.c b.c -- --target=x86_64-linux-gnu -O2")
	saveBaseline(t, flags...)
	edit(t, "a.c", moved+dropped, "")
	write(t, "b.c", "int clip(int);\n"+moved)
	invoke(t, append(strings.Fields("check --baseline old.json"), flags...)...).expect(t, exitGate, "b.c:2:25 in f", "that are gone: a.c:3:18 in g\n")
}

func TestFiltersNeverOpenTheGate(t *testing.T) {
	enterProject(t)
	saveBaseline(t, ".")
	invoke(t, "check", "--baseline", "old.json", "--path", "scr", ".").expect(t, exitTrouble, "no loop matches")
	invoke(t, "check", "--fail-on", "hint", "--outcome", "done", ".").expect(t, exitGate, "1 hint not honored")
	invoke(t, "check", "--fail-on", "hint", "--function", "mix", ".").expect(t, 0)
}

func TestBaselineFromPowerShell(t *testing.T) {
	enterProject(t)
	saveBaseline(t, ".")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(read(t, "old.json"))
	must(t, err)
	write(t, "old.json", wide)
	invoke(t, "check", "--baseline", "old.json", ".").expect(t, 0, "0 lost, 0 gained, 0 changed")
}

func TestUnusableBaselineIsNeverAPass(t *testing.T) {
	enterProject(t)
	for text, says := range map[string]string{
		``:                             "not a loopls report",
		`{"schema": 1, "units": [`:     "not a loopls report",
		`{"name": "a package"}`:        "not a loopls report",
		`{"schema": 2, "units": "v2"}`: "upgrade loopls",
		`{"schema": 1, "units": []}`:   "nothing can be compared",
		`{"schema": 1, "units": [{"file": "src/mix.c", "loops": [{"line": 6}]}]}`: "no main copy",
	} {
		write(t, "old.json", text)
		invoke(t, "check", "--baseline", "old.json", "src/mix.c").expect(t, exitTrouble, says)
	}
	invoke(t, "check", "--baseline", "missing.json", ".").expect(t, exitTrouble, "missing.json")
	invoke(t, "check", "--baseline", "", ".").expect(t, exitTrouble, "cannot use the baseline")
}

// The file is what release 1 wrote. It must never be written again.
func TestSchema1Baseline(t *testing.T) {
	enterProject(t)
	baseline := filepath.Join(repository, "testdata/baseline-schema-1.json")
	invoke(t, "check", "--baseline", baseline, ".").expect(t, 0, "0 lost")
	loseMix(t)
	invoke(t, "check", "--baseline", baseline, ".").expect(t, exitGate, "1 lost")
}

func TestNewSpills(t *testing.T) {
	enter(t)
	write(t, "f.c", "void g(void);\nfloat f(const float *p, int n) {\n  float s = 0;\n  for (int i = 0; i < n; i++) { s += p[i]; }\n  return s;\n}\n")
	flags := strings.Fields("--clang clang-22 f.c -- --target=x86_64-linux-gnu -O2 -fno-unroll-loops")
	saveBaseline(t, append([]string{"--spills"}, flags...)...)
	edit(t, "f.c", "p[i];", "p[i]; g();")
	invoke(t, append(strings.Fields("check --baseline old.json"), flags...)...).expect(t, 0, "0 lost")
	invoke(t, append(strings.Fields("check --baseline old.json --fail-on spills"), flags...)...).expect(t, exitGate, "spills and reloads went from 0 to")
}
