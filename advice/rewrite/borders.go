package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
)

// This file guesses where to cut a range, so that the tests on the counter are settled for most of it.

// A border is where a test changes its outcome.
type border struct {
	limit      affine
	isLower    bool // The interior lies from the limit on, and else below it.
	isEquality bool // The test has an outcome of its own at the limit.
}

const (
	// mostBorders allows for a clamp on both sides of two neighbours, and a few tests more.
	mostBorders = 10
	// mostGuesses bounds the walks through the body, of which each open side of a test doubles the number.
	mostGuesses = 48
	// narrowBorder is in iterations: as many as fill no vector loop.
	narrowBorder = 16
)

func (t *traversal) inside(b border) affine {
	if b.isLower {
		return t.from(b.limit)
	}
	return t.below(b.limit)
}

// An interior is the part of the range between some borders.
type interior struct {
	borders  []border
	usesLeft int // Of the counter, and of what the body declares.
}

// widestInterior adds a border for each test that is still open. Where it may lie on either side, the one wins that
// settles more tests, and then the one whose code follows the counter more: a border is where an index sticks.
func (t *traversal) widestInterior(borders []border, guesses *int) interior {
	z := t.evaluator(lists.Map(borders, t.inside)...).specialize()
	best := interior{borders: borders}
	for use := range ast.All[*ast.Ident](t.stmt.Body) {
		if z.keeps(use) && use.Var != nil && (use.Var == t.variable || ast.Within(use.Var, t.stmt.Body)) {
			best.usesLeft++
		}
	}
	for _, q := range *z.open {
		choices := z.bordersFor(q)
		if *guesses += len(choices); len(borders) == mostBorders || *guesses > mostGuesses {
			break
		}
		for _, b := range choices {
			found := t.widestInterior(append(slices.Clip(borders), b), guesses)
			if more := len(found.borders) - len(best.borders); more > 0 || more == 0 && found.usesLeft > best.usesLeft {
				best = found
			}
		}
		if len(choices) > 0 {
			break
		}
	}
	return best
}

// bordersFor returns those that would answer a question, an upper one first.
func (e *evaluator) bordersFor(q question) []border {
	var choices []border
	for _, answer := range q.answers {
		b := border{isLower: answer.timesOf(e.index) == 1, isEquality: q.isEquality}
		if b.limit = e.index.affine().minus(answer); !b.isLower {
			b.limit = e.index.affine().plusTimes(answer, 1).plus(1)
		}
		isOpen := !e.proves(answer) && !e.proves(answer.negated())
		isLate := b.limit.has(func(s *symbol) bool { return !s.early })
		_, isNear := e.width(b)
		if isOpen && !isLate && e.mayCompare(b.limit) && !e.liesAtOtherEnd(b) && (isNear || !q.isRange) {
			choices = append(choices, b)
		}
	}
	if len(choices) == 2 && choices[0].isLower {
		slices.Reverse(choices)
	}
	return choices
}

// width returns the number of iterations outside a border, if that is a constant.
func (t *traversal) width(b border) (int, bool) {
	if !b.isLower {
		return t.end.minus(b.limit).likely()
	}
	width, ok := b.limit.minus(t.first).likely()
	return width, ok && t.hasFirst
}

func (t *traversal) liesAtOtherEnd(b border) bool {
	own, isNear := t.width(b)
	other, isNearOther := t.width(border{limit: b.limit, isLower: !b.isLower})
	if isNear || isNearOther {
		return isNearOther && (!isNear || other < own || other == own && b.isLower)
	}
	return b.isLower && t.end.has(func(s *symbol) bool { return b.limit.timesOf(s) > 0 })
}

// tightest returns the limits on one side that no other there implies.
func (t *traversal) tightest(borders []border, lower bool) []border {
	var kept []border
	for _, b := range borders {
		implies := func(tighter, looser border) bool {
			return t.inside(looser).minus(t.inside(tighter)).isPlainlyPositive()
		}
		if b.isLower == lower && !slices.ContainsFunc(kept, func(other border) bool { return implies(other, b) }) {
			kept = append(slices.DeleteFunc(kept, func(other border) bool { return implies(b, other) }), b)
		}
	}
	return kept
}

// shareOutside guesses which part of the iterations lies beyond the borders of one side.
func (t *traversal) shareOutside(side []border, ifUnknown float64) float64 {
	share := 0.0
	for _, b := range side {
		width, ok := t.width(b)
		all, isCounted := t.end.minus(t.first).likely()
		switch {
		case !ok:
			share = max(share, ifUnknown)
		case width <= narrowBorder:
		case isCounted && t.hasFirst:
			share = max(share, min(float64(width)/float64(max(all, 1)), 1))
		default:
			share = max(share, min(float64(width)/usualTrips, ifUnknown))
		}
	}
	return share
}
