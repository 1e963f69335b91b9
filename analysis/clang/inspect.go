package clang

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"loopls/analysis/backend"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/cost"
)

// code implements backend.Code.
type code struct {
	job       backend.Job
	source    sourceFacts
	optimized *ir.Module
	listed    []listedLoop
	machine   machineLoops // Nil unless the code generator has already run.

	mu        sync.Mutex // Guards assembler.
	assembler *assembler
}

func (r *code) IR() (lowered, optimized *ir.Module) { return r.source.lowered, r.optimized }

func (r *code) WithSpills(ctx context.Context, loops []loop.Loop) ([]loop.Loop, error) {
	if err := r.assemble(ctx, loops...); err != nil {
		return nil, err
	}
	loops = slices.Clone(loops)
	for i := range loops {
		loops[i], _ = r.assembledLoops(loops[i])
	}
	return loops, nil
}

// loopOf returns a copy's loop in the optimized IR, or nil.
func (r *code) loopOf(c loop.Copy) *ir.Loop {
	if f := r.optimized.Function(c.Symbol); f != nil && c.Block != "" {
		if header := f.Block(c.Block); header != nil && header.Loop != nil && header.Loop.Header == header {
			return header.Loop
		}
	}
	return nil
}

// assemble runs the backend on the functions that hold the loops' copies.
func (r *code) assemble(ctx context.Context, loops ...loop.Loop) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var functions []*ir.Function
	for _, l := range loops {
		for _, c := range l.Copies {
			if own := r.loopOf(c); own != nil {
				functions = append(functions, own.Function())
			}
		}
	}
	_, err := r.assembler.assemble(ctx, functions)
	return err
}

// assembledLoops returns the loop with its spills, and each copy's machine loop, which is empty if it has none.
func (r *code) assembledLoops(l loop.Loop) (loop.Loop, []asm.Loop) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l.Copies = slices.Clone(l.Copies)
	found := make([]asm.Loop, len(l.Copies))
	for i, c := range l.Copies {
		if own, f := r.loopOf(c), r.assembler.functions[c.Symbol]; own != nil && f != nil {
			if machine, ok := f.Find(own); ok {
				found[i], l.Copies[i].Spills, l.Copies[i].Reloads = machine, new(loop.Tally(machine.Spills)), new(loop.Tally(machine.Reloads))
			}
		}
	}
	return l, found
}

func (r *code) Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	bodies := make([]loop.Body, len(l.Copies))
	packets, hasPackets := r.machine.(packetLoops)
	for i, c := range l.Copies {
		bodies[i].IRBefore = irLines(r.loweredLoop(l, c))
		if own := r.loopOf(c); own != nil {
			bodies[i].IRAfter, bodies[i].Elements = irLines(own), r.elements(l, c)
		}
		if m := c.Machine; m != nil && hasPackets {
			bodies[i].Assembly = packets.Assembly(c, l.File)
			bodies[i].Instructions, bodies[i].Elements, bodies[i].Cycles = m.Slots, m.Elements, float64(m.Packets)
			bodies[i].Price = cost.PriceOfPackets(*m, bodies[i].Assembly)
		}
	}
	if hasPackets {
		err := r.priceStraightCode(ctx, l, bodies)
		return loop.Inspection{Loop: l, Copies: inOriginal(r.source.macros, bodies)}, err
	}
	if err := r.assemble(ctx, l); err != nil {
		return loop.Inspection{}, err
	}
	l, machines := r.assembledLoops(l)
	for i, machine := range machines {
		bodies[i].Assembly, bodies[i].Instructions = machine.Lines, len(machine.Instructions)
	}
	err := cmp.Or(r.estimate(ctx, l, machines, bodies), r.priceStraightCode(ctx, l, bodies))
	return loop.Inspection{Loop: l, Copies: inOriginal(r.source.macros, bodies)}, err
}

// elements returns how many source iterations one pass through a copy performs.
func (r *code) elements(l loop.Loop, c loop.Copy) int {
	own, vectorized := loop.Find[loop.Vectorized](c)
	if own.Scalable {
		const leastScalableBits = 128 // What SVE and RISC-V's V promise.
		return c.Elements() * leastScalableBits / cmp.Or(r.job.Command.Target.ScalableUnitBits, leastScalableBits)
	}
	// A vector epilogue has no result of its own, and nor has the remainder of an unrolled vector loop.
	for _, main := range l.Copies {
		switch v, _ := loop.Find[loop.Vectorized](main); {
		case vectorized || main.Symbol != c.Symbol || main.Call != c.Call:
		case v.EpilogueWidth > 0 && marks.EpilogueBlock.Starts(c.Block):
			return v.EpilogueWidth * c.Elements()
		case v.Width > 0 && !v.Scalable && main.Block != "" && strings.HasPrefix(c.Block, main.Block+"."):
			return v.Width * v.Interleave * c.Elements()
		}
	}
	return c.Elements()
}

// loweredLoop returns the loop that a copy descends from, or nil.
func (r *code) loweredLoop(l loop.Loop, c loop.Copy) *ir.Loop {
	for _, listed := range r.listed {
		if r.source.macros.original(listed.head.Position) != l.Position || listed.head.Depth != l.Depth || len(listed.source.Instances) == 0 {
			continue
		}
		for _, f := range listed.fates {
			if f.Symbol == c.Symbol && blockOf(f) == c.Block {
				instance, _ := r.source.instanceOf(f)
				return instance.Loop
			}
		}
	}
	return nil
}

var attachments = regexp.MustCompile(`(, ![\w.]+ !\d+)+$`)

func irLines(l *ir.Loop) []loop.Line {
	if l == nil {
		return nil
	}
	var lines []loop.Line
	for _, b := range l.Blocks {
		lines = append(lines, loop.Line{Text: b.Name + ":"})
		for _, in := range b.Instructions {
			var source loop.Position
			if in.Location != nil && in.Location.Line > 0 {
				source = in.Location.Position
			}
			for text := range strings.SplitSeq("  "+attachments.ReplaceAllString(in.Text, ""), "\n") {
				lines = append(lines, loop.Line{Text: text, Source: source})
			}
		}
	}
	return lines
}
