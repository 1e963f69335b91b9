package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// variable returns the source's name for what a header phi carries.
func (s *study) variable(phi *ir.Instruction) string {
	if name := s.name(phi.Name); name != "" {
		return name
	}
	if name := s.home(phi); name != "" {
		return name
	}
	c := s.cycle(phi)
	// Else it is the one carried variable that the source assigns on the line of a step.
	assigned := slices.DeleteFunc(s.carriedStores(len(c.steps) > 0), func(store *ir.Instruction) bool {
		return isFloat(store.Type()) != isFloat(phi.Type())
	})
	if _, next := s.ends(phi); len(c.steps) == 0 && len(next) > 0 {
		c.steps = []*ir.Instruction{s.def(next[0])}
	}
	for _, step := range c.steps {
		at, _ := s.frame(step)
		var found []string
		for _, store := range assigned {
			if place(store).Line == at.Line {
				found = append(found, s.Names.Access(store).String())
			}
			if place(store) == at {
				return s.Names.Access(store).String()
			}
		}
		if found = slices.Compact(found); len(found) == 1 {
			return found[0]
		}
	}
	if len(assigned) == 1 {
		return s.Names.Access(assigned[0]).String()
	}
	return ""
}

// home names the memory that a phi was promoted from.
func (s *study) home(phi *ir.Instruction) string {
	// A phi is named after its variable's stack slot, and each inlining adds ".i" to it as to its block.
	slot, _, _ := strings.Cut(phi.Name, ".")
	if s.Source != nil && slot != phi.Name && inlinings(phi.Name) == inlinings(phi.Block.Name) {
		for _, b := range s.Source.Function().Bindings() {
			if b.Address && strings.TrimSuffix(b.Value, ".addr") == slot {
				return b.Variable.Field("name")
			}
		}
	}
	start, _ := s.ends(phi)
	for _, value := range start {
		in := s.def(value)
		if in != nil && in.Op == "phi" && len(in.Operands()) > 0 {
			// The remainder of an unrolled loop starts where that did, or where it stopped.
			in = s.def(in.Operands()[max(0, slices.IndexFunc(in.Operands(), func(o ir.Operand) bool { return strings.Contains(o.Value, ".promoted") }))].Value)
		}
		if in != nil && in.Op == "load" && strings.Contains(in.Name, ".promoted") {
			return s.spell(in)
		}
	}
	return ""
}

func inlinings(name string) int {
	n := 0
	for _, suffix := range strings.Split(name, ".")[1:] {
		n += count(strings.TrimRight(suffix, "0123456789") == "i")
	}
	return n
}

// carriedStores returns the lowered loop's assignments that a later iteration reads, counters aside:
// either those that depend on their own earlier value, or the others.
func (s *study) carriedStores(cyclic bool) []*ir.Instruction {
	source := s.lowered()
	if source == nil {
		return nil
	}
	var stores []*ir.Instruction
	for in := range s.Source.Instructions() {
		if in.Op == "store" && source.isCarriedStore(in, cyclic) {
			stores = append(stores, in)
		}
	}
	return stores
}

func (e *evolution) isCarriedStore(store *ir.Instruction, cyclic bool) bool {
	if a, inMemory := e.access(store); inMemory {
		return a.isUniform()
	}
	return slices.ContainsFunc(e.function.Users(pointerOf(store)), func(load *ir.Instruction) bool {
		if load.Op != "load" || !e.loop.Contains(load.Block) {
			return false
		}
		phi := e.def(e.resolve(load.Name))
		return e.isCarried(phi) && !e.isCounter(phi) && cyclic == (len(e.cycle(phi).steps) > 0)
	})
}

// update returns the step of a cycle that best stands for its statement: the last one in the loop's own text.
func (s *study) update(c cycle) *ir.Instruction {
	var inlined *ir.Instruction
	for _, in := range c.steps {
		if at, through := s.frame(in); at.Line > 0 && in.Op != "phi" && !in.IsCast() {
			if through == "" {
				return in
			}
			inlined = cmp.Or(inlined, in)
		}
	}
	return inlined
}

