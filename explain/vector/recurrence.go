package vector

import (
	"cmp"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// update returns the step of a cycle that best stands for its statement: the last one in the loop's own text.
func (e *explainer) update(c cycle) *ir.Instruction {
	var inlined *ir.Instruction
	for _, in := range c.steps {
		if at, through := e.frame(in); at.Line > 0 && in.Op != "phi" && !in.IsCast() {
			if through == "" {
				return in
			}
			inlined = cmp.Or(inlined, in)
		}
	}
	return inlined
}

// recurrence finds a carried value that is no counter and no reduction.
func (e *explainer) recurrence() *loop.Reason {
	if len(e.Symptoms) > 0 && e.symptom(loop.Recurrence) == nil {
		return nil
	}
	var unnamed *loop.Reason
	for _, c := range e.cycles() {
		leak := e.leak(c)
		if len(c.steps) == 0 || e.isFloatCounter(c) || c.operation != mixed && leak == nil {
			continue
		}
		name := e.variable(c.phi)
		clause, rest := e.describeCycle(c, leak, name)
		r := e.blameClause(e.update(c), loop.Recurrence, clause, rest, name)
		if c.operation != mixed {
			relate(r, leak, "needs the running value")
		}
		if name.Known() {
			return r
		}
		unnamed = cmp.Or(unnamed, r)
	}
	return unnamed
}

func (e *explainer) describeCycle(c cycle, leak *ir.Instruction, name loop.Expr) (clause, rest string) {
	moves := !slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool {
		return !slices.Contains([]string{"phi", "select", "add", "sub", "getelementptr", "sext", "zext", "trunc"}, in.Op) || e.facts.IsHeaderPhi(in)
	})
	indexes := slices.ContainsFunc(e.accessed(), func(a facts.Access) bool { return slices.Contains(e.facts.Inputs(a.Target), c.phi) })
	switch {
	case c.operation == keeps:
		return either(name, "a value") + " changes only in some iterations, and later ones use it", ""
	case indexes && c.goesRound():
		return "the index" + apposition(name) + " wraps around", ", so it does not move by a fixed step"
	case moves && indexes && c.chooses():
		return either(name, "its position") + " advances only in some iterations, or by varying amounts", ""
	case moves && indexes:
		return either(name, "its position") + " advances by varying amounts", ""
	case c.isExtremum() && e.keepsBy(leak):
		// In `a[k] > a[at]`, clang carries the maximum itself, and the source names only its index.
		if slices.ContainsFunc(e.cycles(), func(other cycle) bool { return other.phi != c.phi && e.variable(other.phi).Equal(name) }) {
			name = loop.Expr{}
		}
		return tracksExtremum(c, name), noReduction
	case c.operation != mixed:
		return "each iteration uses the running value of " + either(name, "a reduction"), ""
	}
	return fromPrevious(name), ""
}

// keepsBy reports whether a test decides which value the loop keeps, as it does for the place of a maximum.
func (e *explainer) keepsBy(test *ir.Instruction) bool {
	chooses := func(in *ir.Instruction) bool { return in.Op == "select" && operand(in, 0) == test.Name }
	return slices.ContainsFunc(e.cycles(), func(c cycle) bool { return c.operation == keeps && slices.ContainsFunc(c.steps, chooses) })
}

func fromPrevious(name loop.Expr) string {
	if name.IsZero() {
		return "each iteration needs a result of the one before"
	}
	return "each iteration computes" + apposition(name) + " from its previous value"
}

const noReduction = ", which is no plain reduction"

func tracksExtremum(c cycle, name loop.Expr) string {
	return "it tracks where the " + c.operation + "imum" + apposition(name) + " lies"
}

// memoryRecurrence finds state in memory that would be a recurrence in a register too, so that no restrict helps.
func (e *explainer) memoryRecurrence() *loop.Reason {
	if e.isLegal() {
		return nil
	}
	for _, store := range e.accessed() {
		if !store.Store || !store.IsUniform() {
			continue
		}
		value := operand(store.Instruction, 0)
		for _, load := range e.facts.Inputs(value) {
			if load.Op == "load" && e.facts.Of(load.Pointer()).Equal(e.facts.Of(store.Target)) && !e.accumulates(load, value) {
				name := e.spell(store.Instruction)
				return e.blame(store.Instruction, loop.Recurrence, fromPrevious(name), name)
			}
		}
	}
	return nil
}

// accumulates reports whether value is what load gave, updated as a counter or a reduction is.
func (e *explainer) accumulates(load *ir.Instruction, value string) bool {
	if e.facts.Change(e.facts.Evolution(value).Sub(e.facts.Evolution(load.Name))) <= facts.Reloaded {
		return true
	}
	steps, onCycle := e.between(load, []string{value})
	return e.operation(steps, onCycle) != mixed
}

