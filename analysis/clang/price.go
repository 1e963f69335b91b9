package clang

import (
	"context"
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/cost"
)

// codeOf returns one pass through a copy's machine loop, with what the IR shows of it. It is empty if the copy has no loop.
func (r *code) codeOf(c loop.Copy, machine asm.Loop) cost.Code {
	r.mu.Lock()
	defer r.mu.Unlock()
	own, f := r.loopOf(c), r.assembler.functions[c.Symbol]
	if own == nil || f == nil {
		return cost.Code{}
	}
	found := cost.Code{Pass: f.Pass(own)}
	if machine.Branches {
		found.Mispredictions = mispredictions(own)
	}
	if !machine.Nested {
		found.Bytes = newBytes(own)
	}
	return found
}

// isStraightCode reports a main copy that a full unrolling has left no loop of.
func isStraightCode(c loop.Copy) bool {
	unrolled, _ := loop.Find[loop.Unrolled](c)
	vector, _ := loop.Find[loop.Vectorized](c)
	return c.Role == loop.Main && c.Block == "" && (unrolled.Full || vector.Folded)
}

// priceStraightCode prices the copies that are straight code, by the instructions that come from the loop's lines.
func (r *code) priceStraightCode(ctx context.Context, l loop.Loop, bodies []loop.Body) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, c := range l.Copies {
		f := r.optimized.Function(c.Symbol)
		if f == nil || !isStraightCode(c) {
			continue
		}
		assembly, err := r.assembler.assemble(ctx, []*ir.Function{f})
		if err != nil {
			return err
		}
		if assembly[c.Symbol] == nil {
			continue
		}
		// The assembly does not say which of several inlined copies an instruction belongs to.
		sharing := lists.Filter(l.MainCopies(), func(other loop.Copy) bool { return other.Symbol == c.Symbol })
		all := cost.Code{Pass: asm.Straight(assembly[c.Symbol].At(placesFrom(f, l)))}.Price(r.job.Command.Target)
		bodies[i].Price.Cycles = all.Cycles / float64(len(sharing))
	}
	return nil
}

// placesFrom returns the positions of a function's instructions that come from a loop, or from a call in it.
func placesFrom(f *ir.Function, l loop.Loop) []loop.Position {
	var places []loop.Position
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			for frame := in.Location; frame != nil; frame = frame.InlinedAt {
				if in.Location.Line > 0 && frame.Within(l.Position, l.End) && !slices.Contains(places, in.Location.Position) {
					places = append(places, in.Location.Position)
				}
			}
		}
	}
	return places
}
