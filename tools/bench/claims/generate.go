package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A kernel is one generated loop. It writes the arrays a and c, reads b, and has the arguments n, s and t.
type kernel struct {
	name     string
	bound    string // The type of n.
	offset   string // The type of s and t.
	counter  string // The type of i.
	restrict bool
	hint     string
	// code has START where the body starts, and COUNTER and NARROW for types that may wrap.
	code string
	// decided says that nothing but the counter decides which elements meet. Wrong results must then be warned of.
	decided bool
}

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func generate(seed uint64, count int) []kernel {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	kernels := make([]kernel, count)
	for i := range kernels {
		k := kernel{name: fmt.Sprint("loop", i), restrict: !g.oneIn(4)}
		k.offset = g.pick("int", "int", "long", "unsigned", "unsigned long")
		k.bound, k.counter = k.offset, k.offset
		if g.oneIn(4) {
			g.promised(&k)
		} else {
			g.checked(&k)
		}
		kernels[i] = k
	}
	return kernels
}

// checked makes a loop whose safety is clang's to prove or to test.
func (g generator) checked(k *kernel) {
	switch g.IntN(10) {
	case 0:
		k.counter = g.pick("unsigned char", "unsigned short", "short")
	case 1:
		k.bound, k.counter = g.pick("unsigned char", "unsigned short", "short"), "int"
	}
	k.hint = g.pick("", "", "", "vectorize(enable)", "vectorize_width(4) interleave_count(2)", "vectorize_width(8) interleave_count(1)",
		"vectorize_width(4) vectorize_predicate(enable)", "vectorize_width(4) unroll_count(4)")
	statement := g.pick(
		fmt.Sprintf("a[%s] = b[%s] * 3;", g.subscript(), g.subscript()),
		fmt.Sprintf("a[i] = b[%s] + b[%s];", g.subscript(), g.subscript()),
		fmt.Sprintf("a[%s] = a[%s] * 3 + b[i];", g.shifted(), g.shifted()),
		fmt.Sprintf("sum += b[%s];", g.subscript()),
		"a[i] = b[j] * 5; j++;",
		"a[i] = b[i] + last; last = 7;",
	)
	if g.oneIn(6) {
		statement = fmt.Sprintf("if (%s) { %s }", g.pick("b[i] & 16", "i & 1", "i > 0", "i < t"), statement)
	}
	k.code = "NARROW j = s; unsigned last = t; " + g.around(statement)
}

func (g generator) subscript() string {
	return g.pick("i", "i", "i", g.shifted(), "2 * i", "2 * i + 1", "3 * i", "i * s", "i * n", "n - i",
		"i & 511", "(i + 3) & 255", "(i + s) & 255", "(i + t) & 63", "(NARROW)(i + s)")
}

func (g generator) shifted() string {
	return g.pick("i", "i", "i + s", "i + s", "i - s", "i + t", "i + s + 2", "i + n", "i + 40", "2 * i + s")
}

// around puts a statement into one of the shapes that a loop can have.
func (g generator) around(statement string) string {
	return strings.NewReplacer("WORK", statement, "MORE", g.pick("c[i] = i;", "c[i] = i * 5 + 1;", "sum ^= i;")).Replace(g.pick(
		"for (COUNTER i = 0; i < n; i++) { START WORK }",
		"for (COUNTER i = 0; i < n; i++) { START WORK }",
		"for (COUNTER i = 0; i < n; i++) { START WORK MORE }",
		"for (COUNTER i = 1; i <= n; i++) { START WORK }",
		"for (COUNTER i = t; i < n; i++) { START WORK }",
		"for (COUNTER i = 0; i < n - 1; i++) { START WORK }",
		"for (COUNTER i = 0; i < n; i += 2) { START WORK }",
		"for (COUNTER i = 0; i < 2 * n; i++) { START WORK }",
		"for (COUNTER i = 0; i != n; i++) { START WORK }",
		"for (COUNTER i = n; i > 0; i--) { START WORK }",
		"for (COUNTER i = 0; i < "+g.pick("256", "257", "512", "600")+"; i++) { START WORK }",
		"for (COUNTER i = 0; i < n && i < 100; i++) { START WORK }",
		"COUNTER i = 0; do { START WORK } while (++i < n);",
		"for (COUNTER i = 0;; i++) { START WORK if (i >= n) break; MORE }",
		"for (COUNTER i = 0;; i++) { START if (i >= n) break; WORK }",
		"for (COUNTER i = 0;; i++) { START WORK if (i >= n) break; }",
		"for (COUNTER i = 0; i < n; i++) { START WORK if (i == t + 60) break; MORE }",
		"for (COUNTER i = 0; c[i] = i, i < n; i++) { START WORK }",
		"for (COUNTER i = 0; c[i] = (i * i ^ i >> 3) * (i | 9) + (i >> 5 ^ i << 7) * (i & 77) + (i ^ 5) * (i >> 1) * (i | 64), i < n; i++) { START WORK }",
	))
}

// promised makes a loop over one array, with a hint that may be false.
func (g generator) promised(k *kernel) {
	k.hint = g.pick("vectorize(assume_safety)", "vectorize(assume_safety) vectorize_width(4) interleave_count(2)", "vectorize_width(4) interleave_count(4)")
	k.restrict, k.decided = true, true
	stride := g.pick("", "", "", "2 * ")
	near := func() string { return fmt.Sprintf("a[%si + %d]", stride, g.IntN(12)) }
	statement := g.pick(
		fmt.Sprintf("%s = %s * 3 + b[i];", near(), near()),
		fmt.Sprintf("%s = b[i] * 5; c[i] += %s;", near(), near()),
		fmt.Sprintf("a[i] += a[%d];", g.IntN(40)),
		fmt.Sprintf("if (%s) %s = %s * 3 + 1;", g.pick("i & 1", "i % 3 == 0", "(i & 3) == 1", "i > 20", "i == 9"), near(), near()),
		fmt.Sprintf("if (i & 1) %s = b[i]; else c[i] = %s;", near(), near()),
	)
	k.code = g.pick("for (COUNTER i = 0; i < n; i++)", "for (COUNTER i = 2; i < n; i++)", "for (COUNTER i = 300; i > 0; i--)") + " { START " + statement + " }"
}

func (k kernel) uses(argument string) bool {
	loop := k.code[loopKeyword.FindStringIndex(k.code)[0]:]
	// The locals j and last start from the arguments.
	names := map[string]string{"n": "n", "s": "s|j", "t": "t"}[argument]
	return regexp.MustCompile(`\b(` + names + `)\b`).MatchString(loop)
}

var loopKeyword = regexp.MustCompile(`\b(for|do)\b`)

// source returns the kernel as loopls and the optimizer get it, on one line.
func (k kernel) source() string {
	code := strings.NewReplacer("START ", "", "COUNTER", k.counter, "NARROW", "unsigned char").Replace(k.code)
	if at := loopKeyword.FindStringIndex(code)[0]; k.hint != "" {
		code = fmt.Sprintf(`%s_Pragma("clang loop %s") %s`, code[:at], k.hint, code[at:])
	}
	return fmt.Sprintf("%s { unsigned sum = 0; %s return sum; }", k.signature(), code)
}

func (k kernel) signature() string {
	pointer := "*"
	if k.restrict {
		pointer = "*restrict "
	}
	return fmt.Sprintf("unsigned %[1]s(unsigned %[2]sa, const unsigned %[2]sb, unsigned %[2]sc, %[3]s n, %[4]s s, %[4]s t)", k.name, pointer, k.bound, k.offset)
}
