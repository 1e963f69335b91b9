package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// clobber returns the store of the loop that may change what a reads.
func (s *study) clobber(a access) (culprit access, found bool) {
	stores := slices.DeleteFunc(slices.Clone(s.accessed()), func(b access) bool {
		return !b.store || b.address.equal(a.address) || typesDiffer(a.Attachment("tbaa"), b.Attachment("tbaa"))
	})
	at := slices.IndexFunc(stores, func(b access) bool { return s.mayOverlap(a, b) })
	// Only a store keeps an unconditional load in the loop, even where clang could have ruled it out.
	if at < 0 && len(stores) > 0 && a.Block == s.Loop.Header {
		at = 0
	}
	if at < 0 {
		return access{}, false
	}
	return stores[at], true
}

// reloaded blames the store for which the loop reads one of these values anew in each iteration.
func (s *study) reloaded(loads []*ir.Instruction, role string, detail loop.Detail) *loop.Reason {
	for _, load := range loads {
		a, _ := s.access(load)
		value := s.spell(load)
		if store, found := s.clobber(a); found {
			message := s.mention(store, "a store")
			if stored := s.spell(store.Instruction); stored != "" {
				message = "the store to " + quote(stored)
			}
			message += " may change " + strings.TrimSpace(role+apposition(value))
			if role == "" && value == "" {
				message += "a pointer or index"
			}
			r := s.blame(store.Instruction, loop.MayAlias, message, value, s.base(store))
			return relate(detailed(r, detail), load, "read anew in each iteration")
		}
	}
	return nil
}

// conditionalRead finds a bound or pointer that no store changes, but that clang dare not read before the loop.
func (s *study) conditionalRead() *loop.Reason {
	var loads []*ir.Instruction
	if s.symptom(loop.Uncountable, loop.EarlyExit) != nil {
		for _, t := range s.tests() {
			loads = append(loads, s.reloads(t.gap)...)
		}
	}
	if s.symptom(loop.MayAlias, loop.Dependence, loop.Recurrence) != nil {
		for _, a := range s.accessed() {
			if a.isRegular() {
				loads = append(loads, s.reloads(a.address)...)
			}
		}
	}
	if len(loads) == 0 || loads[0].Block == s.Loop.Header {
		return nil
	}
	value := s.spell(loads[0])
	message := either(value, "a bound or pointer") + " is read only under a condition, so clang cannot read it once before the loop"
	return detailed(s.blame(loads[0], loop.ControlFlow, message, value), loop.ReloadedValue)
}

// reloadedAddress finds an access whose pointer or stride is itself in memory that the loop may change.
func (s *study) reloadedAddress() *loop.Reason {
	if s.symptom(loop.MayAlias, loop.Dependence, loop.Recurrence) == nil {
		return nil
	}
	for _, a := range s.accessed() {
		if !a.isRegular() {
			continue
		}
		if r := s.reloaded(s.reloads(a.address), "", loop.ReloadedValue); r != nil {
			return r
		}
	}
	return nil
}

// keptInMemory explains a variable that the loop reads and writes in memory, for it may be reached another way.
func (s *study) keptInMemory(a access) *loop.Reason {
	text := s.spell(a.Instruction)
	others := slices.DeleteFunc(slices.Clone(s.accessed()), func(b access) bool { return b.address.equal(a.address) || !s.mayOverlap(a, b) })
	if len(others) == 0 {
		return nil
	}
	other := others[max(0, slices.IndexFunc(others, func(b access) bool { return b.store }))]
	message := either(text, "a value") + " must stay in memory, since " + s.mention(other, "another access") + " may overlap it"
	r := s.blame(a.Instruction, loop.MayAlias, message, text, s.base(other))
	return relate(detailed(r, loop.KeptInMemory), other.Instruction, "may overlap it")
}

// stride blames a step that is only known at run time.
func (s *study) stride(at *ir.Instruction, step sum, noun, owner string) *loop.Reason {
	text := cmp.Or(s.writtenStep(at), s.write(s.Function, magnitude(step)))
	return s.blame(at, loop.Stride, noun+apposition(text)+" of "+owner+" is not a constant", text)
}

