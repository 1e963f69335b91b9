package edit

import (
	"slices"

	"loopls/frontend"
)

// A Patch is a plan as edits: in order, and no two touching, so that no client can apply them in a wrong order.
type Patch struct {
	Edits []Edit
	Flags []string

	// Nest is the old text whose loops the patch adds to, removes or exchanges. It is empty if the loop keeps its shape.
	// An edit lies either inside it or apart from it.
	Nest   frontend.Span
	Shares []float64 // As in a Step.

	start int // Of the old loop.
	// loops has, for each loop that comes from the old one, its distance from where the edits before it move the old keyword.
	loops []int
}

// Restructures reports whether the patch has a Nest.
func (p Patch) Restructures() bool { return p.Nest.End > 0 }

// Loops returns the offsets of the old loop and of any copy of it, once all edits are made: the patch's own, and any others.
// The first is the one that the patch is meant to improve. A patch that restructures has NewNest instead.
func (p Patch) Loops(all []Edit) []int {
	offsets := make([]int, len(p.loops))
	for i, distance := range p.loops {
		offsets[i] = Follow(p.start, all) + distance
	}
	return offsets
}

// NewNest returns what Nest has become once all edits are made.
func (p Patch) NewNest(all []Edit) frontend.Span {
	before := slices.DeleteFunc(slices.Clone(all), func(e Edit) bool { return e.End >= p.Nest.Start })
	return frontend.Span{Start: Follow(p.Nest.Start, before), End: Follow(p.Nest.End, all)}
}

// Then returns one patch that does what p does and then next, which was made for the text that p gives.
// One of the two must restructure.
func (p Patch) Then(next Patch, edited []byte) Patch {
	// Both patches' spans are first joined in the edited text, where they can be compared.
	spans := make([]frontend.Span, 0, len(p.Edits)+len(next.Edits))
	for i, e := range p.Edits {
		start := Follow(e.Start, p.Edits[:i])
		spans = append(spans, frontend.Span{Start: start, End: start + len(e.Text)})
	}
	written := slices.Clone(spans)
	for _, e := range next.Edits {
		spans = append(spans, e.Span)
	}
	both := Patch{Flags: slices.Concat(p.Flags, next.Flags), Nest: p.Nest, Shares: p.Shares}
	for _, span := range joined(spans) {
		inside := slices.DeleteFunc(slices.Clone(next.Edits), func(e Edit) bool { return !touches(e.Span, span) })
		text := Apply(edited[span.Start:span.End], inside, -span.Start)
		both.Edits = append(both.Edits, Replace(p.original(span, written), string(text)))
	}
	if next.Restructures() {
		both.Nest, both.Shares = p.original(next.Nest, written), next.Shares
	}
	if next.Restructures() && p.Restructures() {
		both.Nest, both.Shares = union(both.Nest, p.Nest), nil // Neither list is of the loops that are there in the end, so the caller must join them.
	}
	both.Nest = covering(both.Nest, both.Edits)
	return both
}

// original returns the old text that a span of the edited text came from. written is where each edit's text stands there.
func (p Patch) original(span frontend.Span, written []frontend.Span) frontend.Span {
	old := span
	for i, e := range p.Edits {
		switch w := written[i]; {
		case w.End < span.Start:
			old.Start = e.End + span.Start - w.End
		case w.Start <= span.Start:
			old.Start = e.Start
		}
		if w := written[i]; w.Start <= span.End {
			old.End = e.End + max(span.End-w.End, 0)
		}
	}
	return old
}

func touches(a, b frontend.Span) bool { return a.Start <= b.End && b.Start <= a.End }

func union(a, b frontend.Span) frontend.Span {
	return frontend.Span{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

// joined sorts spans, and makes one of those that touch.
func joined(spans []frontend.Span) []frontend.Span {
	var list []frontend.Span
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b frontend.Span) int { return a.Start - b.Start }) {
		if last := len(list) - 1; last >= 0 && touches(list[last], span) {
			list[last] = union(list[last], span)
		} else {
			list = append(list, span)
		}
	}
	return list
}

// covering widens a span by the edits that touch it. No two of those may touch each other.
func covering(span frontend.Span, edits []Edit) frontend.Span {
	wide := span
	for _, e := range edits {
		if touches(e.Span, span) {
			wide = union(wide, e.Span)
		}
	}
	return wide
}
