package ir

import (
	"iter"
	"slices"

	"loopls/llvm/marks"
)

// A Loop is a natural loop of a function.
type Loop struct {
	Header   *Block
	Latches  []*Block
	Blocks   []*Block // In the function's order, inner loops' included.
	Parent   *Loop
	Children []*Loop
}

// Graph returns the function's control flow, by the indexes of its blocks.
func (f *Function) Graph() Graph {
	graph := make(Graph, len(f.Blocks))
	for i, b := range f.Blocks {
		for _, succ := range b.Succs {
			graph[i] = append(graph[i], succ.Index)
		}
	}
	return graph
}

func (f *Function) findLoops() {
	dominators := f.Graph().Dominators()
	for _, b := range f.Blocks {
		b.dominators = dominators
	}
	for _, natural := range dominators.Loops() {
		header := f.Blocks[natural.Header]
		l := &Loop{Header: header, Parent: header.Loop}
		for _, n := range natural.Latches {
			l.Latches = append(l.Latches, f.Blocks[n])
		}
		for _, n := range natural.Nodes {
			l.Blocks = append(l.Blocks, f.Blocks[n])
			f.Blocks[n].Loop = l
		}
		if l.Parent != nil {
			l.Parent.Children = append(l.Parent.Children, l)
		}
		f.Loops = append(f.Loops, l)
	}
}

// Function returns the function that holds the loop.
func (l *Loop) Function() *Function { return l.Header.Function }

// Contains reports whether b is in the loop or in one inside it.
func (l *Loop) Contains(b *Block) bool {
	if b == nil {
		return false
	}
	inner := b.Loop
	for inner != nil && inner != l {
		inner = inner.Parent
	}
	return inner != nil
}

// Instructions yields the instructions of all its blocks.
func (l *Loop) Instructions() iter.Seq[*Instruction] {
	return func(yield func(*Instruction) bool) {
		for _, b := range l.Blocks {
			for _, in := range b.Instructions {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Phis returns the values that its header carries between iterations.
func (l *Loop) Phis() []*Instruction {
	n := 0
	for n < len(l.Header.Instructions) && l.Header.Instructions[n].Op == "phi" {
		n++
	}
	return l.Header.Instructions[:n:n]
}

// Entries returns the blocks outside the loop that jump to its header.
func (l *Loop) Entries() []*Block {
	var entries []*Block
	for _, pred := range l.Header.Preds {
		if !l.Contains(pred) {
			entries = append(entries, pred)
		}
	}
	return entries
}

// Exiting returns the blocks of the loop that can jump out of it.
func (l *Loop) Exiting() []*Block {
	var exiting []*Block
	for _, b := range l.Blocks {
		for _, succ := range b.Succs {
			if !l.Contains(succ) {
				exiting = append(exiting, b)
				break
			}
		}
	}
	return exiting
}

// AlwaysRuns reports whether every whole iteration passes a block.
func (l *Loop) AlwaysRuns(b *Block) bool {
	return !slices.ContainsFunc(l.Latches, func(latch *Block) bool { return !b.Dominates(latch) })
}

// Precedes reports whether a runs before b in an iteration that runs both.
func (l *Loop) Precedes(a, b *Instruction) bool {
	if a.Block == b.Block {
		return slices.Index(a.Block.Instructions, a) < slices.Index(b.Block.Instructions, b)
	}
	seen := map[*Block]bool{l.Header: true}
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

// Metadata returns the !llvm.loop node on a back branch.
func (l *Loop) Metadata() Node {
	for _, latch := range l.Latches {
		if node := latch.Terminator().Attachment(marks.LoopNode); node.Exists() {
			return node
		}
	}
	return Node{}
}
