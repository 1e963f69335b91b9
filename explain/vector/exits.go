package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A test is one comparison that can end the loop.
type test struct {
	*ir.Instruction                 // The comparison, or whatever else the branch rests on.
	branch          *ir.Instruction // The branch that it feeds.
	gap             sum             // Its left side less its right side.
	change          change
}

// leaves returns the values that a condition joins with and, or and not.
func (e *evolution) leaves(value string, depth int) []string {
	in := e.inLoop(value)
	if in == nil || depth > maxDepth || in.Type() != "i1" || !slices.Contains([]string{"and", "or", "xor", "select", "freeze"}, in.Op) {
		return []string{value}
	}
	var all []string
	for _, o := range in.Operands() {
		all = append(all, e.leaves(o.Value, depth+1)...)
	}
	return all
}

func (s *study) tests() []test {
	var all []test
	for _, b := range s.Loop.Exiting() {
		branch := b.Terminator()
		if branch.IsCall() {
			continue
		}
		for _, leaf := range s.leaves(operand(branch, 0), 0) {
			t := test{Instruction: s.inLoop(leaf), branch: branch, gap: s.of(leaf)}
			if t.Instruction == nil {
				continue
			}
			if t.Op == "icmp" {
				t.gap = s.of(operand(t.Instruction, 0)).minus(s.of(operand(t.Instruction, 1)))
			}
			t.change = s.change(t.gap)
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
func (s *study) counts(t test) bool {
	return t.change <= stepping || s.oddCounter(t) != nil
}

// oddCounter returns the counter of a test that is narrower than its bound, or is a float.
func (s *study) oddCounter(t test) *ir.Instruction {
	var counter *ir.Instruction
	for _, in := range s.inputs(t.Name) {
		switch _, steps := s.step(in); {
		case in.Op == "load" && s.atomChange(in.Name) == reloaded:
		case steps && s.Function.Module.Bits(in.Type()) < 32, s.isCarried(in) && s.isFloatCounter(s.cycle(in)):
			counter = in
		default:
			return nil
		}
	}
	return counter
}

// dataExit finds a way out that depends on what the loop reads or computes.
func (s *study) dataExit() *loop.Reason {
	if s.isLegal() {
		return nil
	}
	complained := len(s.Symptoms) == 0 || s.symptom(loop.Uncountable, loop.EarlyExit) != nil
	tests := s.tests()
	counted := slices.ContainsFunc(tests, func(t test) bool { return t.change > reloaded && s.counts(t) })
	tests = slices.DeleteFunc(tests, func(t test) bool { return s.counts(t) || !complained && !s.readsData(t) })
	if len(tests) == 0 {
		return nil
	}
	// The loop's own condition comes first in its text, and says most about its count.
	slices.SortStableFunc(tests, func(a, b test) int {
		at := func(t test) loop.Position {
			p, _ := s.frame(t.placed())
			return cmp.Or(p, s.End)
		}
		return at(a).Compare(at(b))
	})
	t := tests[0]
	for _, later := range tests {
		if later.branch == t.branch {
			t = later // Nested ifs become one branch, and the innermost says most.
		}
	}
	if r := s.memoryCounter(t); r != nil {
		return r
	}
	condition := s.expression(t.Instruction)
	switch {
	case counted && s.fails(t.branch):
		return s.blame(t.placed(), loop.EarlyExit, "an `assert` can end it early", "assert")
	case counted:
		return s.blame(t.placed(), loop.EarlyExit, s.subjectOf(t, condition)+" can end it early", condition)
	case !slices.ContainsFunc(s.inputs(t.Name), func(in *ir.Instruction) bool { return !s.isCounter(in) }):
		return s.blame(t.placed(), loop.Uncountable, "clang cannot work out a count from "+s.subjectOf(t, condition), condition)
	case !s.readsData(t) && s.counterOf(t) != "" && !slices.ContainsFunc(s.inputs(t.Name), s.isCounter):
		return s.blame(t.placed(), loop.Uncountable, quote(s.counterOf(t))+" does not move by a fixed step, so the count is not known in advance", s.counterOf(t))
	}
	return s.blame(t.placed(), loop.Uncountable, "its count depends on "+s.subjectOf(t, condition)+", so it is not known in advance", condition)
}

func (s *study) readsData(t test) bool {
	return slices.ContainsFunc(s.inputs(t.Name), func(in *ir.Instruction) bool { return in.Op == "load" && s.atomChange(in.Name) == dataDependent })
}

// counterOf names the first carried value that a test looks at.
func (s *study) counterOf(t test) string {
	for _, in := range s.inputs(t.Name) {
		if s.isCarried(in) && s.variable(in) != "" {
			return s.variable(in)
		}
	}
	return ""
}

// subjectOf names a test by its text, or else by what it looks at.
func (s *study) subjectOf(t test, condition string) string {
	if condition != "" {
		return "the test " + quote(condition)
	}
	for _, in := range s.inputs(t.Name) {
		if name := cmp.Or(s.name(in.Name), s.spell(in)); name != "" && s.change(s.of(in.Name)) > stepping {
			return "a test of " + quote(name)
		}
	}
	return "a test of " + either(s.counterOf(t), "its data")
}

func (s *study) fails(branch *ir.Instruction) bool {
	return slices.ContainsFunc(branch.Block.Succs, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "__assert") })
	})
}

