package facts

import (
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/ir"
)

// A Certainty says whether two accesses reach the same memory.
type Certainty int

// The answers. A rewrite needs None, or directions that permit it. A warning needs Certain.
const (
	None     Certainty = iota // Proven. Only the exact reading says so.
	Possible                  // If they meet, it is in the given directions.
	Certain                   // Both run in every iteration, and meet wherever the loops run far enough for the distances.
)

// A Direction is a set of the ways in which the iteration of one access lies to that of another.
type Direction uint8

// The directions. Textbooks write them <, = and >.
const (
	Later Direction = 1 << iota
	Same
	Earlier

	AnyDirection = Later | Same | Earlier
)

// A Level says, for one loop, how To's iteration lies to From's when the two meet.
type Level struct {
	Loop      *ir.Loop
	Direction Direction
	// Distance is To's iteration less From's, if HasDistance. Iterations count up, whichever way the counter runs.
	Distance    int64
	HasDistance bool
}

// A Dependence says in which iterations two instructions reach the same memory.
// In `m[y][x] += m[y-1][x+1]`, the distances from the store to the second load are 1 and -1.
type Dependence struct {
	From, To  *ir.Instruction
	Certainty Certainty
	Levels    []Level // For each loop around both, the outermost first. Empty for None.
	// Vectors lists the combinations of directions that remain, with one for each level.
	// Levels merges them, and so cannot tell (<, <) and (>, >) from (<, >).
	Vectors [][]Direction
}

// Dependence relates two accesses over one run of the loop. In the exact reading,
// the inner loops that hold both are levels too. An access meets itself only in different iterations.
func (l *Loop) Dependence(from, to Access) Dependence { return l.dependence(from, to, NoPremise) }

func (l *Loop) dependence(from, to Access, premise Premise) Dependence {
	d := Dependence{From: from.Instruction, To: to.Instruction}
	if l.isExact() && !l.MayAlias(from.Instruction, to.Instruction) {
		return d
	}
	loops := l.loopsAround(from.Block, to.Block)
	start := l.widestVector(from, to, loops)
	vectors, meets := []vector{start}, false
	knownExtent := from.Size > 0 && to.Size > 0 && from.Addressing == ir.Adjacent && to.Addressing == ir.Adjacent
	if l.isExact() && !knownExtent {
		return d.possibleAt(loops, vectors)
	}
	if distance, ok := l.stepsApart(from, to); ok && len(loops) == 1 && start[0].holds(distance) {
		start[0], meets = span{distance, distance}, true
	}
	if l.isExact() {
		p := l.newPair(from, to, loops, premise)
		if column, ok := p.sharedColumn(); ok && premise == RowsAreApart {
			start[column] = span{}
		}
		vectors, meets = p.solve(start)
	}
	if len(vectors) == 0 {
		return d
	}
	d = d.possibleAt(loops, vectors)
	if meets && l.alwaysRuns(from.Instruction) && l.alwaysRuns(to.Instruction) {
		d.Certainty = Certain
	}
	return d
}

// stepsApart returns the distance of two accesses that move in step, a whole number of steps apart.
// The nominal reading takes a step to clear an element, where the exact one must see that it does.
func (l *Loop) stepsApart(from, to Access) (int64, bool) {
	if from.Change != Stepping || to.Change != Stepping || !from.Step.Equal(to.Step) {
		return 0, false
	}
	step, isConstant := from.Step.Int64()
	if clears := isConstant && max(step, -step) >= max(from.Size, to.Size); l.isExact() && !clears {
		return 0, false
	}
	return from.Start.Sub(to.Start).Times(int64(l.Unrolled)).Over(from.Step)
}

// loopsAround returns the loop and those inside it that hold two blocks, the outermost first.
func (l *Loop) loopsAround(a, b *ir.Block) []*ir.Loop {
	loops := []*ir.Loop{l.IR}
	for inner := a.Loop; l.isExact() && inner != nil && inner != l.IR; inner = inner.Parent {
		if inner.Contains(b) {
			loops = slices.Insert(loops, 1, inner)
		}
	}
	return loops
}

// widestVector allows any distance, except in the loops that make a local object anew in each iteration.
func (l *Loop) widestVector(from, to Access, loops []*ir.Loop) vector {
	v := vector(slices.Repeat([]span{anyDistance}, len(loops)))
	if !l.isExact() {
		return v
	}
	objects := l.Objects(from.Target)
	if len(objects) != 1 || !l.IsSlot(objects[0]) || !slices.Equal(objects, l.Objects(to.Target)) {
		return v
	}
	for _, user := range l.Users(objects[0]) {
		if !startsLifetime(user) || !user.Block.Dominates(from.Block) || !user.Block.Dominates(to.Block) {
			continue
		}
		for i, around := range loops {
			if around.Contains(user.Block) {
				v[i] = span{}
			}
		}
	}
	return v
}

func startsLifetime(in *ir.Instruction) bool {
	return strings.HasPrefix(in.Callee(), "llvm.lifetime.start")
}

// alwaysRuns reports whether no condition, other than those of inner loops, guards an instruction.
func (l *Loop) alwaysRuns(in *ir.Instruction) bool {
	for b, around := in.Block, in.Block.Loop; around != nil && around.AlwaysRuns(b); b, around = around.Header, around.Parent {
		if around == l.IR {
			return true
		}
	}
	return false
}

// possibleAt returns d as a dependence that may hold at the given distances.
func (d Dependence) possibleAt(loops []*ir.Loop, vectors []vector) Dependence {
	d.Certainty, d.Levels = Possible, levels(loops, vectors)
	for _, v := range vectors {
		d.Vectors = append(d.Vectors, lists.Map(v, span.direction))
	}
	return d
}

// levels merges the vectors at which two accesses may meet.
func levels(loops []*ir.Loop, vectors []vector) []Level {
	merged := make([]Level, len(loops))
	for i, around := range loops {
		first := vectors[0][i]
		level := Level{Loop: around, HasDistance: first.lo == first.hi}
		for _, v := range vectors {
			level.Direction |= v[i].direction()
			level.HasDistance = level.HasDistance && v[i] == first
		}
		if level.HasDistance {
			level.Distance = first.lo
		}
		merged[i] = level
	}
	return merged
}
