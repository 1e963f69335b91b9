package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A test is one comparison that can end the loop.
type test struct {
	*ir.Instruction                 // The comparison, or whatever else the branch rests on.
	branch          *ir.Instruction // The branch that it feeds.
	gap             symbolic.Expr   // Its left side less its right side.
	change          facts.Change
}

// leaves returns the values that a condition joins with and, or and not.
func (e *explainer) leaves(value string, depth int) []string {
	in := e.facts.Inside(value)
	const maxDepth = 16 // Damaged input can close conditions into a circle.
	if in == nil || depth > maxDepth || in.Type() != "i1" || !slices.Contains([]string{"and", "or", "xor", "select", "freeze"}, in.Op) {
		return []string{value}
	}
	var all []string
	for _, o := range in.Operands() {
		all = append(all, e.leaves(o.Value, depth+1)...)
	}
	return all
}

func (e *explainer) tests() []test {
	var all []test
	for _, b := range e.Loop.Exiting() {
		branch := b.Terminator()
		if branch.IsCall() {
			continue
		}
		for _, leaf := range e.leaves(operand(branch, 0), 0) {
			t := test{Instruction: e.facts.Inside(leaf), branch: branch, gap: e.facts.Evolution(leaf)}
			if t.Instruction == nil {
				continue
			}
			if t.Op == "icmp" {
				t.gap = e.facts.Evolution(operand(t.Instruction, 0)).Sub(e.facts.Evolution(operand(t.Instruction, 1)))
			}
			t.change = e.facts.Change(t.gap)
			all = append(all, t)
		}
	}
	return all
}

// placed returns the comparison, or its branch if only that has a place.
func (t test) placed() *ir.Instruction {
	if place(t.Instruction).Line > 0 {
		return t.Instruction
	}
	return t.branch
}

// counts reports whether the test looks only at a counter, be it one that wraps or is a float.
func (e *explainer) counts(t test) bool {
	return t.change <= facts.Stepping || e.oddCounter(t) != nil
}

// oddCounter returns the counter of a test that is narrower than its bound, or is a float.
func (e *explainer) oddCounter(t test) *ir.Instruction {
	var counter *ir.Instruction
	for _, in := range e.facts.Inputs(t.Name) {
		switch _, steps := e.facts.Step(in); {
		case e.facts.IsReloaded(in):
		case steps && e.Function.Module.Bits(in.Type()) < 32, e.facts.IsHeaderPhi(in) && e.isFloatCounter(e.cycle(in)):
			counter = in
		default:
			return nil
		}
	}
	return counter
}

// dataExit finds a way out that depends on what the loop reads or computes.
func (e *explainer) dataExit() *loop.Reason {
	if e.isLegal() {
		return nil
	}
	complained := len(e.Symptoms) == 0 || e.symptom(loop.Uncountable, loop.EarlyExit) != nil
	tests := e.tests()
	counted := slices.ContainsFunc(tests, func(t test) bool { return t.change > facts.Reloaded && e.counts(t) })
	tests = slices.DeleteFunc(tests, func(t test) bool { return e.counts(t) || !complained && !e.readsData(t) })
	if len(tests) == 0 {
		return nil
	}
	// The loop's own condition comes first in its text, and says most about its count.
	slices.SortStableFunc(tests, func(a, b test) int {
		at := func(t test) loop.Position {
			p, _ := e.frame(t.placed())
			return cmp.Or(p, e.End)
		}
		return at(a).Compare(at(b))
	})
	t := tests[0]
	for _, later := range tests {
		if later.branch == t.branch {
			t = later // Nested ifs become one branch, and the innermost says most.
		}
	}
	if r := e.memoryCounter(t); r != nil {
		return r
	}
	condition := e.expression(t.Instruction)
	switch {
	case counted && e.fails(t.branch):
		return e.blame(t.placed(), loop.EarlyExit, "an `assert` can end it early", loop.Name("assert"))
	case counted:
		return e.blame(t.placed(), loop.EarlyExit, e.subjectOf(t, condition)+" can end it early", condition)
	case !slices.ContainsFunc(e.facts.Inputs(t.Name), func(in *ir.Instruction) bool { return !e.facts.IsCounter(in) }):
		return e.blame(t.placed(), loop.Uncountable, "clang cannot work out a count from "+e.subjectOf(t, condition), condition)
	case !e.readsData(t) && e.counterOf(t).Known() && !slices.ContainsFunc(e.facts.Inputs(t.Name), e.facts.IsCounter):
		clause := quote(e.counterOf(t).String()) + " does not move by a fixed step"
		return e.blameClause(t.placed(), loop.Uncountable, clause, ", so the count is not known in advance", e.counterOf(t))
	}
	clause := "its count depends on " + e.subjectOf(t, condition)
	return e.blameClause(t.placed(), loop.Uncountable, clause, ", so it is not known in advance", condition)
}

