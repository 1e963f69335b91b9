package advice

import (
	"cmp"
	"math"
	"slices"

	"loopls/internal/lists"
	"loopls/machine/cost"
)

// worthAHint is the share of the cycles that a new hint must get below. Smaller estimated gains often fail to show on a real machine.
const worthAHint = 0.8

// rank orders samples by their cycles. Among those that tie, the least novel wins, then one without a promise, then the smallest.
func rank(samples []sample, trip int) Ranking {
	left := lists.Map(samples, func(s sample) *Candidate {
		s.Cycles = cost.Run{Trip: trip}.PerIteration(s.inspection)
		return &s.Candidate
	})
	ranking := Ranking{Trip: trip}
	for len(left) > 0 {
		fastest := slices.MinFunc(left, func(a, b *Candidate) int { return cmp.Compare(a.cost(), b.cost()) })
		tied := lists.Filter(left, func(c *Candidate) bool {
			if c.Hint == "" && fastest.Hint != "" {
				return worthAHint*c.cost() <= fastest.cost()
			}
			return c.cost() <= noSlower*fastest.cost()
		})
		best := slices.MinFunc(tied, func(a, b *Candidate) int {
			return cmp.Or(a.novelty()-b.novelty(), a.Instructions-b.Instructions)
		})
		ranking.Candidates = append(ranking.Candidates, *best)
		left = slices.DeleteFunc(left, func(c *Candidate) bool { return c == best })
	}
	return ranking
}

// novelty says how much a candidate asks of the user, the least first.
func (c Candidate) novelty() int {
	switch {
	case c.Current:
		return 0
	case c.Hint == "":
		return 1
	case c.Promise == "":
		return 2
	}
	return 3
}

// cost is what a candidate is ranked by. Without an estimate, the loop as written stays first and any other comes last.
func (c Candidate) cost() float64 {
	if c.Cycles == 0 && !c.Current {
		return math.MaxFloat32
	}
	return c.Cycles
}