// weakRecurrence explains carried values that look like reductions, but that clang does not take for ones.
func (e *explainer) weakRecurrence() *loop.Reason {
	if e.symptom(loop.Recurrence) == nil {
		return nil
	}
	cycles := e.cycles()
	of := func(matches func(cycle) bool) (c cycle, name loop.Expr, ok bool) {
		i := slices.IndexFunc(cycles, matches)
		if i < 0 {
			return c, name, false
		}
		return cycles[i], e.variable(cycles[i].phi), true
	}
	if c, name, ok := of(func(c cycle) bool { return c.operation == keeps && len(c.steps) > 0 }); ok {
		if best, value, ok := of(func(other cycle) bool { return other.isExtremum() && c.followsTestOf(other) }); ok {
			return e.blameClause(e.update(c), loop.Recurrence, tracksExtremum(best, value), noReduction, name, value)
		}
		return e.blame(e.update(c), loop.Recurrence, either(name, "a result")+" keeps its value from the last iteration that set it", name)
	}
	if c, name, ok := of(func(c cycle) bool { return isFloat(c.phi.Type()) && c.isExtremum() }); ok {
		message := "the floating-point " + c.operation + "imum" + apposition(name) + " depends on the order, given NaNs and signed zeros"
		return detailed(e.blame(e.update(c), loop.FPReorder, message, name), loop.FloatExtremum)
	}
	if c, name, ok := of(cycle.isConditionalFloat); ok {
		clause, rest := reorderWords(c, name)+" may not be reordered", "; as it is conditional, only `-ffast-math` allows that"
		return detailed(e.blameClause(e.update(c), loop.FPReorder, clause, rest, name), loop.ConditionalSum)
	}
	if c, name, ok := of(func(c cycle) bool { return c.strictStep() != nil }); ok {
		return e.blame(c.strictStep(), loop.FPReorder, reorderWords(c, name)+" may not be reordered", name)
	}
	if c, name, ok := of(func(c cycle) bool { return len(c.steps) == 0 }); ok {
		if written := e.writtenDependences(); name.IsZero() && len(written) > 0 && written[0].backward && written[0].distance == 1 {
			return e.describeDependence(written[0], nil)
		}
		next := e.Function.Def(cmp.Or(e.facts.Reads(c.phi)...))
		return e.blame(next, loop.Recurrence, "each iteration uses "+either(name, "a value")+" from the one before", name)
	}
	for _, a := range e.accessed() {
		if !a.Store || e.Loop.AlwaysRuns(a.Block) {
			continue
		}
		stored := e.Function.Def(operand(a.Instruction, 0))
		if c, name, ok := of(func(c cycle) bool { return slices.Contains(c.steps, stored) }); ok {
			clause := either(name, "a reduction") + " is stored to memory under a condition"
			return e.blameClause(e.update(c), loop.Recurrence, clause, "; a local variable would not be", name)
		}
	}
	if len(cycles) == 1 {
		c, name := cycles[0], e.variable(cycles[0].phi)
		return e.blame(e.update(c), loop.Recurrence, "clang does not recognize "+either(name, "a carried value")+" as a reduction", name)
	}
	return e.usedAfter()
}

// usedAfter finds a value of the last iteration that vector code could not hand on.
func (e *explainer) usedAfter() *loop.Reason {
	if !e.said("ValueUsedOutsideLoop") {
		return nil
	}
	for _, in := range e.code {
		outside := slices.ContainsFunc(e.Function.Users(in.Name), func(user *ir.Instruction) bool { return !e.Loop.Contains(user.Block) })
		if outside && in.Name != "" {
			name := loop.FirstKnown(e.name(in.Name), e.Names.Expr(in))
			return e.blame(in, loop.Recurrence, "the last value of "+either(name, "a result")+" is used after the loop", name)
		}
	}
	return nil
}

func reorderWords(c cycle, name loop.Expr) string {
	noun := "sum"
	if c.operation == "*" {
		noun = "product"
	}
	if name.Equal(loop.Name(noun)) {
		return "the floating-point" + apposition(name)
	}
	return "the floating-point " + noun + apposition(name)
}

func (e *explainer) floatOrder() *loop.Reason {
	symptom := e.symptom(loop.FPReorder)
	if symptom == nil {
		return nil
	}
	if symptom.Name == "UnsafeFP" {
		in := e.find(func(in *ir.Instruction) bool { return isFloat(in.Type()) && operators[opcode(in)] != "" })
		return e.blameClause(in, loop.FPReorder, "the target's vector floats are not IEEE-exact", ", so they need `-ffast-math`")
	}
	for _, c := range e.cycles() {
		if step := c.strictStep(); step != nil && c.operation != mixed {
			name := e.variable(c.phi)
			return e.blame(step, loop.FPReorder, reorderWords(c, name)+" may not be reordered", name)
		}
	}
	r := e.blame(nil, loop.FPReorder, "floating-point operations may not be reordered")
	r.Position = symptom.Position
	return r
}
