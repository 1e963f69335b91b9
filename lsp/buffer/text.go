// Package buffer holds the text of a document, converts between the compiler's
// positions and the editor's, and follows a position from one version to another.
package buffer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"loopls/frontend"
	"loopls/loop"
)

// A Text is one version of a document. It never changes.
type Text struct {
	lines    frontend.Lines
	count    int // Of lines.
	encoding protocol.PositionEncodingKind
}

// New returns a Text whose editor counts columns in the given encoding, UTF-8 or UTF-16.
func New(content []byte, encoding protocol.PositionEncodingKind) *Text {
	lines := frontend.NewLines("", content)
	return &Text{lines, lines.Position(len(content)).Line, encoding}
}

// Bytes returns the content, which must not be changed.
func (t *Text) Bytes() []byte { return t.lines.Text }

// Equal reports whether two versions have the same content.
func (t *Text) Equal(other *Text) bool { return t == other || bytes.Equal(t.Bytes(), other.Bytes()) }

// Line returns a line, counted from 0, without its ending. It is empty past the end of the text.
func (t *Text) Line(line int) string { return t.lines.Source(t.lineSpan(line)) }

func (t *Text) lineSpan(line int) frontend.Span {
	if line >= t.count {
		return frontend.Span{Start: len(t.Bytes()), End: len(t.Bytes())}
	}
	return t.lines.Line(line + 1)
}

func (t *Text) lineStart(line int) int { return t.lineSpan(line).Start }

func (t *Text) lineOf(offset int) int { return t.lines.Position(offset).Line - 1 }

// LogicalLine returns the span of the line at offset, with the lines that backslashes join to it.
func (t *Text) LogicalLine(offset int) frontend.Span {
	first := t.lineOf(offset)
	last := first
	for first > 0 && strings.HasSuffix(t.Line(first-1), `\`) {
		first--
	}
	for strings.HasSuffix(t.Line(last), `\`) {
		last++
	}
	return frontend.Span{Start: t.lineStart(first), End: t.lineSpan(last).End}
}

// Offset returns the byte offset of an editor's position. As the protocol asks,
// a column past the end of its line means that end, and a line past the last means the end of the text.
func (t *Text) Offset(p protocol.Position) int {
	start, line := t.lineStart(int(p.Line)), t.Line(int(p.Line))
	if t.encoding == protocol.PositionEncodingKindUTF8 {
		return start + min(int(p.Character), len(line))
	}
	units := 0
	for i, r := range line {
		if units += utf16.RuneLen(r); units > int(p.Character) {
			return start + i
		}
	}
	return start + len(line)
}

// Position returns the editor's position of a byte offset.
func (t *Text) Position(offset int) protocol.Position {
	line := t.lineOf(offset)
	before := t.Bytes()[t.lineStart(line):offset]
	column := len(before)
	if t.encoding != protocol.PositionEncodingKindUTF8 {
		column = len(utf16.Encode(bytes.Runes(before)))
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

// Range returns the editor's range of the bytes from start up to end.
func (t *Text) Range(start, end int) protocol.Range {
	return protocol.Range{Start: t.Position(start), End: t.Position(end)}
}

// Locate returns the byte offset of a compiler's position. An unknown column means the line's first word.
func (t *Text) Locate(p loop.Position) int {
	if line := t.Line(p.Line - 1); p.Column == 0 {
		p.Column = loop.ByteColumn(1 + len(line) - len(strings.TrimLeft(line, " \t")))
	}
	return t.lines.Offset(p)
}

// Token returns the word at offset, or else its one character. It is empty at the end of a line.
func (t *Text) Token(offset int) string {
	rest := t.Bytes()[offset:]
	size := len(rest) - len(bytes.TrimLeftFunc(rest, isWordRune))
	if size == 0 {
		_, size = utf8.DecodeRune(rest)
	}
	return strings.TrimRight(string(rest[:size]), "\r\n")
}

// WordAt returns the span of the word that holds offset, which is empty if there is none.
func (t *Text) WordAt(offset int) frontend.Span {
	before, after := t.Bytes()[:offset], t.Bytes()[offset:]
	return frontend.Span{Start: len(bytes.TrimRightFunc(before, isWordRune)), End: len(t.Bytes()) - len(bytes.TrimLeftFunc(after, isWordRune))}
}

// TokenRange returns the editor's range of the token at offset.
func (t *Text) TokenRange(offset int) protocol.Range {
	return t.Range(offset, offset+len(t.Token(offset)))
}

func isWordRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// Replace returns the text with a range replaced.
func (t *Text) Replace(r protocol.Range, replacement string) (*Text, error) {
	start, end := t.Offset(r.Start), t.Offset(r.End)
	if end < start {
		return nil, fmt.Errorf("the range on line %d ends before it starts", r.Start.Line+1)
	}
	return New(slices.Concat(t.Bytes()[:start], []byte(replacement), t.Bytes()[end:]), t.encoding), nil
}
