package frontend

// A Token is a word, a literal or one punctuation mark.
type Token struct {
	Span
	Text string
}

// Lex is Tokens with the place of each.
func (f *File) Lex(s Span) []Token {
	code := phraseOf(f.code, s)
	tokens := make([]Token, len(code.tokens))
	for i, t := range code.tokens {
		tokens[i] = Token{t.Span, code.word(i)}
	}
	return tokens
}

// IsName reports whether the token is an identifier or a keyword.
func (t Token) IsName() bool { return t.Text != "" && isWordByte(t.Text[0]) && !isDigit(t.Text[0]) }
