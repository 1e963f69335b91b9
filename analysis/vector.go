package analysis

import (
	"context"
	"fmt"
	"slices"

	"loopls/explain/vector"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

// vectorShares is how many goroutines share addVector's work. More than there are cores evens out their loads.
const vectorShares = 4

// addVector gives each copy its vector plan, its other vector code, or the reason why it has none.
func (r *run) addVector(ctx context.Context) error {
	var steps []func(context.Context) error
	for share := range slices.Chunk(r.entries, len(r.entries)/vectorShares+1) {
		steps = append(steps, step(func() { r.addVectorTo(share) }))
	}
	return together(ctx, steps...)
}

func (r *run) addVectorTo(entries []*entry) {
	shared := vector.Copy{
		Build: vector.ReadBuild(r.in.Command.Args.List(), r.in.Command.Triple), Names: r.names.Fork(),
		Written: r.written.Fork(), Demangle: func(symbol string) string { return plainName(symbol) }, Text: sourceText{r.files},
		WhyNotInlined: r.notInlined.Why,
	}
	vectorized := map[*ir.Function][]vector.Span{}
	for _, e := range r.entries {
		for _, c := range e.fates {
			if isVectorized(c) {
				vectorized[c.Function] = append(vectorized[c.Function], vector.Span{Start: c.Source.Start, End: c.Source.End})
			}
		}
	}
	for _, e := range entries {
		for i, c := range e.fates {
			shared.Vectorized, shared.Pragmas = vectorized[c.Function], nil
			for _, pragma := range r.pragmas[c.Source] {
				shared.Pragmas = append(shared.Pragmas, vector.Pragma{Position: pragma.At, Text: pragma.Text})
			}
			results, warnings := vectorResults(vectorCopy(shared, c, e.fates), c)
			e.Copies[i].Results = append(results, e.Copies[i].Results...)
			for _, w := range warnings {
				if c.Role == loop.Main && !slices.ContainsFunc(e.Warnings, func(known loop.Warning) bool { return known.Code == w.Code }) {
					e.Warnings = append(e.Warnings, w)
				}
			}
		}
	}
}

// sourceText finds expressions in any file of the run.
type sourceText struct{ files *sourceFiles }

func (t sourceText) AccessAt(p loop.Position) string { return t.files.get(p.File).AccessAt(p) }

func (t sourceText) ExpressionAt(p loop.Position) string { return t.files.get(p.File).ExpressionAt(p) }

func isVectorized(c *fate.Copy) bool { return c.Attempt != nil && c.Attempt.Vectorized() }

func vectorResults(v vector.Copy, c *fate.Copy) ([]loop.Result, []loop.Warning) {
	a := c.Attempt
	if other := c.MergedWith; other != nil {
		message := fmt.Sprintf("clang merged it with the loop at line %d", other.Start.Line)
		return []loop.Result{loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.ControlFlow, Message: message, Position: other.Start})}, nil
	}
	if isVectorized(c) {
		plan, warnings := vector.Plan(v, vector.Shape{Width: a.Width, Interleave: a.Interleave, Scalable: a.Scalable})
		return []loop.Result{loop.Apply(plan)}, warnings
	}
	var results []loop.Result
	var warnings []loop.Warning
	if a != nil && a.Transformed() {
		results, warnings = append(results, loop.Apply(loop.Interleaved{Count: a.Interleave})), vector.Interleaved(v, a.Interleave)
		v.Unrolled *= a.Interleave
	}
	if c.Role != loop.Main || c.Function == nil {
		return results, warnings
	}
	simd, isSIMD := vector.SIMD(v)
	if isSIMD {
		results = append(results, loop.Apply(simd))
	}
	// A loop that can be entered in the middle is none to LLVM, but still repeats.
	repeats := c.Loop != nil || len(c.Effects) == 0 && a == nil
	if repeats && (!isSIMD || simd.Partial) {
		results = slices.Insert(results, 0, loop.Refuse(loop.PassVectorize, vector.Explain(v)))
	}
	return results, warnings
}

// vectorCopy fills in what is particular to c, one of a loop's copies.
func vectorCopy(v vector.Copy, c *fate.Copy, all []*fate.Copy) vector.Copy {
	v.Span = vector.Span{Start: c.Source.Start, End: c.Source.End}
	v.Function, v.InlinedAt, v.Loop, v.Code, v.Unrolled = c.Function, c.InlinedAt, c.Loop, c.Outside, unrollFactor(c)
	if instances := c.Source.Instances; len(instances) > 0 {
		own := instances[max(0, slices.IndexFunc(instances, func(i loopmeta.Instance) bool { return i.Function.Name == c.Symbol }))]
		v.Source, v.Hints = own.Loop, own.Metadata
	}
	for _, other := range all {
		if other.Main == c.Copy && other.Loop != nil && other.Shape == loopmeta.Scalar {
			if v.Remainder == nil || unrollFactor(other) == 1 {
				v.Remainder, v.RemainderUnrolled = other.Loop, unrollFactor(other)
			}
		}
	}
	if c.Attempt != nil {
		for _, remark := range c.Attempt.Remarks {
			if code := remark.Cause(); code != "" {
				v.Symptoms = append(v.Symptoms, vector.Symptom{
					Code: code, Name: remark.Name, Message: remark.Message(), Position: remark.Position, Other: remark.Arg("Location").Position,
				})
			}
		}
	}
	return v
}

func unrollFactor(c *fate.Copy) int {
	for _, effect := range c.Effects {
		if unrolled, ok := effect.(loop.Unrolled); ok && !unrolled.Full {
			return unrolled.Factor
		}
	}
	return 1
}
