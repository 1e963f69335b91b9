package analysis

import (
	"slices"

	"loopls/loop"
)

// addVector gives each copy the vectorizer's result.
func (r *run) addVector() {
	for _, e := range r.entries {
		for i, c := range e.fates {
			var result loop.Result
			switch a := c.Attempt; {
			case a != nil && a.Vectorized():
				result = loop.Apply(loop.Vectorized{Width: a.Width, Interleave: a.Interleave, Scalable: a.Scalable, Folded: c.Loop == nil})
			case a != nil && a.Transformed():
				result = loop.Apply(loop.Interleaved{Count: a.Interleave})
			case c.Role != loop.Main || c.Loop == nil:
				continue
			case a != nil:
				result = loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.Other, Message: a.Remarks[0].Message()})
			case len(c.Loop.Children) > 0:
				result = loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.OuterLoop, Message: "it holds another loop"})
			default:
				result = loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.Other, Message: "the vectorizer gave no reason"})
			}
			e.Copies[i].Results = slices.Insert(e.Copies[i].Results, 0, result)
		}
	}
}