// recurrence finds a carried value that is no counter and no reduction.
func (s *study) recurrence() *loop.Reason {
	if len(s.Symptoms) > 0 && s.symptom(loop.Recurrence) == nil {
		return nil
	}
	var unnamed *loop.Reason
	for _, c := range s.cycles() {
		leak := s.leak(c)
		if len(c.steps) == 0 || s.isFloatCounter(c) || c.operation != mixed && leak == nil {
			continue
		}
		name := s.variable(c.phi)
		r := s.blame(s.update(c), loop.Recurrence, s.describeCycle(c, leak, either(name, "a variable")), name)
		if c.operation != mixed {
			relate(r, leak, "needs the running value")
		}
		if name != "" {
			return r
		}
		unnamed = cmp.Or(unnamed, r)
	}
	return unnamed
}

func (s *study) describeCycle(c cycle, leak *ir.Instruction, name string) string {
	moves := !slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool {
		return !slices.Contains([]string{"phi", "select", "add", "sub", "getelementptr", "sext", "zext", "trunc"}, in.Op) || s.isCarried(in)
	})
	indexes := slices.ContainsFunc(s.accessed(), func(a access) bool { return slices.Contains(s.inputs(a.pointer), c.phi) })
	switch {
	case c.operation == keeps:
		return name + " changes only in some iterations, and later ones use it"
	case moves && indexes && c.chooses():
		return name + " advances only in some iterations, or by varying amounts"
	case moves && indexes:
		return name + " advances by varying amounts"
	case c.isExtremum() && (leak.Op == "icmp" || leak.Op == "fcmp"):
		return tracksExtremum(c, name)
	case c.operation != mixed:
		return "each iteration uses the running value of " + name
	}
	return "each iteration computes " + name + " from its previous value"
}

func tracksExtremum(c cycle, name string) string {
	return "it tracks where the " + c.operation + "imum " + name + " lies, which is no plain reduction"
}

// memoryRecurrence finds state in memory that would be a recurrence in a register too, so that no restrict helps.
func (s *study) memoryRecurrence() *loop.Reason {
	if s.isLegal() {
		return nil
	}
	for _, store := range s.accessed() {
		if !store.store || !store.isUniform() {
			continue
		}
		value := operand(store.Instruction, 0)
		for _, load := range s.inputs(value) {
			if load.Op == "load" && s.addressKey(load) == s.addressKey(store.Instruction) && !s.accumulates(load, value) {
				name := s.spell(store.Instruction)
				return s.blame(store.Instruction, loop.Recurrence, "each iteration computes "+either(name, "a variable")+" from its previous value", name)
			}
		}
	}
	return nil
}

// accumulates reports whether value is what load gave, updated as a counter or a reduction is.
func (s *study) accumulates(load *ir.Instruction, value string) bool {
	if s.change(s.of(value).minus(s.of(load.Name))) <= reloaded {
		return true
	}
	steps, onCycle := s.between(load, []string{value})
	return s.operation(steps, onCycle) != mixed
}

