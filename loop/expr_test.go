package loop

import "testing"

func TestPrinting(t *testing.T) {
	a, b, n := Name("a"), Name("b"), Name("n")
	sum := Compose(OpAdd, a, b)
	for want, e := range map[string]Expr{
		"(a + b) / 2":               Compose(OpDivide, sum, Int(2)),
		"n - (a + b)":               Compose(OpSubtract, n, sum),
		"a + b - n":                 Compose(OpSubtract, sum, n),
		"(a + b) << 1":              Compose(OpShiftLeft, sum, Int(1)),
		"(a & 3) == 0":              Compose(OpEqual, Compose(OpBitAnd, a, Int(3)), Int(0)),
		"(*a)[-1].re":               Select(OpMember, Compose(OpIndex, Compose(OpDereference, a), Int(-1)), "re"),
		"max(a->size(), 0)":         Compose(OpCall, Name("max"), Compose(OpCall, Select(OpArrow, a, "size")), Int(0)),
		"(n << (a == b)) > 8":       Compose(OpGreater, Compose(OpShiftLeft, n, Compose(OpEqual, a, b)), Int(8)),
		"n && (a || b)":             All(n, Any(a, b)),
		"n ? a : a + b":             Compose(OpChoice, n, a, sum),
		"n && a[b] does not wrap":   All(n, Compose(OpNoWrap, Compose(OpIndex, a, b))),
		"the counter does not wrap": Compose(OpNoWrap),
		"":                          Compose(OpAdd, a, Expr{}),
	} {
		if got := e.String(); got != want {
			t.Errorf("printed %q, want %q", got, want)
		}
		if read := ParseExpr(want); !read.Equal(e) {
			t.Errorf("%q reads back as %#v", want, read)
		}
	}
}

func FuzzStoredExpressionKeepsItsText(f *testing.F) {
	for _, text := range []string{"-mhvx", "a[i+1]", "vectorize(disable)", "((", "a ? b", "f(,)", "- -1", "x.", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := ParseExpr(text).String(); got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}
