package vector

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
)

// locals reads a function as if its local variables lived in registers. Lowered
// IR keeps them in memory; with this view, one analysis serves it and optimized IR.
type locals struct {
	function *ir.Function
	assigned map[string]map[*ir.Block]bool // Where each variable is stored to. Nil for memory that is no plain variable.
	entering map[variableAt]string
	phis     map[string]*ir.Instruction
	regions  map[*ir.Block][]*ir.Block
}

// maxDepth bounds chains of copies and of conditions, which damaged input can close into a circle.
const maxDepth = 16

type variableAt struct {
	variable string
	block    *ir.Block
}

// localsOf returns the view that all loops of a function share, so that each variable is traced once.
func (w *Index) localsOf(f *ir.Function) *locals {
	if w.locals[f] == nil {
		w.locals[f] = &locals{f, map[string]map[*ir.Block]bool{}, map[variableAt]string{}, map[string]*ir.Instruction{},
			map[*ir.Block][]*ir.Block{}}
	}
	return w.locals[f]
}

// def returns the instruction behind a value, or nil.
func (l *locals) def(value string) *ir.Instruction {
	if phi := l.phis[value]; phi != nil {
		return phi
	}
	return l.function.Def(value)
}

// resolve returns the value that a load of a variable gives, and any other value as it is.
func (l *locals) resolve(value string) string {
	for range maxDepth {
		load := l.function.Def(value)
		if load == nil || load.Op != "load" || !l.isVariable(pointerOf(load)) {
			break
		}
		value = l.before(pointerOf(load), load.Block, slices.Index(load.Block.Instructions, load))
	}
	return value
}

// isVariable reports whether pointer is a scalar on the stack whose address is only loaded from and stored to.
func (l *locals) isVariable(pointer string) bool {
	slot := l.function.Def(pointer)
	if slot == nil || slot.Op != "alloca" {
		return false
	}
	if _, known := l.assigned[pointer]; !known {
		l.assigned[pointer] = nil
		blocks := map[*ir.Block]bool{}
		for _, user := range l.function.Users(pointer) {
			direct := pointerOf(user) == pointer && user.Type() == slot.Type() && !user.Has("volatile")
			if direct && user.Op == "store" {
				blocks[user.Block] = true
			} else if !direct && !strings.HasPrefix(user.Callee(), "llvm.lifetime.") {
				return false
			}
		}
		l.assigned[pointer] = blocks
	}
	return len(l.assigned[pointer]) > 0
}

// before returns the variable's value before the block's instruction at index.
func (l *locals) before(variable string, block *ir.Block, index int) string {
	for _, in := range slices.Backward(block.Instructions[:index]) {
		if in.Op == "store" && l.assigned[variable][block] && pointerOf(in) == variable {
			return operand(in, 0)
		}
	}
	at := variableAt{variable, block}
	if _, known := l.entering[at]; !known {
		l.enter(at)
	}
	return l.entering[at]
}

func (l *locals) enter(at variableAt) {
	above := at.block.Dominator()
	if above == nil {
		l.entering[at] = "undef"
		return
	}
	if !l.isAssignedIn(at.variable, l.region(at.block)) {
		l.entering[at] = l.before(at.variable, above, len(above.Instructions))
		return
	}
	phi := &ir.Instruction{Name: "%$" + strconv.Itoa(len(l.phis)), Op: "phi", Block: at.block}
	l.phis[phi.Name], l.entering[at] = phi, phi.Name
	var edges []string
	for _, pred := range at.block.Preds {
		edges = append(edges, fmt.Sprintf("[ %s, %%%q ]", l.before(at.variable, pred, len(pred.Instructions)), pred.Name))
	}
	phi.Args = l.function.Def(at.variable).Type() + " " + strings.Join(edges, ", ")
}

func (l *locals) isAssignedIn(variable string, blocks []*ir.Block) bool {
	return slices.ContainsFunc(blocks, func(b *ir.Block) bool { return l.assigned[variable][b] })
}

// region returns the blocks that can run between a block's dominator and the block.
func (l *locals) region(block *ir.Block) []*ir.Block {
	if l.regions[block] == nil {
		region := map[*ir.Block]bool{}
		for work := slices.Clone(block.Preds); len(work) > 0; work = work[1:] {
			if b := work[0]; b != block.Dominator() && !region[b] {
				region[b] = true
				work = append(work, b.Preds...)
			}
		}
		l.regions[block] = slices.Collect(maps.Keys(region))
	}
	return l.regions[block]
}

// operand returns an instruction's operand by its index, or "".
func operand(in *ir.Instruction, index int) string {
	if all := in.Operands(); index < len(all) {
		return all[index].Value
	}
	return ""
}

// pointerOf returns the address of a load or store, or "".
func pointerOf(in *ir.Instruction) string {
	switch in.Op {
	case "load":
		return operand(in, 0)
	case "store":
		return operand(in, 1)
	}
	return ""
}