// magnitude returns a step without its element size and its direction.
func magnitude(step sum) sum {
	step = step.divide(step.unit())
	if !slices.ContainsFunc(step.products(), func(p string) bool { return step[p] > 0 }) {
		return sum{}.minus(step)
	}
	return step
}

// writtenStep spells how far the source's form of an instruction moves, in the variables that the loop itself names.
func (s *study) writtenStep(at *ir.Instruction) string {
	if s.Source == nil || place(at).Line == 0 {
		return ""
	}
	source := s.newEvolution(s.Source.Function(), s.Source)
	source.keepsVariables = true
	for in := range s.Source.Instructions() {
		if place(in) != place(at) {
			continue
		}
		for _, value := range append(source.reads(in), in.Name) {
			if _, step := source.of(value).split(iteration); len(step.symbolic()) > 0 {
				return s.write(source.function, magnitude(step))
			}
		}
	}
	return ""
}

func (s *study) variableStride() *loop.Reason {
	dependence := s.symptom(loop.Dependence)
	for _, a := range s.accessed() {
		if !a.hasVariableStep() || len(s.reloads(a.step)) > 0 {
			continue
		}
		// Where clang sees a dependence, it has assumed that the stride is 1, or has given up on it.
		blamed := dependence != nil && (a.mentions(dependence.Position) || a.mentions(dependence.Other) || a.store && dependence.Position == s.Start)
		// Recent releases give up without a word when they know that their bet on a stride of 1 would be lost.
		if blamed || s.symptom(loop.Stride) != nil || len(s.Symptoms) == 0 {
			return s.stride(a.Instruction, a.step, "the stride", s.mention(a, "an access"))
		}
	}
	for _, phi := range s.Loop.Phis() {
		step, counts := s.step(phi)
		if counts && phi.Type() == "ptr" && len(step.symbolic()) > 0 && len(s.reloads(step)) == 0 && s.symptom(loop.Recurrence) != nil {
			return s.stride(s.def(cmp.Or(s.reads(phi)...)), step, "the stride", either(s.variable(phi), "a pointer"))
		}
	}
	return nil
}

// conflicts returns each store with each other access of which clang cannot tell whether they meet.
func (s *study) conflicts(mayOverlap func(a, b access) bool) [][2]access {
	var pairs [][2]access
	accesses := firstIteration(s.accessed(), s.Unrolled)
	for i, a := range accesses {
		for j, b := range accesses {
			if !a.store || j == i || j < i && b.store {
				continue
			}
			if decided := a.change == stepping && a.address.parallels(b.address) && a.size() == b.size(); !decided && mayOverlap(a, b) {
				pairs = append(pairs, [2]access{a, b})
			}
		}
	}
	return pairs
}

// possibleDependence explains accesses to one array of which clang cannot tell whether they meet.
func (s *study) possibleDependence() *loop.Reason {
	symptom := s.symptom(loop.Dependence)
	if symptom == nil && !s.said("CantIdentifyArrayBounds", "CantCheckMemDepsAtRunTime") {
		return nil
	}
	if r := s.updatedInPlace(); r != nil {
		return r
	}
	pairs := slices.DeleteFunc(s.conflicts(s.mayOverlap), func(p [2]access) bool {
		return !s.sameObject(p[0].pointer, p[1].pointer) || symptom == nil && (p[0].isRegular() && p[1].isRegular() || s.base(p[0]) != s.base(p[1]))
	})
	if len(pairs) == 0 {
		return nil
	}
	pair := pairs[0]
	if symptom != nil {
		pair = slices.MaxFunc(pairs, func(p, q [2]access) int { return symptom.agreement(p[0], p[1]) - symptom.agreement(q[0], q[1]) })
	}
	return s.describeMeeting(pair[0], pair[1])
}

// updatedInPlace finds one address that the loop both reads and writes.
func (s *study) updatedInPlace() *loop.Reason {
	at := slices.IndexFunc(s.accessed(), func(a access) bool { return !a.store && a.isUniform() && s.isWritten(a.Instruction) })
	if at < 0 {
		return nil
	}
	a := s.accessed()[at]
	if r := s.keptInMemory(a); r != nil {
		return r
	}
	text := s.spell(a.Instruction)
	r := s.blame(a.Instruction, loop.Dependence, either(text, "one address")+" is read and written in memory by different iterations", text)
	r.Proven = true
	return r
}

