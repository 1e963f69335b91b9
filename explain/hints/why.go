package hints

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"loopls/frontend"
	"loopls/llvm/marks"
	"loopls/loop"
)

// The vectorizer silently drops larger hints.
const (
	widestHint          = 64
	mostInterleavedHint = 16
)

// followups says which pass must transform the loop before the hints in a follow-up apply.
var followups = []struct {
	name string
	done func(hintOnCopy) bool
	why  string
}{
	{marks.AfterDistribution, hintOnCopy.distributed, "it applies only after distribution, and the loop was not distributed"},
	{marks.AfterVectorization, func(t hintOnCopy) bool { return t.vectorized() || t.interleaved() }, "beside a hint for the vectorizer it applies only to the vectorizer's new loop, and there is none"},
	{marks.AfterJamming, func(t hintOnCopy) bool { return t.copy.Has(loop.PassUnrollAndJam) }, "it applies only after unroll-and-jam, which did not happen"},
	{marks.AfterUnrolling, hintOnCopy.unrolled, "it applies only after unrolling, and the loop was not unrolled"},
	{marks.InnerAfterJamming, func(hintOnCopy) bool { return false }, "it applies only after the outer loop is unrolled and jammed"},
}

// whyNot explains a copy that did not obey: first by what became of the loop, then by the hint's own pass.
func (t hintOnCopy) whyNot(want request, p properties) string {
	if why := t.whyGone(); why != "" {
		return why
	}
	for _, followup := range followups {
		if slices.Contains(p.names(want.metadata), followup.name) && !followup.done(t) {
			return followup.why
		}
	}
	if p.wrapped && p.followups[want.metadata[0]] != nil {
		return "this version of clang loses a hint that waits for another; clang 22 does not"
	}
	return want.why(t)
}

func (t hintOnCopy) whyGone() string {
	if t.dropped() {
		return "its vector loop could never run, and was dropped"
	}
	if t.copy.Block != "" || t.vectorized() {
		return ""
	}
	if idiom, ok := loop.Find[loop.Idiom](t.copy); ok {
		return "the loop was replaced by `" + idiom.Call + "` first"
	}
	if deleted, ok := loop.Find[loop.Deleted](t.copy); ok {
		return "no loop is left: " + cmp.Or(deleted.Why, "it was deleted")
	}
	if !t.fullyUnrolled() {
		return ""
	}
	if simd, ok := loop.Find[loop.SIMD](t.copy); ok && simd.By == loop.BySLP {
		return "the loop was fully unrolled first; the SLP vectorizer then made vector code of it"
	}
	return "the loop was fully unrolled first"
}

func (t hintOnCopy) whyScalar() string {
	if reason := t.copy.Refusal(loop.PassVectorize); reason != nil {
		return "the loop is not vectorized: " + reason.Message
	}
	if t.copy.Has(loop.PassSIMD) {
		return "the body was already vector code, which the loop vectorizer leaves alone"
	}
	return "the loop is not vectorized"
}

func validCount(count, most int) bool { return bits.OnesCount(uint(count)) <= 1 && count <= most }

func (t hintOnCopy) whyOtherWidth() string {
	plan, ok := t.plan()
	switch {
	case !ok:
		return t.whyScalar()
	case !validCount(t.count, widestHint):
		return fmt.Sprintf("a width must be a power of two up to %d, so clang chose %d", widestHint, plan.Width)
	case t.scalable && !plan.Scalable:
		return fmt.Sprintf("clang cannot use scalable vectors here, and chose a fixed width of %d", plan.Width)
	case plan.Width < t.count && t.copy.Has(loop.PassDistribute):
		return fmt.Sprintf("clang chose a width of %d for this part of the distributed loop", plan.Width)
	case plan.Width < t.count:
		return cmp.Or(t.said("loop-vectorize"), "clang did not accept it") + fmt.Sprintf(", so the width is %d", plan.Width)
	}
	return fmt.Sprintf("clang chose a width of %d", plan.Width)
}

func (t hintOnCopy) noteSLP() string {
	if simd, ok := loop.Find[loop.SIMD](t.copy); ok && simd.By == loop.BySLP && !t.vectorized() {
		return "the SLP vectorizer, which reads no hints, still made vector code"
	}
	return ""
}

