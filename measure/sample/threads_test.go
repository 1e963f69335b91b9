package sample

import (
	"math"
	"testing"
	"time"
)

// every returns the times of samples from one millisecond up to another.
func every(step, from, to time.Duration) (times []time.Duration) {
	for at := from; at < to; at += step {
		times = append(times, at*time.Millisecond)
	}
	return times
}

func TestParallelism(t *testing.T) {
	for name, c := range map[string]struct {
		first, second []time.Duration
		want          float64
	}{
		"no samples":            {nil, nil, 1},
		"on two cores":          {every(1, 0, 1000), every(1, 0, 1000), 2},
		"on a busy machine":     {every(20, 0, 1000), every(20, 10, 1000), 2},
		"one after the other":   {every(1, 0, 500), every(1, 500, 1000), 1},
		"waiting for a worker":  {append(every(1, 0, 300), every(1, 700, 1000)...), every(1, 300, 700), 1},
		"one that does little":  {every(1, 0, 1000), every(50, 0, 1000), 1},
		"together for one half": {every(1, 0, 1000), every(1, 0, 500), 1.5},
	} {
		r := Recording{times: map[uint32][]time.Duration{1: c.first, 2: c.second}}
		if got := r.Parallelism(); math.Abs(got-c.want) > 0.05 {
			t.Errorf("%s: got %.2f, want %.1f", name, got, c.want)
		}
	}
}
