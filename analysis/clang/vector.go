package clang

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"loopls/analysis/backend"
	"loopls/explain/hints"
	"loopls/explain/vector"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

// vectorWork is what the vectorizers did to one copy, or why they did nothing.
type vectorWork struct {
	results  []loop.Result
	warnings []loop.Warning
	review   vector.Review // Zero unless the copy is vector code.

	unrolledCode loop.CodeKind // What is left of it, if it was fully unrolled,
	unrolledBy   loop.Author   // and who made that vector code.
}

// vectorShares is how many goroutines share the work. More than there are cores evens out their loads.
const vectorShares = 4

// explainVectors returns the work on each copy of each listed loop.
func explainVectors(ctx context.Context, job backend.Job, source sourceFacts, optimized optimizedCode, listed []listedLoop) ([][]vectorWork, error) {
	all := make([][]vectorWork, len(listed))
	vectorized := vectorizedSpans(listed)
	size := len(listed)/vectorShares + 1
	var steps []step
	for first := 0; first < len(listed); first += size {
		steps = append(steps, always(func() {
			shared := vector.Input{
				Flags: job.Command.Summary, Names: source.names.Fork(),
				Index: source.index.Fork(), Demangle: shownName, Text: usersText{job},
				WhyNotInlined: optimized.notInlined.Why,
			}
			if job.Slice != nil {
				shared.KnownObstacle = job.Slice.KnownObstacle
			}
			for i := first; i < min(first+size, len(listed)); i++ {
				for _, c := range listed[i].fates {
					shared.Vectorized, shared.Pragmas = vectorized[c.Function], vectorPragmas(source.pragmas[c.Source])
					input := vectorInput(shared, c, listed[i].fates)
					results, warnings := vectorResults(input, c, source.pragmas[c.Source])
					all[i] = append(all[i], reviewed(vectorWork{results: results, warnings: warnings}, input, c, job.Command.Compiler.Major))
				}
			}
		}))
	}
	return all, together(ctx, steps...)
}

// reviewed adds what the IR says of how a main copy's code will run.
func reviewed(work vectorWork, v vector.Input, c *fate.Fate, clang int) vectorWork {
	if c.Role != loop.Main || c.Function == nil {
		return work
	}
	made := loop.Copy{Results: slices.Concat(work.results, lists.Map(c.Effects, loop.Apply))}
	neverRuns := loop.Loop{Warnings: work.warnings}.Warns(loop.DeadVectorLoop)
	if made.IsVectorCode() && !neverRuns {
		work.review = vector.ReviewOf(v, clang)
	}
	if work.review.Miscall != nil {
		work.warnings = slices.Insert(work.warnings, 0, *work.review.Miscall)
	}
	if unrolled, _ := loop.Find[loop.Unrolled](made); unrolled.Full && !neverRuns {
		work.unrolledCode, work.unrolledBy = vector.UnrolledCode(v, made)
	}
	return work
}

// vectorizedSpans returns the text of the loops that were vectorized in each function.
func vectorizedSpans(listed []listedLoop) map[*ir.Function][]vector.Span {
	spans := map[*ir.Function][]vector.Span{}
	for _, l := range listed {
		for _, c := range l.fates {
			if isVectorized(c) {
				spans[c.Function] = append(spans[c.Function], vector.Span{Start: c.Source.Start, End: c.Source.End})
			}
		}
	}
	return spans
}

func vectorPragmas(pragmas []hints.Pragma) (converted []vector.Pragma) {
	for _, pragma := range pragmas {
		converted = append(converted, vector.Pragma{Position: pragma.At, Text: pragma.Text})
	}
	return converted
}

func isVectorized(c *fate.Fate) bool { return c.Attempt != nil && c.Attempt.Vectorized() }

// ifClause returns the condition of `omp simd if (condition)`, or of `if (simd: condition)`.
func ifClause(pragmas []hints.Pragma) loop.Expr {
	condition := loop.Verbatim("the if clause holds")
	for _, p := range pragmas {
		for _, option := range p.Options {
			if option.Name == "if" && !forOtherConstruct.MatchString(option.Value) {
				condition = loop.Verbatim(forSIMD.ReplaceAllString(option.Value, ""))
			}
		}
	}
	return condition
}

var (
	forSIMD           = regexp.MustCompile(`^simd ?: ?`)
	forOtherConstruct = regexp.MustCompile(`^(parallel|taskloop|target|teams) ?:[^:]`)
)

func vectorResults(v vector.Input, c *fate.Fate, pragmas []hints.Pragma) ([]loop.Result, []loop.Warning) {
	a := c.Attempt
	if c.Untraced != "" {
		return []loop.Result{loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.Untraced, Message: c.Untraced})}, nil
	}
	if other := c.MergedWith; other != nil {
		message := fmt.Sprintf("clang merged it with the loop at line %d", other.Start.Line)
		return []loop.Result{loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.ControlFlow, Message: message, Position: other.Start})}, nil
	}
	if isVectorized(c) {
		plan, warnings := vector.Plan(v, vector.Shape{Width: a.Width, Interleave: a.Interleave, Scalable: a.Scalable, Effects: c.Effects})
		if c.Source.IfClause != nil {
			plan.Guard = loop.All(append([]loop.Expr{ifClause(pragmas)}, plan.Guard.Conditions()...)...)
		}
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
		reason := vector.Explain(v)
		if slices.ContainsFunc(pragmas, hints.Pragma.Collapses) {
			reason = underCollapse(reason)
		}
		results = slices.Insert(results, 0, loop.Refuse(loop.PassVectorize, reason))
	}
	return results, warnings
}

// vectorInput fills in what is particular to c, one of a loop's copies.
func vectorInput(v vector.Input, c *fate.Fate, all []*fate.Fate) vector.Input {
	v.Span = vector.Span{Start: c.Source.Start, End: c.Source.End}
	v.Function, v.InlinedAt, v.Loop, v.Code, v.Unrolled = c.Function, c.InlinedAt, c.Loop, c.Outside, unrollFactor(c)
	if instances := c.Source.Instances; len(instances) > 0 {
		own := instances[max(0, slices.IndexFunc(instances, func(i loopmeta.Instance) bool { return i.Function.Name == c.Symbol }))]
		v.Source, v.Hints = own.Loop, own.Metadata
	}
	for _, other := range all {
		if other.Main == c.Descendant && other.Loop != nil && other.Shape == loopmeta.Scalar {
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

func unrollFactor(c *fate.Fate) int {
	for _, effect := range c.Effects {
		if unrolled, ok := effect.(loop.Unrolled); ok && !unrolled.Full {
			return unrolled.Factor
		}
	}
	return 1
}
