package frontend

import (
	"path/filepath"
	"strconv"
	"strings"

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

// A remap is a run of lines that a #line directive renumbers.
type remap struct {
	file      string // As the directive spells it.
	presumed  int
	first     int // The physical line after the directive.
	afterLast int
}

func (f *File) readLineDirectives(directives []lineDirective) {
	file := f.Path
	for _, d := range directives {
		if name, err := strconv.Unquote(d.file); err == nil {
			file = filepath.Clean(name)
		}
		if n := len(f.remaps); n > 0 {
			f.remaps[n-1].afterLast = f.Position(d.Start).Line
		}
		f.remaps = append(f.remaps, remap{file, d.line, f.Position(d.End).Line + 1, len(f.starts) + 1})
	}
}

// Renumbered reports whether the file has #line directives.
func (f *File) Renumbered() bool { return len(f.remaps) > 0 }

// Physical returns the place in this file that clang calls presumed after
// obeying its #line directives. Any other position comes back unchanged.
// Where several lines were given the same number, one with a token at that column wins.
func (f *File) Physical(presumed loop.Position) loop.Position {
	if len(f.remaps) == 0 {
		return presumed
	}
	found, matched := presumed, false
	for _, r := range append([]remap{{f.Path, 1, 1, f.remaps[0].first - 1}}, f.remaps...) {
		line := r.first + presumed.Line - r.presumed
		if line < r.first || line >= r.afterLast || !namesFile(r.file, presumed.File) {
			continue
		}
		place := loop.Position{File: f.Path, Line: line, Column: presumed.Column}
		if f.startsToken(f.Offset(place)) {
			return place
		}
		if !matched {
			found, matched = place, true
		}
	}
	return found
}

// namesFile reports whether path can be name, resolved against some folder.
func namesFile(name, path string) bool {
	const separator = string(filepath.Separator)
	return path == name || strings.HasSuffix(path, separator+strings.TrimLeft(name, "."+separator))
}

func (f *File) startsToken(offset int) bool {
	if offset >= len(f.code) || f.code[offset] <= ' ' {
		return false
	}
	return offset == 0 || !isWordByte(f.code[offset]) || !isWordByte(f.code[offset-1])
}
