package frontend

import (
	"slices"
	"strings"
)

// A phrase is a run of tokens with the text that they point into.
type phrase struct {
	text   []byte
	tokens []token
}

func phraseOf(text []byte, part Span) phrase { return phrase{text, tokensIn(text, part)} }

// word returns the text of token i, or "" past the end.
func (p phrase) word(i int) string {
	if i >= len(p.tokens) {
		return ""
	}
	if p.tokens[i].kind == block {
		return "{}"
	}
	return string(p.text[p.tokens[i].Start:p.tokens[i].End])
}

func (p phrase) slice(from, to int) phrase {
	to = min(to, len(p.tokens))
	return phrase{p.text, p.tokens[min(from, to):to]}
}

func (p phrase) from(i int) phrase { return p.slice(i, len(p.tokens)) }

// span is that of a phrase that is not empty.
func (p phrase) span() Span { return Span{p.tokens[0].Start, p.tokens[len(p.tokens)-1].End} }

// closing returns the index of the parenthesis that closes token open, or the number of tokens.
func (p phrase) closing(open int) int {
	depth := 0
	for i := open; i < len(p.tokens); i++ {
		switch p.word(i) {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(p.tokens)
}

// index returns the index of the first token that is one of the words, or -1.
func (p phrase) index(words ...string) int {
	return slices.IndexFunc(p.tokens, func(t token) bool { return slices.Contains(words, string(p.text[t.Start:t.End])) })
}

func (p phrase) has(words ...string) bool { return p.index(words...) >= 0 }

// split cuts the phrase at the commas that are in no parentheses.
func (p phrase) split() []phrase {
	var parts []phrase
	start := 0
	for i := 0; i < len(p.tokens); i++ {
		switch p.word(i) {
		case "(":
			i = p.closing(i)
		case ",":
			parts, start = append(parts, p.slice(start, i)), i+1
		}
	}
	return append(parts, p.from(start))
}

// String returns the tokens on one line, with one space wherever anything stood between them.
func (p phrase) String() string {
	var b strings.Builder
	for i, t := range p.tokens {
		if i > 0 && p.tokens[i-1].End < t.Start {
			b.WriteByte(' ')
		}
		b.Write(p.text[t.Start:t.End])
	}
	return strings.ToValidUTF8(b.String(), "\uFFFD")
}

// Code returns the text of a span on one line, without comments, as valid UTF-8.
func (l Lines) Code(s Span) string { return phraseOf(l.Text, s).String() }

// Tokens returns the words, literals and single punctuation marks of a span.
// They stay the same when code is reformatted or commented.
func (f *File) Tokens(s Span) []string {
	code := phraseOf(f.code, s)
	words := make([]string, len(code.tokens))
	for i := range words {
		words[i] = code.word(i)
	}
	return words
}
