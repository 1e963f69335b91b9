package edit

import (
	"bytes"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
)

// This file copies parts of a loop, and builds new statements from them in the file's style.

// Code is whole statements that have no place yet. Its lines end in "\n" but for the last, and its outermost ones
// are not indented. [Place.Written] fits it into the file.
type Code string

// Lines puts pieces of code one below the other, and leaves out the empty ones.
func Lines(pieces ...Code) Code {
	var lines []string
	for _, piece := range pieces {
		if piece != "" {
			lines = append(lines, string(piece))
		}
	}
	return Code(strings.Join(lines, "\n"))
}

// MayCopy reports whether a node means the same when it is indented anew and written more than once.
func (p *Place) MayCopy(n ast.Node) bool {
	unique := ast.Any(n, func(part ast.Node) bool {
		switch part := part.(type) {
		case *ast.Decl:
			return slices.Contains(part.Keywords, "static") || slices.Contains(part.Keywords, "thread_local")
		case *ast.Case:
			return !ast.Within(ast.Enclosing[*ast.Switch](part), n)
		case *ast.Labeled:
			return true
		}
		return false
	})
	// Indentation would get into a string that runs over several lines.
	text := strings.ReplaceAll(p.Source(n), "\r", "")
	spansLines := strings.Contains(text, "\\\n") || strings.Contains(text, `R"`)
	hidesUnique := slices.ContainsFunc([]string{"static", "__COUNTER__"}, func(word string) bool { return p.Func.Hides(n, word) })
	return !unique && !spansLines && !hidesUnique && !n.Broken() && !p.HoldsDirective(n)
}

// Edited returns the text of a span with those of the edits that lie in it. Of two that overlap, the outer one is made.
func (p *Place) Edited(span frontend.Span, edits ...Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		if a.Start != b.Start || a.Start == a.End || b.Start == b.End {
			return 2*(a.Start-b.Start) + min(a.End-a.Start, 1) - min(b.End-b.Start, 1)
		}
		return b.End - a.End
	})
	var inside []Edit
	free := span.Start
	for _, e := range edits {
		if free <= e.Start && e.End <= span.End {
			inside, free = append(inside, e), e.End
		}
	}
	return string(Apply(p.File.Text[span.Start:span.End], inside, -span.Start))
}

// Copy returns a statement with edits made, and with the comments above it and at the end of its last line.
func (p *Place) Copy(stmt ast.Node, edits ...Edit) Code {
	return p.CopySpan(p.WithComments(stmt), edits...)
}

// CopySpan returns the statements in a span with edits made.
func (p *Place) CopySpan(span frontend.Span, edits ...Edit) Code {
	own := p.indent(span.Start)
	var lines []string
	for line := range strings.Lines(p.Edited(span, edits...)) {
		kept := strings.TrimRight(strings.NewReplacer(omitted+" ", "", omitted, "").Replace(line), blanks+"\r\n")
		if kept != "" || !strings.Contains(line, omitted) {
			lines = append(lines, strings.TrimPrefix(kept, own))
		}
	}
	return Code(strings.Trim(strings.Join(lines, "\n"), blanks+"\n"))
}

// CopyBody returns the statements of a loop's body or of a branch, without its braces, with edits made and all comments.
func (p *Place) CopyBody(body ast.Node, edits ...Edit) Code {
	statements := ast.Statements(body)
	if len(statements) == 0 {
		return ""
	}
	span := p.WithComments(statements[0])
	span.End = p.WithComments(statements[len(statements)-1]).End
	if _, isBlock := body.(*ast.Block); isBlock {
		span.End = len(bytes.TrimRight(p.File.Text[:body.Span().End-len("}")], blanks+"\r\n"))
	}
	return p.CopySpan(span, edits...)
}

