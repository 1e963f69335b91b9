package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"loopls/internal/lists"
	"loopls/internal/testkit"
)

const (
	gateFlags    = "--target=x86_64-linux-gnu -O2 -march=x86-64-v3"
	declarations = "int g(int);\n"
	vectorLoop   = "for (int i = 0; i < n; i++)\n  a[i] = b[i] * 7 + k;\n"
	scalarLoop   = "for (int j = 0; j < n; j++) {\n  g(j);\n}\n"
	forced       = "#pragma clang loop vectorize_width(8) interleave_count(1)\n"
	dividing     = forced + "for (int i = 0; i < n; i++) a[i] = b[i] / a[i];\n"
	rewritten    = "while (n--)\n  *a++ = g(*b++);\n"
)

func function(name, body string) string {
	return "void " + name + "(int *restrict a, const int *restrict b, int n, int k, int m) {\n" + body + "}\n"
}

func gateOn(t *testing.T, files, flags string) outcome {
	t.Helper()
	return invoke(t, strings.Fields("check --baseline old.json --clang clang-22 "+files+" -- "+flags)...)
}

func baselineOf(t *testing.T, files string) {
	t.Helper()
	saveBaseline(t, strings.Fields("--clang clang-22 "+files+" -- "+gateFlags)...)
}

func TestEditsOfOneFunction(t *testing.T) {
	testkit.Slow(t)
	const strided = "for (int i = 0; i < n; i++) a[i] = b[i * k];\n"
	narrowIndex := func(kind string) string {
		return "unsigned " + kind + " j = 0;\nfor (int i = 0; i < n; i++) a[i] = b[j++];\n"
	}
	const (
		copyLoop, copyCall     = "for (int i = 0; i < n; i++) a[i] = b[i];\n", "__builtin_memcpy(a, b, 4L * n);\n"
		eachIndex, eachElement = "for (int i = 0; i < n; i++) g(i);\n", "for (int i = 0; i < n; i++) g(a[i]);\n"
	)
	helper := function("h", strings.Replace(vectorLoop, "+ k", "+ g(k)", 1))
	f := func(body string) string { return function("f", body) }
	for name, c := range map[string]struct{ before, after, lost string }{
		"in name only":    {f(forced + vectorLoop), f(dividing), "now vector in name only"},
		"guard tightened": {f(narrowIndex("short")), f(narrowIndex("char")), "runs only if `n <= 256`"},
		"guard loosened":  {f(narrowIndex("char")), f(narrowIndex("short")), ""},
		"guard replaced":  {f(strided), f(strings.ReplaceAll(strided, "k", "m")), "runs only if `m == 1`"},
		"guard renamed":   {f(strided), strings.ReplaceAll(f(strided), "k", "step"), ""},
		"guard copied":    {f(strided), f("int step = k;\n" + strings.ReplaceAll(strided, "k", "step")), ""},
		"fused": {
			f(vectorLoop + scalarLoop), f("for (int j = 0; j < n; j++) {\n  a[j] = b[j] * 7 + k;\n  g(j);\n}\n"), "no longer vectorized",
		},
		"fused from another function": {
			function("h", vectorLoop) + f("for (int i = 0; i < n; i++) g(i);\n"),
			f("for (int i = 0; i < n; i++) { a[i] = b[i] * 7 + k; g(i); }\n"), "no longer vectorized",
		},
		"rewritten":                 {f(vectorLoop), f(rewritten), "does the work of the loop that was at f.c:3:1"},
		"rewritten in a helper":     {f(vectorLoop), "static " + function("h", rewritten) + f("h(a, b, n, k, m);\n"), "no longer vectorized"},
		"rewritten as vector code":  {f(vectorLoop), f("while (n--) *a++ = k + 7 * *b++;\n"), ""},
		"deleted beside an edit":    {f(vectorLoop + scalarLoop), f(strings.Replace(scalarLoop, "g(j);", "g(j);\n  g(m);", 1)), ""},
		"handed to a scalar helper": {helper + f(vectorLoop), helper + f("h(a, b, n, k, m);\n"), "no longer vectorized"},
		"copy became memcpy":        {f(copyLoop + eachIndex), f(copyCall + eachElement), ""},
		"memcpy and a new loop":     {f(copyLoop), f(copyCall + "while (g(m)) k++;\n"), ""},
		"copy fused beside memcpy": {
			f(copyCall + copyLoop + eachIndex), f(copyCall + "for (int i = 0; i < n; i++) { g(i); a[i] = b[i]; }\n"), "no longer replaced",
		},
		"function deleted, one new": {f(vectorLoop), function("other", scalarLoop), ""},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t)
			write(t, "f.c", declarations+c.before)
			baselineOf(t, "f.c")
			write(t, "f.c", declarations+c.after)
			if c.lost == "" {
				gateOn(t, "f.c", gateFlags).expect(t, 0, "0 lost")
			} else {
				gateOn(t, "f.c", gateFlags).expect(t, exitGate, c.lost)
			}
		})
	}
}

