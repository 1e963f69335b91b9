package frontend

import (
	"bytes"
	"slices"
)

const byteOrderMark = "\xef\xbb\xbf"

type tokenKind uint8

const (
	endOfText   tokenKind = iota
	word                  // An identifier, a keyword or a number.
	literal               // A string or a character, with its quotes.
	punctuation           // One byte.
	directive             // From `#` to the end of its last line.
	block                 // Braces with all that they hold. Only topLevel makes one.
)

type token struct {
	Span
	kind tokenKind
}

// A lexer splits text at the level of the preprocessor, which tree-sitter
// does not model. It skips white space, comments and line continuations.
type lexer struct {
	text    []byte
	at      int
	midLine bool // A token precedes on this line, so `#` starts no directive.
}

func newLexer(text []byte) *lexer {
	l := &lexer{text: text}
	if bytes.HasPrefix(text, []byte(byteOrderMark)) {
		l.at = len(byteOrderMark)
	}
	return l
}

// tokensIn returns the tokens of a part of text that holds no directive.
func tokensIn(text []byte, part Span) []token {
	var tokens []token
	l := lexer{text: text[:part.End], at: part.Start, midLine: true}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) next() token {
	for l.skipBlanks(); l.atLineEnd() && l.at < len(l.text); l.skipBlanks() {
		l.at++
		l.midLine = false
	}
	start, kind := l.at, directive
	switch {
	case l.at == len(l.text):
		kind = endOfText
	case l.text[l.at] == '#' && !l.midLine:
		for !l.atLineEnd() {
			l.skipToken()
			l.skipBlanks()
		}
	default:
		kind = l.skipToken()
	}
	l.midLine = true
	return token{Span{start, l.at}, kind}
}

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.text) {
		return l.text[l.at+ahead]
	}
	return 0
}

func (l *lexer) atLineEnd() bool {
	return l.at == len(l.text) || l.text[l.at] == '\n' || l.text[l.at] == '\r'
}

// skipBlanks stops at a token or at the end of a line.
func (l *lexer) skipBlanks() {
	for !l.atLineEnd() {
		switch c := l.text[l.at]; {
		case c <= ' ':
			l.at++
		case c == '/' && l.peek(1) == '*':
			l.at += 2
			l.skipPast("*/")
		case c == '/' && l.peek(1) == '/':
			for !l.atLineEnd() {
				if !l.skipContinuation() {
					l.at++
				}
			}
		case !l.skipContinuation():
			return
		}
	}
}

func (l *lexer) skipPast(end string) {
	if i := bytes.Index(l.text[l.at:], []byte(end)); i >= 0 {
		l.at += i + len(end)
	} else {
		l.at = len(l.text)
	}
}

// skipContinuation skips a backslash that ends its line. Like clang, it allows blanks after it.
func (l *lexer) skipContinuation() bool {
	if l.text[l.at] != '\\' {
		return false
	}
	n := 1
	for l.peek(n) == ' ' || l.peek(n) == '\t' {
		n++
	}
	if l.peek(n) == '\r' && l.peek(n+1) == '\n' {
		n++
	}
	if l.peek(n) != '\n' && l.peek(n) != '\r' {
		return false
	}
	l.at += n + 1
	return true
}

var rawStringPrefixes = []string{"R", "LR", "uR", "UR", "u8R"}

func (l *lexer) skipToken() tokenKind {
	start, first := l.at, l.text[l.at]
	l.at++
	switch {
	case first == '"' || first == '\'':
		l.skipLiteral(first)
		return literal
	case !isWordByte(first):
		return punctuation
	}
	for isWordByte(l.peek(0)) || isDigit(first) && l.peek(0) == '\'' && isWordByte(l.peek(1)) {
		l.at++
	}
	if l.peek(0) == '"' && slices.Contains(rawStringPrefixes, string(l.text[start:l.at])) {
		const longestDelimiter = 16
		head := l.text[l.at+1 : min(l.at+2+longestDelimiter, len(l.text))]
		if delimiter, _, ok := bytes.Cut(head, []byte("(")); ok {
			l.skipPast(")" + string(delimiter) + `"`)
			return literal
		}
	}
	return word
}

// skipLiteral also stops at the end of the line, for the apostrophes of prose under #if 0.
func (l *lexer) skipLiteral(quote byte) {
	for !l.atLineEnd() {
		if l.skipContinuation() {
			continue
		}
		c := l.text[l.at]
		l.at++
		if c == quote {
			return
		}
		if c == '\\' && !l.atLineEnd() {
			l.at++
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}