// WithComments returns the span of a statement with the comments on the lines above it and at the end of its last line.
func (p *Place) WithComments(stmt ast.Node) frontend.Span {
	span := stmt.Span()
	span.End = p.endOfComment(span.End)
	if p.startsLine(span.Start) {
		above := p.endOfComment(p.File.EndOfCodeBefore(span.Start))
		gap := frontend.Span{Start: above, End: span.Start}
		if start := span.Start - len(strings.TrimLeft(p.File.Source(gap), blanks+"\r\n")); p.startsLine(start) && len(p.File.Directives(gap)) == 0 {
			span.Start = start
		}
	}
	return span
}

// endOfComment returns the end of the line if only a comment follows an offset there, and else the offset.
func (p *Place) endOfComment(offset int) int {
	end := p.line(offset).End
	rest := strings.Trim(string(p.File.Text[offset:end]), blanks)
	lineComment := strings.HasPrefix(rest, "//") && !strings.HasSuffix(rest, `\`)
	blockComment := strings.HasPrefix(rest, "/*") && strings.Index(rest, "*/") == len(rest)-len("*/")
	if lineComment || blockComment {
		return end
	}
	return offset
}

// HeaderComment returns the comment at the end of a loop's first line with the space before it, or "".
// [Place.CopyBody] leaves it out.
func (p *Place) HeaderComment(l *ast.Loop) string {
	end := p.File.EndOfCodeBefore(l.Body.Span().Start)
	if _, isBlock := l.Body.(*ast.Block); isBlock && !p.startsLine(l.Body.Span().Start) {
		end = l.Body.Span().Start + len("{")
	}
	return p.File.Source(frontend.Span{Start: end, End: p.endOfComment(end)})
}

// Indent returns code one level deeper.
func (p *Place) Indent(code Code) Code { return Code(prefixed(string(code), p.level())) }

func prefixed(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + line
		}
	}
	return strings.Join(lines, "\n")
}

// Braced returns a head such as `if (n > 0)` with a block, whose braces stand as the function has them.
// The head may be empty. A comment, as from [Place.HeaderComment], ends the first line.
func (p *Place) Braced(head, comment string, body Code) Code {
	if head == "" {
		return Lines(Code("{"+comment), p.Indent(body), "}")
	}
	if indent, ownLine := p.braceIndent(); ownLine {
		return Lines(Code(head+comment), Code(prefixed(string(Lines("{", p.Indent(body), "}")), indent)))
	}
	return Lines(Code(head+" {"+comment), p.Indent(body), "}")
}

// Headed is Braced, but writes no braces around a body of one line if the loop has none around its own.
func (p *Place) Headed(head, comment string, body Code) Code {
	_, isBlock := p.Stmt.Body.(*ast.Block)
	if text := string(body); isBlock || strings.Contains(text, "\n") || strings.Count(text, ";") != 1 {
		return p.Braced(head, comment, body)
	}
	return Lines(Code(head+comment), p.Indent(body))
}

// braceIndent reports whether an opening brace has a line of its own, and how much deeper than its head it stands.
// The loop's own braces decide, or else the first in the function.
func (p *Place) braceIndent() (indent string, ownLine bool) {
	for _, scope := range []ast.Node{p.Stmt, p.Func.Block} {
		for block := range ast.All[*ast.Block](scope) {
			switch owner := block.Parent().(type) {
			case *ast.Loop, *ast.If:
				start := block.Span().Start
				return strings.TrimPrefix(p.indent(start), p.indent(owner.Span().Start)), p.startsLine(start)
			}
		}
	}
	return "", false
}

// Written returns code as it must be written to replace a statement that starts at an offset.
func (p *Place) Written(code Code, at int) string {
	own := p.indent(at)
	return strings.ReplaceAll(strings.TrimPrefix(prefixed(string(code), own), own), "\n", p.newline())
}

// EndsLine reports whether no code follows an offset on its line.
func (p *Place) EndsLine(offset int) bool {
	return p.File.EndOfCodeBefore(p.line(offset).End) <= offset
}

// Keyword returns `for` or `if` with the space that the loop has before its parenthesis, if it has one.
func (p *Place) Keyword(word string) string {
	if before, _, _ := strings.Cut(p.Source(p.Stmt), "("); strings.HasSuffix(before, " ") {
		return word + " "
	}
	return word
}
