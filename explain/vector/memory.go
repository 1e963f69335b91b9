package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/loop"
)

// conflicts returns each store with each other access of which clang cannot tell whether they meet.
func (e *explainer) conflicts(mayOverlap func(a, b facts.Access) bool) [][2]facts.Access {
	var pairs [][2]facts.Access
	accesses := firstIteration(e.accessed(), e.Unrolled)
	for i, a := range accesses {
		for j, b := range accesses {
			if !a.Store || j == i || j < i && b.Store {
				continue
			}
			if decided := a.Change == facts.Stepping && a.Address.Parallels(b.Address) && a.Size == b.Size; !decided && mayOverlap(a, b) {
				pairs = append(pairs, [2]facts.Access{a, b})
			}
		}
	}
	return pairs
}

// possibleDependence explains accesses to one array of which clang cannot tell whether they meet.
func (e *explainer) possibleDependence() *loop.Reason {
	symptom := e.symptom(loop.Dependence)
	if symptom == nil && !e.said("CantIdentifyArrayBounds", "CantCheckMemDepsAtRunTime") {
		return nil
	}
	if r := e.updatedInPlace(); r != nil {
		return r
	}
	pairs := slices.DeleteFunc(e.conflicts(e.facts.MayOverlap), func(p [2]facts.Access) bool {
		if !e.facts.SameObject(p[0].Target, p[1].Target) {
			return true
		}
		// Without a word of a dependence, only an irregular subscript of one array is to blame.
		return symptom == nil && (p[0].IsRegular() && p[1].IsRegular() || !e.base(p[0]).Equal(e.base(p[1])))
	})
	if len(pairs) == 0 {
		return nil
	}
	pair := pairs[0]
	if symptom != nil {
		pair = slices.MaxFunc(pairs, func(p, q [2]facts.Access) int { return symptom.agreement(p[0], p[1]) - symptom.agreement(q[0], q[1]) })
	}
	return e.describeMeeting(pair[0], pair[1])
}

// updatedInPlace finds one address that the loop both reads and writes.
func (e *explainer) updatedInPlace() *loop.Reason {
	at := slices.IndexFunc(e.accessed(), func(a facts.Access) bool { return !a.Store && a.IsUniform() && e.facts.StoresTo(a.Target) })
	if at < 0 {
		return nil
	}
	a := e.accessed()[at]
	if r := e.keptInMemory(a); r != nil {
		return r
	}
	text := e.spell(a.Instruction)
	r := e.blame(a.Instruction, loop.Dependence, either(text, "one address")+" is read and written in memory by different iterations", text)
	r.Proven = true
	return r
}

func (e *explainer) describeMeeting(store, other facts.Access) *loop.Reason {
	stored, second := e.spell(store.Instruction), e.spell(other.Instruction)
	both := e.mention(store, "a store") + " and " + e.mention(other, "another access")
	message := both + " may reach the same element in different iterations"
	inStep, atFixedGap := store.Step.Equal(other.Step), store.Start.Parallels(other.Start)
	scalars := !isVector(store.Instruction) && !isVector(other.Instruction)
	switch {
	case stored.Equal(second) && !store.IsRegular():
		message = e.mention(store, "a store") + " may reach the same element in several iterations"
	case store.IsUniform() && other.IsUniform():
		message = either(stored, "one address") + " is written more than once in each iteration"
	case inStep && atFixedGap && scalars && store.Size != other.Size:
		message = both + " reach one array with different sizes"
	case inStep && !atFixedGap && store.Change == facts.Stepping:
		message = both + " lie an unknown distance apart in one array"
	}
	r := e.blame(store.Instruction, loop.Dependence, message, stored, second)
	return relate(detailed(r, loop.UnknownDistance), other.Instruction, "the other access")
}

// overlap explains pointers that may overlap, and that no run-time check can tell apart.
func (e *explainer) overlap() *loop.Reason {
	symptom := e.symptom(loop.MayAlias, loop.Dependence)
	pairs := e.conflicts(e.facts.MayOverlap)
	if len(pairs) == 0 && e.said("CantIdentifyArrayBounds") { // clang knows less than it might.
		pairs = e.conflicts(func(a, b facts.Access) bool { return facts.TypesMayAlias(a.Instruction, b.Instruction) })
	}
	if symptom == nil || len(pairs) == 0 {
		return nil
	}
	irregular := func(a facts.Access) bool { return !a.IsRegular() }
	if !slices.ContainsFunc(e.accessed(), irregular) || e.said("CantReorderMemOps", "TooManyMemoryRuntimeChecks") {
		return e.tooManyChecks(pairs)
	}
	fit := func(p [2]facts.Access) int {
		// An irregular access counts for more than both of the remark's places.
		return 4*count(slices.ContainsFunc(p[:], irregular)) + symptom.agreement(p[0], p[1])
	}
	pair := slices.MaxFunc(pairs, func(p, q [2]facts.Access) int { return fit(p) - fit(q) })
	store, other := pair[0], pair[1]
	// clang checks all pointers that may overlap or none, so a third one can spoil the check of two.
	suspects := append([]facts.Access{other, store}, e.accessed()...)
	unbounded := suspects[slices.IndexFunc(suspects, irregular)]
	if r := e.reloaded(e.facts.Reloads(unbounded.Address), "", loop.ReloadedValue); r != nil && unbounded.Change < facts.DataDependent {
		return r
	}
	message := e.mention(store, "a store") + " may overlap " + e.mention(other, "another access")
	why := "; no run-time check can tell, as the range of " + either(e.base(unbounded), "one access") + " is unknown"
	r := e.blameClause(store.Instruction, loop.MayAlias, message, why, e.base(store), e.base(other))
	return relate(detailed(r, loop.Overlap), other.Instruction, "may overlap this")
}

func (e *explainer) tooManyChecks(pairs [][2]facts.Access) *loop.Reason {
	var pointers []loop.Expr
	for _, pair := range pairs {
		for _, a := range pair {
			if name := e.base(a); name.Known() && !slices.ContainsFunc(pointers, name.Equal) {
				pointers = append(pointers, name)
			}
		}
	}
	if len(pointers) < 2 || e.symptom(loop.MayAlias) == nil {
		return nil
	}
	why := "; clang cannot check that at run time"
	if e.said("CantReorderMemOps", "TooManyMemoryRuntimeChecks") {
		why = "; that takes too many run-time checks"
	}
	const shown = 4 // The message must fit a line.
	var others []string
	for _, pointer := range pointers[1:min(len(pointers), shown)] {
		others = append(others, quote(pointer.String()))
	}
	message := quote(pointers[0].String()) + " may overlap " + strings.Join(others, ", ")
	if len(pointers) > shown {
		message += " and more"
	}
	return detailed(e.blameClause(pairs[0][0].Instruction, loop.MayAlias, message, why, pointers...), loop.Overlap)
}
