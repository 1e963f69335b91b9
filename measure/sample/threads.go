package sample

import (
	"cmp"
	"slices"
	"time"
)

const (
	// longestDelay is how long a busy machine may keep a thread from a core. One that has no sample for longer had nothing to do.
	longestDelay = 100 * time.Millisecond
	// leastWork is the part of the busiest thread's samples from which another counts. One that only passes output on does not.
	leastWork = 0.2
)

// A spell is a time in which a thread worked, by the clock of the samples.
type spell struct{ start, end time.Duration }

// Parallelism returns how many threads worked at once, on average. Unlike the cores that they got, it does not depend on the machine's load.
func (r *Recording) Parallelism() float64 {
	most := 0
	for _, times := range r.times {
		most = max(most, len(times))
	}
	var spells []spell
	for _, times := range r.times {
		if float64(len(times)) >= leastWork*float64(most) {
			spells = append(spells, spellsOf(times)...)
		}
	}
	slices.SortFunc(spells, func(a, b spell) int { return cmp.Compare(a.start, b.start) })
	var sum, covered, end time.Duration
	for _, p := range spells {
		sum += p.end - p.start
		covered += max(p.end, end) - max(p.start, end)
		end = max(p.end, end)
	}
	if covered == 0 {
		return 1
	}
	return float64(sum) / float64(covered)
}

func spellsOf(times []time.Duration) (spells []spell) {
	slices.Sort(times) // Each core delivers its own samples.
	for i := 1; i < len(times); i++ {
		if times[i]-times[i-1] <= longestDelay {
			spells = append(spells, spell{times[i-1], times[i]})
		}
	}
	return spells
}
