package edit

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
)

// Replacing returns the edit that puts statements in the place of the loop, of its pragmas, and of the comment that ends it.
// declared has the names that the statements declare outside any block. They get braces where one statement is expected,
// where C89 allows no declaration, and where a name would meet another. It reports false if there is no safe place.
func (p *Place) Replacing(code Code, declared ...string) (Edit, bool) {
	return p.replacing(code, !p.inList() || len(declared) > 0 && !p.mayDeclare(declared))
}

// ReplacingByOne is Replacing for a single statement that ends in a brace and is no `if`.
func (p *Place) ReplacingByOne(code Code) (Edit, bool) { return p.replacing(code, false) }

func (p *Place) replacing(code Code, braced bool) (Edit, bool) {
	start, ok := p.head()
	if !ok || !p.endsPlainly() || !lists.All(p.Pragmas, Editable) {
		return Edit{}, false
	}
	span := frontend.Span{Start: start, End: p.Stmt.Span().End}
	if _, isBlock := p.Stmt.Body.(*ast.Block); !isBlock {
		span.End = p.endOfComment(span.End) // A copy of the body has it.
	}
	// Code may follow on the line, and the statements may end in a comment.
	codeFollows := !p.EndsLine(span.End)
	ownerEnd := p.File.EndOfCodeBefore(p.Start)
	ownerEndsAbove := p.startsLine(start) && strings.TrimSpace(p.File.Source(frontend.Span{Start: ownerEnd, End: start})) == ""
	var text string
	switch {
	case braced && !p.inList() && ownerEndsAbove:
		text = p.asBodyOfOwner(code)
		span.Start = ownerEnd
	case braced || codeFollows || !p.startsLine(start) && !p.opensBlock():
		text = p.Written(p.Braced("", "", code), p.Start)
	default:
		text = p.Written(code, p.Start)
	}
	if span.Start == start && p.startsLine(start) {
		span.Start, text = p.line(start).Start, p.indent(p.Start)+text // A pragma may be indented otherwise.
	}
	return Replace(span, text), true
}

// asBodyOfOwner returns a block for the place right after the `if (...)`, `else` or `for (...)` whose body the loop is.
func (p *Place) asBodyOfOwner(code Code) string {
	outer, newline := p.indent(p.Stmt.Parent().Span().Start), p.newline()
	opening := " {"
	if deeper, ownLine := p.braceIndent(); ownLine {
		outer += deeper
		opening = newline + outer + "{"
	}
	return opening + newline + p.indent(p.Start) + p.Written(code, p.Start) + newline + outer + "}"
}

// mayDeclare reports whether names may be declared in the loop's place, for the rest of the block around it.
func (p *Place) mayDeclare(names []string) bool {
	block, inBlock := p.Stmt.Parent().(*ast.Block)
	// A jump may not pass a declaration in C++.
	if !inBlock || p.C89 && !p.opensBlock() || ast.First[*ast.Labeled](block) != nil {
		return false
	}
	rest := frontend.Span{Start: p.Stmt.Span().End, End: block.Span().End}
	return !slices.ContainsFunc(names, func(name string) bool {
		return p.Func.Visible(name, p.Start) != nil || p.Func.MentionsIn(rest, name)
	})
}

// PragmaLines returns the loop's pragmas, to stand before the loop that takes over its work.
func (p *Place) PragmaLines() Code {
	return Lines(lists.Map(p.Pragmas, func(pragma frontend.Pragma) Code { return Code("#pragma " + pragma.Text) })...)
}

// Comment returns a line of comment. It takes `//` if the file has that, and the language allows it.
func (p *Place) Comment(text string) Code {
	if !p.C89 && (p.File.CXX || strings.Contains(string(p.File.Text), "// ") || !strings.Contains(string(p.File.Text), "/*")) {
		return Code("// " + text)
	}
	return Code("/* " + strings.ReplaceAll(text, "*/", "* /") + " */")
}

// PragmaBefore returns the edit that puts a pragma before another loop than the place's own.
func (p *Place) PragmaBefore(l *ast.Loop, pragma string) Edit {
	other := *p
	other.Start = l.Span().Start
	return other.lineBefore(other.Start, other.pragmaIndent(), "#pragma "+pragma)
}

// PragmaInto returns the edit that starts a block with a pragma. The block must hold a statement.
func (p *Place) PragmaInto(block *ast.Block, pragma string) []Edit {
	first, own := block.Children()[0].Span().Start, p.indent(block.Span().Start)
	if p.startsLine(first) {
		return []Edit{p.lineAfter(block.Span().Start+len("{"), p.indent(first), "#pragma "+pragma)}
	}
	closing := block.Span().End - len("}")
	edits := []Edit{p.lineBefore(first, own+p.level(), "#pragma "+pragma)}
	if !p.startsLine(closing) {
		gap := frontend.Span{Start: len(strings.TrimRight(string(p.File.Text[:closing]), blanks)), End: closing}
		edits = append(edits, Replace(gap, p.newline()+own))
	}
	return edits
}
