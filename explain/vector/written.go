package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// Written reads a loop as it is written, for a compiler whose optimized code is no LLVM IR. That compiler says which
// kind of obstacle it met, and perhaps where. Each method looks for one kind, and returns nil if the source shows
// none. A nil Written, which stands for a loop that clang did not read, shows none of any kind.
type Written struct{ e *explainer }

// AsWritten reads the Source of an input.
func AsWritten(c Input) *Written {
	c.Function, c.Loop, c.Unrolled = c.Source.Function(), c.Source, 1
	return &Written{newExplainer(c)}
}

// Special finds a volatile or atomic access, or inline assembly.
func (w *Written) Special() *loop.Reason {
	if w == nil {
		return nil
	}
	if in := w.e.find(func(in *ir.Instruction) bool { return in.CalledValue() == "asm" }); in != nil {
		return w.e.describeCall(in)
	}
	return w.e.specialAccess()
}

// UsesVectors reports whether the loop works on vector types, or calls intrinsics.
func (w *Written) UsesVectors() bool {
	return w != nil && w.e.find(w.e.isWrittenAsVector) != nil
}

// Copies reports whether the loop stores what it has loaded, and so would be a memcpy and not a memset.
func (w *Written) Copies() bool {
	return w != nil && slices.ContainsFunc(w.e.accessed(), func(a facts.Access) bool { return !a.Store && !a.IsUniform() })
}

// Dependence finds an iteration that is certain to reach what an earlier one did, within so many iterations.
func (w *Written) Dependence(within int) *loop.Reason {
	if w == nil {
		return nil
	}
	for _, d := range dependences(w.e.facts, w.e.accessed()) {
		if d.backward && d.distance <= int64(within) && !d.first.HasVariableStep() {
			return w.e.describeDependence(d, nil)
		}
	}
	return nil
}

// nearness is how well an access fits the place that another compiler gave. That has the same line, and its own idea of the column.
func nearness(a facts.Access, at loop.Position) int {
	p := place(a.Instruction)
	if p.File != at.File || p.Line != at.Line {
		return 0
	}
	const longestLine = 1000
	if p.Column > at.Column {
		return 1
	}
	return max(longestLine-int(at.Column-p.Column), 2)
}

// nearest returns the access that fits a place best among those that pass a test.
func (w *Written) nearest(at loop.Position, passes func(facts.Access) bool) (best facts.Access, found bool) {
	for _, a := range w.e.accessed() {
		if passes(a) && (!found || nearness(a, at) > nearness(best, at)) {
			best, found = a, true
		}
	}
	return best, found
}

// suspects returns the store and the other access that may meet, those nearest to a place first.
func (w *Written) suspects(at loop.Position) [][2]facts.Access {
	pairs := w.e.conflicts(w.e.facts.MayOverlap)
	slices.SortStableFunc(pairs, func(p, q [2]facts.Access) int {
		return max(nearness(q[0], at), nearness(q[1], at)) - max(nearness(p[0], at), nearness(p[1], at))
	})
	return pairs
}

// Meeting finds two accesses to one array that may meet, or a variable that must stay in memory.
func (w *Written) Meeting(at loop.Position) *loop.Reason {
	if w == nil {
		return nil
	}
	if r := w.e.updatedInPlace(); r != nil {
		return r
	}
	for _, pair := range w.suspects(at) {
		if w.e.base(pair[0]).Known() && w.e.base(pair[0]).Equal(w.e.base(pair[1])) {
			return w.e.describeMeeting(pair[0], pair[1])
		}
	}
	return nil
}

