package frontend

import (
	"bytes"
)

// leaveAlone makes a function that keeps its text cost the optimizer as little as a declaration.
const leaveAlone = "__attribute__((optnone, noinline)) "

// keepAlive makes the optimizer treat a static function or variable as if code that it cannot see used it.
const keepAlive = "__attribute__((used)) "

// Slice returns the text with the bodies of all removable functions left out, but those in kept.
// The definitions in used are marked as used from elsewhere. Every token keeps its line, and its
// column too, unless it follows a marked name on that name's line.
func (o *Outline) Slice(kept, used map[int]bool) []byte {
	text, copied := make([]byte, 0, len(o.Text)), 0
	copyTo := func(offset int) {
		text, copied = append(text, o.Text[copied:offset]...), offset
	}
	for i, d := range o.Definitions {
		switch {
		case d.Kind == Removable && !kept[i] && d.entangled:
			copyTo(d.NameSpan.Start)
			text = append(text, leaveAlone...)
		case d.Kind == Removable && !kept[i] && d.qualified:
			// Its class has declared it, and C++ forbids a second declaration.
			copyTo(d.Start)
			text, copied = o.appendBlanked(text, d.Span), d.End
		case d.Kind == Removable && !kept[i]:
			copyTo(d.Body.Start)
			text, copied = o.appendBlanked(append(text, ';'), Span{d.Body.Start + 1, d.End}), d.End
		case used[i] && !d.qualified && d.NameSpan.Start >= copied:
			copyTo(d.NameSpan.Start)
			text = append(text, keepAlive...)
		}
	}
	copyTo(len(o.Text))
	return text
}

// Shifts reports whether marking a function as used would move code of its body.
func (o *Outline) Shifts(d Definition) bool {
	line := o.Line(o.Position(d.NameSpan.Start).Line)
	return d.Body.Start < line.End && len(bytes.TrimSpace(o.scanned.code[d.Body.Start+1:line.End])) > 0
}

// appendBlanked appends the line ends of a span, its directives but for pragmas, and the width of its last line.
func (o *Outline) appendBlanked(text []byte, s Span) []byte {
	for _, d := range o.scanned.directivesIn(s) {
		if d.Name != "pragma" {
			text = append(o.appendLineEnds(text, Span{s.Start, d.Start}), o.Text[d.Start:d.End]...)
			s.Start = d.End
		}
	}
	return o.appendLineEnds(text, s)
}

func (o *Outline) appendLineEnds(text []byte, s Span) []byte {
	first, last := o.Position(s.Start), o.Position(s.End)
	width := s.End - s.Start
	if last.Line > first.Line {
		width = int(last.Column) - 1
	}
	return append(append(text, bytes.Repeat([]byte{'\n'}, last.Line-first.Line)...), bytes.Repeat([]byte{' '}, width)...)
}

func (s *scanner) directivesIn(span Span) []Directive {
	start := func(d Directive) int { return d.Start }
	return s.directives[lastAtOrBefore(s.directives, span.Start-1, start)+1 : lastAtOrBefore(s.directives, span.End-1, start)+1]
}

// nesting says how a directive changes the number of open conditionals.
var nesting = map[string]int{"if": 1, "ifdef": 1, "ifndef": 1, "endif": -1}

// selfContained reports whether a span includes no file, and ends every conditional that it begins and no other.
func (s *scanner) selfContained(span Span) bool {
	depth := 0
	for _, d := range s.directivesIn(span) {
		if depth += nesting[d.Name]; depth < 0 || d.Name == "include" || depth == 0 && (d.Name == "else" || d.Name == "elif") {
			return false
		}
	}
	return depth == 0
}