func (s *study) describeMeeting(store, other access) *loop.Reason {
	stored, second := s.spell(store.Instruction), s.spell(other.Instruction)
	message := s.mention(store, "a store") + " and " + s.mention(other, "another access") + " may reach the same element in different iterations"
	gap := store.start.minus(other.start)
	switch {
	case stored == second && !store.isRegular():
		message = s.mention(store, "a store") + " may reach the same element in several iterations"
	case store.isUniform() && other.isUniform():
		message = either(stored, "one address") + " is written more than once in each iteration"
	case store.step.equal(other.step) && len(gap.symbolic()) == 0 && store.size() != other.size() && !isVector(store.Instruction) && !isVector(other.Instruction):
		message = s.mention(store, "a store") + " and " + s.mention(other, "another access") + " reach one array with different sizes"
	case store.change == stepping && store.step.equal(other.step) && len(gap.symbolic()) > 0:
		message = s.mention(store, "a store") + " and " + s.mention(other, "another access") + " lie an unknown distance apart in one array"
	}
	r := s.blame(store.Instruction, loop.Dependence, message, stored, second)
	return relate(detailed(r, loop.UnknownDistance), other.Instruction, "the other access")
}

// overlap explains pointers that may overlap, and that no run-time check can tell apart.
func (s *study) overlap() *loop.Reason {
	symptom := s.symptom(loop.MayAlias, loop.Dependence)
	pairs := s.conflicts(s.mayOverlap)
	if len(pairs) == 0 && s.said("CantIdentifyArrayBounds") { // clang knows less than it might.
		pairs = s.conflicts(func(a, b access) bool { return !typesDiffer(a.Attachment("tbaa"), b.Attachment("tbaa")) })
	}
	if symptom == nil || len(pairs) == 0 {
		return nil
	}
	irregular := func(a access) bool { return !a.isRegular() }
	if !slices.ContainsFunc(s.accessed(), irregular) || s.said("CantReorderMemOps", "TooManyMemoryRuntimeChecks") {
		return s.tooManyChecks(pairs)
	}
	fit := func(p [2]access) int {
		return 4*count(slices.ContainsFunc(p[:], irregular)) + symptom.agreement(p[0], p[1])
	}
	pair := slices.MaxFunc(pairs, func(p, q [2]access) int { return fit(p) - fit(q) })
	store, other := pair[0], pair[1]
	// clang checks all pointers that may overlap or none, so a third one can spoil the check of two.
	suspects := append([]access{other, store}, s.accessed()...)
	unbounded := suspects[slices.IndexFunc(suspects, irregular)]
	if r := s.reloaded(s.reloads(unbounded.address), "", loop.ReloadedValue); r != nil && unbounded.change < dataDependent {
		return r
	}
	message := s.mention(store, "a store") + " may overlap " + s.mention(other, "another access") +
		"; no run-time check can tell, as the range of " + either(s.base(unbounded), "one access") + " is unknown"
	r := s.blame(store.Instruction, loop.MayAlias, message, s.base(store), s.base(other))
	return relate(detailed(r, loop.Overlap), other.Instruction, "may overlap this")
}

func (s *study) tooManyChecks(pairs [][2]access) *loop.Reason {
	var pointers []string
	for _, pair := range pairs {
		for _, a := range pair {
			if name := s.base(a); name != "" && !slices.Contains(pointers, name) {
				pointers = append(pointers, name)
			}
		}
	}
	if len(pointers) < 2 || s.symptom(loop.MayAlias) == nil {
		return nil
	}
	why := "; clang cannot check that at run time"
	if s.said("CantReorderMemOps", "TooManyMemoryRuntimeChecks") {
		why = "; that takes too many run-time checks"
	}
	const shown = 4
	others := "`" + strings.Join(pointers[1:min(len(pointers), shown)], "`, `") + "`"
	if len(pointers) > shown {
		others += " and more"
	}
	return detailed(s.blame(pairs[0][0].Instruction, loop.MayAlias, quote(pointers[0])+" may overlap "+others+why, pointers...), loop.Overlap)
}
