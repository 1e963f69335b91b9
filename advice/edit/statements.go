package edit

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
)

// This file puts statements and braces before the loop, around it and into its body.

// inList reports whether the loop is one of a list of statements, so that another may simply go before it.
// It is not if it is the body of an `if` or follows a label, nor if it follows what may be a macro for those.
func (p *Place) inList() bool {
	parent := p.Stmt.Parent()
	siblings := parent.Children()
	if i := slices.Index(siblings, ast.Node(p.Stmt)); i > 0 {
		switch parent.(type) {
		case *ast.Block, *ast.Case:
			last := p.File.Text[siblings[i-1].Span().End-1]
			return last == ';' || last == '}'
		}
	}
	return p.opensBlock()
}

func (p *Place) opensBlock() bool {
	block, ok := p.Stmt.Parent().(*ast.Block)
	return ok && block.Children()[0] == p.Stmt
}

// head returns where the loop starts with its pragmas.
// It reports false if a directive lies before that, which might part what is put there from the loop.
func (p *Place) head() (start int, ok bool) {
	if p.Stmt == nil {
		return 0, false
	}
	start = p.Start
	for _, pragma := range p.Pragmas {
		if pragma.Conditional {
			return 0, false
		}
		start = min(start, pragma.Start)
	}
	// In a list any directive may precede but a pragma, which would belong to the loop.
	between := p.File.Directives(frontend.Span{Start: p.File.EndOfCodeBefore(p.Start), End: start})
	return start, !slices.ContainsFunc(between, func(d frontend.Directive) bool { return d.Name == "pragma" || !p.inList() })
}

// endsPlainly reports whether a brace may close after the loop. A macro that stands as its last
// statement may hold several, or lack a semicolon and so hide where the next one starts.
func (p *Place) endsPlainly() bool {
	last, seenEnd := lastStatement(p.Stmt), p.File.Offset(p.Loop.End) // The last token, as clang saw it.
	span := last.Span()
	if slices.ContainsFunc(p.Pragmas, func(pragma frontend.Pragma) bool { return pragma.Form != nil && strings.HasPrefix(pragma.Text, "omp ") }) {
		// Under a directive, clang gives only the place of the last operation.
		_, isBlock := last.(*ast.Block)
		return isBlock || span.Start < seenEnd && seenEnd < span.End && !last.Broken() && !p.HoldsDirective(p.Stmt)
	}
	if _, isBlock := last.(*ast.Block); isBlock || seenEnd == span.End-1 {
		return seenEnd == span.End-1
	}
	if _, isJump := last.(*ast.Jump); isJump && len(last.Children()) == 0 {
		return seenEnd == span.Start && !last.Broken() && !p.HoldsDirective(p.Stmt) // A keyword alone.
	}
	// Both must agree on what stands before the semicolon. clang places all of a macro's tokens at its name.
	tail := frontend.Span{Start: seenEnd, End: p.File.EndOfCodeBefore(span.End - len(";"))}
	if seenEnd <= span.Start || seenEnd >= tail.End || last.Broken() || p.HoldsDirective(p.Stmt) {
		return false
	}
	return slices.Contains([]string{")", "]", "}", "++", "--"}, p.File.Source(tail)) ||
		ast.Any(last, func(n ast.Node) bool { return n.Span() == tail })
}

// lastStatement returns the innermost statement that ends where n ends.
func lastStatement(n ast.Node) ast.Node {
	switch n.(type) {
	case *ast.If, *ast.Loop, *ast.Switch, *ast.Labeled:
		children := n.Children()
		if len(children) > 0 && children[len(children)-1].Span().End == n.Span().End {
			return lastStatement(children[len(children)-1])
		}
	}
	return n
}

