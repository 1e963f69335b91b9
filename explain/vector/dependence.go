package vector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A dependence has a known distance: second reaches the memory that first reached, that many iterations later.
type dependence struct {
	first, second facts.Access
	distance      int64
	// backward is set if second stands before first in the body. Vector code then runs them in the wrong order.
	backward bool
}

// dependences returns those that a loop carries between some of its accesses, the shortest backward ones first.
func dependences(l *facts.Loop, accesses []facts.Access) []dependence {
	var all []dependence
	accesses = slices.DeleteFunc(firstIteration(accesses, l.Unrolled), func(a facts.Access) bool { return a.Change != facts.Stepping })
	for i, a := range accesses {
		for _, b := range accesses[i+1:] {
			if !a.Store && !b.Store {
				continue
			}
			levels := l.Dependence(a, b).Levels
			if len(levels) == 0 || !levels[0].HasDistance || levels[0].Distance == 0 {
				continue
			}
			d := dependence{first: a, second: b, distance: levels[0].Distance}
			if d.distance < 0 {
				d = dependence{first: b, second: a, distance: -d.distance}
			}
			d.backward = l.IR.Precedes(d.second.Instruction, d.first.Instruction)
			all = append(all, d)
		}
	}
	slices.SortStableFunc(all, func(x, y dependence) int {
		return cmp.Or(count(y.backward)-count(x.backward), cmp.Compare(x.distance, y.distance), count(x.second.Store)-count(y.second.Store))
	})
	return all
}

// firstIteration returns the accesses of an unrolled body's first iteration, as far as
// they can be told: a statement that lost some of its copies is left out.
func firstIteration(accesses []facts.Access, unrolled int) []facts.Access {
	const maxAccesses = 200 // The work on pairs grows with the square.
	type statement struct {
		loop.Position
		inlinedAt *ir.Location
		store     bool
	}
	of := func(a facts.Access) statement {
		if a.Location == nil {
			return statement{store: a.Store}
		}
		return statement{a.Location.Position, a.Location.InlinedAt, a.Store}
	}
	copies, taken := map[statement]int{}, map[statement]int{}
	for _, a := range accesses {
		copies[of(a)]++
	}
	var kept []facts.Access
	for _, a := range accesses {
		key := of(a)
		if taken[key]++; copies[key]%unrolled == 0 && taken[key] <= copies[key]/unrolled && len(kept) < maxAccesses {
			kept = append(kept, a)
		}
	}
	return kept
}

// writtenDependences reads the lowered loop, where no pass has yet turned a stored value into a carried one.
func (e *explainer) writtenDependences() (found []dependence) {
	e.askSource(func(source *facts.Loop) { found = dependences(source, source.AllAccesses()) })
	return found
}

