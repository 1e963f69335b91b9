package report

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"loopls/internal/testkit"
	"loopls/loop"
)

func copyIn(function string, results ...loop.Result) loop.Copy {
	return loop.Copy{Function: function, Role: loop.Main, Results: results}
}

func loopOf(copies ...loop.Copy) loop.Loop {
	return loop.Loop{Function: "f", Trip: loop.Trip{Kind: loop.Unknown}, Copies: copies}
}

func refused(code loop.Code, message string) loop.Result {
	return loop.Refuse(loop.PassVectorize, loop.Reason{Code: code, Message: message})
}

var (
	vector8x4 = loop.Apply(loop.Vectorized{Width: 8, Interleave: 4})
	vector4x2 = loop.Apply(loop.Vectorized{Width: 4, Interleave: 2})
	callsLogf = refused(loop.Call, "calls `logf`; add -fveclib")
	unrolled8 = loop.Apply(loop.Unrolled{Factor: 8})
)

func TestSummaryAndOutcome(t *testing.T) {
	clone := func(variant string, r loop.Result) loop.Copy {
		c := copyIn("f", r)
		c.Variant = variant
		return c
	}
	hollow := loopOf(copyIn("f", vector8x4))
	hollow.Warnings = []loop.Warning{{Code: loop.Scalarized}}
	for _, c := range []struct {
		loop           loop.Loop
		summary, brief string
		grade          loop.Grade
	}{
		{loopOf(copyIn("f", vector8x4), loop.Copy{Role: loop.Remainder, Results: []loop.Result{unrolled8}}), "vectorized 8×4", "8×4", loop.GradeDone},
		{loopOf(copyIn("f", unrolled8, callsLogf)), "not vectorized: calls logf · unrolled ×8", "scalar", loop.GradeRefused},
		{loopOf(copyIn("f", loop.Apply(loop.Vectorized{Width: 8, Interleave: 4, Guard: loop.ParseExpr("channels == 1")}))), "vectorized 8×4 only if channels == 1", "8×4 guarded", loop.GradePartly},
		{loopOf(copyIn("f", callsLogf, loop.Apply(loop.SIMD{By: loop.BySLP, Bits: 256}))), "vector code (SLP, 256-bit)", "SLP", loop.GradeDone},
		{loopOf(copyIn("f", callsLogf, loop.Apply(loop.SIMD{By: loop.BySLP, Bits: 64, Partial: true}))), "some vector code (SLP, 64-bit) · not vectorized: calls logf", "scalar", loop.GradePartly},
		{loopOf(copyIn("f", loop.Apply(loop.Idiom{Call: "memset"}))), "replaced by memset", "memset", loop.GradeDone},
		{loopOf(copyIn("f", refused(loop.NotCompiled, "nothing uses `f`"))), "not compiled: nothing uses f", "not compiled", loop.GradeNeutral},
		{loopOf(copyIn("c", callsLogf, unrolled8), copyIn("a", vector8x4), copyIn("b", vector8x4)), "vectorized in 2 of 3 callers (8×4) · not vectorized in c: calls logf", "scalar/8×4", loop.GradePartly},
		{loopOf(copyIn("f", vector8x4), copyIn("f", callsLogf)), "vectorized in 1 of 2 copies (8×4) · not vectorized in 1 of 2 copies: calls logf", "8×4/scalar", loop.GradePartly},
		{loopOf(copyIn("a", vector8x4), copyIn("b", vector4x2)), "vectorized 8×4 or 4×2", "8×4/4×2", loop.GradeDone},
		{loopOf(clone("avx2", vector8x4), clone("default", vector4x2)), "avx2: vectorized 8×4 · default: vectorized 4×2", "8×4/4×2", loop.GradeDone},
		{hollow, "vectorized 8×4 · vector in name only", "8×4 (vector in name only)", loop.GradePartly},
	} {
		if summary, brief, grade := Summary(c.loop), Brief(c.loop), c.loop.Grade(); summary != c.summary || brief != c.brief || grade != c.grade {
			t.Errorf("got  %q, %q, %s\nwant %q, %q, %s", summary, brief, grade, c.summary, c.brief, c.grade)
		}
	}
}