// memoryCounter explains a test of a counter that lives in memory, such as `s->pos < s->end`.
func (s *study) memoryCounter(t test) *loop.Reason {
	var found *loop.Reason
	for _, in := range s.inputs(t.Name) {
		a, isLoad := s.access(in)
		if !isLoad || !a.isUniform() {
			return nil
		}
		if s.isWritten(in) {
			found = s.keptInMemory(a)
		}
	}
	return found
}

// uncountedExit explains a loop that only counts, but whose count clang cannot work out.
func (s *study) uncountedExit() *loop.Reason {
	if len(s.Symptoms) == 0 || s.symptom(loop.Uncountable, loop.EarlyExit) == nil {
		return nil
	}
	tests := s.tests()
	for _, t := range tests {
		bound, step := t.gap.split(iteration)
		r := s.reloaded(s.reloads(step), "the step", loop.ReloadedValue)
		if r = cmp.Or(r, s.reloaded(s.reloads(bound), "the bound", loop.ReloadedBound)); r != nil {
			return r
		}
	}
	for _, t := range tests {
		if r := s.uncounted(t, len(tests) > 1); r != nil && len(s.reloads(t.gap)) == 0 {
			return r
		}
	}
	return nil
}

func (s *study) uncounted(t test, hasOthers bool) *loop.Reason {
	condition := s.expression(t.Instruction)
	counter := s.counterOf(t)
	_, step := t.gap.split(iteration)
	stride, _ := step.constant()
	isEquality := slices.Contains([]string{"eq", "ne"}, predicate(t.Instruction))
	// The optimizer widens a narrow counter, and masks each step.
	narrower := func(in *ir.Instruction) bool {
		masked := s.isCarried(in) && slices.ContainsFunc(s.cycle(in).steps, func(step *ir.Instruction) bool { return step.Op == "and" })
		return isEquality && (masked || s.Function.Module.Bits(in.Type()) < s.Function.Module.Bits(t.Type()))
	}
	switch odd := s.oddCounter(t); {
	case t.change <= reloaded:
		return s.blame(t.placed(), loop.EarlyExit, s.subjectOf(t, condition)+" can end it early", condition)
	case odd != nil && isFloat(odd.Type()):
		return s.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" is a floating-point number", counter)
	case odd == nil && len(step.symbolic()) > 0:
		return s.stride(t.placed(), step, "the step", either(counter, "its counter"))
	case odd == nil && s.said("CantComputeNumberOfIterations") && slices.ContainsFunc(s.inputs(t.Name), narrower):
		return detailed(s.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" is narrower than the bound, and may wrap around", counter), loop.CounterMayWrap)
	case odd == nil && (hasOthers || isEquality) && max(stride, -stride) <= int64(s.Unrolled):
		return nil
	case odd == nil && len(s.inputs(t.Name)) > 1:
		return s.blame(t.placed(), loop.Uncountable, "clang cannot work out a count from "+s.subjectOf(t, condition), condition)
	case odd == nil && isEquality:
		return detailed(s.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" may step over the bound", counter), loop.CounterMayWrap)
	}
	return detailed(s.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" may wrap around before "+either(condition, "its test")+" ends it", counter), loop.CounterMayWrap)
}

// apposition returns a name to follow a noun, or nothing.
func apposition(name string) string {
	if name == "" {
		return ""
	}
	return " " + quote(name)
}