// Overlaps returns the pairs of pointers that may overlap, that of a store first.
func (w *Written) Overlaps() (all [][2]loop.Expr) {
	if w == nil {
		return nil
	}
	for _, pair := range w.suspects(loop.Position{}) {
		named := [2]loop.Expr{w.e.base(pair[0]), w.e.base(pair[1])}
		same := func(other [2]loop.Expr) bool {
			return other[0].Equal(named[0]) && other[1].Equal(named[1]) || other[0].Equal(named[1]) && other[1].Equal(named[0])
		}
		stepping := !pair[0].IsUniform() && !pair[1].IsUniform()
		if stepping && named[0].Known() && named[1].Known() && !named[0].Equal(named[1]) && !slices.ContainsFunc(all, same) {
			all = append(all, named)
		}
	}
	return all
}

// Overlap says that a store may overlap another access, and goes on with rest. If irregular, one of them must be so.
func (w *Written) Overlap(at loop.Position, irregular bool, rest string) *loop.Reason {
	if w == nil {
		return nil
	}
	e, pairs := w.e, w.suspects(at)
	// What the loop reads from one address is mostly a pointer or a bound, which a compiler can often rule out.
	slices.SortStableFunc(pairs, func(p, q [2]facts.Access) int { return count(p[1].IsUniform()) - count(q[1].IsUniform()) })
	for _, pair := range pairs {
		store, other := pair[0], pair[1]
		if irregular && store.IsRegular() && other.IsRegular() {
			continue
		}
		message := e.mention(store, "a store") + " may overlap " + e.mention(other, "another access")
		if e.spell(store.Instruction).Equal(e.spell(other.Instruction)) && store.HasVariableStep() {
			return e.stride(store.Instruction, store.Step, "the stride", e.mention(store, "a store"))
		}
		if irregular && e.base(store).Known() && e.base(store).Equal(e.base(other)) {
			return e.describeMeeting(store, other)
		}
		r := e.blameClause(store.Instruction, loop.MayAlias, message, rest, e.base(store), e.base(other))
		return relate(detailed(r, loop.Overlap), other.Instruction, "may overlap this")
	}
	return nil
}

// ReloadedAddress finds a pointer or an index that the loop reads anew in each iteration, since a store may change it.
func (w *Written) ReloadedAddress(at loop.Position) *loop.Reason {
	if w == nil {
		return nil
	}
	var found *loop.Reason
	best := -1
	for _, a := range w.e.accessed() {
		if r := w.reloaded(w.e.facts.Reloads(a.Address), "", loop.ReloadedValue); r != nil && a.IsRegular() && nearness(a, at) > best {
			found, best = r, nearness(a, at)
		}
	}
	return found
}

// reloaded blames only a store that may reach one of the loads. No pass has yet moved the others out of the loop.
func (w *Written) reloaded(loads []*ir.Instruction, role string, detail loop.Detail) *loop.Reason {
	return w.e.reloaded(slices.DeleteFunc(loads, func(load *ir.Instruction) bool {
		a, inMemory := w.e.facts.Access(load)
		return !inMemory || !slices.ContainsFunc(w.e.accessed(), func(b facts.Access) bool {
			return b.Store && !b.Address.Equal(a.Address) && w.e.facts.MayOverlap(a, b)
		})
	}), role, detail)
}

// WrappingIndex finds an access that would be regular if its unsigned or narrow index could not wrap around.
func (w *Written) WrappingIndex(at loop.Position) *loop.Reason {
	if w == nil {
		return nil
	}
	a, found := w.nearest(at, func(a facts.Access) bool { return a.Change == facts.Stepping && w.wrappingIndex(a.Target) != nil })
	if !found {
		return nil
	}
	access, index := w.e.spell(a.Instruction), w.e.Names.Expr(w.wrappingIndex(a.Target))
	clause := "the index of " + either(access, "an access") + " may wrap around"
	r := w.e.blameClause(a.Instruction, loop.NotAffine, clause, ", as it is unsigned or narrow; compute it in `size_t` or `int`", access, index)
	return detailed(r, loop.IndexMayWrap)
}

