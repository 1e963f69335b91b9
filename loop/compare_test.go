package loop

import (
	"fmt"
	"strings"
	"testing"
)

func mainCopy(function string, results ...Result) Copy {
	return Copy{Function: function, Role: Main, Results: results, Block: "body"}
}

// single returns a loop with one copy.
func single(results ...Result) Loop {
	return Loop{Function: "f", Copies: []Copy{mainCopy("f", results...)}}
}

func inlined(copies ...Copy) Loop { return Loop{Function: "f", Copies: copies} }

func hinted(l Loop, status HintStatus) Loop {
	l.Hints = []Hint{{Option: "unroll", Status: status}}
	return l
}

func warned(l Loop, code WarningCode) Loop {
	l.Warnings = []Warning{{Code: code}}
	return l
}

func guardedBy(conditions ...Expr) Result {
	return Apply(Vectorized{Width: 8, Guard: All(conditions...)})
}

func atMost(e Expr, limit int64) Expr { return Compose(OpLessOrEqual, e, Int(limit)) }

func refusedFor(code Code, message string) Result {
	return Refuse(PassVectorize, Reason{Code: code, Message: message})
}

var (
	wide, narrow = Apply(Vectorized{Width: 8}), Apply(Vectorized{Width: 4})
	calling      = refusedFor(Call, "calls `g`")
	hardware     = Apply(HardwareLoop{Register: "loop0"})
)

func TestCompare(t *testing.T) {
	a, b := Name("a"), Name("b")
	for name, c := range map[string]struct {
		before, after Loop
		want          string
	}{
		"nothing":               {single(wide), single(wide), ""},
		"only the words":        {single(calling), single(refusedFor(Call, "calls `h`")), ""},
		"another cause":         {single(calling), single(refusedFor(MayAlias, "calls `g`")), "changed summary"},
		"scalar":                {single(wide), single(calling), "lost vectorization"},
		"never runs":            {single(wide), warned(single(wide), DeadVectorLoop), "lost vectorization"},
		"other vector code":     {single(wide), single(Apply(SIMD{By: BySLP, Bits: 256})), "changed summary"},
		"deleted":               {single(wide), single(Apply(Deleted{})), "changed summary"},
		"wider":                 {single(narrow), single(wide), "gained width"},
		"narrower and guarded":  {single(guardedBy(a)), single(Apply(Vectorized{Width: 4, Guard: All(a, b)})), "lost width, lost guard"},
		"guard renamed":         {single(guardedBy(a)), single(guardedBy(b)), "changed summary"},
		"guard of two choices":  {single(guardedBy(a)), single(guardedBy(Any(All(a, b), b))), "changed summary"},
		"guard tightened":       {single(guardedBy(atMost(a, 65536))), single(guardedBy(atMost(a, 256))), "lost guard"},
		"renamed and tightened": {single(guardedBy(atMost(a, 65536))), single(guardedBy(atMost(b, 256))), "lost guard"},
		"guard loosened":        {single(guardedBy(atMost(a, 256))), single(guardedBy(atMost(b, 65536))), "gained guard"},
		"guard respelled":       {single(guardedBy(atMost(a, 255))), single(guardedBy(Compose(OpGreater, Int(256), a))), "changed summary"},
		"guard replaced":        {single(guardedBy(atMost(a, 256))), single(guardedBy(Compose(OpEqual, b, Int(1)))), "lost guard"},
		"one for two others":    {single(guardedBy(a, b)), single(guardedBy(atMost(a, 9))), "lost guard"},
		"in name only":          {single(wide), warned(single(wide), Scalarized), "lost warning"},
		"wrong code":            {single(calling), warned(single(wide), WrongCode), "lost warning"},
		"as good as scalar":     {single(calling), warned(single(wide), Scalarized), "gained vectorization"},
		"wrong code mended":     {warned(single(wide), WrongCode), single(calling), "changed summary"},
		"pipeline":              {single(hardware, Apply(Pipelined{})), single(hardware), "lost pipeline"},
		"hardware loop":         {single(hardware, Apply(Pipelined{})), single(Refuse(PassHardwareLoop, Reason{Code: Call})), "lost hardware-loop"},
		"hint ignored":          {hinted(single(wide), Honored), hinted(single(wide), Partly), "lost hint"},
		"hint taken out":        {hinted(single(wide), Honored), single(wide), "changed hint"},
		"hint misspelled":       {hinted(single(wide), Honored), warned(single(wide), UnknownHint), "lost hint"},
		"new caller":            {inlined(mainCopy("x", wide)), inlined(mainCopy("x", wide), mainCopy("y", calling)), "changed summary"},
		"renamed caller":        {inlined(mainCopy("x", wide)), inlined(mainCopy("y", calling)), "lost vectorization"},
		"callers trade places": {
			inlined(mainCopy("x", wide), mainCopy("y", narrow)), inlined(mainCopy("x", narrow), mainCopy("y", wide)), "lost width, gained width",
		},
	} {
		var got []string
		for _, d := range Compare(InUnit{c.before, &Unit{}}, InUnit{c.after, &Unit{}}, CompareOptions{}) {
			got = append(got, fmt.Sprint(d.Direction, " ", d.Aspect))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestThreeStrengthsOfSameness(t *testing.T) {
	checked := Apply(Vectorized{Width: 8, OverlapChecks: true})
	for name, c := range map[string]struct {
		a, b                   Loop
		results, outcome, code bool
	}{
		"words":   {single(calling), single(refusedFor(Call, "other words")), true, true, true},
		"checks":  {single(wide), single(checked), true, true, false},
		"cause":   {single(calling), single(refusedFor(Stride, "")), true, false, false},
		"warning": {single(wide), warned(single(wide), Scalarized), true, false, false},
		"width":   {single(wide), single(narrow), false, false, false},
	} {
		a, b := c.a.Outcome(), c.b.Outcome()
		if results, outcome, code := a.SameResults(b), a.Equal(b), SameCode(c.a, c.b); results != c.results || outcome != c.outcome || code != c.code {
			t.Errorf("%s: same results %t, equal outcomes %t, same code %t", name, results, outcome, code)
		}
	}
}
