package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// An Access is a load or store of a loop, at the address Start + Step * iteration.
type Access struct {
	*ir.Instruction
	ir.Transfer
	Size        int64 // In bytes. 0 if it is not known.
	Address     symbolic.Expr
	Start, Step symbolic.Expr
	Change      Change
}

// Access describes a load or store that is not of a plain variable.
func (l *Loop) Access(in *ir.Instruction) (Access, bool) {
	t, ok := in.Transfer()
	if !ok || t.Target == "" || l.IsVariable(t.Target) {
		return Access{Instruction: in}, false
	}
	return l.access(in, t), true
}

func (l *Loop) access(in *ir.Instruction, t ir.Transfer) Access {
	a := Access{Instruction: in, Transfer: t, Size: l.Module.Size(t.Moved), Address: l.Evolution(t.Target)}
	a.Start, a.Step = l.Split(a.Address)
	a.Change = l.Change(a.Address)
	return a
}

// Accesses describes the loads and stores among some instructions, without those of plain variables.
func (l *Loop) Accesses(code []*ir.Instruction) []Access {
	var accesses []Access
	for _, in := range code {
		if a, ok := l.Access(in); ok {
			accesses = append(accesses, a)
		}
	}
	return accesses
}

// AllAccesses is Accesses for the whole loop.
func (l *Loop) AllAccesses() []Access { return l.Accesses(slices.Collect(l.IR.Instructions())) }

// IsUniform reports whether every iteration reaches the same address.
func (a Access) IsUniform() bool { return a.Change <= Reloaded }

// IsRegular reports whether the address is uniform, or moves by the same amount each time.
func (a Access) IsRegular() bool { return a.Change <= Stepping }

// HasVariableStep reports whether the address steps by an amount that is only known at run time.
func (a Access) HasVariableStep() bool { return a.IsRegular() && !a.Step.IsConstant() }

// MayOverlap reports whether the compiler has to assume that two accesses meet, by the rules of its alias analysis.
func (l *Loop) MayOverlap(a, b Access) bool {
	if scopesExclude(a.Instruction, b.Instruction, false) || !TypesMayAlias(a.Instruction, b.Instruction) {
		return false
	}
	if a.IsUniform() && a.Address.Parallels(b.Address) {
		return bytesOverlap(b.Address.Offset()-a.Address.Offset(), a, b)
	}
	return l.mayShareObject(l.Objects(a.Target), l.Objects(b.Target))
}

// bytesOverlap reports whether two accesses share a byte if b starts gap bytes after a.
func bytesOverlap(gap int64, a, b Access) bool { return -b.Size < gap && gap < a.Size }
