package tripcount_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A program is one function with a loop under test.
type program struct {
	text string // One line. The loop under test is its last.
	// mayHang is set where C lets the compiler assume an end that some inputs do not reach.
	mayHang bool
}

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// rarely returns one of the choices in a quarter of the calls, and else nothing.
func (g generator) rarely(choices ...string) string {
	if g.IntN(4) > 0 {
		return ""
	}
	return g.pick(choices...)
}

func (g generator) bound() string {
	if g.IntN(2) == 0 {
		return g.pick("a", "b", "b", "m", "j", "box->n", "16", "200")
	}
	return g.pick("b - 1", "b + 3", "a + b", "b - a", "2 * b", "a * b", "b / 4", "b >> 1", "b & ~3", "b & 7", "b % 5", "(b + 3) / 4",
		"(a < b ? a : b)", "(a > b ? a : b)", "(a < b ? b : 3)", "(uint8_t)b", "(int)b", "b / s", "j + 8", "-b", "b << 1", "300", "least(j + 8, b)")
}

func (g generator) program() program {
	kind := g.pick("int", "int", "int", "int", "long", "unsigned", "size_t", "size_t", "uint8_t", "int8_t", "short", "uint16_t")
	other := kind
	if g.IntN(4) == 0 {
		other = g.pick("int", "unsigned", "long", "size_t", "uint8_t")
	}
	start, test, step, hangs := g.header()
	body := g.pick("QUIET", "LOUD")
	hangs = hangs || body == "QUIET" && (strings.Contains(step, "s") || kind == "unsigned" || kind == "size_t")
	body += " " + g.rarely("if (++k > 9) break;", "if (i == a) break;", "if (i >= m) break;", "if (++k % 2) continue;", "if (++k % 3 == 0) i++;",
		"b--;", "b++;", "m = 3;", "box->other++;", "box->n--;", "{ int *alias = &box->n; --*alias; }", "{ int inner = k++; if (inner > 5) break; }",
		"if (k++ > 6) goto out;", "if (k++ & 1) b--;", "if (i & 1) i += 2; else i += 3;", "shrink(&box->n);", "shrink(&k);",
		"{ int inner = k++; if (inner == 3) { i += 2; break; } if (inner & 1) continue; }")
	if more := g.rarely("&& k < 5", "&& i < a", "&& k++ < 12", "|| k++ < 2", "&& i != m"); more != "" {
		test = "(" + test + ") " + more
	}
	loop := fmt.Sprintf("for (; %s; %s) { %s }", test, step, body)
	if !strings.Contains(body, "continue") {
		loop = g.pick(loop, loop, loop,
			fmt.Sprintf("while (%s) { %s %s; }", test, body, step),
			fmt.Sprintf("do { %s %s; } while (%s);", body, step, test),
			fmt.Sprintf("for (;;) { %s if (!(%s)) break; %s; }", body, test, step))
	}
	if !strings.Contains(body, "continue") && !strings.Contains(body, "break") && g.IntN(12) == 0 {
		loop = fmt.Sprintf("again: %s %s; if (%s) goto again;", body, step, test)
	}
	outer := g.rarely("for (j = 0; j < b; j++)", "for (j = 1; j <= a; j += 48)", "for (j = b; j > 0; j--)")
	guard := g.rarely("if (b > 0)", "if (a <= b)", "if (b)", "if (s > 0)", "if (b < 100)")
	between := g.rarely("a++;", "b = s;", "if (m > b) m = b;", "box->n = 7;", "if (s & 1) i = 2;", "m = a;", "shrink(&k);",
		"{ int inner = 0; if (s & 2) goto in; back: m++; in: b++; if (++inner < 3) goto back; }", "{ int inner = s; if (inner == 2) goto skip; b = 9; } skip:")
	return program{fmt.Sprintf("{ %s a = A, b = B, s = S, m = %s; %s i = 0, j = a; int k = 0; %s %s { k = 0; %s; %s BEGIN %s out: END; } }",
		other, g.pick("b - a", "a", "12", "a + 48 < b ? a + 48 : b"), kind, guard, outer, start, between, loop), hangs}
}

func (g generator) header() (start, test, step string, mayHang bool) {
	from, to := g.pick("0", "0", "1", "a", "j", "a + 1", "250", "b & ~3"), g.bound()
	up := g.pick("i++", "i++", "++i", "i += 2", "i += 3", "i += 4", "i += 48", "i += s", "i = i + 1", "i += 12")
	down := g.pick("i--", "i--", "i -= 2", "i -= 5", "i -= s")
	switch g.IntN(12) {
	case 0:
		return "i = " + to, "i " + g.pick(">", ">=") + " " + from, down, false
	case 1:
		return "i = " + to, g.pick("i-- > 0", "--i >= 0", "--i > 0", "(i -= 4) >= 0"), "(void)0", false
	case 2:
		return "i = " + to, g.pick("i--", "--i"), "(void)0", true
	case 3:
		return "i = " + from, "i != (" + to + ")", up, true
	case 4:
		return g.pick("(void)0", "e = p + (b & 63)", "e = p + 40"), g.pick("p < e", "p <= e", "p + 4 <= e", "e - p > 2", "e - p >= 4"), g.pick("p++", "p += 3", "e--", "p++, e--"), false
	case 5:
		return "i = " + g.pick("1", "3", "200"), g.pick("i < 250", "i > 0", "i != 1"), g.pick("i *= 2", "i >>= 1", "i += 7"), true
	case 7:
		return "i = " + to, g.pick("i > 0", "i", "i > 1"), g.pick("i -= i < 8 ? i : 8", "i -= least(i, 5)", "i -= i > 8 ? i : 8"), true
	case 6:
		return "i = " + from, g.pick("i + 4 <=", "i + 1 <", "2 * i <", "i++ <", "++i <") + " (" + to + ")", up, false
	}
	return "i = " + from, "i " + g.pick("<", "<", "<", "<=") + " (" + to + ")", up, false
}

// argument favors small values, and those at which a type wraps.
func (g generator) argument() uint64 {
	limits := []uint64{0, 0, 1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 63}
	if g.IntN(3) == 0 {
		return limits[g.IntN(len(limits))] + g.Uint64N(12) - 8
	}
	return g.Uint64N(60)
}