func TestMovedAndEdited(t *testing.T) {
	edited := strings.Replace(vectorLoop, "+ k", "+ g(k)", 1)
	for name, moved := range map[string]string{
		"edited": function("f", edited), "rewritten": function("f", rewritten), "renamed": function("scale", edited),
	} {
		t.Run(name, func(t *testing.T) {
			enter(t)
			stays := declarations + function("h", scalarLoop)
			write(t, "a.c", declarations+function("f", vectorLoop)+function("dropped", scalarLoop))
			write(t, "b.c", stays)
			baselineOf(t, "a.c b.c")
			write(t, "a.c", declarations)
			gateOn(t, "a.c b.c", gateFlags).expect(t, 0, "0 lost")
			write(t, "b.c", stays+moved)
			gateOn(t, "a.c b.c", gateFlags).expect(t, exitGate, "1 lost", "no longer vectorized")
			must(t, os.Remove("a.c"))
			gateOn(t, "b.c", gateFlags).expect(t, exitGate, "1 lost", "no longer vectorized")
		})
	}
}

func TestUnoptimizedBuildIsALoss(t *testing.T) {
	enter(t)
	write(t, "f.c", function("f", vectorLoop))
	baselineOf(t, "f.c")
	gateOn(t, "f.c", gateFlags+" -O0").expect(t, exitGate, "no longer optimized")
	gateOn(t, "f.c", strings.Replace(gateFlags, "-O2", "", 1)).expect(t, exitGate, "no longer optimized")
	saveBaseline(t, strings.Fields("--clang clang-22 f.c -- "+gateFlags+" -O0")...)
	gateOn(t, "f.c", gateFlags+" -O0").expect(t, 0, "0 lost")
}

func TestOneOfTwoEntriesNoLongerOptimizes(t *testing.T) {
	testkit.Slow(t)
	for name, c := range map[string]struct {
		before, after []string
		status        int
	}{
		"another CPU":      {[]string{"-O2 -msse2", "-O2 -mavx2"}, []string{"-O2 -msse2", "-O0 -mavx2"}, exitGate},
		"no flag":          {[]string{"-O2", "-O2 -fPIC"}, []string{"-O2", "-fPIC"}, exitGate},
		"a repeat":         {[]string{"-O2 -o x.o", "-O2 -o y.o"}, []string{"-O2 -o x.o", "-O0 -o y.o"}, exitGate},
		"beside a debug":   {[]string{"-O0", "-O2", "-O3"}, []string{"-O0", "-O2", "-O3 -O0"}, exitGate},
		"an entry added":   {[]string{"-O2"}, []string{"-O2", "-O0"}, 0},
		"an entry removed": {[]string{"-O0", "-O2", "-O3"}, []string{"-O0", "-O2"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t)
			withFile := func(flags string) string { return flags + " f.c" }
			write(t, "f.c", function("f", vectorLoop))
			writeEntries(t, lists.Map(c.before, withFile)...)
			saveBaseline(t, ".")
			write(t, "f.c", "\n"+function("f", vectorLoop))
			writeEntries(t, lists.Map(c.after, withFile)...)
			if got := invoke(t, "check", "--baseline", "old.json", ".").expect(t, c.status); c.status != 0 {
				got.expect(t, exitGate, "f.c:3:1", "no longer optimized", "1 lost")
			}
		})
	}
}

func TestGuardsOfGCC(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	counting := func(kind string) {
		write(t, "f.c", function("f", "for ("+kind+" i = 0; i < n; i++) a[i] += k;\n"))
	}
	build := strings.Fields("--gcc gcc-12 f.c -- -O3")
	gate := append(strings.Fields("check --baseline old.json"), build...)
	counting("int")
	saveBaseline(t, build...)
	counting("unsigned short")
	invoke(t, gate...).expect(t, exitGate, "runs only if `n <= 65535`")
	saveBaseline(t, build...)
	counting("unsigned char")
	invoke(t, gate...).expect(t, exitGate, "runs only if `n <= 255`")
	counting("int")
	invoke(t, gate...).expect(t, 0, "1 gained")
}

func TestBaselineWithoutItsLoops(t *testing.T) {
	enter(t)
	write(t, "f.c", function("f", vectorLoop))
	baselineOf(t, "f.c")
	whole := read(t, "old.json")
	for _, damaged := range []string{`"other":`, `"loops":null,"other":`, `"loops":[],"other":`} {
		write(t, "old.json", strings.Replace(whole, `"loops":`, damaged, 1))
		gateOn(t, "f.c", gateFlags).expect(t, exitTrouble, "cannot use the baseline")
	}
}

func TestWhatAnotherVersionDidNotSeeIsNoLoss(t *testing.T) {
	enter(t)
	write(t, "f.c", function("f", dividing))
	baselineOf(t, "f.c")
	edit(t, "old.json", `"warnings":`, `"other":`)
	gateOn(t, "f.c", gateFlags).expect(t, exitGate, "in name only")
	write(t, "old.json", regexp.MustCompile(`,"loopls":"[^"]*"`).ReplaceAllString(read(t, "old.json"), ""))
	gateOn(t, "f.c", gateFlags).expect(t, 0, "another version of loopls")
	edit(t, "f.c", "b[i] /", "(b[i] + k) /")
	gateOn(t, "f.c", gateFlags).expect(t, exitGate, "in name only")
}

func TestABuildThatJoinsTheRunIsNoLoss(t *testing.T) {
	enter(t)
	write(t, "f.c", function("f", vectorLoop))
	saveBaseline(t, strings.Fields("--clang clang-22 --target avx2 f.c -- -O2")...)
	gateOn(t, "--target neon --target avx2 f.c", "-O2").expect(t, 0, "0 lost", "not in the baseline: f.c for neon")
}
