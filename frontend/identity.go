package frontend

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"loopls/loop"
)

// Identify gives a fingerprint and a sketch to those of the loops that lie in this file.
// The fingerprint is made of a loop's function and header, and of how many loops before it have both the same.
func (f *File) Identify(loops []loop.Loop) {
	var own []*loop.Loop
	for i := range loops {
		if loops[i].File == f.Path {
			own = append(own, &loops[i])
		}
	}
	slices.SortStableFunc(own, func(a, b *loop.Loop) int { return a.Compare(b.Position) })
	twins := map[uint64]int{}
	for _, l := range own {
		header, body := f.loopTokens(l)
		digest := loop.Digest(append([]string{l.Function, string(l.Origin)}, header...)...)
		l.Fingerprint = fmt.Sprintf("%016x", loop.Digest(strconv.FormatUint(digest, 16), strconv.Itoa(twins[digest])))
		l.Sketch = loop.NewSketch(header, body)
		twins[digest]++
	}
}

// loopTokens returns a loop's header and body. For one that is not written as a loop
// statement, the header is the word at its start: a macro, a label or a callee.
func (f *File) loopTokens(l *loop.Loop) (header, body []string) {
	if l.Origin == loop.FromCompiler {
		return nil, nil
	}
	offset := f.Offset(l.Position)
	if written := f.LoopAt(offset); written != nil && l.Origin == loop.Written {
		return f.Tokens(written.Header), f.Tokens(written.Body)
	}
	name := f.wordAt(offset)
	last := max(f.Offset(cmp.Or(l.End, l.Position)), offset)
	return f.Tokens(name), f.Tokens(Span{name.End, max(f.statementAround(last).End, name.End)})
}

// CodeDigest changes with a file's code and with the lines that it is on, but not with its comments, blanks or line ends.
func CodeDigest(text []byte) string {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	lines, hash := NewLines("", text), xxh3.New()
	for _, t := range tokensIn(text, Span{0, len(text)}) {
		words := bytes.Join(bytes.Fields(text[t.Start:t.End]), []byte(" "))
		_, _ = hash.Write(append(strconv.AppendInt(words, int64(lines.Position(t.Start).Line), 10), 0)) // A hash takes all.
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
