// Package expand writes out the uses of some macros in a file's text.
//
// The compiler gives all code from one use of a macro the position of that use,
// so its loops cannot be told apart. Written out, each has its own column. The
// compiler's preprocessor does the expanding: Mark puts a word before and after
// each use, and Read takes what stands between them in its output. Lines keep
// their numbers, and Text.Original leads from the new columns back to the old.
package expand

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// A Use is one use of a macro.
type Use struct {
	frontend.Span
	ID int // Unique among all that one run of the preprocessor sees.
}

const marker = "__loopls_expansion_"

// Mark returns a file's text for the preprocessor. The uses are in order, and do not overlap.
func Mark(file *frontend.File, uses []Use) []byte {
	return replace(file, uses, func(use Use) string {
		return fmt.Sprintf(" %[1]s%[2]d %[3]s %[1]s%[2]d ", marker, use.ID, file.Source(use.Span))
	})
}

func replace(file *frontend.File, uses []Use, with func(Use) string) []byte {
	var text []byte
	done := 0
	for _, use := range uses {
		text = append(append(text, file.Text[done:use.Start]...), with(use)...)
		done = use.End
	}
	return append(text, file.Text[done:]...)
}

var markerWord = regexp.MustCompile(marker + `(\d+)`)

// Read returns the expansion of each use on one line, by its ID. It leaves out
// a use that expands in several ways, as in a header that is included twice.
func Read(preprocessed string) map[int]string {
	expansions, varying := map[int]string{}, map[int]bool{}
	for pair := range slices.Chunk(markerWord.FindAllStringSubmatchIndex(preprocessed, -1), 2) {
		if len(pair) < 2 {
			break
		}
		id, _ := strconv.Atoi(preprocessed[pair[0][2]:pair[0][3]]) // Digits that Mark wrote.
		text := oneLine(preprocessed[pair[0][1]:pair[1][0]])
		if earlier, seen := expansions[id]; seen && earlier != text {
			varying[id] = true
		}
		expansions[id] = text
	}
	for id := range varying {
		delete(expansions, id)
	}
	return expansions
}

var pragmaEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// oneLine drops the preprocessor's line markers, and turns each #pragma back into an operator.
func oneLine(text string) string {
	var parts []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if pragma, ok := strings.CutPrefix(line, "#pragma "); ok {
			parts = append(parts, `_Pragma("`+pragmaEscapes.Replace(pragma)+`")`)
		} else if line != "" && line[0] != '#' {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, " ")
}

// longestLine is the last column that LLVM's debug information can hold.
const longestLine = 1<<16 - 1

// A Text is a file with some uses written out.
type Text struct {
	Bytes []byte

	written map[int][]writtenUse // By line, from left to right.
}

// A writtenUse holds the columns of a use on its first line, in the old text and in the new.
type writtenUse struct{ oldStart, oldEnd, newStart, newEnd loop.ByteColumn }

// Write puts the expansions in place of their uses. One that is missing, or too long for its line, stays as it is.
func Write(file *frontend.File, uses []Use, expansions map[int]string) Text {
	t := Text{written: map[int][]writtenUse{}}
	growth := map[int]int{} // Of each line so far.
	t.Bytes = replace(file, uses, func(use Use) string {
		start, end := file.Position(use.Start), file.Position(use.End)
		line := file.Line(start.Line)
		expansion, known := expansions[use.ID]
		if !known || line.End-line.Start+growth[start.Line]+len(expansion) > longestLine {
			return file.Source(use.Span)
		}
		newStart := start.Column + loop.ByteColumn(growth[start.Line])
		t.written[start.Line] = append(t.written[start.Line], writtenUse{start.Column, end.Column, newStart, newStart + loop.ByteColumn(len(expansion))})
		if end.Line == start.Line {
			growth[start.Line] += len(expansion) - (use.End - use.Start)
			return expansion
		}
		// What follows a use of several lines keeps its line and its column.
		breaks := bytes.Count(file.Text[use.Start:use.End], []byte("\n"))
		return expansion + strings.Repeat("\n", breaks) + strings.Repeat(" ", int(end.Column)-1)
	})
	return t
}

// Original returns where a position of the new text is in the old, and whether it lies in an expansion.
func (t Text) Original(p loop.Position) (original loop.Position, expanded bool) {
	for _, use := range slices.Backward(t.written[p.Line]) {
		switch {
		case p.Column >= use.newEnd:
			p.Column += use.oldEnd - use.newEnd
			return p, false
		case p.Column >= use.newStart:
			p.Column = use.oldStart
			return p, true
		}
	}
	return p, false
}
