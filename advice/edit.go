package advice

import (
	"cmp"
	"slices"

	"loopls/frontend"
	"loopls/loop"
)

// An edit replaces a span of the loop's file.
type edit struct {
	frontend.Span
	text string
}

func insert(at int, text string) edit { return edit{frontend.Span{Start: at, End: at}, text} }

// A patch is a plan as edits: in order, and no two touching, so that no client can apply them in a wrong order.
type patch struct {
	edits []edit
	flags []string
	// lead is how far the loop's keyword moves, beyond what the edits before it add.
	lead int
}

// merged sorts edits and joins those that touch. It reports false if two overlap.
func merged(edits []edit) ([]edit, bool) {
	var list []edit
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }) {
		switch last := len(list) - 1; {
		case last < 0 || list[last].End < e.Start:
			list = append(list, e)
		case list[last].End == e.Start:
			list[last].End, list[last].text = e.End, list[last].text+e.text
		default:
			return nil, false
		}
	}
	return list, true
}

// apply makes merged edits in a text in which their offsets lie further on by shift.
func apply(text []byte, edits []edit, shift int) []byte {
	var out []byte
	copied := 0
	for _, e := range edits {
		out = append(append(out, text[copied:e.Start+shift]...), e.text...)
		copied = e.End + shift
	}
	return append(out, text[copied:]...)
}

// follow returns where the byte at offset is after the edits.
func follow(offset int, edits []edit) int {
	moved := offset
	for _, e := range edits {
		if e.End <= offset {
			moved += len(e.text) - (e.End - e.Start)
		}
	}
	return moved
}

// Apply returns the text of a file with the edits of one fix or candidate.
func Apply(text []byte, edits []loop.Edit) []byte {
	own := make([]edit, len(edits))
	for i, e := range edits {
		own[i] = edit{frontend.Span{Start: e.Start, End: e.End}, e.Text}
	}
	return apply(text, own, 0)
}
