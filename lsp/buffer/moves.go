package buffer

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Moves says where the tokens of one version of a text are in another. It
// compares the two, so an undo, a reformatting and a full replacement need no care.
type Moves struct {
	From, To *Text
	hunks    []lcs.Diff // Runs of changed lines, in order.
}

// Compare finds what moved between two versions.
func Compare(from, to *Text) *Moves {
	m := &Moves{From: from, To: to}
	if !from.Equal(to) {
		m.hunks = lcs.DiffLines(from.split(), to.split())
	}
	return m
}

// Changed reports whether the two versions differ in more than their line endings.
func (m *Moves) Changed() bool { return len(m.hunks) > 0 }

// Follow returns where the token at an offset of From is in To, unless it was deleted.
func (m *Moves) Follow(offset int) (int, bool) {
	line := m.From.lineOf(offset)
	next := sort.Search(len(m.hunks), func(i int) bool { return m.hunks[i].End > line })
	if next == len(m.hunks) || line < m.hunks[next].Start {
		moved := line
		if next > 0 {
			moved += m.hunks[next-1].ReplEnd - m.hunks[next-1].End
		}
		return min(m.To.lineStart(moved)+offset-m.From.lineStart(line), len(m.To.Bytes())), true
	}
	// Among changed lines, the third "for" is still the third, if none came or went.
	// Otherwise only a line that reads the same can be trusted.
	hunk, token := m.hunks[next], m.From.Token(offset)
	before, after := m.From.find(token, hunk.Start, hunk.End), m.To.find(token, hunk.ReplStart, hunk.ReplEnd)
	if len(before) != len(after) {
		words := m.From.wordsAt(offset)
		before = slices.DeleteFunc(before, func(at int) bool { return m.From.wordsAt(at) != words })
		after = slices.DeleteFunc(after, func(at int) bool { return m.To.wordsAt(at) != words })
	}
	if i := slices.Index(before, offset); i >= 0 && i < len(after) {
		return after[i], true
	}
	return 0, false
}

func (t *Text) split() []string {
	content, lines := string(t.Bytes()), make([]string, t.count)
	for i := range lines {
		span := t.lineSpan(i)
		lines[i] = content[span.Start:span.End]
	}
	return lines
}

// wordsAt returns the line that holds offset, without its spaces.
func (t *Text) wordsAt(offset int) string {
	return strings.Join(strings.Fields(t.Line(t.lineOf(offset))), "")
}

// find returns the offsets at which token stands whole, in the lines from first up to end.
func (t *Text) find(token string, first, end int) []int {
	var found []int
	for at, stop := t.lineStart(first), t.lineStart(end); token != ""; at += len(token) {
		i := bytes.Index(t.Bytes()[at:stop], []byte(token))
		if i < 0 {
			break
		}
		at += i
		midWord := at > 0 && isWordRune(rune(token[0])) && isWordRune(rune(t.Bytes()[at-1]))
		if !midWord && t.Token(at) == token {
			found = append(found, at)
		}
	}
	return found
}
