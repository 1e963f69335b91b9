package buffer

import (
	"bytes"
	"sort"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Moves says where the tokens of one version of a text are in another. It
// compares the two, so an undo, a reformatting and a full replacement need no care.
type Moves struct {
	From, To *Text
	hunks    []lcs.Diff // Runs of changed lines, in order.

	mu    sync.Mutex
	pairs map[hunkToken]map[int]int // A reformatting makes one hunk of the whole text, which must not be searched for each loop.
}

type hunkToken struct {
	hunk  lcs.Diff
	token string
}

// Compare finds what moved between two versions.
func Compare(from, to *Text) *Moves {
	m := &Moves{From: from, To: to, pairs: map[hunkToken]map[int]int{}}
	if !from.Equal(to) {
		m.hunks = changedRuns(from, to)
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
	moved, ok := m.pair(m.hunks[next], m.From.Token(offset))[offset]
	return moved, ok
}

// pair matches a token's places in a hunk. The third "for" is still the third, if none
// came or went. Otherwise only a line that reads the same can be trusted.
func (m *Moves) pair(hunk lcs.Diff, token string) map[int]int {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := hunkToken{hunk, token}
	if pairs, known := m.pairs[key]; known {
		return pairs
	}
	before, after := m.From.find(token, hunk.Start, hunk.End), m.To.find(token, hunk.ReplStart, hunk.ReplEnd)
	kind := (*Text).wordsAt
	if len(before) == len(after) {
		kind = func(*Text, int) string { return "" }
	}
	waiting, pairs := map[string][]int{}, map[int]int{}
	for _, at := range after {
		k := kind(m.To, at)
		waiting[k] = append(waiting[k], at)
	}
	for _, at := range before {
		if k := kind(m.From, at); len(waiting[k]) > 0 {
			pairs[at], waiting[k] = waiting[k][0], waiting[k][1:]
		}
	}
	m.pairs[key] = pairs
	return pairs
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
