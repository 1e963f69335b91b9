package edit

import (
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
)

// This file puts new code in the place of statements, or of a loop around the place's own.

// At returns the place of the loop, or of one around it, for one who knows that it has no pragmas and ends where it seems to.
func (p *Place) At(outer *ast.Loop) Place {
	other := *p
	other.Stmt, other.Start, other.Pragmas = outer, outer.Span().Start, nil
	other.Loop.End = p.File.Position(outer.Span().End - 1)
	return other
}

// HeaderSpan returns the text of `for (...)` or `while (...)`.
func (p *Place) HeaderSpan(l *ast.Loop) frontend.Span {
	return frontend.Span{Start: l.Span().Start, End: p.File.EndOfCodeBefore(l.Body.Span().Start)}
}

// CommentsAbove returns the comments on the lines before a statement.
func (p *Place) CommentsAbove(stmt ast.Node) Code {
	return p.CopySpan(frontend.Span{Start: p.WithComments(stmt).Start, End: stmt.Span().Start})
}

// Overwrite returns the edit that puts code in the place of whole statements.
func (p *Place) Overwrite(span frontend.Span, code Code) Edit {
	text := p.Written(code, span.Start)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	rest := p.File.Source(frontend.Span{Start: span.End, End: p.line(span.End).End})
	if strings.Contains(lastLine, "//") && strings.Trim(rest, blanks) != "" {
		text += p.newline() + p.indent(span.Start) // The comment would swallow what follows.
	}
	return Replace(span, text)
}

// ReplacingNest is Replacing for a loop as At takes it, and keeps all its comments: those that the code lacks go above it.
// single says that the code is as for ReplacingByOne.
func (p *Place) ReplacingNest(outer *ast.Loop, code Code, single bool, declared ...string) (Edit, bool) {
	at, span := p.At(outer), outer.Span()
	if _, isBlock := outer.Body.(*ast.Block); !isBlock {
		span.End = p.endOfComment(span.End)
	}
	if code = Lines(p.commentsMissing(span, code), code); single {
		return at.ReplacingByOne(code)
	}
	return at.Replacing(code, declared...)
}

// commentsMissing returns the comments of a span that some code does not hold, each on lines of its own.
func (p *Place) commentsMissing(span frontend.Span, code Code) Code {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	var missing []Code
	for _, comment := range p.comments(span) {
		if !strings.Contains(squeezed(string(code)), squeezed(p.File.Source(comment))) {
			missing = append(missing, p.CopySpan(comment))
		}
	}
	return Lines(missing...)
}

// RemoveStatement returns the edit that deletes a statement of a list, with its line if nothing else is on it.
func (p *Place) RemoveStatement(stmt ast.Node) Edit { return p.remove(stmt.Span()) }