func TestOneFindingPerSubject(t *testing.T) {
	l := loopOf(copyIn("a", callsLogf), copyIn("b", callsLogf), copyIn("c", vector8x4))
	l.Hints = []loop.Hint{{Option: "unroll", Value: "full", Status: loop.Ignored}, {Option: "interleave", Status: loop.Honored}}
	var got []string
	for _, f := range Findings(l) {
		got = append(got, string(f.Severity)+" "+f.Code)
	}
	if want := "warning hint-ignored, information call, hint optimized"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStoryCountsVectorIterations(t *testing.T) {
	for _, c := range []struct {
		trip string
		plan loop.Vectorized
		want string
	}{
		{"100", loop.Vectorized{Tail: loop.RemainderTail}, "3 vector iterations of 32 elements, 4 left over"},
		{"96", loop.Vectorized{Tail: loop.NoTail}, "3 vector iterations of 32 elements, none left over"},
		{"96", loop.Vectorized{Tail: loop.RemainderTail, MinTrip: 33, Reserved: 1}, "2 vector iterations of 32 elements, 32 left over"},
		{"100", loop.Vectorized{Tail: loop.MaskedTail}, "4 vector iterations of 32 elements; a mask"},
		{"hi - lo", loop.Vectorized{Tail: loop.RemainderTail}, "`(hi - lo) / 32` vector iterations"},
		{"p->n", loop.Vectorized{Tail: loop.RemainderTail}, "`p->n / 32` vector iterations"},
		{"n", loop.Vectorized{Guard: loop.ParseExpr("step == 1")}, "that `step == 1`; otherwise a scalar copy runs"},
	} {
		c.plan.Width, c.plan.Interleave = 8, 4
		l := loopOf(copyIn("f", loop.Apply(c.plan)))
		l.Trip = loop.Trip{Kind: loop.Exact, Expr: loop.ParseExpr(c.trip)}
		if story := Story(loop.Unit{}, l, nil).Markdown(); !strings.HasPrefix(story, "**Trip count:** `"+c.trip) || !strings.Contains(story, c.want) {
			t.Errorf("want %q in:\n%s", c.want, story)
		}
	}
}

func TestStoryAllowsForOtherPasses(t *testing.T) {
	for want, other := range map[string]loop.Effect{
		"12 vector iterations of 8 elements, 3 left over": loop.Peeled{Count: 1},
		"3 vector iterations of 32 elements, 4 left over": loop.Unrolled{Factor: 4, Early: true},
		"puts 4 vector iterations into each pass":         loop.Unrolled{Factor: 4},
	} {
		peeled, _ := other.(loop.Peeled)
		plan := loop.Apply(loop.Vectorized{Width: 8, Interleave: 1, MinTrip: 8, Tail: loop.RemainderTail, Reserved: peeled.Count})
		l := loopOf(copyIn("f", plan, loop.Apply(other)))
		l.Trip = loop.Trip{Kind: loop.Exact, Expr: loop.ParseExpr("100")}
		if story := Story(loop.Unit{}, l, nil).Markdown(); !strings.Contains(story, want) || strings.Contains(story, "at least") {
			t.Errorf("want %q in:\n%s", want, story)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	if got, want := Markdown("[a](b) <i> *x* `p[i] * <q>` `open"), "\\[a\\](b) \\<i\\> \\*x\\* `p[i] * <q>` open"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	testkit.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("`<[\\\n\x1b\u202e a;,"))).Draw(t, "text")
		l := loopOf(copyIn(text, refused(loop.Call, text)))
		if lens := Summary(l); strings.ContainsFunc(lens, unicode.IsControl) || strings.ContainsRune(lens, '\u202e') {
			t.Fatalf("the lens is %q", lens)
		}
		for line := range strings.Lines(Story(loop.Unit{}, l, nil).Markdown()) {
			for i, part := range strings.Split(line, "`") {
				if bare := strings.NewReplacer(`\\`, "", `\<`, "", `\[`, "").Replace(part); i%2 == 0 && strings.ContainsAny(bare, "<[\\\x1b") {
					t.Fatalf("markup in %q", line)
				}
			}
		}
	})
}
