package report

import (
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// asStored returns a loop whose guards have the shape in which a report gives them back.
// A report holds a guard as text, and two trees can print alike. Unless both sides
// of a comparison have been through that, an unchanged guard could seem to differ.
func asStored(l loop.Loop) loop.Loop {
	l.Copies = slices.Clone(l.Copies)
	for i, c := range l.Copies {
		for j, r := range c.Results {
			if v, ok := r.Effect.(loop.Vectorized); ok && v.Guard.Known() {
				v.Guard = readGuard(v.Guard.String())
				l.Copies[i].Results = slices.Clone(c.Results)
				l.Copies[i].Results[j] = loop.Apply(v)
			}
		}
	}
	return l
}

// readGuard finds the conditions even of a stored guard that holds C++ which loop.ParseExpr does not know.
func readGuard(text string) loop.Expr {
	if guard := loop.ParseExpr(text); guard.Op != loop.OpVerbatim {
		return guard
	}
	return loop.All(lists.Map(strings.Split(text, " && "), readCondition)...)
}

// withNumber matches a comparison of anything with a constant.
var withNumber = regexp.MustCompile(`^(.+)( (?:==|[<>]=?) -?\d+)$`)

// readCondition takes the C++ of `traits<int>::step == 1` for the name of a variable.
func readCondition(text string) loop.Expr {
	condition := loop.ParseExpr(text)
	parts := withNumber.FindStringSubmatch(text)
	switch {
	case condition.Op != loop.OpVerbatim:
		return condition
	case parts == nil:
		return loop.Name(text)
	}
	if comparison := loop.ParseExpr("x" + parts[2]); len(comparison.Operands) == 2 {
		return loop.Compose(comparison.Op, loop.Name(parts[1]), comparison.Operands[1])
	}
	return loop.Name(text)
}

// withoutOptional leaves out what a report need not say of a copy, so that a baseline which is silent
// on it shows no change. Vector code that is lost or gained shows in the copy's other results.
func withoutOptional(l loop.Loop) loop.Loop {
	l.Copies = lists.Map(l.Copies, func(c loop.Copy) loop.Copy {
		c.NoGain = ""
		return c.WithUnrolledCode("", "")
	})
	return l
}
