package hints

import (
	"slices"

	"loopls/frontend"
	"loopls/loop"
)

// A request is what one option asks of each main copy.
type request struct {
	metadata  []string // It became one of these. The first holds its number.
	implied   []string // It adds these too.
	keepValue bool     // Its value is not the metadata's number.

	obeyed func(trial) bool
	why    func(trial) string // Why a copy did not obey.
	note   func(trial) string // What is worth saying though it did.
}

// anyValue stands, in the table, for every value that is not listed.
const anyValue = "*"

var (
	vectorize    = request{metadata: []string{vectorizeEnable}, obeyed: trial.vectorized, why: trial.whyScalar}
	assumeSafety = request{metadata: []string{vectorizeEnable}, implied: []string{parallelAccesses}, obeyed: trial.vectorized, why: trial.whyScalar}
	width        = request{
		metadata: []string{vectorizeWidth, scalableEnable}, implied: []string{vectorizeEnable},
		obeyed: trial.hasWidth, why: trial.whyOtherWidth, note: trial.noteSLP,
	}
	noUnroll     = forbid(loop.PassUnroll, unrollDisable)
	unroll       = request{metadata: []string{unrollEnable}, obeyed: trial.unrolled, why: trial.whyNotUnrolled}
	unrollBy     = request{metadata: []string{unrollCount, unrollDisable}, obeyed: trial.hasUnrollCount, why: trial.whyNotUnrolled}
	unrollAndJam = request{metadata: []string{jamCount, jamEnable}, obeyed: trial.jammed, why: trial.whyNotJammed}
)

// requests has a row for each option of frontend.Forms that is a hint. OpenMP's other clauses only describe variables.
var requests = map[[2]string]request{
	{"vectorize", "enable"}:        vectorize,
	{"vectorize", "assume_safety"}: assumeSafety,
	{"vectorize", "disable"}:       {metadata: []string{vectorizeWidth}, obeyed: trial.hasWidth, why: trial.whyOtherWidth, note: trial.noteSLP},
	{"vectorize_width", anyValue}:  width,

	{"vectorize_predicate", "enable"}:  {metadata: []string{predicateEnable}, implied: []string{vectorizeEnable}, obeyed: trial.hasNoRemainder, why: trial.whyRemainder},
	{"vectorize_predicate", "disable"}: {metadata: []string{predicateEnable}, obeyed: trial.hasNoMask, why: trial.whyMask},

	{"interleave", "enable"}:        {metadata: []string{vectorizeEnable}, obeyed: trial.interleaved, why: trial.whyNotInterleaved},
	{"interleave", "assume_safety"}: assumeSafety,
	{"interleave", "disable"}:       {metadata: []string{interleaveCount}, obeyed: trial.hasInterleaveCount, why: trial.whyNotInterleaved},
	{"interleave_count", anyValue}:  {metadata: []string{interleaveCount}, obeyed: trial.hasInterleaveCount, why: trial.whyNotInterleaved},

	{"unroll", "enable"}:       unroll,
	{"unroll", ""}:             unroll,
	{"unroll", "disable"}:      noUnroll,
	{"nounroll", ""}:           noUnroll,
	{"unroll", "full"}:         {metadata: []string{unrollFull}, obeyed: trial.fullyUnrolled, why: trial.whyNotFullyUnrolled},
	{"unroll", anyValue}:       unrollBy,
	{"unroll_count", anyValue}: unrollBy,

	{"unroll_and_jam", anyValue}: unrollAndJam,
	{"nounroll_and_jam", ""}:     forbid(loop.PassUnrollAndJam, jamDisable),

	{"distribute", "enable"}:  {metadata: []string{distributeEnable}, obeyed: trial.distributed, why: trial.whyNotDistributed},
	{"distribute", "disable"}: forbid(loop.PassDistribute, distributeEnable),

	{"pipeline", "disable"}:                    forbid(loop.PassPipeline, pipelineDisable),
	{"pipeline_initiation_interval", anyValue}: {metadata: []string{pipelineInterval}, obeyed: trial.hasInterval, why: trial.whyOtherInterval},

	{"simd", ""}:          assumeSafety,
	{"simdlen", anyValue}: {metadata: []string{vectorizeWidth}, obeyed: trial.hasWidth, why: trial.whyOtherWidth},
	{"safelen", anyValue}: {metadata: []string{vectorizeWidth}, obeyed: trial.withinWidth, why: trial.whyOtherWidth},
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
		obeyed:   func(t trial) bool { return !t.copy.Has(pass) },
		why: func(trial) string {
			return "an earlier pass dropped the hint, and the `" + string(pass) + "` pass ran on the loop"
		},
	}
}

// plan returns the copy's vector plan, unless nothing is left of its code.
func (t trial) plan() (loop.Vectorized, bool) {
	if t.dropped() {
		return loop.Vectorized{}, false
	}
	return loop.Find[loop.Vectorized](t.copy)
}

func (t trial) dropped() bool {
	plan, _ := loop.Find[loop.Vectorized](t.copy)
	return plan.Folded && slices.ContainsFunc(t.Loop.Warnings, func(w loop.Warning) bool { return w.Code == loop.DeadVectorLoop })
}

func (t trial) vectorized() bool {
	_, ok := t.plan()
	return ok
}

func (t trial) hasWidth() bool {
	plan, ok := t.plan()
	if t.count == 1 && !t.scalable {
		return !ok
	}
	return ok && plan.Scalable == t.scalable && (t.count == 0 || plan.Width == t.count)
}

func (t trial) withinWidth() bool {
	plan, _ := t.plan()
	return plan.Width <= t.count
}

func (t trial) hasNoRemainder() bool {
	plan, ok := t.plan()
	return ok && plan.Tail != loop.RemainderTail
}

func (t trial) hasNoMask() bool {
	plan, _ := t.plan()
	return plan.Tail != loop.MaskedTail
}

// interleaving returns how many vectors or iterations run side by side.
func (t trial) interleaving() int {
	plan, _ := t.plan()
	scalar, _ := loop.Find[loop.Interleaved](t.copy)
	return max(plan.Interleave, scalar.Count, 1)
}

func (t trial) interleaved() bool { return t.interleaving() > 1 }

func (t trial) hasInterleaveCount() bool { return t.interleaving() == t.count }

func (t trial) unrolled() bool { return t.copy.Has(loop.PassUnroll) || t.fullyUnrolled() }

func (t trial) fullyUnrolled() bool {
	unrolled, _ := loop.Find[loop.Unrolled](t.copy)
	plan, _ := t.plan()
	return unrolled.Full || plan.Folded
}

func (t trial) hasUnrollCount() bool {
	unrolled, ok := loop.Find[loop.Unrolled](t.copy)
	if t.count <= 1 {
		return !ok || unrolled.Factor == 1
	}
	plan, _ := t.plan()
	return unrolled.Factor == t.count || unrolled.Full && unrolled.Factor < t.count || !ok && plan.Folded
}

func (t trial) jammed() bool {
	jammed, ok := loop.Find[loop.UnrolledAndJammed](t.copy)
	if t.count == 1 {
		return !ok
	}
	return ok && (t.count == 0 || jammed.Factor == t.count)
}

func (t trial) distributed() bool { return t.copy.Has(loop.PassDistribute) }

func (t trial) hasInterval() bool {
	pipelined, _ := loop.Find[loop.Pipelined](t.copy)
	return pipelined.II == t.count
}
