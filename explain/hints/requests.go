package hints

import (
	"slices"

	"loopls/frontend"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A request is what one option asks of each main copy.
type request struct {
	metadata  []string // It became one of these. The first holds its number.
	implied   []string // It adds these too.
	keepValue bool     // Its value is not the metadata's number.

	obeyed func(hintOnCopy) bool
	why    func(hintOnCopy) string // Why a copy did not obey.
	note   func(hintOnCopy) string // What is worth saying though it did.
}

// anyValue stands, in the table, for every value that is not listed.
const anyValue = "*"

var (
	vectorize    = request{metadata: []string{marks.VectorizeEnable}, obeyed: hintOnCopy.vectorized, why: hintOnCopy.whyScalar}
	assumeSafety = request{metadata: []string{marks.VectorizeEnable}, implied: []string{marks.ParallelAccesses}, obeyed: hintOnCopy.vectorized, why: hintOnCopy.whyScalar}
	width        = request{
		metadata: []string{marks.VectorizeWidth, marks.ScalableEnable}, implied: []string{marks.VectorizeEnable},
		obeyed: hintOnCopy.hasWidth, why: hintOnCopy.whyOtherWidth, note: hintOnCopy.noteSLP,
	}
	noUnroll     = forbid(loop.PassUnroll, marks.UnrollDisable)
	unroll       = request{metadata: []string{marks.UnrollEnable}, obeyed: hintOnCopy.unrolled, why: hintOnCopy.whyNotUnrolled}
	unrollBy     = request{metadata: []string{marks.UnrollCount, marks.UnrollDisable}, obeyed: hintOnCopy.hasUnrollCount, why: hintOnCopy.whyNotUnrolled}
	unrollAndJam = request{metadata: []string{marks.JamCount, marks.JamEnable}, obeyed: hintOnCopy.jammed, why: hintOnCopy.whyNotJammed}
)

// requests has a row for each option of frontend.Forms that is a hint. OpenMP's other clauses only describe variables.
var requests = map[[2]string]request{
	{"vectorize", "enable"}:        vectorize,
	{"vectorize", "assume_safety"}: assumeSafety,
	{"vectorize", "disable"}:       {metadata: []string{marks.VectorizeWidth}, obeyed: hintOnCopy.hasWidth, why: hintOnCopy.whyOtherWidth, note: hintOnCopy.noteSLP},
	{"vectorize_width", anyValue}:  width,

	{"vectorize_predicate", "enable"}:  {metadata: []string{marks.PredicateEnable}, implied: []string{marks.VectorizeEnable}, obeyed: hintOnCopy.hasNoRemainder, why: hintOnCopy.whyRemainder},
	{"vectorize_predicate", "disable"}: {metadata: []string{marks.PredicateEnable}, obeyed: hintOnCopy.hasNoMask, why: hintOnCopy.whyMask},

	{"interleave", "enable"}:        {metadata: []string{marks.VectorizeEnable}, obeyed: hintOnCopy.interleaved, why: hintOnCopy.whyNotInterleaved},
	{"interleave", "assume_safety"}: assumeSafety,
	{"interleave", "disable"}:       {metadata: []string{marks.InterleaveCount}, obeyed: hintOnCopy.hasInterleaveCount, why: hintOnCopy.whyNotInterleaved},
	{"interleave_count", anyValue}:  {metadata: []string{marks.InterleaveCount}, obeyed: hintOnCopy.hasInterleaveCount, why: hintOnCopy.whyNotInterleaved},

	{"unroll", "enable"}:       unroll,
	{"unroll", ""}:             unroll,
	{"unroll", "disable"}:      noUnroll,
	{"nounroll", ""}:           noUnroll,
	{"unroll", "full"}:         {metadata: []string{marks.UnrollFull}, obeyed: hintOnCopy.fullyUnrolled, why: hintOnCopy.whyNotFullyUnrolled},
	{"unroll", anyValue}:       unrollBy,
	{"unroll_count", anyValue}: unrollBy,

	{"unroll_and_jam", anyValue}: unrollAndJam,
	{"nounroll_and_jam", ""}:     forbid(loop.PassUnrollAndJam, marks.JamDisable),

	{"distribute", "enable"}:  {metadata: []string{marks.DistributeEnable}, obeyed: hintOnCopy.distributed, why: hintOnCopy.whyNotDistributed},
	{"distribute", "disable"}: forbid(loop.PassDistribute, marks.DistributeEnable),

	{"pipeline", "disable"}:                    forbid(loop.PassPipeline, marks.PipelineDisable),
	{"pipeline_initiation_interval", anyValue}: {metadata: []string{marks.PipelineInterval}, obeyed: hintOnCopy.hasInterval, why: hintOnCopy.whyOtherInterval},

	{"simd", ""}:          assumeSafety,
	{"simdlen", anyValue}: {metadata: []string{marks.VectorizeWidth}, obeyed: hintOnCopy.hasWidth, why: hintOnCopy.whyOtherWidth},
	{"safelen", anyValue}: {metadata: []string{marks.VectorizeWidth}, obeyed: hintOnCopy.withinWidth, why: hintOnCopy.whyOtherWidth},
}

func requestOf(option frontend.Option, siblings []frontend.Option) (request, bool) {
	want, ok := requests[[2]string{option.Name, option.Value}]
	if !ok {
		want, ok = requests[[2]string{option.Name, anyValue}]
	}
	// Beside simdlen, the width in the metadata is simdlen's.
	want.keepValue = option.Name == "safelen" && slices.ContainsFunc(siblings, func(o frontend.Option) bool { return o.Name == "simdlen" })
	return want, ok
}

func forbid(pass loop.Pass, metadata string) request {
	return request{
		metadata: []string{metadata},
		obeyed:   func(t hintOnCopy) bool { return !t.copy.Has(pass) },
		why: func(hintOnCopy) string {
			return "an earlier pass dropped the hint, and the `" + string(pass) + "` pass ran on the loop"
		},
	}
}

// plan returns the copy's vector plan, unless nothing is left of its code.
func (t hintOnCopy) plan() (loop.Vectorized, bool) {
	if t.dropped() {
		return loop.Vectorized{}, false
	}
	return loop.Find[loop.Vectorized](t.copy)
}

func (t hintOnCopy) dropped() bool {
	plan, _ := loop.Find[loop.Vectorized](t.copy)
	return plan.Folded && slices.ContainsFunc(t.Loop.Warnings, func(w loop.Warning) bool { return w.Code == loop.DeadVectorLoop })
}

func (t hintOnCopy) vectorized() bool {
	_, ok := t.plan()
	return ok
}

func (t hintOnCopy) hasWidth() bool {
	plan, ok := t.plan()
	if t.count == 1 && !t.scalable {
		return !ok
	}
	return ok && plan.Scalable == t.scalable && (t.count == 0 || plan.Width == t.count)
}

func (t hintOnCopy) withinWidth() bool {
	plan, _ := t.plan()
	return plan.Width <= t.count
}

func (t hintOnCopy) hasNoRemainder() bool {
	plan, ok := t.plan()
	return ok && plan.Tail != loop.RemainderTail
}

func (t hintOnCopy) hasNoMask() bool {
	plan, _ := t.plan()
	return plan.Tail != loop.MaskedTail
}

// interleaving returns how many vectors or iterations run side by side.
func (t hintOnCopy) interleaving() int {
	plan, _ := t.plan()
	scalar, _ := loop.Find[loop.Interleaved](t.copy)
	return max(plan.Interleave, scalar.Count, 1)
}

func (t hintOnCopy) interleaved() bool { return t.interleaving() > 1 }

func (t hintOnCopy) hasInterleaveCount() bool { return t.interleaving() == t.count }

func (t hintOnCopy) unrolled() bool { return t.copy.Has(loop.PassUnroll) || t.fullyUnrolled() }

func (t hintOnCopy) fullyUnrolled() bool {
	unrolled, _ := loop.Find[loop.Unrolled](t.copy)
	plan, _ := t.plan()
	return unrolled.Full || plan.Folded
}

func (t hintOnCopy) hasUnrollCount() bool {
	unrolled, ok := loop.Find[loop.Unrolled](t.copy)
	if t.count <= 1 {
		return !ok || unrolled.Factor == 1
	}
	plan, _ := t.plan()
	return unrolled.Factor == t.count || unrolled.Full && unrolled.Factor < t.count || !ok && plan.Folded
}

func (t hintOnCopy) jammed() bool {
	jammed, ok := loop.Find[loop.UnrolledAndJammed](t.copy)
	if t.count == 1 {
		return !ok
	}
	return ok && (t.count == 0 || jammed.Factor == t.count)
}

func (t hintOnCopy) distributed() bool { return t.copy.Has(loop.PassDistribute) }

func (t hintOnCopy) hasInterval() bool {
	pipelined, _ := loop.Find[loop.Pipelined](t.copy)
	return pipelined.II == t.count
}
