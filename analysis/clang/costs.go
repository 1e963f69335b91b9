package clang

import (
	"context"
	"fmt"
	"slices"

	"loopls/codegen"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta/fate"
	"loopls/machine/cost"
)

// A contender is a vector loop that may be no faster than scalar code.
type contender struct {
	loop, copy int // Its place in the report.
	fate       *fate.Fate
	written    *ir.Function // The lowered function that holds its source loop.
	pass       cost.Pass
}

// withCosts holds suspicious vector loops against the scalar code that they replace. A remainder cannot stand for
// that code: it is unrolled and scheduled otherwise, and may be missing. So their functions are compiled again.
func withCosts(ctx context.Context, e evidence, a *assembler, loops []loop.Loop, listed []listedLoop, vectors [][]vectorWork) ([]loop.Loop, error) {
	var contenders []contender
	for i, l := range loops {
		for j, c := range listed[i].fates {
			if !mayBeSlower(l, l.Copies[j], vectors[i][j]) || len(c.Source.Instances) == 0 {
				continue
			}
			pass, err := passOf(ctx, a, c, l.Copies[j])
			if err != nil {
				return loops, unlessRejected(err)
			}
			if instance, _ := e.source.instanceOf(c); pass.IsComparable() && instance.Function != nil {
				contenders = append(contenders, contender{loop: i, copy: j, fate: c, written: instance.Function, pass: pass})
			}
		}
	}
	if len(contenders) == 0 {
		return loops, nil
	}
	scalar, err := compileScalar(ctx, e, lists.Distinct(lists.Map(contenders, func(c contender) *ir.Function { return c.written })))
	if err != nil {
		return loops, unlessRejected(err)
	}
	loops = slices.Clone(loops)
	for _, c := range contenders {
		rivals, err := scalar.passes(ctx, c)
		if err != nil {
			return loops, unlessRejected(err)
		}
		loops[c.loop] = withComparison(loops[c.loop], c.copy, cost.Compare(c.pass, rivals))
	}
	return loops, nil
}

// mayBeSlower picks the copies that are worth another compile.
func mayBeSlower(l loop.Loop, c loop.Copy, work vectorWork) bool {
	plan, vectorized := loop.Find[loop.Vectorized](c)
	switch {
	case !vectorized || c.Role != loop.Main || c.Block == "" || plan.Scalable || l.Warns(loop.DeadVectorLoop):
		return false
	case c.Machine != nil:
		return cost.MayLose(c, c.Remainders(l.Copies))
	}
	// A scalar loop that carries a value waits for it, so its instructions do not tell its time.
	return work.review.Overruled && len(plan.Carried) == 0
}

// passOf measures one pass through a copy's loop. The result is zero if the backend left none.
func passOf(ctx context.Context, a *assembler, f *fate.Fate, c loop.Copy) (cost.Pass, error) {
	if a.job.Command.Target.Packets {
		return cost.InPackets(c.Machine), nil
	}
	assembly, err := a.assemble(ctx, []*ir.Function{f.Function})
	if err != nil || assembly[f.Symbol] == nil {
		return cost.Pass{}, err
	}
	found, _ := assembly[f.Symbol].Find(f.Loop)
	return cost.InInstructions(found, c.Elements(), a.job.Command.Target), nil
}

// scalarCode is what some functions become without the vectorizers.
type scalarCode struct {
	fates     *fate.Fates
	machine   machineLoops
	assembler *assembler
}

func compileScalar(ctx context.Context, e evidence, functions []*ir.Function) (scalarCode, error) {
	job := e.job
	output, err := codegen.OptimizeScalar(ctx, compileInput(job), functions)
	if err != nil {
		return scalarCode{}, err
	}
	optimized, err := readOptimized(ctx, job, output, func(f *ir.Function) bool {
		return slices.ContainsFunc(functions, func(asked *ir.Function) bool { return asked.Name == f.Name })
	})
	if err != nil {
		return scalarCode{}, err
	}
	machine, err := optimized.machine.read(job, e.source.names)
	return scalarCode{follow(e.source, optimized).fates, machine, newAssembler(job, optimized.machine)}, err
}

// passes measures each scalar loop that can run in a contender's place.
func (s scalarCode) passes(ctx context.Context, rival contender) ([]cost.Pass, error) {
	var passes []cost.Pass
	for _, f := range s.fates.BySource[rival.fate.Source] {
		if f.Role != loop.Main || f.Loop == nil || f.Symbol != rival.written.Name {
			continue
		}
		c := loop.Copy{Role: f.Role, Symbol: f.Symbol, Block: blockOf(f), Results: lists.Map(f.Effects, loop.Apply)}
		if s.machine != nil {
			c = s.machine.Describe(loop.Loop{Copies: []loop.Copy{c}})[0]
		}
		pass, err := passOf(ctx, s.assembler, f, c)
		if err != nil {
			return nil, err
		}
		passes = append(passes, pass)
	}
	return passes, nil
}

func withComparison(l loop.Loop, index int, compared cost.Comparison) loop.Loop {
	switch compared.Outcome {
	case cost.Slower:
		message := fmt.Sprintf("the vector loop is slower: it takes %.3g %s per element, where scalar code would take %.3g",
			compared.Vector, compared.Unit, compared.Scalar)
		l.Warnings = withWarnings(l.Warnings, loop.Warning{Code: loop.Slower, Message: message, Position: l.Position})
	case cost.Same:
		l.Copies = slices.Clone(l.Copies)
		l.Copies[index].NoGain = loop.SameCost
	default:
	}
	return l
}
