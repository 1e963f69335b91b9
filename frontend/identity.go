package frontend

import (
	"loopls/loop"
)

// LoopTokens returns the header and the body of the loop that clang places
// between start and end. For one that is not written as a loop statement, the
// header is the word at its start: a macro, a label or a callee.
func (f *File) LoopTokens(start, end loop.Position) (header, body []string) {
	offset := f.Offset(start)
	if l := f.LoopAt(offset); l != nil {
		return f.Tokens(l.Header), f.Tokens(l.Body)
	}
	last := offset
	if end.File == start.File {
		last = max(f.Offset(end), offset)
	}
	name := f.wordAt(offset)
	rest := Span{name.End, max(f.statementAround(last).End, name.End)}

	return f.Tokens(name), f.Tokens(rest)
}
