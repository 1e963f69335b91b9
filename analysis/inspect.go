package analysis

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"loopls/codegen"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
)

// Inspect returns the costly detail of one of the input's loops.
func (a *Analyzer) Inspect(ctx context.Context, in Input, l loop.Loop) (loop.Inspection, error) {
	r, err := a.detailed(ctx, in)
	if err != nil {
		return loop.Inspection{}, err
	}
	return r.inspect(ctx, l)
}

// WithSpills returns the input's loops with the spills and reloads of each copy.
func (a *Analyzer) WithSpills(ctx context.Context, in Input, loops []loop.Loop) ([]loop.Loop, error) {
	if in.Command.Hexagon() || len(loops) == 0 {
		return loops, nil
	}
	r, err := a.detailed(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := r.assemble(ctx, loops...); err != nil {
		return nil, err
	}
	loops = slices.Clone(loops)
	for i := range loops {
		loops[i], _ = r.machineLoops(loops[i])
	}
	return loops, nil
}

// machineCode is the assembly of those functions of a run that were asked for so far.
type machineCode struct {
	mu        sync.Mutex
	functions map[string]*asm.Function
}

// loopOf returns a copy's loop in the optimized IR, or nil.
func (r *run) loopOf(c loop.Copy) *ir.Loop {
	if f := r.optimized.Function(c.Symbol); f != nil && c.Block != "" {
		if header := f.Block(c.Block); header != nil && header.Loop != nil && header.Loop.Header == header {
			return header.Loop
		}
	}
	return nil
}

// assemble runs the backend on the functions that hold the loops' copies.
func (r *run) assemble(ctx context.Context, loops ...loop.Loop) error {
	r.machine.mu.Lock()
	defer r.machine.mu.Unlock()
	var missing []*ir.Function
	for _, l := range loops {
		for _, c := range l.Copies {
			if own := r.loopOf(c); own != nil && r.machine.functions[c.Symbol] == nil && !slices.Contains(missing, own.Function()) {
				missing = append(missing, own.Function())
			}
		}
	}
	assembly, err := codegen.Backend(ctx, r.in.Command, missing)
	if err != nil {
		return err
	}
	read := asm.Read(assembly.Text, r.in.Command.Dir)
	maps.Copy(read, r.machine.functions)
	r.machine.functions = read
	return nil
}

// machineLoops returns the loop with its spills, and each copy's machine loop, which is empty if it has none.
func (r *run) machineLoops(l loop.Loop) (loop.Loop, []asm.Loop) {
	r.machine.mu.Lock()
	defer r.machine.mu.Unlock()
	l.Copies = slices.Clone(l.Copies)
	found := make([]asm.Loop, len(l.Copies))
	for i, c := range l.Copies {
		if own, f := r.loopOf(c), r.machine.functions[c.Symbol]; own != nil && f != nil {
			if machine, ok := f.Find(own); ok {
				found[i], l.Copies[i].Spills, l.Copies[i].Reloads = machine, new(loop.Tally(machine.Spills)), new(loop.Tally(machine.Reloads))
			}
		}
	}
	return l, found
}

// inspect works on a finished run, of a whole file or of a slice. It is safe for concurrent use.
func (r *run) inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	bodies := make([]loop.Body, len(l.Copies))
	for i, c := range l.Copies {
		bodies[i].IRBefore = irLines(r.loweredLoop(l, c))
		if own := r.loopOf(c); own != nil {
			bodies[i].IRAfter, bodies[i].Elements = irLines(own), r.elements(l, c)
		}
		if m := c.Machine; m != nil {
			bodies[i].Assembly = r.hexagon.code.Assembly(c, l.File)
			bodies[i].Instructions, bodies[i].Elements, bodies[i].Cycles = m.Slots, m.Elements, float64(m.Packets)
		}
	}
	if r.in.Command.Hexagon() {
		return loop.Inspection{Loop: l, Copies: bodies}, nil
	}
	if err := r.assemble(ctx, l); err != nil {
		return loop.Inspection{}, err
	}
	l, machines := r.machineLoops(l)
	for i, machine := range machines {
		bodies[i].Assembly, bodies[i].Instructions = machine.Lines, len(machine.Instructions)
	}
	return loop.Inspection{Loop: l, Copies: bodies}, r.estimate(ctx, l, machines, bodies)
}

// elements counts scalable vectors at 128 bits, the least that SVE and RISC-V's V promise.
func (r *run) elements(l loop.Loop, c loop.Copy) int {
	for _, main := range l.Copies {
		v, _ := loop.Find[loop.Vectorized](main)
		// An epilogue that clang does not announce has no result of its own.
		if v.EpilogueWidth > 0 && main.Symbol == c.Symbol && main.Call == c.Call && strings.HasPrefix(c.Block, "vec.epilog") && !c.Has(loop.PassVectorize) {
			return v.EpilogueWidth * c.Elements()
		}
		// Nor has the remainder of an unrolled vector loop.
		if v.Width > 0 && !v.Scalable && main.Symbol == c.Symbol && main.Call == c.Call && strings.HasPrefix(c.Block, main.Block+".") && main.Block != "" && !c.Has(loop.PassVectorize) {
			return v.Width * v.Interleave * c.Elements()
		}
	}
	if v, _ := loop.Find[loop.Vectorized](c); v.Scalable && strings.HasPrefix(r.in.Command.Triple, "riscv") {
		return 2 * c.Elements() // There LLVM's unit has 64 bits.
	}
	return c.Elements()
}

// estimate runs llvm-mca once for each instruction set among the copies.
func (r *run) estimate(ctx context.Context, l loop.Loop, machines []asm.Loop, bodies []loop.Body) error {
	byTarget := map[string][]int{}
	for i, machine := range machines {
		switch {
		case machine.Nested || len(machine.Instructions) == 0:
		case machine.Calls:
			bodies[i].Bottleneck = "a call, whose time is not known"
		case r.in.Command.Compiler.MCA == "":
			bodies[i].Bottleneck = "not known, since llvm-mca is not installed"
		default:
			f := r.optimized.Function(l.Copies[i].Symbol)
			target := f.Attribute("target-cpu") + f.Attribute("target-features")
			byTarget[target] = append(byTarget[target], i)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, copies := range byTarget {
		group.Go(func() error {
			var code [][]string
			for _, i := range copies {
				code = append(code, machines[i].Instructions)
			}
			report, cpu, err := codegen.Simulate(ctx, r.in.Command, r.optimized.Function(l.Copies[copies[0]].Symbol), code)
			if report == "" {
				return err
			}
			estimates, err := asm.ReadEstimates(report)
			if len(estimates) == len(copies) {
				for n, i := range copies {
					bodies[i].Cycles, bodies[i].Bottleneck = estimates[n].Cycles, estimates[n].Bottleneck
					bodies[i].Model, bodies[i].Branches = cpu, machines[i].Branches
				}
			}
			return err
		})
	}
	return group.Wait()
}

// loweredLoop returns the loop that a copy descends from, or nil.
func (r *run) loweredLoop(l loop.Loop, c loop.Copy) *ir.Loop {
	for _, e := range r.entries {
		if e.Position != l.Position || e.source == nil || len(e.source.Instances) == 0 {
			continue
		}
		for i, f := range e.fates {
			if e.Copies[i].Symbol == c.Symbol && e.Copies[i].Block == c.Block && e.Depth == l.Depth {
				r.machine.mu.Lock() // Names is not safe for concurrent use.
				instance, _ := r.instanceOf(e.source, f.Symbol, f.InlinedAt)
				r.machine.mu.Unlock()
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
