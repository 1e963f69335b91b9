package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// An access is a load or store of a loop, at the address start + iteration·step.
type access struct {
	*ir.Instruction
	store       bool
	pointer     string
	kind        string // The type that it moves.
	address     sum
	start, step sum
	change      change
}

// memoryIntrinsics are the vector forms of load and store, by the start of their names.
var memoryIntrinsics = []struct {
	prefix  string
	store   bool
	pattern loop.Pattern
}{
	{"llvm.masked.load.", false, loop.Contiguous},
	{"llvm.masked.store.", true, loop.Contiguous},
	{"llvm.masked.gather.", false, loop.Gathered},
	{"llvm.masked.scatter.", true, loop.Gathered},
	{"llvm.vp.load.", false, loop.Contiguous},
	{"llvm.vp.store.", true, loop.Contiguous},
	{"llvm.vp.gather.", false, loop.Gathered},
	{"llvm.vp.scatter.", true, loop.Gathered},
	{"llvm.experimental.vp.strided.load.", false, loop.Strided},
	{"llvm.experimental.vp.strided.store.", true, loop.Strided},
}

// memoryOperation reports whether in is a load or store in any form, and the pattern that the form implies.
func memoryOperation(in *ir.Instruction) (store bool, pattern loop.Pattern, ok bool) {
	if in.Op == "load" || in.Op == "store" {
		return in.Op == "store", loop.Contiguous, true
	}
	callee := in.Callee()
	for _, form := range memoryIntrinsics {
		if strings.HasPrefix(callee, form.prefix) {
			return form.store, form.pattern, true
		}
	}
	return false, "", false
}

// access describes a load or store that is not of a local variable.
func (e *evolution) access(in *ir.Instruction) (a access, ok bool) {
	a = access{Instruction: in, kind: in.Type()}
	if a.store, _, ok = memoryOperation(in); !ok {
		return a, false
	}
	args := in.Operands()
	if a.store && len(args) > 1 {
		a.kind, args = args[0].Type, args[1:]
	}
	if len(args) == 0 || e.isVariable(args[0].Value) {
		return a, false
	}
	a.pointer = args[0].Value
	a.address = e.of(a.pointer)
	a.start, a.step = a.address.split(iteration)
	a.change = e.change(a.address)
	return a, true
}

func (e *evolution) accesses(code []*ir.Instruction) []access {
	var all []access
	for _, in := range code {
		if a, ok := e.access(in); ok {
			all = append(all, a)
		}
	}
	return all
}

func (a access) size() int64 { return a.Block.Function.Module.Size(a.kind) }

// isUniform reports whether every iteration reaches the same address.
func (a access) isUniform() bool { return a.change <= reloaded }

// isRegular reports whether the address is uniform or moves by the same amount each time.
func (a access) isRegular() bool { return a.change <= stepping }

// hasVariableStep reports whether the address steps by an amount that is only known at run time.
func (a access) hasVariableStep() bool { return a.isRegular() && len(a.step.symbolic()) > 0 }

// precedes reports whether a runs before b in an iteration that runs both.
func precedes(a, b *ir.Instruction, l *ir.Loop) bool {
	if a.Block == b.Block {
		return slices.Index(a.Block.Instructions, a) < slices.Index(b.Block.Instructions, b)
	}
	seen := map[*ir.Block]bool{l.Header: true}
	for work := slices.Clone(a.Block.Succs); len(work) > 0; work = work[1:] {
		if next := work[0]; !seen[next] && l.Contains(next) {
			if next == b.Block {
				return true
			}
			seen[next] = true
			work = append(work, next.Succs...)
		}
	}
	return false
}

// alwaysRuns reports whether every whole iteration runs in.
func alwaysRuns(in *ir.Instruction, l *ir.Loop) bool {
	return !slices.ContainsFunc(l.Latches, func(latch *ir.Block) bool { return !in.Block.Dominates(latch) })
}
