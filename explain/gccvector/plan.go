package gccvector

import (
	"cmp"
	"regexp"
	"slices"

	"loopls/gcc/assembly"
	"loopls/gcc/trace"
	"loopls/internal/lists"
	"loopls/loop"
)

// Results returns what the vectorizers did to a main copy, or why they did nothing.
func Results(c Input) ([]loop.Result, []loop.Warning) {
	e := explainer{Input: c}
	if c.Plan() != nil {
		return []loop.Result{loop.Apply(e.plan())}, e.warnings()
	}
	var results []loop.Result
	simd, isSIMD := e.simd()
	if c.Repeats && (!isSIMD || simd.Partial) {
		results = append(results, loop.Refuse(loop.PassVectorize, Explain(c)))
	}
	if isSIMD {
		results = append(results, loop.Apply(simd))
	}
	return results, nil
}

func (e explainer) plan() loop.Vectorized {
	said := e.Plan()
	plan := loop.Vectorized{
		Width: max(said.Width, 1), Interleave: said.Interleave, Scalable: said.Scalable, Tail: loop.NoTail,
		OverlapChecks: said.OverlapChecks, EarlyExit: said.EarlyExit, EpilogueWidth: said.EpilogueWidth, Folded: e.Loop == nil,
	}
	if said.Masked {
		plan.Tail = loop.MaskedTail
	} else if plan.MinTrip = max(said.MinTrip, plan.Width*plan.Interleave); said.Remainder {
		plan.Tail = loop.RemainderTail
	}
	if said.OverlapChecks {
		plan.Overlaps = e.Written.Overlaps()
	}
	if e.UnitStride {
		plan.Guard = loop.FirstKnown(e.Written.UnitStride(), loop.Verbatim("its strides are 1"))
	}
	// Without a cost model, older releases do not say what a check is for.
	if said.CounterChecked || said.Versioned && !said.OverlapChecks {
		fits, maxTrip := e.Written.CounterFits()
		if e.Written == nil && said.CounterChecked {
			fits = loop.Compose(loop.OpNoWrap)
		}
		plan.Guard, plan.MaxTrip = loop.All(lists.Filter([]loop.Expr{plan.Guard, fits}, loop.Expr.Known)...), maxTrip
	}
	for _, name := range said.Reductions {
		plan.Carried = append(plan.Carried, loop.Carried{Variable: loop.Name(name), Kind: "reduction", Ordered: said.Ordered})
	}
	return plan
}

func (e explainer) warnings() []loop.Warning {
	const lead = "vector in name only: "
	said, code := e.Plan(), e.Body
	if e.Loop != nil {
		code = e.Loop.Code()
	}
	warn := func(code loop.WarningCode, message string, at loop.Position) []loop.Warning {
		return []loop.Warning{{Code: code, Message: message, Position: cmp.Or(at, e.Source.Position)}}
	}
	switch hasVectors := assembly.WidestVector(code) > 0; {
	case SumsInOrder(e.Copy):
		sum, at := e.Written.FloatSum()
		if len(said.Reductions) == 1 {
			sum = loop.FirstKnown(sum, loop.Name(said.Reductions[0]))
		}
		found := warn(loop.Scalarized, lead+either("the floating-point ", sum, "a floating-point sum")+
			" takes its lanes one by one, to keep the rounding; `-ffast-math` or OpenMP's `reduction` lifts that", at)
		found[0].Detail = loop.LanesInOrder
		return found
	case hasVectors && storesLaneByLane(code, said.Width):
		return warn(loop.Scalarized, lead+"the result is stored one lane at a time", loop.Position{})
	case !hasVectors && said.OverlapChecks && len(e.Loops) == 1:
		return warn(loop.DeadVectorLoop, "GCC reports a vector loop, but only the scalar loop is left: a run-time check always fails", loop.Position{})
	case !hasVectors:
		return warn(loop.Scalarized, lead+"its code has no vector instruction", loop.Position{})
	}
	return nil
}

// slowArithmetic matches the patterns that can take longer than the chain of additions, so that their vector form gains.
var slowArithmetic = regexp.MustCompile(`div|sqrt`)

// SumsInOrder reports a vector loop that adds floats one lane after another, and does little else.
func SumsInOrder(c *trace.Copy) bool {
	plan := c.Plan()
	if plan == nil || !plan.Ordered {
		return false
	}
	vectors := 0
	for _, in := range c.Body {
		if in.Bits > 0 && slowArithmetic.MatchString(in.Pattern) {
			return false
		}
		vectors += count(in.Bits > 0)
	}
	// Taking a vector apart needs up to one instruction for each lane. As many again is little work.
	unrolled, _ := loop.Find[loop.Unrolled](loop.Copy{Results: lists.Map(c.Effects, loop.Apply)})
	return c.Loop == nil || vectors <= 2*plan.Width*plan.Interleave*max(unrolled.Factor, 1)
}

// UnrolledCode says what a full unrolling left. The kind is empty where the code does not show that.
func UnrolledCode(c Input) (loop.CodeKind, loop.Author) {
	simd, isSIMD := explainer{Input: c}.simd()
	switch hasVectors := assembly.WidestVector(c.Code) > 0; {
	case isSIMD && simd.Partial:
		return loop.PartlyVector, simd.By
	case isSIMD:
		return loop.AllVector, simd.By
	case c.InLanes && assembly.WidestVector(c.Body) > 0:
		return loop.AllVector, loop.ByOuterLoop
	case !hasVectors && !c.InLanes && len(c.Body) > 0:
		return loop.AllScalar, ""
	}
	return "", ""
}

// storesLaneByLane reports code that takes each vector apart again, and does too little with it to make up for that.
func storesLaneByLane(code []*assembly.Instruction, lanes int) bool {
	const leastLanes = 4 // Two halves of a register are stored as cheaply as the whole.
	extracts, work := 0, 0
	for _, in := range code {
		extracts, work = extracts+count(in.ExtractsLane()), work+count(in.Bits > 0)
	}
	// The first lane needs no instruction to extract it.
	return lanes >= leastLanes && 4*extracts >= 3*lanes && 2*work <= extracts
}

func (e explainer) usesVectors() bool {
	return e.Written.UsesVectors() || slices.ContainsFunc(e.Body, (*assembly.Instruction).IsIntrinsic)
}

// simd reports the vector code in a copy that the loop vectorizer did not transform.
func (e explainer) simd() (simd loop.SIMD, ok bool) {
	if e.Loop != nil && len(e.Loop.Children) > 0 {
		return simd, false
	}
	vectors, calls := 0, 0
	for _, in := range e.Body {
		_, isCall := in.Callee()
		vectors, calls = vectors+count(in.Bits > 0), calls+count(isCall)
	}
	const narrowest = 64 // A stray pair of stores in a scalar body is not worth a word.
	const whole = 128    // The narrowest vector register of any target.
	simd = loop.SIMD{By: loop.BySLP, Bits: assembly.WidestVector(e.Body)}
	// Each vector instruction does the work of two at least, and about a third of any body only moves addresses and counters.
	rare, mostlyScalar := 8*vectors < len(e.Body), 3*vectors < len(e.Body)
	switch {
	case vectors > 0 && e.usesVectors():
		simd.By, simd.Partial = loop.BySource, rare || calls > 0
	case !e.Packed || rare || simd.Bits < narrowest:
		return simd, false
	default:
		simd.Partial = simd.Bits < whole || mostlyScalar || calls > 0
	}
	return simd, true
}
