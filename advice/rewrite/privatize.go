package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
)

// privatize gives each thread its own copy of a pointer or number that the loop only reads.
// A shared one stays in memory, where a store of the loop may change it for all that clang knows.
//
//	#pragma omp parallel for     →   #pragma omp parallel for firstprivate(out)
//	for (i = 0; i < n; i++)          for (i = 0; i < n; i++)
//	  out[i] = 'x';                    out[i] = 'x';
type privatize struct{}

func (privatize) applies(s *Site, p Problem) bool {
	d, ok := s.directive()
	return ok && d.startsRegion() && !d.is("target") && hoist{}.applies(s, p)
}

func (privatize) apply(s *Site, _ Problem) []edit.Plan {
	d, _ := s.directive()
	if s.Stmt == nil || !s.takesEdits(d) {
		return nil
	}
	var copied []string
	for _, read := range s.code.loads {
		name := read.object
		isScalar := read.class == names.Pointer || read.isInteger() || read.float
		inBody := len(ast.Find(s.Stmt.Body, name)) > 0
		if !read.byReference || read.global || !isScalar || !inBody || slices.Contains(copied, name.Text) {
			continue
		}
		if s.code.unchanged(name) && !s.mayChange(name) && !s.isPerThread(d, name.Text) && !d.lists(name.Text, "firstprivate") {
			copied = append(copied, name.Text)
		}
	}
	if len(copied) == 0 {
		return nil
	}
	slices.Sort(copied)
	clause := "firstprivate(" + strings.Join(copied, ", ") + ")"
	step := edit.Step{
		Action: "add %s to the directive", Subject: clause, Edits: []edit.Edit{d.addClause(clause)},
		Promise: edit.Enumerate(lists.Map(copied, edit.Quote), "and") + " must not change while the loop runs",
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
