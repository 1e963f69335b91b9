package hexagon

import (
	"testing"

	"loopls/loop"
)

// The remarks are clang 23's.
func TestCauseYieldsToTheCompiler(t *testing.T) {
	const (
		noCount   = "trip count of the loop could not be computed"
		noCounter = "could not identify or fix up the induction variable"
	)
	for _, test := range []struct {
		check  check
		remark string
		want   loop.Code
	}{
		{oddStep, "", loop.Stride},
		{oddStep, noCount, loop.Stride},
		{oddStep, noCounter, loop.Other},
		{unexplained, "", loop.Other},
		{unexplained, noCount, loop.Other},
	} {
		reason := explainer{}.refusal(obstacle{check: test.check, step: 3}, test.remark)
		if reason.Code != test.want || reason.Clang != test.remark {
			t.Errorf("check %d with the remark %q: got %+v, want %s", test.check, test.remark, reason, test.want)
		}
	}
}
