package edit

import (
	"loopls/frontend/ast"
	"loopls/loop"
)

// Substitute returns the edit that puts an expression in the place of a node, in parentheses if its new place needs them.
// outermost is the expression's last operation: loop.OpAdd for `i + 1`, and loop.OpName for what binds as tightly as a name.
func Substitute(n ast.Node, text string, outermost loop.Op) Edit {
	if ast.NeedsParentheses(n, outermost) {
		text = "(" + text + ")"
	}
	return Replace(n.Span(), text)
}

// SubstituteAll is Substitute for all uses of a variable under a node. It does not reach those in the definitions of macros.
func SubstituteAll(under ast.Node, v *ast.Var, text string, outermost loop.Op) []Edit {
	var edits []Edit
	for _, use := range v.Uses {
		if ast.Within(use, under) {
			edits = append(edits, Substitute(use, text, outermost))
		}
	}
	return edits
}

// Omit returns the edit that leaves a statement of a list, and its comments, out of a copy. A line that it empties is dropped.
func (p *Place) Omit(stmt ast.Node) Edit { return Replace(p.WithComments(stmt), omitted) }

// omitted stands where a statement was left out, until the copy is split into lines. No source holds it.
const omitted = "\x00"