// weakRecurrence explains carried values that look like reductions, but that clang does not take for ones.
func (s *study) weakRecurrence() *loop.Reason {
	if s.symptom(loop.Recurrence) == nil {
		return nil
	}
	cycles := s.cycles()
	of := func(matches func(cycle) bool) (c cycle, name string, ok bool) {
		i := slices.IndexFunc(cycles, matches)
		if i < 0 {
			return c, "", false
		}
		return cycles[i], s.variable(cycles[i].phi), true
	}
	if c, name, ok := of(func(c cycle) bool { return c.operation == keeps && len(c.steps) > 0 }); ok {
		if best, value, ok := of(func(other cycle) bool { return other.isExtremum() && c.followsTestOf(other) }); ok {
			return s.blame(s.update(c), loop.Recurrence, tracksExtremum(best, either(value, "value")), name, value)
		}
		return s.blame(s.update(c), loop.Recurrence, either(name, "a variable")+" keeps its value from the last iteration that set it", name)
	}
	if c, name, ok := of(func(c cycle) bool { return isFloat(c.phi.Type()) && c.isExtremum() }); ok {
		message := "the floating-point " + c.operation + "imum" + apposition(name) + " depends on the order, given NaNs and signed zeros"
		return detailed(s.blame(s.update(c), loop.FPReorder, message, name), loop.FloatExtremum)
	}
	if c, name, ok := of(cycle.isConditionalFloat); ok {
		message := reorderWords(c, name) + " may not be reordered; as it is conditional, only `-ffast-math` allows that"
		return detailed(s.blame(s.update(c), loop.FPReorder, message, name), loop.ConditionalSum)
	}
	if c, name, ok := of(func(c cycle) bool { return c.strictStep() != nil }); ok {
		return s.blame(c.strictStep(), loop.FPReorder, reorderWords(c, name)+" may not be reordered", name)
	}
	if c, name, ok := of(func(c cycle) bool { return len(c.steps) == 0 }); ok {
		if written := s.writtenDependences(); name == "" && len(written) > 0 && written[0].backward && written[0].distance == 1 {
			return s.describeDependence(written[0], nil)
		}
		return s.blame(s.def(cmp.Or(s.reads(c.phi)...)), loop.Recurrence, "each iteration uses "+either(name, "a value")+" from the one before", name)
	}
	for _, a := range s.accessed() {
		if c, name, ok := of(func(c cycle) bool { return slices.Contains(c.steps, s.def(operand(a.Instruction, 0))) }); ok && a.store && !alwaysRuns(a.Instruction, s.Loop) {
			return s.blame(s.update(c), loop.Recurrence, either(name, "a reduction")+" is stored to memory under a condition; a local variable would not be", name)
		}
	}
	if len(cycles) == 1 {
		c, name := cycles[0], s.variable(cycles[0].phi)
		return s.blame(s.update(c), loop.Recurrence, "clang does not recognize "+either(name, "a carried value")+" as a reduction", name)
	}
	return s.usedAfter()
}

// usedAfter finds a value of the last iteration that vector code could not hand on.
func (s *study) usedAfter() *loop.Reason {
	if !s.said("ValueUsedOutsideLoop") {
		return nil
	}
	for _, in := range s.code {
		outside := slices.ContainsFunc(s.Function.Users(in.Name), func(user *ir.Instruction) bool { return !s.Loop.Contains(user.Block) })
		if outside && in.Name != "" {
			name := cmp.Or(s.name(in.Name), s.Names.Expr(in).String())
			return s.blame(in, loop.Recurrence, "the last value of "+either(name, "a variable")+" is used after the loop", name)
		}
	}
	return nil
}

func reorderWords(c cycle, name string) string {
	noun := "sum"
	if c.operation == "*" {
		noun = "product"
	}
	if name == noun {
		return "the floating-point" + apposition(name)
	}
	return "the floating-point " + noun + apposition(name)
}

func (s *study) floatOrder() *loop.Reason {
	symptom := s.symptom(loop.FPReorder)
	if symptom == nil {
		return nil
	}
	if symptom.Name == "UnsafeFP" {
		in := s.find(func(in *ir.Instruction) bool { return isFloat(in.Type()) && operators[opcode(in)] != "" })
		return s.blame(in, loop.FPReorder, "the target's vector floats are not IEEE-exact, so they need `-ffast-math`")
	}
	for _, c := range s.cycles() {
		if step := c.strictStep(); step != nil && c.operation != mixed {
			name := s.variable(c.phi)
			return s.blame(step, loop.FPReorder, reorderWords(c, name)+" may not be reordered", name)
		}
	}
	r := s.blame(nil, loop.FPReorder, "floating-point operations may not be reordered")
	r.Position = symptom.Position
	return r
}
