package vector

import (
	"cmp"
	"fmt"
	"slices"

	"loopls/loop"
)

func (p *planReader) die(why string) {
	p.dead = cmp.Or(p.dead, &loop.Warning{Code: loop.DeadVectorLoop, Position: p.Start, Message: why})
}

// cannotPass handles a check that fails at every count which is long enough for the vector body.
// The loop is dead unless it can still pass for the narrower vector loop that follows.
func (p *planReader) cannotPass(c check, index int) {
	if width := int64(p.plan.EpilogueWidth); width > 0 {
		given := p.given(width, index)
		if slices.ContainsFunc(c.choice, func(r relation) bool { return !r.fails(given) }) {
			return
		}
	}
	if c.purpose == indexesApart {
		array, _ := p.checkedPair(c.clause)
		p.die("the vector body never runs: its check that the accesses to " + either(array, "one array") + " do not overlap always fails")
		return
	}
	p.die(fmt.Sprintf("the vector body never runs: it needs %s, and the loop is then too short for it", either(p.spellRelation(c.choice[0]), "a check to pass")))
}

// findUselessGuard finds a guard that fixes the count as well: `dim == 1`, on a loop that runs to `dim`.
// The vectorizer has then put the constant in the count's place, so only the source still shows the tie.
func (p *planReader) findUselessGuard() {
	var values []loop.Binding
	for _, condition := range p.plan.Guard.Conditions() {
		if condition.Op != loop.OpEqual {
			continue
		}
		if value, isConstant := condition.Operands[1].Int(); isConstant {
			values = append(values, loop.Binding{Expr: condition.Operands[0], Value: value})
		}
	}
	// An inlined loop's guard is in the caller's names.
	if len(values) == 0 || p.Source == nil || p.InlinedAt != nil {
		return
	}
	trip := p.writtenTrip()
	most, bounded := loop.FirstKnown(trip.Expr, trip.IfNoWrap).Most(values...)
	const fewestUseful = 2 // One lane is scalar code.
	if bounded && most < max(cmp.Or(p.plan.EpilogueWidth, p.plan.MinTrip), fewestUseful) {
		p.die(fmt.Sprintf("the vector body does no useful work: it needs `%s`, and the loop then has at most %s", p.plan.Guard, iterations(int64(most))))
	}
}

// findEmptied finds a vector loop with no way out, which is what LLVM leaves of one that it knows cannot be reached.
func (p *planReader) findEmptied() {
	if p.Loop != nil && len(p.Loop.Exiting()) == 0 {
		p.die("the vector body never runs: its run-time checks cannot all pass")
	}
}