func (t hintOnCopy) whyRemainder() string {
	if !t.vectorized() {
		return t.whyScalar()
	}
	return "clang cannot run this loop under a mask, and kept a remainder loop"
}

func (hintOnCopy) whyMask() string {
	return "clang masks the tail anyway, as it does when optimizing for size"
}

func (t hintOnCopy) whyNotInterleaved() string {
	switch {
	case !t.interleaved() && (t.has("vectorize", "disable") || t.has("vectorize_width", "1")):
		return "only the vectorizer interleaves, so the flags must turn it on, and the loop must be one that it could vectorize"
	case !t.vectorized() && !t.interleaved():
		return t.whyScalar()
	case !validCount(t.count, mostInterleavedHint):
		return fmt.Sprintf("a count must be a power of two up to %d, so clang chose %d", mostInterleavedHint, t.interleaving())
	case t.count == 0:
		return "clang sees no gain in interleaving; `interleave_count` forces it"
	}
	return cmp.Or(t.said("loop-vectorize"), "clang did not accept it") + fmt.Sprintf(", so the count is %d", t.interleaving())
}

func (t hintOnCopy) whyNotUnrolled() string {
	unrolled, ok := loop.Find[loop.Unrolled](t.copy)
	switch {
	case ok:
		return fmt.Sprintf("clang unrolled by %d instead", unrolled.Factor) + after(": ", t.said("loop-unroll"))
	case t.vectorized() && t.count == 0:
		return "the loop was vectorized first, and clang unrolls a vector loop only by a given count"
	case t.said("loop-unroll") != "":
		return t.said("loop-unroll")
	case t.trip().Kind != loop.Exact && t.count == 0:
		return "the loop is not unrolled: its trip count is not known on entry, and no count is given"
	}
	return "the loop is not unrolled, and clang gives no reason"
}

func (t hintOnCopy) whyNotFullyUnrolled() string {
	if trip := t.trip(); trip.Kind == loop.Exact && trip.Expr.Op != loop.OpNumber {
		return "the trip count, `" + trip.Expr.String() + "`, is not a constant"
	}
	return cmp.Or(t.said("loop-unroll"), "clang finds no constant trip count that is small enough")
}

func (t hintOnCopy) whyNotJammed() string {
	if jammed, ok := loop.Find[loop.UnrolledAndJammed](t.copy); ok {
		return fmt.Sprintf("clang unrolled and jammed by %d instead", jammed.Factor)
	}
	if !t.Flags.LLVM["enable-unroll-and-jam"] {
		return "the pass runs only with `-mllvm -enable-unroll-and-jam`"
	}
	return "it needs exactly one inner loop, with a fixed trip count, whose copies are proven safe to fuse"
}

func (t hintOnCopy) whyNotDistributed() string {
	return "the loop is not distributed" + after(": ", t.said("loop-distribute"))
}

// canJudge reports whether the analysis sees what became of a hint. Where it does not, it says nothing.
func (a *audit) canJudge(option frontend.Option) bool {
	return option.Name != "pipeline_initiation_interval" || !a.Flags.OptInPipeliner
}

func (t hintOnCopy) whyOtherInterval() string {
	switch {
	case t.Target.Family == "aarch64":
		return "clang pipelines no loops for this target without `-mllvm -aarch64-enable-pipeliner`"
	case !t.Target.Pipeliner:
		return "clang pipelines no loops for this target"
	}
	if reason := t.copy.Refusal(loop.PassPipeline); reason != nil {
		return "the loop is not pipelined: " + reason.Message
	}
	if pipelined, _ := loop.Find[loop.Pipelined](t.copy); pipelined.II > 0 {
		return fmt.Sprintf("the loop is pipelined with an interval of %d", pipelined.II)
	}
	return "the pipeliner found no schedule with this interval"
}

func (t hintOnCopy) trip() loop.Trip { return *cmp.Or(t.copy.Trip, &t.Loop.Trip) }

// after returns text behind a separator, or "" for no text.
func after(separator, text string) string {
	if text == "" {
		return ""
	}
	return separator + text
}
