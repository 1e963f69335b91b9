package analysis

import (
	"slices"
	"strings"

	"loopls/loop"
	"loopls/loopmeta/fate"
)

// addPolly says what Polly did to each main copy, or what stopped it.
func (r *run) addPolly() {
	for _, e := range r.entries {
		for i, c := range e.fates {
			out := &e.Copies[i]
			refusal := out.Refusal(loop.PassVectorize)
			if c.Regenerated {
				forgetSource(out, c, e.fates)
			}
			if effect, taken := r.polly.Effect(c.Copy); taken {
				if c.Loop != nil && len(c.Loop.Children) == 0 && !out.Has(loop.PassVectorize) && !effect.Vectorized {
					reason := loop.Reason{Code: loop.Other, Message: "the loop that Polly generated stayed scalar"}
					// Only these causes hold for any order of the iterations.
					if refusal != nil && (refusal.Code == loop.FPReorder || refusal.Code == loop.NotProfitable) {
						reason = *refusal
					}
					out.Results = append(out.Results, loop.Refuse(loop.PassVectorize, reason))
				}
				out.Results = append(out.Results, loop.Apply(effect))
			} else if reason := r.polly.Refusal(c.Copy, r.names, r.sources); reason != nil {
				out.Results = append(out.Results, loop.Refuse(loop.PassPolly, *reason))
			}
		}
	}
}

// forgetSource corrects what earlier steps concluded from source positions. Polly's
// loops have none, and run over tiles in an order of its choosing.
func forgetSource(out *loop.Copy, c *fate.Copy, all []*fate.Copy) {
	out.Function, _, _ = strings.Cut(out.Function, "_polly_subfn")
	out.Trip = &loop.Trip{Kind: loop.Unknown}
	out.Results = slices.DeleteFunc(out.Results, func(result loop.Result) bool { return !result.Applied() || c.Loop == nil && c.Attempt == nil })
	for i, result := range out.Results {
		if plan, ok := result.Effect.(loop.Vectorized); ok && slices.ContainsFunc(all, func(other *fate.Copy) bool { return other.Main == c.Copy }) {
			plan.Tail = loop.RemainderTail
			out.Results[i] = loop.Apply(plan)
		}
	}
}
