package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
)

// This file has the two ways to declare a counter with another type.

// changeDeclaration replaces the type in a declaration of the counter alone. It returns nil if anything but the loop uses the counter.
func (s *Site) changeDeclaration(c counter, newType string) (edits []edit.Edit, oldType string) {
	declaration, ok := c.variable.Parent().(*ast.Decl)
	if !ok || declaration.Type == nil || len(declaration.Vars) != 1 || c.variable.Derived {
		return nil, ""
	}
	plain := lists.All(declaration.Keywords, func(keyword string) bool { return keyword == "register" })
	if !plain || !lists.All(s.placesOf(c, true), s.Stmt.Span().Contains) {
		return nil, ""
	}
	return []edit.Edit{edit.Replace(declaration.Type.Span(), newType)}, s.File.Code(declaration.Type.Span())
}

// placesOf returns the offsets where the counter is read, and with writes where it is set too.
// The tree has those in code that this build skips, and the IR those in macros.
func (s *Site) placesOf(c counter, writes bool) []int {
	var offsets []int
	for _, use := range c.variable.Uses {
		assign, isAssign := ast.User(use).(*ast.Assign)
		if onlyWritten := isAssign && assign.Op == 0 && ast.IsWritten(use); writes || !onlyWritten {
			offsets = append(offsets, use.Span().Start)
		}
	}
	for _, a := range accessesOf(s.code.accesses, c.object) {
		if at := s.File.Offset(a.at); c.variable.Scope.Contains(at) && (writes || !a.store) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// declareInHeader declares the counter anew, for one that shares its declaration or serves other loops too.
// It returns nil if anything may read the value that the loop leaves in it.
//
//	unsigned char i, k;  for (i = 0; ...   →   unsigned char k;  for (int i = 0; ...
func (s *Site) declareInHeader(c counter, newType string) []edit.Edit {
	isAddressed := func(use *ast.Ident) bool { return ast.IsAddressed(use) }
	if s.C89 || c.variable.Derived || !c.startsAnewIn(s.Stmt) || slices.ContainsFunc(c.variable.Uses, isAddressed) {
		return nil
	}
	for _, at := range s.placesOf(c, false) {
		ownValue := ast.Any(s.Func.Block, func(l *ast.Loop) bool {
			return l.Span().Contains(at) && (l == s.Stmt || !ast.Within(s.Stmt, l)) && c.startsAnewIn(l)
		})
		if !ownValue {
			return nil
		}
	}
	edits := []edit.Edit{edit.Insert(s.Stmt.Init.Span().Start, newType+" ")}
	// A declaration that nothing uses any more would draw a warning.
	declaration, ok := c.variable.Parent().(*ast.Decl)
	if !ok || len(declaration.Vars) == 1 || c.variable.Value != nil || !lists.All(s.placesOf(c, true), s.Stmt.Span().Contains) {
		return edits
	}
	unused := c.variable.Span()
	if i := slices.Index(declaration.Vars, c.variable); i > 0 {
		unused.Start = declaration.Vars[i-1].Span().End
	} else {
		unused.End = declaration.Vars[1].Span().Start
	}
	return append(edits, edit.Replace(unused, ""))
}

// startsAnewIn reports whether all that a loop does first is to give the counter a new value.
func (c counter) startsAnewIn(l *ast.Loop) bool {
	assign, ok := l.Init.(*ast.Assign)
	uses := c.usesIn(l.Init)
	return ok && assign.Op == 0 && len(uses) == 1 && assign.Target == uses[0]
}
