package trace

import (
	"slices"

	"loopls/gcc/assembly"
	"loopls/gcc/dump"
)

// refusalFit scores how well a cycle's code bears out a refusal. The cycle may be nil.
func refusalFit(l *assembly.Loop, a *dump.Attempt) int {
	if l == nil {
		return 0
	}
	check := a.Symptom.Check
	straight := !l.Forks() && len(l.Exits) <= 1 && len(l.Children) == 0
	shape := count(!straight || !check.IsOfShape()) + count(len(l.Children) > 0 || check != dump.Nest)
	holdsStatement := slices.ContainsFunc(l.Own, func(in *assembly.Instruction) bool {
		return in.File == a.Symptom.File && in.Line == a.Symptom.Line
	})
	// The vectorizer gets past no call but one of a function without effects, which it then meets as an operation.
	passedCall := hasCall(l) && check > dump.Special && check != dump.Operation
	return 2*(shape-count(passedCall)) + count(holdsStatement) + count(check == dump.Clobber && hasCall(l))
}

func hasCall(l *assembly.Loop) bool {
	return slices.ContainsFunc(l.Own, func(in *assembly.Instruction) bool { _, isCall := in.Callee(); return isCall })
}

// markDoubts finds the copies of one loop, at different calls, whose messages would fit as well the other way round.
func markDoubts(copies []*Copy) {
	bySource := map[*Source][]*Copy{}
	for _, c := range copies {
		for _, other := range bySource[c.Source] {
			if c.Scope != other.Scope && c.Role == other.Role && (refusalsMaySwap(c, other) || plansMaySwap(c, other)) {
				c.CallInDoubt, other.CallInDoubt = true, true
			}
		}
		bySource[c.Source] = append(bySource[c.Source], c)
	}
}

func refusalsMaySwap(a, b *Copy) bool {
	if a.Attempt == nil || b.Attempt == nil || a.Plan() != nil || b.Plan() != nil {
		return false
	}
	x, y := a.Attempt, b.Attempt
	differ := x.Symptom.Check != y.Symptom.Check || x.Symptom.Position != y.Symptom.Position
	return differ && refusalFit(a.Loop, y)+refusalFit(b.Loop, x) >= refusalFit(a.Loop, x)+refusalFit(b.Loop, y)
}

// plansMaySwap reports whether only one of two stretches of like vector code was announced as a vector loop.
func plansMaySwap(a, b *Copy) bool {
	if a.Loop != nil || b.Loop != nil || (a.Plan() == nil) == (b.Plan() == nil) {
		return false
	}
	return assembly.WidestVector(a.Body) == assembly.WidestVector(b.Body)
}