// wrappingIndex returns the moving part of an address that is widened from an unsigned or a narrow type, or nil.
func (w *Written) wrappingIndex(address string) *ir.Instruction {
	f := w.e.facts
	in := f.Inside(address)
	if in == nil || in.Op == "load" || in.Op == "phi" || in.IsCall() {
		return nil
	}
	if narrow := f.Inside(operand(in, 0)); narrow != nil && in.IsCast() && f.ChangeOf(narrow.Name) == facts.Stepping {
		const intBits = 32
		wraps := narrow.Op != "load" && !narrow.IsCast() && !narrow.Has("nsw") || w.e.Function.Module.Bits(narrow.Type()) < intBits
		if in.Op == "zext" || in.Op == "sext" && wraps {
			return narrow
		}
	}
	for _, o := range in.Operands() {
		if index := w.wrappingIndex(o.Value); index != nil {
			return index
		}
	}
	return nil
}

// Scattered finds an access that is not contiguous, and says that the target has no vector form of it.
func (w *Written) Scattered(at loop.Position) *loop.Reason {
	if w == nil {
		return nil
	}
	a, found := w.nearest(at, func(a facts.Access) bool {
		step, _ := a.Step.Int64()
		return a.Block.Loop == w.e.Loop && !a.IsUniform() && step != a.Size && (nearness(a, at) > 0 || !at.Within(w.e.Start, w.e.End) || !a.IsRegular())
	})
	e := w.e
	switch step, _ := a.Step.Int64(); {
	case !found:
		return nil
	case a.HasVariableStep():
		return e.stride(a.Instruction, a.Step, "the stride", e.mention(a, "an access"))
	case a.IsRegular() && step == -a.Size:
		return e.blameClause(a.Instruction, loop.UnsupportedOperation, e.mention(a, "an access")+" walks backwards", ", and the target cannot reverse such a vector", e.spell(a.Instruction))
	case a.IsRegular():
		return e.blameClause(a.Instruction, loop.UnsupportedOperation, e.mention(a, "an access")+" is not contiguous", ", and GCC has no shuffle for its step on this target", e.spell(a.Instruction))
	}
	need := ", and GCC has no gather for it on this target"
	if a.Store {
		need = ", and GCC has no scatter for it on this target"
	}
	return e.blameClause(a.Instruction, loop.UnsupportedOperation, e.mention(a, "an access")+" does not move by a fixed step", need, e.spell(a.Instruction))
}

// Burden gives a cost model's verdict, with the operation that is dearest as vector code.
func (w *Written) Burden(verdict string) *loop.Reason {
	if w == nil || len(w.e.Loop.Children) > 0 { // An inner loop's accesses look irregular until it is unrolled.
		return nil
	}
	in, burden := w.e.burden()
	if in == nil {
		return nil
	}
	var access loop.Expr
	if _, isAccess := in.Transfer(); isAccess {
		access = w.e.spell(in)
	}
	return w.e.blameClause(in, loop.NotProfitable, verdict, "; "+burden, access)
}

// UnitStride returns the condition that each stride which is known only at run time is 1.
func (w *Written) UnitStride() loop.Expr {
	if w == nil {
		return loop.Expr{}
	}
	var conditions []loop.Expr
	for _, a := range w.e.accessed() {
		if !a.HasVariableStep() {
			continue
		}
		stride := loop.FirstKnown(w.e.writtenStep(a.Instruction), w.e.facts.Stride(a.Step, w.e.Names))
		if is := loop.Compose(loop.OpEqual, stride, loop.Int(1)); is.Known() && !slices.ContainsFunc(conditions, is.Equal) {
			conditions = append(conditions, is)
		}
	}
	return loop.All(conditions...)
}

// MathFunction tells the functions of <math.h> that can be one instruction from those that need a library of vector math.
func MathFunction(name string) (instruction, library bool) {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "__"), "_finite")
	return mathName(instructionMath, name) != "", mathName(libraryMath, name) != ""
}