// before puts statements before the loop, and braces around both where one statement is expected, unless they come anyway.
func (p *Place) before(statements []string, getsBraces bool) (edits []Edit, ok bool) {
	if len(statements) == 0 {
		return nil, true
	}
	start, ok := p.head()
	if !ok {
		return nil, false
	}
	ownBlock := p.C89 && p.inList() && !p.opensBlock() && !getsBraces
	braced := ownBlock || !p.inList() && !getsBraces
	if braced && !p.endsPlainly() {
		return nil, false
	}
	end, indent := p.Stmt.Span().End, p.indent(p.Start)
	if !p.startsLine(start) {
		text := strings.Join(statements, " ") + " "
		if braced {
			return []Edit{Insert(start, "{ "+text), Insert(end, " }")}, true
		}
		return []Edit{Insert(start, text)}, true
	}
	if ownBlock {
		edits = []Edit{p.lineBefore(start, indent, "{"), p.lineAfter(end, indent, "}")}
	} else if braced {
		owner := p.File.EndOfCodeBefore(p.Start)
		edits = []Edit{Insert(owner, " {"), p.lineAfter(end, p.indent(owner-1), "}")}
	}
	for _, statement := range statements {
		edits = append(edits, p.lineBefore(start, indent, statement))
	}
	return edits, true
}

// inBody puts pragmas at the start of the loop's body, which gets braces if it has none.
func (p *Place) inBody(pragmas []string) (edits []Edit, ok bool) {
	if len(pragmas) == 0 || p.Stmt == nil {
		return nil, len(pragmas) == 0
	}
	body, own := p.Stmt.Body, p.indent(p.Start)
	var opening, first int // Where the brace ends, and where the first statement starts.
	_, isBlock := body.(*ast.Block)
	switch {
	case len(body.Children()) == 0:
		return nil, false
	case isBlock:
		opening, first = body.Span().Start+len("{"), body.Children()[0].Span().Start
	case p.Stmt.Kind == frontend.Do || !p.endsPlainly():
		return nil, false
	default:
		opening, first = p.File.EndOfCodeBefore(body.Span().Start), body.Span().Start
		edits = []Edit{Insert(opening, " {"), p.lineAfter(body.Span().End, own, "}")}
	}
	indent := own + p.level()
	text := "#pragma " + strings.Join(pragmas, p.newline()+indent+"#pragma ")
	if p.startsLine(first) {
		return append(edits, p.lineAfter(opening, indent, text)), true
	}
	return append(edits, p.lineBefore(first, indent, text)), true
}

// mayBecomeIf reports whether an `if` with an `else` reads well in the loop's place.
func (p *Place) mayBecomeIf() bool {
	switch parent := p.Stmt.Parent().(type) {
	case *ast.If:
		return parent.Then == p.Stmt
	case *ast.Loop:
		return parent.Kind != frontend.Do
	}
	return p.inList()
}

// twice writes the loop under a condition and again under `else`, each time with those of the merged edits that are in it.
// It returns all edits, and the two loops as in a Patch.
func (p *Place) twice(condition string, edits []Edit) (all []Edit, loops []int, ok bool) {
	start, ok := p.head()
	if !ok || !p.mayBecomeIf() || !p.endsPlainly() {
		return nil, nil, false
	}
	span := frontend.Span{Start: start, End: p.Stmt.Span().End}
	if p.startsLine(start) {
		span.Start = p.line(start).Start
	}
	var inner []Edit
	for _, e := range edits {
		if e.Start < span.Start {
			all = append(all, e)
		} else {
			inner, span.End = append(inner, e), max(span.End, e.End)
		}
	}
	text := string(Apply(p.File.Text[span.Start:span.End], inner, -span.Start))
	toKeyword := text[:Follow(p.Start, inner)-span.Start]
	opening, middle, closing := "if ("+condition+") { ", " } else { ", " }"
	if p.startsLine(start) {
		own, nl := p.indent(p.Start), p.newline()
		opening, middle, closing = own+"if ("+condition+") {"+nl, nl+own+"} else {"+nl, nl+own+"}"
		text, toKeyword = p.deeper(text), p.deeper(toKeyword)
	}
	first := len(opening) + len(toKeyword) - (p.Start - span.Start)
	return append(all, Replace(span, opening+text+middle+text+closing)), []int{first, first + len(text) + len(middle)}, true
}
