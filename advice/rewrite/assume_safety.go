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

// assumeSafety serves where no parameter can say that arrays are apart. The hint covers every
// access of the loop, so each array that is written must be reached at the counter only.
//
//	for (i = 0; i < n; i++)               →   #pragma clang loop vectorize(assume_safety)
//	  t->out[i] = t->table[t->index[i]];      for (i = 0; i < n; i++) ...
type assumeSafety struct{}

func (assumeSafety) applies(s *Site, p Problem) bool {
	// No `restrict` reaches into a region, so there only this hint removes the checks.
	d, _ := s.directive()
	return (p.has(loop.Overlap, loop.NoOverlapCheck) || p.Goal == NoChecks && d.startsRegion()) && !s.Loop.HasProvenDependence()
}

func (assumeSafety) apply(s *Site, p Problem) []edit.Plan {
	written, ok := s.writesOnlyAtCounter()
	if !ok || len(written) == 0 {
		return nil
	}
	pointers := p.Reason.Subjects
	if p.Goal == NoChecks {
		pointers = s.code.arrays()
	}
	if len(s.code.conflicts(pointers)) == 0 {
		return nil
	}
	step := s.Can.independent
	step.Promise = apartPromise(written)
	return just(step)
}

func apartPromise(written exprSet) string {
	return edit.Enumerate(lists.Map(written, quote), "and") + " must not overlap anything else that the loop uses"
}

// writesOnlyAtCounter returns the arrays that the loop writes, if only their overlap could make one iteration meet another in memory.
func (s *Site) writesOnlyAtCounter() (written exprSet, ok bool) {
	if s.Stmt == nil || s.code.module == nil || s.code.calls || len(s.aliasedByCallers()) > 0 || s.hidesElements() {
		return nil, false
	}
	for _, store := range s.code.stores {
		if isLocal := !store.indirect() && store.object.Known() && !store.global; isLocal {
			continue
		}
		if !s.isAtCounter(store) || s.reachedElsewhere(store) {
			return nil, false
		}
		written = written.with(store.base)
	}
	return written, !slices.ContainsFunc(s.code.pointers.compared, func(compared pair) bool { return written.meets(compared[:]) })
}

// hidesElements reports whether the loop binds a reference, or writes through one. Such an access reads like that of a plain variable.
func (s *Site) hidesElements() bool {
	binds := ast.Any(s.Stmt.Body, s.isReference)
	return binds || slices.ContainsFunc(s.Func.Parameters, func(p frontend.Parameter) bool {
		return p.Reference && s.assignments(loop.Name(p.Name)) > 0
	})
}

func (s *Site) isReference(v *ast.Var) bool {
	declarator, _, _ := strings.Cut(s.Source(v), v.Name)
	return v.Derived && strings.Contains(declarator, "&")
}

// isAtCounter reports an access `p[i]` where p stays, and only the loop's header advances i, by a constant.
func (s *Site) isAtCounter(a access) bool {
	isIndex := func(e loop.Expr) bool { return e.Op == loop.OpIndex }
	if !isIndex(a.object) || holds(a.object.Operands[0], isIndex) || s.assignments(a.base) > 0 {
		return false
	}
	subscript := a.object.Operands[1]
	if subscript.Op != loop.OpName || s.assignments(subscript) != 1 {
		return false
	}
	return slices.ContainsFunc(ast.Split(s.Stmt.Step), func(part ast.Node) bool {
		if !ast.Expr(ast.Target(part)).Equal(subscript) {
			return false
		}
		assign, ok := part.(*ast.Assign)
		if !ok {
			return true // `++` or `--`.
		}
		by, _ := ast.Expr(assign.Value).Int()
		return by > 0 && (assign.Op == loop.OpAdd || assign.Op == loop.OpSubtract)
	})
}

// assignments counts the places where the loop sets an object once it has started.
func (s *Site) assignments(object loop.Expr) int {
	places := lists.Map(accessesOf(s.code.stores, object), func(store access) loop.Position { return store.at })
	// Under a directive, clang lowers the one step of the counter several times.
	return len(slices.DeleteFunc(lists.Distinct(places), s.inInit))
}

// reachedElsewhere reports whether the loop may touch another element of the array that a store writes.
func (s *Site) reachedElsewhere(store access) bool {
	return slices.ContainsFunc(s.code.inLoop(), func(a access) bool {
		return a.indirect() && !a.object.Equal(store.object) && (a.object.IsZero() || s.code.pointers.related(a.base, store.base))
	})
}
