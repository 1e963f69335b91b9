package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// forceVectors overrules what only made clang hold back: its cost model, a low -O level, or the order of a floating-point sum.
//
//	for (i = 0; i < n; i++)   →   #pragma clang loop vectorize(enable)
//	  sum += a[i];                for (i = 0; i < n; i++) ...
type forceVectors struct{}

// ReorderPromise is what any hint for the vectorizer asks of a loop that sums floating-point numbers.
const ReorderPromise = "the sum may round differently"

func (forceVectors) applies(s *Site, p Problem) bool {
	return s.Can.LoopOptions && (s.offAtLevel(p) || p.is(VectorCode, loop.NotProfitable) || keepsSumOrder(p))
}

func (forceVectors) apply(_ *Site, p Problem) []edit.Plan {
	enable := edit.AddOption("vectorize", "enable")
	width := func(lanes string) edit.Plan { return edit.Plan{edit.AddOption("vectorize_width", lanes)} }
	switch {
	case p.has(loop.FewIterations):
		return []edit.Plan{{edit.AddOption("vectorize_predicate", "enable")}, {enable}, width("4"), width("2")}
	case p.Reason.Code == loop.NotProfitable:
		return []edit.Plan{{enable}, width("4"), width("8")}
	case p.Reason.Code == loop.FPReorder:
		enable.Promise, enable.Rounds = ReorderPromise, true
	}
	return just(enable)
}

// keepsSumOrder reports a floating-point sum or product that the compiler may not reorder.
func keepsSumOrder(p Problem) bool {
	return p.is(VectorCode, loop.FPReorder) && !p.has(loop.FloatExtremum)
}
