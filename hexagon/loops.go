package hexagon

import (
	"iter"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// A machineLoop is a natural loop of the machine IR, after the hardware-loop pass and the pipeliner.
type machineLoop struct {
	function   *function
	dominators *ir.Dominators
	header     *block
	latches    []*block
	blocks     []*block // In layout order, inner loops' included.
	own        []*block // Those in no inner loop.
	children   []*machineLoop

	register string // "loop0", "loop1", or "" for a loop that was refused.
	start    *block // Where the hardware jumps back to.
}

// loops returns the loops in the order in which LLVM's passes visit them: inner ones first,
// the nests of a function from last to first, and the loops within a nest from first to last.
func (f *function) loops() (all, nests []*machineLoop) {
	if len(f.blocks) == 0 {
		return nil, nil
	}
	graph := make(ir.Graph, len(f.blocks))
	for i, b := range f.blocks {
		for _, succ := range b.succs {
			graph[i] = append(graph[i], succ.index)
		}
	}
	rank := make([]int, len(graph))
	for i, node := range graph.Postorder() {
		rank[node] = i
	}
	byPostorder := func(a, b *ir.NaturalLoop) int { return rank[a.Header] - rank[b.Header] }
	dominators := graph.Dominators()
	claimed := make([]bool, len(graph))

	var visit func(*ir.NaturalLoop) *machineLoop
	visit = func(natural *ir.NaturalLoop) *machineLoop {
		l := &machineLoop{function: f, dominators: dominators, header: f.blocks[natural.Header]}
		for _, child := range slices.Backward(slices.SortedFunc(slices.Values(natural.Children), byPostorder)) {
			l.children = append(l.children, visit(child))
		}
		for _, node := range natural.Latches {
			l.latches = append(l.latches, f.blocks[node])
		}
		for _, node := range natural.Nodes {
			l.blocks = append(l.blocks, f.blocks[node])
			if !claimed[node] {
				claimed[node] = true
				l.own = append(l.own, f.blocks[node])
			}
		}
		l.readVerdict()
		all = append(all, l)
		return l
	}
	for _, natural := range slices.SortedFunc(slices.Values(dominators.Loops()), byPostorder) {
		if natural.Parent == nil {
			nests = append(nests, visit(natural))
		}
	}
	return all, nests
}

func (l *machineLoop) readVerdict() {
	for in := range instructionsOf(l.own) {
		if number, ok := strings.CutPrefix(in.opcode, "ENDLOOP"); ok && in.operand(0).target != nil {
			l.register, l.start = "loop"+number, in.operand(0).target
		}
	}
}

func instructionsOf(blocks []*block) iter.Seq[*instruction] {
	return func(yield func(*instruction) bool) {
		for _, b := range blocks {
			for _, in := range b.instructions {
				if !yield(in) {
					return
				}
			}
		}
	}
}

func (l *machineLoop) contains(b *block) bool {
	_, found := slices.BinarySearchFunc(l.blocks, b, func(x, y *block) int { return x.index - y.index })
	return found
}

func (l *machineLoop) outside(blocks []*block) []*block {
	return slices.DeleteFunc(slices.Clone(blocks), l.contains)
}

func (l *machineLoop) exiting() []*block {
	return slices.DeleteFunc(slices.Clone(l.blocks), func(b *block) bool { return len(l.outside(b.succs)) == 0 })
}

// preheader returns the one block that enters the loop, if it goes nowhere else.
func (l *machineLoop) preheader() *block {
	if entries := l.outside(l.header.preds); len(entries) == 1 && len(entries[0].succs) == 1 {
		return entries[0]
	}
	return nil
}

// A branch is a block's conditional jump.
type branch struct {
	jump         *instruction
	taken, other *block
	negated      bool
}

func (b *block) branch() (branch, bool) {
	for _, in := range b.instructions {
		negated := strings.HasPrefix(in.opcode, "J2_jumpf")
		if !negated && !strings.HasPrefix(in.opcode, "J2_jumpt") {
			continue
		}
		result := branch{jump: in, taken: in.operand(1).target, negated: negated}
		for _, succ := range b.succs {
			if succ != result.taken {
				result.other = succ
			}
		}
		return result, result.taken != nil && result.other != nil
	}
	return branch{}, false
}

// constant returns the value of an integer, or of a register that only ever holds one.
func (f *function) constant(o operand) (int64, bool) {
	const deepest = 8 // SSA form has no cycle of copies, but a damaged dump might.
	return f.constantWithin(o, deepest)
}

func (f *function) constantWithin(o operand, depth int) (value int64, ok bool) {
	def := f.defs[o.register]
	if def == nil || depth == 0 {
		return o.integer()
	}
	pair := func(high, low int) (int64, bool) {
		h, highKnown := f.constantWithin(def.operand(high), depth-1)
		l, lowKnown := f.constantWithin(def.operand(low), depth-1)
		return h<<32 | l, highKnown && lowKnown
	}
	switch def.opcode {
	case "COPY", "A2_tfrsi", "A2_tfrpi", "CONST32", "CONST64":
		value, ok = f.constantWithin(def.operand(0), depth-1)
	case "A2_combineii", "A4_combineii", "A4_combineir", "A4_combineri", "A2_combinew":
		value, ok = pair(0, 1)
	case "REG_SEQUENCE":
		if value, ok = pair(0, 2); strings.HasSuffix(def.operand(1).text, "_lo") {
			value, ok = pair(2, 0)
		}
	}
	const lowHalf = 1<<32 - 1
	switch o.part {
	case "isub_lo":
		value &= lowHalf
	case "isub_hi":
		value = value >> 32 & lowHalf
	}
	return value, ok
}
