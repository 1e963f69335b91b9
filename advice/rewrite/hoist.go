package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// hoist copies a bound, a stride or a pointer into a local, since a store in the loop might change it in memory.
//
//	for (i = 0; i < t->size; i++)   →   int size = t->size;
//	  t->bytes[i] ^= 32;                char *bytes = t->bytes;
//	                                    for (i = 0; i < size; i++)
//	                                      bytes[i] ^= 32;
type hoist struct{}

func (hoist) applies(_ *Site, p Problem) bool {
	endOfShare := p.has(loop.OpenMPRuntime) && p.Reason.Code == loop.MayAlias
	return p.has(loop.ReloadedBound, loop.ReloadedValue) || endOfShare || p.is(HardwareLoop, loop.BoundVaries)
}

func (hoist) apply(s *Site, p Problem) []edit.Plan {
	// The copies are made before the first clause of a `for`, so nothing there may change what they copy.
	if s.Stmt == nil || slices.ContainsFunc(s.code.effects, s.inInit) {
		return nil
	}
	var plan edit.Plan
	for _, path := range paths(p.subject()) {
		step, needed, ok := s.localCopy(path, p.Earlier.With(plan...))
		if needed && !ok {
			return nil
		}
		if needed {
			plan = plan.With(step)
		}
	}
	// Row pointers come in groups, and each would only uncover the next.
	for _, row := range s.code.arrays() {
		if step, needed, ok := s.localCopy(row, p.Earlier.With(plan...)); len(plan) > 0 && row.Op == loop.OpIndex && isPath(row) && needed && ok {
			plan = plan.With(step)
		}
	}
	return just(plan...)
}

// localCopy returns the step for one object. None is needed unless the loop reads that from memory.
func (s *Site) localCopy(path loop.Expr, earlier edit.Plan) (step edit.Step, needed, ok bool) {
	value, read := s.code.load(path)
	if isLocal := path.Op == loop.OpName && !value.global && !value.byReference; !read || isLocal {
		return step, false, false
	}
	written := path
	if len(ast.Find(s.Stmt, written)) == 0 {
		written = unqualified(path)
	}
	code := s.code
	if s.Command.CXX && s.callsOnlyAccessors() {
		code.passed, code.calls = nil, false
	}
	isDeclaredInside := ast.Any(s.Stmt, func(v *ast.Var) bool { return slices.Contains(namesIn(written), v.Name) && !isField(written) })
	if len(ast.Find(s.Stmt, written)) == 0 || !code.unchanged(path) || s.mayChange(written) || s.testsPointer(path) || isDeclaredInside {
		return step, true, false
	}
	return s.copyOf(value, written, s.freshName(earlier, written)), true, true
}

// copyOf declares the local. Where it can, it reads the object only if the loop would have.
func (s *Site) copyOf(value access, written loop.Expr, name string) edit.Step {
	typeName := cmp.Or(value.typeName, "__typeof__("+written.String()+") ")
	if s.Command.CXX {
		typeName = "auto "
	}
	step := s.localFor(value.object, written, name)
	initializer := written.String()
	if !s.readableBeforeLoop(value.object) {
		switch test, ok := s.entryTest(); {
		case !ok || !s.readInFirstIteration(written) || test != "" && !s.zeroKeepsType(value):
			step.Promise += ", and must be readable even if it runs for no iteration"
		case test != "":
			initializer = test + " ? " + initializer + " : 0"
		}
	}
	step.Local.Declaration = typeName + name + " = " + initializer + ";"
	return step
}

// zeroKeepsType reports whether `test ? value : 0` declares a local of the value's type. `auto` would take a narrow one for an int.
func (s *Site) zeroKeepsType(value access) bool {
	return !s.Command.CXX || value.class == names.Pointer || value.float || value.isInteger() && value.bits >= intBits
}

// localFor returns the step that puts a local wherever the loop spells an object. The caller adds the declaration.
func (s *Site) localFor(object, written loop.Expr, name string) edit.Step {
	return edit.Step{
		Action: "copy %s into a local", Actions: "copy %s into locals", Subject: written.String(),
		Promise: "%s must not change while the loop runs",
		Local:   &edit.Local{Name: name, Object: object, Uses: lists.Map(ast.Find(s.Stmt, written), ast.Node.Span)},
	}
}

// mayChange reports whether the text may mean to change an object, if only in a branch of an #if that this build skips.
func (s *Site) mayChange(path loop.Expr) bool {
	assigns := ast.Any(s.Stmt, func(n ast.Node) bool {
		target := ast.Target(n)
		return target != nil && holds(path, ast.Expr(target).Equal)
	})
	return assigns || s.Func.HidesInBranch(s.Stmt, root(path)) || slices.ContainsFunc(ast.Find(s.Func.Block, path), ast.IsAddressed)
}

// testsPointer reports whether the loop uses a pointer on the way to an object for more
// than reaching through it. `p ? p->n : 0` may not be read before the test.
func (s *Site) testsPointer(path loop.Expr) bool {
	for _, pointer := range pointersOf(path) {
		if !lists.All(ast.Find(s.Stmt, pointer), isFollowed) {
			return true
		}
	}
	return false
}

func isFollowed(pointer ast.Node) bool {
	switch user := ast.User(pointer).(type) {
	case *ast.Member:
		return user.Op == loop.OpArrow
	case *ast.Index:
		return ast.Within(pointer, user.X)
	case *ast.Unary:
		return user.Op == loop.OpDereference
	}
	return false
}

// freshName returns a name for a copy of path. It hides nothing that the function or its macros use.
func (s *Site) freshName(earlier edit.Plan, path loop.Expr) string {
	parts := lists.Map(namesIn(path), lastName)
	wishes := []string{strings.Join(parts, "_"), parts[0] + "_value"}
	switch own := shortName(path); {
	case isField(path):
		wishes = slices.Insert(wishes, 0, own)
	case path.Op == loop.OpIndex && isField(path.Operands[0]) && parts[0] != this.Text:
		wishes = slices.Insert(wishes, 0, parts[0]+"_"+own)
	case path.Op == loop.OpIndex:
		wishes = slices.Insert(wishes, 0, own)
	default:
		wishes = wishes[1:]
	}
	return s.unusedName(localNames(earlier), wishes...)
}

// shortName returns a word for an object: `width` for `img->width`, `row` for `rows[y]`, and `previous_row` for `rows[y - 1]`.
func shortName(path loop.Expr) string {
	if path.Op == loop.OpDereference {
		return shortName(path.Operands[0])
	}
	if path.Op != loop.OpIndex {
		return lastName(path.Text)
	}
	name, subscript := shortName(path.Operands[0]), path.Operands[1]
	one, isPlural := strings.CutSuffix(name, "s")
	switch {
	case subscript.Op == loop.OpNumber:
		return name + subscript.Text
	case !isPlural || len(one) < len("row"):
		one = name + "_row"
	}
	return map[loop.Op]string{loop.OpSubtract: "previous_", loop.OpAdd: "next_"}[subscript.Op] + one
}

func localNames(plan edit.Plan) (taken []string) {
	for _, step := range plan {
		if step.Local != nil {
			taken = append(taken, step.Local.Name)
		}
	}
	return taken
}
