package frontend

import (
	"bytes"
	"slices"
	"strings"
)

// A Preamble is a start of a file that can be compiled by itself. It holds
// directives and declarations, and ends with a directive after an #include.
type Preamble struct {
	Length int
	Open   int // The conditionals that are open at its end.
}

// Preambles returns, longest first, the longest preamble for each number of open conditionals.
// Only the compiler knows which of them end in active code.
func (o *Outline) Preambles() []Preamble {
	limit := len(o.Text)
	if len(o.Definitions) > 0 {
		limit = o.Definitions[0].Start
	}
	var found []Preamble
	open, included := 0, false
	for _, d := range o.scanned.directivesIn(Span{0, limit}) {
		open += nesting[d.Name]
		included = included || d.Name == "include"
		// The branch that an earlier one ended in is over.
		for len(found) > 0 && (found[len(found)-1].Open > open || found[len(found)-1].Open == open && strings.HasPrefix(d.Name, "el")) {
			found, included = found[:len(found)-1], true
		}
		if included && d.betweenDeclarations && open >= 0 {
			found = append(slices.DeleteFunc(found, func(p Preamble) bool { return p.Open == open }), Preamble{d.End, open})
			included = false
		}
	}
	slices.Reverse(found)
	return found
}

// Header returns the preamble of text as a file of its own, which does not compile if it ends in inactive code.
func (p Preamble) Header(text []byte) []byte {
	const mark = "LOOPLS_PREAMBLE_ENDS"
	return slices.Concat(text[:p.Length], []byte("\n#define "+mark+"\n"+strings.Repeat("#endif\n", p.Open)+"#ifndef "+mark+"\n#error\n#endif\n"))
}

// Skip returns text with the preamble left out. All that follows keeps its line and column.
func (p Preamble) Skip(text []byte) []byte {
	lineEnds := len(NewLines("", text[:p.Length]).starts) - 1
	// Each open conditional had a line of its own, though the last may be the preamble's last.
	opened := strings.TrimSuffix(strings.Repeat("#if 1\n", p.Open), "\n")
	return slices.Concat([]byte(opened), bytes.Repeat([]byte{'\n'}, lineEnds-strings.Count(opened, "\n")), text[p.Length:])
}
