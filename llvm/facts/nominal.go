package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// Nominal returns a loop in its nominal reading: see [Values]. code is nil for straight-line code.
func (f *Function) Nominal(code *ir.Loop) *Loop {
	l := newLoop(newValues(f, map[*symbolic.Symbol]Origin{}), code)
	l.nominal, l.loads = l, map[string]*ir.Instruction{}
	return l
}

// AsWritten is Nominal, but a variable that the loop does not assign stands for itself, whatever it holds.
// A stride then comes out in the names that the loop uses.
func (f *Function) AsWritten(code *ir.Loop) *Loop {
	l := f.Nominal(code)
	l.keepsVariables = true
	return l
}

// Spell returns a value of the nominal reading as the source would write it. It is unknown if a symbol has no name.
func (l *Loop) Spell(e symbolic.Expr, n *names.Names) loop.Expr {
	return e.Source(func(s *symbolic.Symbol) loop.Expr { return n.Value(l.Function.Function, l.origins[s].Value) })
}

// Stride returns a step without its element size and its direction, as the source would write it.
func (l *Loop) Stride(step symbolic.Expr, n *names.Names) loop.Expr {
	step = step.Divide(step.Unit())
	if added, subtracted := step.Signs(); added.IsZero() {
		step = subtracted
	}
	return l.Spell(step, n)
}

// Unknowns returns the IR values that a polynomial rests on, each once.
func (l *Loop) Unknowns(e symbolic.Expr) []string {
	var values []string
	for _, s := range e.Symbols() {
		if value := l.origins[s].Value; value != "" {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// looksThrough reports whether a load stands for what was last assigned to its variable.
func (l *Loop) looksThrough(load *ir.Instruction) bool {
	return l.IsVariable(load.Pointer()) && (!l.keepsVariables || l.MayChange(l.cellOf(load)))
}

// firstLoad makes all reads of one address in the loop the same symbol.
func (l *Loop) firstLoad(in *ir.Instruction) (symbolic.Expr, bool) {
	if !l.contains(in.Block) {
		return symbolic.Expr{}, false
	}
	address := l.Of(in.Pointer()).Key()
	if l.loads[address] == nil {
		l.loads[address] = in
	}
	return l.symbolOf(l.loads[address]).Expr(), true
}

// StoresTo reports whether the loop stores to the very address that a pointer holds.
func (l *Loop) StoresTo(pointer string) bool {
	if l.stored == nil {
		l.stored = map[string]bool{}
		for in := range l.IR.Instructions() {
			if in.Op == "store" {
				l.stored[l.Of(in.Pointer()).Key()] = true
			}
		}
	}
	return l.stored[l.Of(pointer).Key()]
}

// IsReloaded reports whether an instruction of the loop loads, again and again, a value that the loop does not set.
func (l *Loop) IsReloaded(in *ir.Instruction) bool {
	return in.Op == "load" && l.symbolChange(l.symbolOf(in)) == Reloaded
}

// merged sees through a phi whose ways all compute the same value.
func (l *Loop) merged(phi *ir.Instruction) (symbolic.Expr, bool) {
	if phi.Op != "phi" {
		return symbolic.Expr{}, false
	}
	if load := l.ReloadedBy(phi); load != nil {
		return l.Of(load.Name), true
	}
	if isHeader(phi.Block) {
		return symbolic.Expr{}, false
	}
	var first symbolic.Expr
	for i, o := range phi.Operands() {
		if value := l.Value(o); i == 0 {
			first = value
		} else if !value.Equal(first) {
			return symbolic.Expr{}, false
		}
	}
	return first, len(phi.Operands()) > 0
}

// ReloadedBy returns the load that a phi stands for, or nil. Where only some ways may change
// a value in memory, clang reads it anew on those and carries it along the others.
func (l *Loop) ReloadedBy(phi *ir.Instruction) *ir.Instruction {
	if !l.contains(phi.Block) {
		return nil
	}
	var load *ir.Instruction
	phis := []*ir.Instruction{phi}
	for i := 0; i < len(phis); i++ {
		for _, value := range l.Reads(phis[i]) {
			switch in := l.Inside(value); {
			case in != nil && in.Op == "phi":
				if !slices.Contains(phis, in) {
					phis = append(phis, in)
				}
			case in != nil && in.Op == "load" && (load == nil || l.Of(in.Pointer()).Equal(l.Of(load.Pointer()))):
				load = in
			default:
				return nil
			}
		}
	}
	if load == nil || !l.IsReloaded(load) {
		return nil
	}
	return load
}
