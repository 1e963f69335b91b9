package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file fits the plans of all rewrites to a loop under an OpenMP directive. No `#pragma clang loop` may stand
// beside one, so a hint becomes `simd` or a clause. A local that is made before a region must be handed to it.
//
//	#pragma omp parallel for default(none)   →   char *bytes = t->bytes;
//	for (i = 0; i < n; i++)                      #pragma omp parallel for default(none) firstprivate(bytes)
//	  t->bytes[i] ^= 32; ...                     for (i = 0; i < n; i++) bytes[i] ^= 32;

// A directive is the OpenMP pragma on a loop.
type directive struct {
	frontend.Pragma
	words []string // Its name: "omp", "parallel", "for".
}

func (s *Site) directive() (d directive, ok bool) {
	for _, pragma := range s.Pragmas {
		if pragma.Form == nil || !strings.HasPrefix(pragma.Text, "omp ") {
			continue
		}
		d.Pragma = pragma
		for _, name := range slices.Concat(pragma.Form.Names, pragma.Form.Rarer) {
			if words := strings.Fields(name); len(words) > len(d.words) && strings.HasPrefix(pragma.Text+" ", name+" ") {
				d.words = words
			}
		}
		return d, true
	}
	return d, false
}

func (d directive) is(constructs ...string) bool {
	return slices.ContainsFunc(d.words, func(word string) bool { return slices.Contains(constructs, word) })
}

// startsRegion reports whether clang moves the loop to a function of its own, which gets shared variables by reference.
func (d directive) startsRegion() bool { return d.is("parallel", "taskloop", "teams", "target") }

func (d directive) clauses(names ...string) []frontend.Option {
	return lists.Filter(d.Options, func(o frontend.Option) bool { return slices.Contains(names, o.Name) })
}

// variablesOf returns `a` and `b` for both `shared(a, b)` and `reduction(+: a, b)`.
func variablesOf(clause frontend.Option) []string {
	list := clause.Value
	if _, after, hasOperator := strings.Cut(list, ":"); hasOperator && clause.Name != "linear" {
		list = after
	}
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == ':' })
}

func (d directive) lists(variable string, clauses ...string) bool {
	return slices.ContainsFunc(d.clauses(clauses...), func(o frontend.Option) bool { return slices.Contains(variablesOf(o), variable) })
}

// takesEdits reports whether the directive is a plain #pragma line, to whose end a clause can be added.
func (s *Site) takesEdits(d directive) bool {
	return edit.Editable(d.Pragma) && s.File.Text[d.Start] == '#'
}

func (d directive) addClause(clause string) edit.Edit { return edit.Insert(d.End, " "+clause) }

// underDirective returns the plan as it must be for the loop's directive, or nil if it cannot be.
func (s *Site) underDirective(plan edit.Plan) edit.Plan {
	d, ok := s.directive()
	if !ok {
		return plan
	}
	var fitted edit.Plan
	for _, step := range plan {
		switch {
		case step.Options != nil:
			steps := s.hintAsClauses(d, step)
			if steps == nil {
				return nil
			}
			fitted = fitted.With(steps...)
			continue
		case step.Local != nil && d.hasOwnCopyOf(step.Local.Object):
			return nil
		case step.Local != nil && d.startsRegion():
			// A device or another thread would read another object than the one that is copied.
			if !s.takesEdits(d) || d.is("target") || s.code.usesThreadLocal {
				return nil
			}
			step.Firstprivate = d.firstprivate(step.Local.Name)
		}
		fitted = append(fitted, step)
	}
	return fitted
}

// hasOwnCopyOf reports whether an expression means something else under the directive than before it.
// `firstprivate` keeps a value, but gives a container other elements.
func (d directive) hasOwnCopyOf(object loop.Expr) bool {
	isCopiedContainer := object.Op == loop.OpCall && d.mayCopy(root(object))
	return isCopiedContainer || slices.ContainsFunc(namesIn(object), d.privatizes)
}

// mayCopy reports whether a variable may be `firstprivate`. A task makes it so by itself, unless a region around shares it.
func (d directive) mayCopy(variable string) bool {
	copiesByDefault := d.lists("firstprivate", "default") || d.is("taskloop") && !d.lists("shared", "default")
	return d.lists(variable, "firstprivate") || copiesByDefault && !d.lists(variable, "shared")
}

