package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// privatize gives each thread its own copy of a pointer or number that the loop only reads.
// A shared one stays in memory, where a store of the loop may change it for all that clang knows.
//
//	#pragma omp parallel for     →   #pragma omp parallel for firstprivate(out)
//	for (i = 0; i < n; i++)          for (i = 0; i < n; i++)
//	  out[i] = 'x';                    out[i] = 'x';
type privatize struct{}

func (privatize) applies(s *Site, p Problem) bool {
	// The directive may stand further out, which shows only once the function is parsed.
	return slices.ContainsFunc(s.File.Pragmas, func(pragma frontend.Pragma) bool { return pragma.Threads }) && hoist{}.applies(s, p)
}

// region returns the directive that starts the innermost region around the loop, and the statement under it.
// A region whose directive is no loop's has no options here, but they are in its text.
func (s *Site) region() (d directive, under ast.Node, ok bool) {
	for n := ast.Node(s.Stmt); n != nil; n = n.Parent() {
		start := n.Span().Start
		at := *s
		at.Pragmas = s.File.PragmasOn(start)
		if d, ok := at.directive(); ok && d.startsRegion() {
			return d, n, !d.is("target")
		}
		for _, line := range s.File.Directives(frontend.Span{Start: s.File.EndOfCodeBefore(start), End: start}) {
			words := strings.Fields(strings.TrimPrefix(s.File.Code(line.Span), "#"))
			if line.Name == "pragma" && len(words) > 2 && words[1] == "omp" && (directive{words: words[2:3]}).startsRegion() {
				isPlain := words[2] == "parallel" && !strings.ContainsAny(s.File.Source(line.Span), "/\r") && !slices.Contains(words, "sections")
				return directive{Pragma: frontend.Pragma{Span: line.Span}}, n, isPlain && len(s.Func.Branches) == 0
			}
		}
	}
	return d, nil, false
}

func (privatize) apply(s *Site, _ Problem) []edit.Plan {
	if s.Stmt == nil {
		return nil
	}
	d, under, ok := s.region()
	if !ok || !s.takesEdits(d) {
		return nil
	}
	var copied []string
	for _, read := range s.code.loads {
		name := read.object
		isScalar := read.class == names.Pointer || read.isInteger() || read.float
		// The bound of the directive's own loop is read before the region begins.
		inBody := len(ast.Find(s.Stmt.Body, name)) > 0 || under != ast.Node(s.Stmt) && len(ast.Find(s.Stmt, name)) > 0
		if !read.byReference || read.global || !isScalar || !inBody || slices.Contains(copied, name.Text) {
			continue
		}
		isInClause := d.Form == nil && slices.Contains(s.File.Tokens(frontend.Span{Start: d.Start + len("#"), End: d.End}), name.Text)
		staysInRegion := under == ast.Node(s.Stmt) || !s.assigns(under, name) && !s.isHandedOn(under, name) && !s.Func.Hides(under, name.Text) && !s.hasOtherName(name)
		if s.code.unchanged(name) && !s.mayChange(name) && staysInRegion && !isInClause && !d.privatizes(name.Text) && !d.lists(name.Text, "firstprivate") {
			copied = append(copied, name.Text)
		}
	}
	if len(copied) == 0 {
		return nil
	}
	slices.Sort(copied)
	// The copies are made where the region begins, which may be long before the loop.
	while := "the loop"
	if under != ast.Node(s.Stmt) {
		while = "the parallel region"
	}
	step := edit.Step{
		Action: "add %s to the directive", Subject: edit.SpellFirstprivate(copied), Firstprivate: d.firstprivate(copied...),
		Promise: edit.Enumerate(lists.Map(copied, edit.Quote), "and") + " must not change while " + while + " runs",
	}
	// A variable may stand in only one such clause.
	for _, shared := range d.clauses("shared") {
		all := variablesOf(shared)
		switch kept := lists.Filter(all, func(name string) bool { return !slices.Contains(copied, name) }); {
		case len(kept) == 0:
			step.Edits = append(step.Edits, s.removeClause(shared))
		case len(kept) < len(all):
			step.Edits = append(step.Edits, edit.Replace(shared.Span, "shared("+strings.Join(kept, ", ")+")"))
		}
	}
	return just(step)
}

// isHandedOn reports whether a node declares a name, or may bind a reference to it.
func (s *Site) isHandedOn(n ast.Node, name loop.Expr) bool {
	return ast.Any(n, func(v *ast.Var) bool { return v.Name == name.Text }) || s.Command.CXX && slices.ContainsFunc(ast.Find(n, name), func(use ast.Node) bool {
		_, isArgument := ast.User(use).(*ast.Call)
		return isArgument || isBoundToReference(use)
	})
}

// hasOtherName reports whether the function binds a reference to a variable, or has a lambda that assigns to it.
func (s *Site) hasOtherName(name loop.Expr) bool {
	inLambda := ast.Any(s.Func.Block, func(lambda *ast.Lambda) bool { return s.assigns(lambda, name) })
	return inLambda || slices.ContainsFunc(ast.Find(s.Func.Block, name), func(use ast.Node) bool {
		v, isValue := ast.User(use).(*ast.Var)
		return isValue && s.isReference(v)
	})
}
