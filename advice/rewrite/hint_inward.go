package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
)

// hintInward moves a hint for the vectorizer from a loop that it cannot work on to the innermost one.
// What the hint vouched for was about the outer loop's iterations, so it is proven or promised anew.
//
//	#pragma omp simd              →   for (y = 0; y < h; y++)
//	for (y = 0; y < h; y++)             #pragma omp simd
//	  for (x = 0; x < w; x++) ...       for (x = 0; x < w; x++) ...
type hintInward struct{}

var vectorizerOptions = []string{"vectorize", "vectorize_width", "vectorize_predicate", "interleave", "interleave_count", "simd", "simdlen"}

func isForVectorizer(o frontend.Option) bool {
	return slices.Contains(vectorizerOptions, o.Name) && o.Value != "disable"
}

func (hintInward) applies(s *Site, p Problem) bool {
	hasHint := slices.ContainsFunc(s.Pragmas, func(pragma frontend.Pragma) bool { return slices.ContainsFunc(pragma.Options, isForVectorizer) })
	return p.Goal == HonoredHints && p.Pragma == nil && hasHint
}

func (hintInward) apply(s *Site, _ Problem) []edit.Plan {
	if s.Stmt == nil {
		return nil
	}
	innermost := lists.Filter(slices.Collect(ast.All[*ast.Loop](s.Stmt.Body)), func(l *ast.Loop) bool { return l.Body != nil && ast.First[*ast.Loop](l.Body) == nil })
	if len(innermost) != 1 || len(s.File.PragmasOn(innermost[0].Span().Start)) > 0 || s.HoldsDirective(s.Stmt) {
		return nil
	}
	var moved []frontend.Option
	for _, pragma := range s.Pragmas {
		moved = append(moved, lists.Filter(pragma.Options, isForVectorizer)...)
		// Such a clause speaks of the outer loop's variables or iterations.
		if pragma.Form != frontend.ClangLoop && !pragma.Threads && !lists.All(pragma.Options, isForVectorizer) || !edit.Editable(pragma) {
			return nil
		}
	}
	removal := s.withoutHints(isForVectorizer)
	step, ok := s.hintFor(innermost[0], moved)
	if !ok || removal == nil {
		return nil
	}
	for _, part := range removal {
		step.Edits, step.Removed = append(step.Edits, part.Edits...), append(step.Removed, part.Removed...)
	}
	step.Nest, step.Shares = s.Stmt.Span(), []float64{1}
	return just(step)
}

// hintFor returns the step that gives an inner loop some options.
func (s *Site) hintFor(inner *ast.Loop, options []frontend.Option) (edit.Step, bool) {
	f, ok := s.flowOf(inner)
	if !ok {
		return edit.Step{}, false
	}
	h, isCounted := s.headerOf(inner)
	carried := lists.Filter(f.variables, func(v *variable) bool { return (v.carried || v.liveAfter) && v.declaration != h.variable })
	carriesFloat := slices.ContainsFunc(f.operations, func(o *operation) bool { return o.float && slices.Contains(carried, o.variable) && o.variable.carried })
	pragma := "clang loop"
	if _, isOpenMP := s.directive(); isOpenMP {
		// OpenMP takes the bound once and in the counter's type, and gives each iteration its own variables.
		if pragma = "omp"; !isCounted || !h.isPlain() || !h.sameType || h.livesOn || h.bits < intBits || len(carried) > 0 || f.leavesEarly {
			return edit.Step{}, false
		}
	}
	for _, o := range options {
		if pragma += " " + o.Name; o.Value != "" {
			pragma += "(" + o.Value + ")"
		}
	}
	var apart promise
	if slices.ContainsFunc(options, frontend.Option.AssumesSafety) {
		dependences, known := f.dependences()
		staysInIteration := func(d dependence) bool {
			return len(d.Levels) > 0 && d.Levels[0].Direction == facts.Same && !f.mayBeRegrouped(d)
		}
		if !known || !apart.keeps(dependences, staysInIteration) || carriesFloat {
			return edit.Step{}, false
		}
	}
	step := edit.Step{Action: "move %s to the inner loop", Subject: "#pragma " + pragma, Promise: apart.String()}
	if step.Edits = []edit.Edit{s.PragmaBefore(inner, pragma)}; carriesFloat {
		step.Promise, step.Rounds = ReorderPromise, true
	}
	return step, true
}
