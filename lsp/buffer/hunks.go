package buffer

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// changedRuns returns the runs of lines that differ, in order. Many loops have the very same
// header, so the shortest difference would often give one loop's header to another's body.
func changedRuns(from, to *Text) (hunks []lcs.Diff) {
	// This runs after each keystroke, so the lines around the change are passed over without a copy.
	first, fromEnd, toEnd := 0, from.count, to.count
	for first < min(fromEnd, toEnd) && bytes.Equal(from.lineBytes(first), to.lineBytes(first)) {
		first++
	}
	for first < min(fromEnd, toEnd) && bytes.Equal(from.lineBytes(fromEnd-1), to.lineBytes(toEnd-1)) {
		fromEnd, toEnd = fromEnd-1, toEnd-1
	}
	before, after := from.split(first, fromEnd), to.split(first, toEnd)
	var next linePair
	for _, pin := range append(pins(before, after), linePair{len(before), len(after)}) {
		for _, d := range lcs.DiffLines(before[next.from:pin.from], after[next.to:pin.to]) {
			at, replAt, floor := first+next.from, first+next.to, 0
			if len(hunks) > 0 {
				floor = hunks[len(hunks)-1].End
			}
			hunk := lcs.Diff{Start: at + d.Start, End: at + d.End, ReplStart: replAt + d.ReplStart, ReplEnd: replAt + d.ReplEnd}
			hunks = append(hunks, raised(hunk, floor, from, to))
		}
		next = linePair{pin.from + 1, pin.to + 1}
	}
	return hunks
}

// A linePair is one line's place in both versions.
type linePair struct{ from, to int }

// pins returns the most lines that stand once in each version and have kept their order, as a patience diff does.
func pins(before, after []string) []linePair {
	type link struct {
		linePair
		previous *link
	}
	inBefore, inAfter := solePlaces(before), solePlaces(after)
	ends := []*link{nil} // For each length, the chain that ends soonest in after.
	for i, line := range before {
		if j, kept := inAfter[line]; kept && j >= 0 && inBefore[line] >= 0 {
			length := 1 + sort.Search(len(ends)-1, func(n int) bool { return ends[n+1].to > j })
			if length == len(ends) {
				ends = append(ends, nil)
			}
			ends[length] = &link{linePair{i, j}, ends[length-1]}
		}
	}
	var chain []linePair
	for l := ends[len(ends)-1]; l != nil; l = l.previous {
		chain = append(chain, l.linePair)
	}
	slices.Reverse(chain)
	return chain
}

// solePlaces returns the index of each line, or -1 for one that is repeated.
func solePlaces(lines []string) map[string]int {
	places := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, repeated := places[line]; repeated {
			i = -1
		}
		places[line] = i
	}
	return places
}

// raised moves lines that were only added, or only removed, to where they start least indented, if they
// read the same there: a loop comes and goes with its header. floor is the first line of from that they may take.
func raised(hunk lcs.Diff, floor int, from, to *Text) lcs.Diff {
	text, start, end := from, hunk.Start, hunk.End
	if start == end {
		text, start, end = to, hunk.ReplStart, hunk.ReplEnd
	} else if hunk.ReplStart != hunk.ReplEnd {
		return hunk
	}
	best := 0
	for by := 1; by <= hunk.Start-floor && bytes.Equal(text.lineBytes(start-by), text.lineBytes(end-by)); by++ {
		if text.indentation(start-by) < text.indentation(start-best) {
			best = by
		}
	}
	return lcs.Diff{Start: hunk.Start - best, End: hunk.End - best, ReplStart: hunk.ReplStart - best, ReplEnd: hunk.ReplEnd - best}
}

// indentation is greatest for a line that starts nothing: a blank one, or a closing brace.
func (t *Text) indentation(line int) int {
	whole := t.lineBytes(line)
	if rest := bytes.TrimLeft(whole, " \t"); len(rest) > 0 && rest[0] != '}' {
		return len(whole) - len(rest)
	}
	return math.MaxInt
}

// split returns the lines from first up to end.
func (t *Text) split(first, end int) []string {
	lines := make([]string, end-first)
	for i := range lines {
		lines[i] = t.Line(first + i)
	}
	return lines
}

func (t *Text) lineBytes(line int) []byte {
	span := t.lineSpan(line)
	return t.Bytes()[span.Start:span.End]
}
