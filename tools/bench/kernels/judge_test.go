package main

import (
	"io"
	"testing"

	"loopls/loop"
)

func TestEachBoundCanFail(t *testing.T) {
	timed := func(fix loop.Fix, small, large float64, same bool) result {
		return result{kernel{fix: &fix}, race{small, 1, same}, race{large, 1, same}}
	}
	for name, c := range map[string]struct {
		result result
		passes bool
	}{
		"as estimated":         {timed(loop.Fix{Gain: 8}, 2, 10, true), true},
		"rounds, and says so":  {timed(loop.Fix{Gain: 8, Rounds: true}, 2, 10, false), true},
		"changes its results":  {timed(loop.Fix{Gain: 8}, 2, 10, false), false},
		"gains little":         {timed(loop.Fix{Gain: 2}, 2, 2, true), false},
		"slower on short data": {timed(loop.Fix{Gain: 20}, 0.9, 20, true), false},
		"overestimated":        {timed(loop.Fix{Gain: 21}, 2, 10, true), false},
		"not estimated":        {timed(loop.Fix{}, 2, 10, true), false},
	} {
		if err := judge(io.Discard, []result{c.result}); (err == nil) != c.passes {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
