package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/loop"
)

// limitedRange removes the calls by which C gets complex products and quotients right for infinities.
//
//	for (i = 0; i < n; i++)    →   for (i = 0; i < n; i++) {
//	  out[i] = a[i] * b[i];          #pragma STDC CX_LIMITED_RANGE ON
//	                                 out[i] = a[i] * b[i];
//	                               }
type limitedRange struct{}

func (limitedRange) applies(_ *Site, p Problem) bool {
	// The helpers are __mulsc3, __divdc3 and their kin.
	return p.is(VectorCode, loop.Call) && slices.ContainsFunc(p.Reason.Subjects, func(callee loop.Expr) bool {
		return callee.Op == loop.OpName && strings.HasPrefix(callee.Text, "__") && strings.HasSuffix(callee.Text, "c3")
	})
}

func (limitedRange) apply(s *Site, _ Problem) []edit.Plan { return just(s.Can.limitedRange) }
