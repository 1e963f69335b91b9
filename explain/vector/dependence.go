package vector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A dependence is certain: second reaches the memory that first reached, distance iterations later.
type dependence struct {
	first, second access
	distance      int64
	// backward is set if second stands before first in the body. Vector code then runs them in the wrong order.
	backward bool
}

// dependences returns those between a loop's accesses, the shortest backward ones first.
// One pass through the loop performs unrolled iterations of the source.
func (e *evolution) dependences(accesses []access, unrolled int) []dependence {
	var all []dependence
	accesses = firstIteration(accesses, unrolled)
	for i, a := range accesses {
		for _, b := range accesses[i+1:] {
			if !a.store && !b.store || a.change != stepping || b.change != stepping || !a.step.equal(b.step) || a.start.equal(b.start) {
				continue
			}
			distance, meet := a.start.minus(b.start).mul(constant(int64(unrolled))).over(a.step)
			d := dependence{first: a, second: b, distance: distance}
			if distance < 0 {
				d = dependence{first: b, second: a, distance: -distance}
			}
			if meet && distance != 0 {
				d.backward = precedes(d.second.Instruction, d.first.Instruction, e.loop)
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y dependence) int {
		return cmp.Or(count(y.backward)-count(x.backward), cmp.Compare(x.distance, y.distance), count(x.second.store)-count(y.second.store))
	})
	return all
}

// count returns how many of the conditions hold.
func count(conditions ...bool) int {
	n := 0
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// firstIteration returns the accesses of an unrolled body's first iteration, as far as
// they can be told: a statement that lost some of its copies is left out. It also bounds the work on pairs.
func firstIteration(accesses []access, unrolled int) []access {
	const maxAccesses = 200
	type statement struct {
		loop.Position
		inlinedAt *ir.Location
		store     bool
	}
	of := func(a access) statement {
		if a.Location == nil {
			return statement{store: a.store}
		}
		return statement{a.Location.Position, a.Location.InlinedAt, a.store}
	}
	copies, taken := map[statement]int{}, map[statement]int{}
	for _, a := range accesses {
		copies[of(a)]++
	}
	var kept []access
	for _, a := range accesses {
		key := of(a)
		if taken[key]++; copies[key]%unrolled == 0 && taken[key] <= copies[key]/unrolled && len(kept) < maxAccesses {
			kept = append(kept, a)
		}
	}
	return kept
}

// writtenDependences reads the lowered loop, where no pass has yet turned a stored value into a carried one.
func (s *study) writtenDependences() []dependence {
	source := s.lowered()
	if source == nil {
		return nil
	}
	return source.dependences(source.accesses(slices.Collect(s.Source.Instructions())), 1)
}

// forwarded returns the dependences whose load clang has replaced by a phi of the value stored before.
// The lowered loop does not show them if an inlined function makes the accesses.
func (s *study) forwarded() []dependence {
	var all []dependence
	for _, phi := range s.Loop.Phis() {
		start, next := s.ends(phi)
		for _, store := range s.accessed() {
			if !store.store || store.change != stepping || len(start) != 1 || !slices.Contains(next, operand(store.Instruction, 0)) {
				continue
			}
			read := access{Instruction: phi}
			if first := s.def(start[0]); first != nil && first.Op == "load" && s.raw(pointerOf(first)).equal(store.start.minus(store.step)) {
				read.Instruction = first
			} else if !isForwarded(phi) {
				continue
			}
			if place(phi).Line > 0 {
				read.Instruction = phi
			}
			all = append(all, dependence{first: store, second: read, distance: 1, backward: true})
		}
	}
	return all
}

// isForwarded recognizes the phi that replaces a load after the vectorizer has refused the loop.
func isForwarded(phi *ir.Instruction) bool { return strings.HasPrefix(phi.Name, "%store_forwarded") }

// mentions reports whether p is the place of an access or of its address.
func (a access) mentions(p loop.Position) bool {
	return p.Line > 0 && (place(a.Instruction) == p || place(a.Block.Function.Def(a.pointer)) == p)
}

// agreement counts how many of a symptom's places are those of two accesses.
func (symptom *Symptom) agreement(a, b access) int {
	return max(count(a.mentions(symptom.Position), b.mentions(symptom.Other)), count(b.mentions(symptom.Position), a.mentions(symptom.Other)))
}

// survives reports whether the generated loop still performs an access of the source.
func (s *study) survives(a access) bool {
	return slices.ContainsFunc(s.accessed(), func(b access) bool {
		at := place(b.Instruction)
		return a.store == b.store && (at.Line == 0 || at == place(a.Instruction) || b.mentions(place(a.Block.Function.Def(a.pointer))))
	})
}

func (s *study) provenDependence() *loop.Reason {
	symptom := s.symptom(loop.Dependence)
	if symptom == nil && len(s.Symptoms) > 0 && s.symptom(loop.Recurrence, loop.FPReorder) == nil {
		return nil
	}
	for _, d := range slices.Concat(s.writtenDependences(), s.dependences(s.accessed(), s.Unrolled), cmp.Or(s.whole, s).forwarded()) {
		if s.stops(d, symptom) {
			return s.describeDependence(d, symptom)
		}
	}
	return nil
}

// stops reports whether a dependence is what the vectorizer tripped over: one at a safe distance is not.
func (s *study) stops(d dependence, symptom *Symptom) bool {
	inMemory := s.survives(d.first) && s.survives(d.second)
	switch {
	case !s.survives(d.first) && !s.survives(d.second):
		return false
	case d.backward && d.distance == 1 && inMemory:
		return true
	case d.backward && d.distance == 1 && d.first.store && !d.second.store && s.feedsStore(d.first):
		return true // The stored value is now carried in a register, which is harmless unless it feeds the store.
	}
	return symptom != nil && symptom.agreement(d.first, d.second) > count(symptom.Other.Line > 0) && !d.first.hasVariableStep()
}

// feedsStore reports whether what the generated loop stores at a's statement goes round a cycle.
func (s *study) feedsStore(a access) bool {
	for _, phi := range s.Loop.Phis() {
		if s.isCounter(phi) {
			continue
		}
		for _, b := range s.accessed() {
			if b.store && place(b.Instruction) == place(a.Instruction) && slices.Contains(s.inputs(operand(b.Instruction, 0)), phi) {
				return len(s.cycle(phi).steps) > 0 || s.symptom(loop.Dependence) != nil
			}
		}
	}
	return false
}

func iterations(n int64) string {
	if n == 1 {
		return "1 iteration"
	}
	return fmt.Sprintf("%d iterations", n)
}

// words says what the second access does to the first one's memory.
func (d dependence) words(first, second string) string {
	verbs := map[[2]bool]string{
		{true, false}: "%s reads what %s wrote %s earlier",
		{false, true}: "%s overwrites what %s read %s earlier",
		{true, true}:  "%s overwrites what %s wrote %s earlier",
	}
	return fmt.Sprintf(verbs[[2]bool{d.first.store, d.second.store}],
		either(second, "the loop"), either(first, "it"), iterations(d.distance))
}

func (s *study) describeDependence(d dependence, symptom *Symptom) *loop.Reason {
	first, second := s.spell(d.first.Instruction), s.spell(d.second.Instruction)
	message := d.words(first, second)
	if symptom != nil && strings.Contains(symptom.Message, "store-to-load") && (!d.backward || d.distance > 1) {
		message += "; vector loads would stall on the stores"
	}
	at := d.second.Instruction
	if place(at).Line == 0 {
		at = d.first.Instruction
	}
	r := s.blame(at, loop.Dependence, message, second, first)
	r.Proven = true
	return relate(r, d.first.Instruction, "the earlier access")
}
