package edit

import (
	"regexp"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
)

// This file puts several statements where one of the loop's own stood, and keeps the comments.

// LoopWith returns the loop with edits made, for a place in the code that is given to [Place.Replacing].
func (p *Place) LoopWith(edits ...Edit) Code {
	if _, isBlock := p.Stmt.Body.(*ast.Block); isBlock {
		return p.CopySpan(p.Stmt.Span(), edits...)
	}
	return p.Own(p.Stmt, edits...)
}

// Own returns a statement with edits made. It has the comment at its end, which [Place.Instead] replaces, but not those above it.
func (p *Place) Own(stmt ast.Node, edits ...Edit) Code { return p.CopySpan(p.OwnSpan(stmt), edits...) }

// OwnSpan is the text that [Place.Own] copies.
func (p *Place) OwnSpan(stmt ast.Node) frontend.Span {
	return frontend.Span{Start: stmt.Span().Start, End: p.endOfComment(stmt.Span().End)}
}

// Instead returns the edits that put a list of statements, which may start with declarations, in the place of one.
func (p *Place) Instead(stmt ast.Node, code Code) []Edit {
	span := p.OwnSpan(stmt)
	listed, first := p.standsInList(stmt)
	_, isDeclaration := stmt.(*ast.Decl)
	if listed && (first || isDeclaration || !p.C89) {
		return []Edit{Replace(span, p.Written(code, span.Start))}
	}
	_, inLoop := stmt.Parent().(*ast.Loop)
	_, inIf := stmt.Parent().(*ast.If)
	if !inLoop && !inIf || !p.startsLine(span.Start) {
		return []Edit{Replace(span, p.Written(p.Braced("", "", code), span.Start))}
	}
	// The statement is indented under its owner already.
	owner := p.File.EndOfCodeBefore(span.Start)
	indent := p.indent(owner - 1)
	opening := Insert(owner, " {")
	if deeper, ownLine := p.braceIndent(); ownLine {
		indent += deeper
		opening = p.lineBefore(span.Start, indent, "{")
	}
	return []Edit{opening, Replace(span, p.Written(code, span.Start)+p.newline()+indent+"}")}
}

// standsInList is inList for any statement. It also reports whether the statement opens a block.
func (p *Place) standsInList(stmt ast.Node) (listed, first bool) {
	siblings := stmt.Parent().Children()
	i := slices.Index(siblings, stmt)
	_, inBlock := stmt.Parent().(*ast.Block)
	if i == 0 || !inBlock {
		return inBlock, inBlock
	}
	last := p.File.Text[siblings[i-1].Span().End-1]
	return last == ';' || last == '}', false
}

// BranchComment is [Place.HeaderComment] for an `if`.
func (p *Place) BranchComment(branch *ast.If) string {
	return p.HeaderComment(&ast.Loop{Body: branch.Then})
}

// commentOrLiteral matches literals too, so that none is taken to start a comment.
var commentOrLiteral = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|//[^\r\n]*|/\*(?s:.*?)\*/`)

func (p *Place) comments(span frontend.Span) (found []frontend.Span) {
	for _, at := range commentOrLiteral.FindAllIndex(p.File.Text[span.Start:span.End], -1) {
		if p.File.Text[span.Start+at[0]] == '/' {
			found = append(found, frontend.Span{Start: span.Start + at[0], End: span.Start + at[1]})
		}
	}
	return found
}

// CommentsIn returns the comments in a span, one below the other.
func (p *Place) CommentsIn(span frontend.Span) Code {
	return Lines(lists.Map(p.comments(span), func(comment frontend.Span) Code { return p.CopySpan(comment) })...)
}

// aroundComments splits edits at the comments that they keep, so that those need not be written again in another encoding.
func (p *Place) aroundComments(edits []Edit) (split []Edit) {
	add := func(e Edit) {
		if e.Start < e.End || e.Text != "" {
			split = append(split, e)
		}
	}
	for _, e := range edits {
		for _, comment := range p.comments(e.Span) {
			if before, after, isKept := strings.Cut(e.Text, p.File.Source(comment)); isKept {
				add(Replace(frontend.Span{Start: e.Start, End: comment.Start}, before))
				e.Start, e.Text = comment.End, after
			}
		}
		add(e)
	}
	return split
}