func (e *explainer) readsData(t test) bool {
	return slices.ContainsFunc(e.facts.Inputs(t.Name), func(in *ir.Instruction) bool { return in.Op == "load" && !e.facts.IsReloaded(in) })
}

// counterOf names the first carried value that a test looks at.
func (e *explainer) counterOf(t test) loop.Expr {
	for _, in := range e.facts.Inputs(t.Name) {
		if e.facts.IsHeaderPhi(in) && e.variable(in).Known() {
			return e.variable(in)
		}
	}
	return loop.Expr{}
}

// subjectOf names a test by its text, or else by what it looks at.
func (e *explainer) subjectOf(t test, condition loop.Expr) string {
	if condition.Known() {
		return "the test" + apposition(condition)
	}
	for _, in := range e.facts.Inputs(t.Name) {
		if name := loop.FirstKnown(e.name(in.Name), e.spell(in)); name.Known() && e.facts.ChangeOf(in.Name) > facts.Stepping {
			return "a test of" + apposition(name)
		}
	}
	return "a test of " + either(e.counterOf(t), "its data")
}

func (e *explainer) fails(branch *ir.Instruction) bool {
	return slices.ContainsFunc(branch.Block.Succs, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "__assert") })
	})
}

// memoryCounter explains a test of a counter that lives in memory, such as `s->pos < s->end`.
func (e *explainer) memoryCounter(t test) *loop.Reason {
	var found *loop.Reason
	for _, in := range e.facts.Inputs(t.Name) {
		a, isLoad := e.facts.Access(in)
		if !isLoad || !a.IsUniform() {
			return nil
		}
		if e.facts.StoresTo(in.Pointer()) {
			found = e.keptInMemory(a)
		}
	}
	return found
}

// uncountedExit explains a loop that only counts, but whose count clang cannot work out.
func (e *explainer) uncountedExit() *loop.Reason {
	if len(e.Symptoms) == 0 || e.symptom(loop.Uncountable, loop.EarlyExit) == nil {
		return nil
	}
	tests := e.tests()
	for _, t := range tests {
		bound, step := e.facts.Split(t.gap)
		r := e.reloaded(e.facts.Reloads(step), "the step", loop.ReloadedValue)
		if r = cmp.Or(r, e.reloaded(e.facts.Reloads(bound), "the bound", loop.ReloadedBound)); r != nil {
			return r
		}
	}
	for _, t := range tests {
		if r := e.uncounted(t, len(tests) > 1); r != nil && len(e.facts.Reloads(t.gap)) == 0 {
			return r
		}
	}
	return nil
}

func (e *explainer) uncounted(t test, hasOthers bool) *loop.Reason {
	condition := e.expression(t.Instruction)
	counter := e.counterOf(t)
	_, step := e.facts.Split(t.gap)
	stride, _ := step.Int64()
	isEquality := slices.Contains([]string{"eq", "ne"}, t.Predicate())
	// The optimizer widens a narrow counter, and masks each step.
	narrower := func(in *ir.Instruction) bool {
		masked := e.facts.IsHeaderPhi(in) && slices.ContainsFunc(e.cycle(in).steps, func(step *ir.Instruction) bool { return step.Op == "and" })
		return isEquality && (masked || e.Function.Module.Bits(in.Type()) < e.Function.Module.Bits(t.Type()))
	}
	mayWrap := func(words string) *loop.Reason {
		return detailed(e.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+words, counter), loop.CounterMayWrap)
	}
	switch odd := e.oddCounter(t); {
	case t.change <= facts.Reloaded:
		return e.blame(t.placed(), loop.EarlyExit, e.subjectOf(t, condition)+" can end it early", condition)
	case odd != nil && isFloat(odd.Type()):
		return e.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" is a floating-point number", counter)
	case odd == nil && !step.IsConstant():
		return e.stride(t.placed(), step, "the step", either(counter, "its counter"))
	case odd == nil && e.said("CantComputeNumberOfIterations") && slices.ContainsFunc(e.facts.Inputs(t.Name), narrower):
		return mayWrap(" is narrower than the bound, and may wrap around")
	case odd == nil && (hasOthers || isEquality) && max(stride, -stride) <= int64(e.Unrolled):
		return nil
	case odd == nil && len(e.facts.Inputs(t.Name)) > 1:
		return e.blame(t.placed(), loop.Uncountable, "clang cannot work out a count from "+e.subjectOf(t, condition), condition)
	case odd == nil && isEquality:
		return mayWrap(" may step over the bound")
	}
	return mayWrap(" may wrap around before " + either(condition, "its test") + " ends it")
}
