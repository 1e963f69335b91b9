package advice

import (
	"regexp"
	"slices"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// An extent is a stretch of a file, by its first and its last place.
type extent struct{ from, to loop.Position }

func extentOf(lines frontend.Lines, span frontend.Span) extent {
	return extent{lines.Position(span.Start), lines.Position(span.End - 1)}
}

func (e extent) holds(l loop.Loop) bool { return l.Within(e.from, e.to) }

// A scope says which loops a patch is meant to change.
type scope struct {
	// places are those of the loop, and of any copy of it, if the patch keeps its shape.
	places []loop.Position
	// old and new are the text of the nest, before and after a patch that restructures it.
	old, new extent
	shares   []float64 // As in an edit.Step.
}

func (s scope) restructures() bool { return s.places == nil }

// A part is one loop of a nest.
type part struct {
	loop.Loop
	// share is how often its body runs, for each run of the body of the loop that is to be fixed.
	share float64
	bulk  bool // It, or a loop in it, does much of the work. A border or a tail does not.
}

const (
	// bulkShare keeps borders and set-up loops apart from the pieces of a split range, of which there are few.
	bulkShare = 0.125
	// usualTrip stands for a count that the source leaves open: a block of samples, say.
	// It is no multiple of a wide vector, so that a remainder counts too.
	usualTrip = 1000
	// usualInnerTrip is that for a loop inside another, which may run along a row or over the taps of a filter.
	usualInnerTrip = 300
	stereo         = 2
)

// channelCount matches what audio code calls its number of channels.
var channelCount = regexp.MustCompile(`(?i)^(n|nb|num|n?in|n?out|input|output)?_?(channels|chans|nch|channel_?count)$`)

// runsOverChannels reports an inner loop whose count hangs on nothing but a number of channels.
func runsOverChannels(l loop.Loop) bool {
	var isChannels func(loop.Expr) bool
	isChannels = func(e loop.Expr) bool {
		if e.Op == loop.OpName || e.Op == loop.OpMember || e.Op == loop.OpArrow {
			return channelCount.MatchString(e.Text)
		}
		return e.Op == loop.OpCall && slices.ContainsFunc(e.Operands, isChannels) // As in max(channels, 0).
	}
	return l.Depth > 0 && isChannels(l.Trip.Expr)
}

// likelyTrip returns how often a loop is taken to run.
func likelyTrip(l loop.Loop) int {
	if count, ok := l.Trip.Constant(); ok {
		return max(count, 1)
	}
	if count, ok := l.Trip.IfNoWrap.Int(); ok && !l.Trip.Shared {
		return max(count, 1)
	}
	usual := usualTrip
	if l.Depth > 0 {
		usual = usualInnerTrip
	}
	if runsOverChannels(l) {
		usual = stereo
	}
	if most, bounded := l.Trip.Greatest(); bounded {
		return max(min(most, usual), 1)
	}
	// Vector code becomes straight only where the compiler knows that it runs once or twice.
	for _, c := range l.MainCopies() {
		if v, _ := loop.Find[loop.Vectorized](c); v.Folded {
			usual = min(usual, max(v.Width, 1)*max(v.Interleave, 1))
		}
	}
	return usual
}

// partsIn returns the loops in an extent, in source order. shares are those of the innermost ones. If they do not
// fit, they are worked out from trip counts, so that the loop which runs most has a share of 1.
func partsIn(u loop.Unit, e extent, shares []float64) []part {
	written := lists.Filter(u.Loops, func(l loop.Loop) bool { return l.Origin == loop.Written && e.holds(l) })
	parts := lists.Map(written, func(l loop.Loop) part { return part{Loop: l} })
	parents := parentsOf(written)
	var innermost []int
	most := 0.0
	for i := range parts {
		parts[i].share = float64(likelyTrip(parts[i].Loop))
		if parents[i] >= 0 {
			parts[i].share *= parts[parents[i]].share
		}
		most = max(most, parts[i].share)
		if isInnermost(parts, i) {
			innermost = append(innermost, i)
		}
	}
	given := len(shares) == len(innermost)
	for i := range parts {
		if parts[i].share /= most; given {
			parts[i].share = 0
		}
	}
	for i := len(parts) - 1; i >= 0; i-- {
		if n := slices.Index(innermost, i); given && n >= 0 {
			parts[i].share = shares[n]
		}
		parts[i].bulk = parts[i].bulk || parts[i].share >= bulkShare
		if parents[i] < 0 {
			continue
		}
		parent := &parts[parents[i]]
		parent.bulk = parent.bulk || parts[i].bulk
		if given {
			parent.share = max(parent.share, parts[i].share/float64(likelyTrip(parts[i].Loop)))
		}
	}
	return parts
}

// parentsOf returns, for loops in source order, the index of the one around each, or -1.
func parentsOf(loops []loop.Loop) []int {
	parents := make([]int, len(loops))
	for i, l := range loops {
		parent := i - 1
		for parent >= 0 && loops[parent].Depth >= l.Depth {
			parent = parents[parent]
		}
		parents[i] = parent
	}
	return parents
}

// isInnermost reports whether one of some parts in source order holds no other.
func isInnermost(parts []part, i int) bool {
	return i+1 == len(parts) || parts[i+1].Depth <= parts[i].Depth
}

// enclosing returns the loops around one, the innermost first.
func enclosing(u loop.Unit, inner loop.Loop) []loop.Loop {
	outer := lists.Filter(u.Loops, func(l loop.Loop) bool {
		return l.Origin == loop.Written && l.Function == inner.Function && l.Depth < inner.Depth && inner.Within(l.Position, l.End)
	})
	slices.Reverse(outer)
	return outer
}

// around returns the parts with their shares scaled, so that the one at a place has 1. For an outer loop, they stay as they are.
func around(at loop.Position, parts []part) []part {
	parts = slices.Clone(parts)
	if own := slices.IndexFunc(parts, func(p part) bool { return p.Position == at }); own >= 0 && isInnermost(parts, own) {
		scale := parts[own].share
		for i := range parts {
			parts[i].share /= scale
		}
	}
	return parts
}

// without returns a unit that lacks the loops in some extents.
func without(u loop.Unit, extents []extent) loop.Unit {
	u.Loops = slices.DeleteFunc(slices.Clone(u.Loops), func(l loop.Loop) bool {
		return slices.ContainsFunc(extents, func(e extent) bool { return e.holds(l) })
	})
	return u
}
