// Package edit turns what a rewrite wants into changes of text. A rewrite gives a [Plan]: steps that say
// what to do, such as "run this statement before the loop" or "add this hint". [Place.Render] decides where
// each goes, so that the steps of several rewrites can share one pragma or one pair of braces. It follows
// the file's indentation and line ends, and refuses where a macro or an #if leaves no safe place.
package edit

import (
	"cmp"
	"slices"

	"loopls/frontend"
)

// An Edit replaces a span of the loop's file.
type Edit struct {
	frontend.Span
	Text string
}

// Insert returns the edit that puts text at an offset.
func Insert(at int, text string) Edit { return Edit{frontend.Span{Start: at, End: at}, text} }

// Replace returns the edit that puts text in the place of a span.
func Replace(span frontend.Span, text string) Edit { return Edit{span, text} }

// merged sorts edits and joins those that touch. It reports false if two overlap.
func merged(edits []Edit) ([]Edit, bool) {
	var list []Edit
	inOrder := func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }
	for _, e := range slices.SortedStableFunc(slices.Values(edits), inOrder) {
		switch last := len(list) - 1; {
		case last < 0 || list[last].End < e.Start:
			list = append(list, e)
		case list[last].End == e.Start:
			list[last].End, list[last].Text = e.End, list[last].Text+e.Text
		default:
			return nil, false
		}
	}
	return list, true
}

// Apply makes edits, which are in order, in a text in which their offsets lie further on by shift.
func Apply(text []byte, edits []Edit, shift int) []byte {
	var out []byte
	copied := 0
	for _, e := range edits {
		out = append(append(out, text[copied:e.Start+shift]...), e.Text...)
		copied = e.End + shift
	}
	return append(out, text[copied:]...)
}

// Follow returns where the byte at offset is after the edits.
func Follow(offset int, edits []Edit) int {
	moved := offset
	for _, e := range edits {
		if e.End <= offset {
			moved += len(e.Text) - (e.End - e.Start)
		}
	}
	return moved
}
