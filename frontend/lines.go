package frontend

import (
	"loopls/loop"
)

// Lines converts between offsets and positions as clang counts them: a line
// ends at LF, CR LF or CR, and a column is a byte, a byte-order mark's too.
type Lines struct {
	Path string
	Text []byte

	starts []int
}

// NewLines indexes text without parsing it.
func NewLines(path string, text []byte) Lines {
	starts := make([]int, 1, len(text)/32+1)
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return Lines{Path: path, Text: text, starts: starts}
}

// Position returns the place of the byte at offset.
func (l Lines) Position(offset int) loop.Position {
	i := max(lastAtOrBefore(l.starts, offset, func(start int) int { return start }), 0)
	return loop.Position{File: l.Path, Line: i + 1, Column: loop.ByteColumn(offset - l.starts[i] + 1)}
}

// Offset returns the offset of p, whose file it ignores. A line or column
// out of range gives the nearest place, and column 0 the start of the line.
func (l Lines) Offset(p loop.Position) int {
	line := l.Line(p.Line)
	return min(line.Start+max(int(p.Column)-1, 0), line.End)
}

// Line returns the span of a line, counted from 1, without its line end.
func (l Lines) Line(number int) Span {
	switch {
	case number < 1:
		return Span{}
	case number > len(l.starts):
		return Span{len(l.Text), len(l.Text)}
	case number == len(l.starts):
		return Span{l.starts[number-1], len(l.Text)}
	}
	line := Span{l.starts[number-1], l.starts[number] - 1}
	if line.End > line.Start && l.Text[line.End-1] == '\r' {
		line.End--
	}
	return line
}

// Source returns the text of a span exactly as written.
func (l Lines) Source(s Span) string { return string(l.Text[s.Start:s.End]) }