// forwarded returns the dependences whose load clang has replaced by a phi of the value stored before.
// The lowered loop does not show them if an inlined function makes the accesses.
func (e *explainer) forwarded() []dependence {
	var all []dependence
	for _, phi := range e.Loop.Phis() {
		start, next := e.facts.Ends(phi)
		for _, store := range e.accessed() {
			if !store.Store || store.Change != facts.Stepping || len(start) != 1 || !slices.Contains(next, operand(store.Instruction, 0)) {
				continue
			}
			read := facts.Access{Instruction: phi}
			first, before := e.Function.Def(start[0]), store.Start.Sub(store.Step)
			if first != nil && first.Op == "load" && e.facts.Of(first.Pointer()).Equal(before) && !e.isWrittenOutside(first) {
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

// isWrittenOutside tells a variable's first value, as in `sum = a[0]`, from a load that clang moved out of the loop.
func (e *explainer) isWrittenOutside(in *ir.Instruction) bool {
	at, _ := e.frame(in)
	return at.Line == 0 && place(in).Line > 0
}

// isForwarded recognizes the phi that replaces a load after the vectorizer has refused the loop.
func isForwarded(phi *ir.Instruction) bool { return marks.Forwarded.Starts(phi.Name) }

// isAt reports whether p is the place of an access or of its address.
func isAt(a facts.Access, p loop.Position) bool {
	return p.Line > 0 && (place(a.Instruction) == p || place(a.Block.Function.Def(a.Target)) == p)
}

// agreement counts how many of a symptom's places are those of two accesses.
func (symptom *Symptom) agreement(a, b facts.Access) int {
	return max(count(isAt(a, symptom.Position), isAt(b, symptom.Other)), count(isAt(b, symptom.Position), isAt(a, symptom.Other)))
}

// isStoreForwarding recognizes a dependence that is safe but slow. clang's remark has no name of its own for it.
func (symptom *Symptom) isStoreForwarding() bool {
	return strings.Contains(symptom.Message, "store-to-load")
}

// survives reports whether the generated loop still performs an access of the source.
func (e *explainer) survives(a facts.Access) bool {
	return slices.ContainsFunc(e.accessed(), func(b facts.Access) bool {
		at := place(b.Instruction)
		return a.Store == b.Store && (at.Line == 0 || at == place(a.Instruction) || isAt(b, place(a.Block.Function.Def(a.Target))))
	})
}

func (e *explainer) provenDependence() *loop.Reason {
	symptom := e.symptom(loop.Dependence)
	if symptom == nil && len(e.Symptoms) > 0 && e.symptom(loop.Recurrence, loop.FPReorder) == nil {
		return nil
	}
	for _, d := range slices.Concat(e.writtenDependences(), dependences(e.facts, e.accessed()), cmp.Or(e.whole, e).forwarded()) {
		if e.stops(d, symptom) {
			return e.describeDependence(d, symptom)
		}
	}
	return nil
}

// stops reports whether a dependence is what the vectorizer tripped over: one at a safe distance is not.
func (e *explainer) stops(d dependence, symptom *Symptom) bool {
	inMemory := e.survives(d.first) && e.survives(d.second)
	switch {
	case !e.survives(d.first) && !e.survives(d.second):
		return false
	case d.backward && d.distance == 1 && inMemory:
		return true
	case d.backward && d.distance == 1 && d.first.Store && !d.second.Store && e.feedsStore(d.first):
		return true // The stored value is now carried in a register, which is harmless unless it feeds the store.
	}
	return symptom != nil && symptom.agreement(d.first, d.second) > count(symptom.Other.Line > 0) && !d.first.HasVariableStep()
}

// feedsStore reports whether what the generated loop stores at a's statement goes round a cycle.
func (e *explainer) feedsStore(a facts.Access) bool {
	for _, phi := range e.Loop.Phis() {
		if e.facts.IsCounter(phi) {
			continue
		}
		for _, b := range e.accessed() {
			if b.Store && place(b.Instruction) == place(a.Instruction) && slices.Contains(e.facts.Inputs(operand(b.Instruction, 0)), phi) {
				return len(e.cycle(phi).steps) > 0 || e.symptom(loop.Dependence) != nil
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
func (d dependence) words(first, second loop.Expr) string {
	verbs := map[[2]bool]string{
		{true, false}: "%s reads what %s wrote %s earlier",
		{false, true}: "%s overwrites what %s read %s earlier",
		{true, true}:  "%s overwrites what %s wrote %s earlier",
	}
	return fmt.Sprintf(verbs[[2]bool{d.first.Store, d.second.Store}],
		either(second, "the loop"), either(first, "it"), iterations(d.distance))
}

func (e *explainer) describeDependence(d dependence, symptom *Symptom) *loop.Reason {
	first, second := e.spell(d.first.Instruction), e.spell(d.second.Instruction)
	var stalls string
	if symptom != nil && symptom.isStoreForwarding() && (!d.backward || d.distance > 1) {
		stalls = "; vector loads would stall on the stores"
	}
	at := d.second.Instruction
	if place(at).Line == 0 {
		at = d.first.Instruction
	}
	r := e.blameClause(at, loop.Dependence, d.words(first, second), stalls, second, first)
	r.Proven = true
	return relate(r, d.first.Instruction, "the earlier access")
}
