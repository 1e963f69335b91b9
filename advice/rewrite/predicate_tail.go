package rewrite

import (
	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/loop"
)

// predicateTail gives a Helium loop the one mask that a tail-predicated hardware loop can take over.
// It asks for masks where the vectorizer chose a remainder, and takes back the hints that make several.
//
//	for (i = 0; i < n; i++)   →   #pragma clang loop vectorize_predicate(enable)
//	  a[i] = max(a[i], k);        for (i = 0; i < n; i++) ...
type predicateTail struct{}

func (predicateTail) applies(_ *Site, p Problem) bool {
	return p.is(TailPredicated, loop.ScalarTail, loop.MaskCount)
}

func (predicateTail) apply(s *Site, p Problem) []edit.Plan {
	if p.Reason.Code == loop.ScalarTail {
		return just(edit.AddOption("vectorize_predicate", "enable"))
	}
	return just(s.RemoveOptions(func(o frontend.Option) bool {
		return o.Name == "interleave_count" || o.Name == "unroll" || o.Name == "unroll_count"
	})...)
}