func (d directive) privatizes(variable string) bool {
	return d.lists(variable, "private", "lastprivate", "reduction", "linear", "copyin")
}

func (d directive) firstprivate(variables ...string) edit.Clause {
	return edit.Clause{At: d.End, Variables: variables}
}

// hintAsClauses returns the steps that ask the same of the directive as a step asks of `#pragma clang loop`, or nil.
func (s *Site) hintAsClauses(d directive, hint edit.Step) (steps edit.Plan) {
	if !s.takesEdits(d) {
		return nil
	}
	if d.Form.Shares {
		if d.is("loop") || len(d.clauses("ordered")) > 0 || !s.carriesOnlyReductions(d) {
			return nil
		}
		// With only -fopenmp-simd the directive is ignored, so `simd` would bring OpenMP's reading of the test.
		if threads := s.Command.Args.Has("-fopenmp") || s.Command.Args.Has("-fopenmp="); !threads && !s.testsInCounterType() {
			return nil
		}
		// Unlike `vectorize(enable)`, `simd` also drops the checks for overlap.
		promise := hint.Promise
		if !slices.Contains(hint.Options, edit.Option{Name: "vectorize", Value: "assume_safety"}) {
			promise = strings.TrimSuffix("no iteration may use what another writes; "+promise, "; ")
		}
		at := edit.Insert(d.End, " simd")
		if len(d.Options) > 0 {
			at = edit.Insert(d.Options[0].Start, "simd ")
		}
		steps = edit.Plan{{Action: "add %s to the directive", Subject: "simd", Promise: promise, Edits: []edit.Edit{at}}}
	}
	for _, option := range hint.Options {
		switch clause := "simdlen(" + option.Value + ")"; {
		case option.Name == "vectorize":
		case option.Name == "vectorize_width" && len(d.clauses("simdlen", "safelen")) == 0:
			steps = append(steps, edit.Step{Action: "add %s to the directive", Subject: clause, Edits: []edit.Edit{d.addClause(clause)}})
		default:
			return nil
		}
	}
	return steps
}

// carriesOnlyReductions reports whether `simd` leaves the loop's variables their meaning. It shares the directive's
// `reduction`. Any other variable that outlives an iteration is one thread's own, and no clause on a `for` can name that.
// An array may be written only at the counter.
func (s *Site) carriesOnlyReductions(d directive) bool {
	if s.Stmt == nil {
		return false
	}
	declared := map[string]bool{}
	for declaration := range ast.All[*ast.Decl](s.Stmt) {
		for _, v := range declaration.Vars {
			declared[v.Name] = !slices.Contains(declaration.Keywords, "static")
		}
	}
	return lists.All(s.code.stores, func(store access) bool {
		switch variable := root(store.object); {
		case !s.Stmt.Body.Span().Contains(s.File.Offset(store.at)):
			return true // The counter.
		case store.indirect():
			return s.isAtCounter(store) && !s.reachedElsewhere(store)
		default:
			return declared[variable] || d.lists(variable, "reduction", "private", "lastprivate", "linear")
		}
	})
}

// simdClauses are those that a directive takes only with `simd`.
var simdClauses = []string{"simd", "simdlen", "safelen", "aligned", "nontemporal"}

// withoutHints removes the hints that match. Of a directive that shares the loop among threads, only `simd` is one.
func (s *Site) withoutHints(matches func(frontend.Option) bool) edit.Plan {
	d, ok := s.directive()
	if !ok {
		return s.RemoveOptions(matches)
	}
	isHint := func(o frontend.Option) bool { return slices.Contains(simdClauses, o.Name) && matches(o) }
	if !d.Threads || !slices.ContainsFunc(d.clauses("simd"), matches) {
		return s.RemoveOptions(isHint)
	}
	if !edit.Editable(d.Pragma) {
		return nil
	}
	step := edit.Step{Action: "remove %s from the directive", Subject: "simd"}
	for _, clause := range d.clauses(simdClauses...) {
		step.Edits = append(step.Edits, s.removeClause(clause))
	}
	return edit.Plan{step}
}

// removeClause also takes the blanks before it.
func (s *Site) removeClause(clause frontend.Option) edit.Edit {
	span := clause.Span
	span.Start = len(strings.TrimRight(string(s.File.Text[:span.Start]), " \t"))
	return edit.Replace(span, "")
}
