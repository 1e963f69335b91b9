package profile

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// A flow holds how often each block of a function ran. Weights are scaled branch by branch once counts
// pass 32 bits, so only their ratios are used, by Wu and Larus's propagation.
type flow struct {
	kind    Kind
	order   []*ir.Block          // Each block before those that it leads to, back edges apart.
	count   []float64            // By block index.
	repeats map[*ir.Loop]float64 // The chance of coming back to the header.
}

func newFlow(function *ir.Function, kind Kind, calls float64) *flow {
	f := &flow{kind: kind, count: make([]float64, len(function.Blocks)), repeats: map[*ir.Loop]float64{}}
	seen := make([]bool, len(function.Blocks))
	var visit func(*ir.Block)
	visit = func(b *ir.Block) {
		if !seen[b.Index] {
			seen[b.Index] = true
			for _, next := range b.Succs {
				visit(next)
			}
			f.order = append(f.order, b)
		}
	}
	visit(function.Blocks[0])
	slices.Reverse(f.order)
	for _, l := range slices.Backward(function.Loops) {
		f.propagate(l, l.Header, 1)
		back := 0.0
		for _, latch := range l.Latches {
			back += f.edge(latch, l.Header)
		}
		f.repeats[l] = min(back, almostAlways)
	}
	f.propagate(nil, function.Blocks[0], calls)
	return f
}

// almostAlways stands for a loop that the profile never saw end.
const almostAlways = 1 - 1.0/(1<<32)

// propagate counts the blocks of a loop, or of the function if it is nil, given the count of the first.
func (f *flow) propagate(within *ir.Loop, first *ir.Block, count float64) {
	clear(f.count)
	f.count[first.Index] = count
	for _, b := range f.order {
		if within != nil && !within.Contains(b) {
			continue
		}
		if b.Loop != within && b.Loop != nil && b.Loop.Header == b {
			f.count[b.Index] /= 1 - f.repeats[b.Loop]
		}
		for next, chance := range f.chances(b) {
			if !next.Dominates(b) {
				f.count[next.Index] += f.count[b.Index] * chance
			}
		}
	}
}

func (f *flow) edge(from, to *ir.Block) float64 { return f.count[from.Index] * f.chances(from)[to] }

// weights has one entry for each label of the block's terminator, or none.
func (f *flow) weights(b *ir.Block) []float64 {
	weights := numbers(b.Terminator().Attachment("prof"))
	if len(weights) != len(b.Terminator().Labels()) {
		return nil
	}
	if f.kind == FrontEnd {
		for i := range weights {
			weights[i] = max(weights[i]-1, 0)
		}
	}
	return weights
}

func (f *flow) chances(b *ir.Block) map[*ir.Block]float64 {
	chances := map[*ir.Block]float64{}
	weights := f.weights(b)
	total := sum(weights)
	labels := b.Terminator().Labels()
	for i, label := range labels {
		chance := 1 / float64(len(labels))
		if total > 0 {
			chance = weights[i] / total
		}
		chances[b.Function.Block(label)] += chance
	}
	return chances
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// bodyStarts is the header's count, less the times that a test at the top ended the loop.
func (f *flow) bodyStarts(l *ir.Loop) float64 {
	starts := f.count[l.Header.Index]
	isCondition := func(b *ir.Block) bool {
		return b.Loop == l && marks.Conditions.Starts(b.Name) && !marks.ForCleanup.On(b.Name)
	}
	for _, b := range l.Exiting() {
		for _, next := range b.Succs {
			if !l.Contains(next) && isCondition(l.Header) && isCondition(b) {
				starts -= f.edge(b, next)
			}
		}
	}
	return max(starts, 0)
}

// samples is the weight of the loop's busiest branch, inner loops apart.
func (f *flow) samples(l *ir.Loop) float64 {
	most := 0.0
	for _, b := range l.Blocks {
		if b.Loop == l {
			most = max(most, sum(f.weights(b)))
		}
	}
	return most
}
