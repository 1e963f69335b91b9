package polly

import (
	"loopls/loop"
	"loopls/loopmeta/fate"
)

// Results returns all results of a copy that Polly generated, given what the other passes did to it.
// Their refusals are left out: the causes were sought by source positions, and Polly's loops have none.
func (w *Work) Results(c *fate.Fate, others []loop.Result, hasRemainder bool) []loop.Result {
	var results []loop.Result
	var refusal *loop.Reason
	for _, result := range others {
		plan, isPlan := result.Effect.(loop.Vectorized)
		switch {
		case !result.Applied():
			refusal = result.Reason
		case c.Loop == nil && c.Attempt == nil: // It was fused with another loop, or unrolled.
		case isPlan && hasRemainder:
			plan.Tail = loop.RemainderTail
			results = append(results, loop.Apply(plan))
		default:
			results = append(results, result)
		}
	}
	if c.Role != loop.Main {
		return results
	}
	effect := *w.done[home{c.Source, c.Function}]
	innermost := c.Loop != nil && len(c.Loop.Children) == 0
	if innermost && !effect.Vectorized && !(loop.Copy{Results: results}).Has(loop.PassVectorize) {
		results = append(results, loop.Refuse(loop.PassVectorize, stayedScalar(refusal)))
	}
	return append(results, loop.Apply(effect))
}

// stayedScalar keeps the vectorizer's cause only if it holds for any order of the iterations.
func stayedScalar(refusal *loop.Reason) loop.Reason {
	if refusal != nil && (refusal.Code == loop.FPReorder || refusal.Code == loop.NotProfitable) {
		return *refusal
	}
	return loop.Reason{Code: loop.Other, Message: "the loop that Polly generated stayed scalar"}
}
