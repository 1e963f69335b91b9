package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A flow ties the statements of a loop, and of the loops inside it, to what their lowered code reads, writes and calls.
// It covers every instance of a template. It is not safe for concurrent use, so each rewrite reads its own.
type flow struct {
	site       *Site
	stmt       *ast.Loop
	instances  []instance
	operations []*operation // In the order of the code, in which a statement reads before it writes.
	variables  []*variable
	// leavesEarly says that more than the loop's own test may end it: a jump, an exception, or a call that does not return.
	leavesEarly bool
}

// An instance is the loop in one lowered function.
type instance struct {
	reader
	loop *ir.Loop
}

// An operation is a load, a store or a call. Of a call's access, only the position is set.
type operation struct {
	access
	offset   int       // In the file. Those of a macro are at its name, or in its arguments.
	variable *variable // Nil unless it reads or assigns a plain local variable.
	callee   loop.Expr // Unknown for a load or store, and for a call through a pointer.
	// opaque says that the world outside can see it: a volatile or atomic access, or a call that may do input or output.
	opaque bool

	in       *ir.Instruction
	instance instance
}

func (o *operation) isCall() bool { return o.in.IsCall() }

// inMemory reports a load or store of anything but a plain local variable.
func (o *operation) inMemory() bool { return !o.isCall() && o.variable == nil }

func (o *operation) within(n ast.Node) bool { return n != nil && n.Span().Contains(o.offset) }

// alwaysRuns reports whether every iteration of the innermost loop around the operation performs it.
func (o *operation) alwaysRuns() bool { return o.in.Block.Loop.AlwaysRuns(o.in.Block) }

// A variable is a local or a parameter whose address is never taken.
type variable struct {
	name        string
	declaration *ast.Var // Nil if a macro declares it.
	assigned    bool     // By the loop, be it only in its step.
	// carried says that the loop assigns it, and that an iteration may read what it held before that iteration.
	carried bool
	// liveAfter says that the loop assigns it, and that later code may read that value, if only in another build.
	liveAfter bool
}

// flowOf reads the site's loop, or one around it. It reports false where the tree and the lowered code cannot be matched,
// as under an OpenMP directive, and where another build or another instance of a template may do something else.
func (s *Site) flowOf(stmt *ast.Loop) (*flow, bool) {
	if stmt == nil || s.code.module == nil || stmt.Broken() || s.variesByBuild(stmt) || s.dependsOnTemplateValue(stmt) {
		return nil, false
	}
	f, known, start := &flow{site: s, stmt: stmt}, facts.New(s.code.module), s.File.Position(stmt.Span().Start)
	for _, function := range s.code.module.Functions {
		if function.Subprogram == nil || function.Subprogram.File != start.File {
			continue
		}
		for _, l := range function.Loops {
			if startOf(l) == start && !f.read(instance{reader{known.Function(function), known.Names}, l}) {
				return nil, false
			}
		}
	}
	return f, len(f.instances) > 0
}

// startOf returns the place of a lowered loop's keyword.
func startOf(l *ir.Loop) loop.Position {
	for _, element := range l.Metadata().Elements() {
		if at := element.Location(); at != nil {
			return at.Position
		}
	}
	return loop.Position{}
}

// variesByBuild reports a directive in a node, or an assertion. Either is other code in another build,
// and so is a pragma that this one ignores, such as `omp atomic`.
func (s *Site) variesByBuild(n ast.Node) bool {
	holdsPragma := strings.Contains(s.Source(n), "_Pragma") || ast.Any(n, func(stmt *ast.ExprStmt) bool {
		_, followsMacro := s.File.MacroBefore(stmt.Span().Start)
		return followsMacro
	})
	asserts := s.Func.Hides(n, "assert") || ast.Any(n, func(name *ast.Ident) bool { return name.Name == "assert" })
	return s.HoldsDirective(n) || holdsPragma || asserts
}

// dependsOnTemplateValue reports whether a subscript may hold a template's parameter, and so lie elsewhere in the next instance.
func (s *Site) dependsOnTemplateValue(stmt *ast.Loop) bool {
	var mayBeParameter func(name *ast.Ident) bool
	seen := map[*ast.Var]bool{}
	mayBeParameter = func(name *ast.Ident) bool {
		if name.Var == nil {
			return ast.Enclosing[*ast.Type](name) == nil
		}
		first := !seen[name.Var]
		seen[name.Var] = true
		return first && ast.Any(name.Var.Value, mayBeParameter)
	}
	return s.Func.Template && ast.Any(stmt, func(element *ast.Index) bool { return ast.Any(element.Subscript, mayBeParameter) })
}

// read reports false if an operation has no place in the loop's text.
func (f *flow) read(i instance) bool {
	f.instances = append(f.instances, i)
	f.leavesEarly = f.leavesEarly || len(i.loop.Exiting()) != 1
	locals := i.locals()
	for in := range i.loop.Instructions() {
		isAccess := in.Pointer() != "" && in.Pointer() != marks.CleanupSlot
		isCall := in.IsCall() && !facts.IsPureIntrinsic(in) && !strings.HasPrefix(in.Callee(), "llvm.lifetime.")
		if !isAccess && !isCall && !i.IsOpaque(in) {
			continue
		}
		if in.Location == nil || in.Location.File != f.site.Loop.File {
			return false
		}
		o := &operation{offset: f.site.File.Offset(in.Location.Position), opaque: i.IsOpaque(in), in: in, instance: i}
		if o.at = in.Location.Position; isAccess {
			o.access = i.access(in, locals)
		} else if called := i.names.Expr(in); called.Op == loop.OpCall {
			o.callee = called.Operands[0]
		}
		if !o.within(f.stmt) {
			return false
		}
		if i.IsVariable(in.Pointer()) {
			o.variable = f.variableAt(o)
		}
		f.operations = append(f.operations, o)
	}
	return true
}

// variableAt returns the variable that an operation reads or assigns, and notes what an assignment means for it.
func (f *flow) variableAt(o *operation) *variable {
	v := &variable{name: o.object.Text, declaration: f.declarationOf(o)}
	if i := slices.IndexFunc(f.variables, func(other *variable) bool { return other.name == v.name && other.declaration == v.declaration }); i >= 0 {
		v = f.variables[i]
	} else {
		f.variables = append(f.variables, v)
	}
	if i, slot := o.instance, o.in.Pointer(); o.store {
		v.assigned = true
		v.carried = v.carried || i.Carries(i.loop, slot)
		v.liveAfter = v.liveAfter || i.IsLiveAfter(i.loop, slot) || f.mayBeReadInOtherBuild(v.declaration)
	}
	return v
}

func (f *flow) declarationOf(o *operation) *ast.Var {
	bindings := o.instance.Bindings()
	i := slices.IndexFunc(bindings, func(b ir.Binding) bool { return b.Value == o.in.Pointer() })
	if i < 0 {
		return nil
	}
	name, line := bindings[i].Variable.Field("name"), bindings[i].Variable.IntField("line")
	var innermost *ast.Var
	for _, v := range slices.AppendSeq(slices.Clone(f.site.Func.Params), ast.All[*ast.Var](f.site.Func.Block)) {
		isVisible := v.Scope.Contains(o.offset) || v.Span().Contains(o.offset)
		if v.Name == name && isVisible && f.site.File.Position(v.NameSpan.Start).Line == line {
			innermost = v
		}
	}
	return innermost
}

// mayBeReadInOtherBuild reports a use after the loop that this build may skip: under an #if, or as a macro's argument.
func (f *flow) mayBeReadInOtherBuild(v *ast.Var) bool {
	if v == nil || ast.Within(v, f.stmt) {
		return false
	}
	function := f.site.Func
	return function.HidesInBranch(function.Block, v.Name) || slices.ContainsFunc(v.Uses, func(use *ast.Ident) bool {
		if use.Span().Start < f.stmt.Span().End || isAssignedFirst(use) {
			return false
		}
		for _, branch := range function.Branches {
			if branch.Contains(use.Span().Start) && !branch.Contains(f.stmt.Span().Start) {
				return true
			}
		}
		for call := ast.Enclosing[*ast.Call](use); call != nil; call = ast.Enclosing[*ast.Call](call) {
			if callee, ok := call.Func.(*ast.Ident); ok && (callee.Macro || callee.Name == "assert") {
				return true
			}
		}
		return false
	})
}

// isAssignedFirst reports whether a name stands in a `for` whose first clause gives it a new value.
func isAssignedFirst(use *ast.Ident) bool {
	for around := ast.Enclosing[*ast.Loop](use); around != nil; around = ast.Enclosing[*ast.Loop](around) {
		starts, _ := startValues(around)
		if start := starts[use.Var]; start != nil && !ast.Within(use, start) {
			return true
		}
	}
	return false
}

// in returns the operations of a statement or expression. n may be nil.
func (f *flow) in(n ast.Node) []*operation {
	return lists.Filter(f.operations, func(o *operation) bool { return o.within(n) })
}

// variable returns what the loop does with a declared name. It is nil if the loop does not use it, or if its address is taken.
func (f *flow) variable(declaration *ast.Var) *variable {
	i := slices.IndexFunc(f.variables, func(v *variable) bool { return declaration != nil && v.declaration == declaration })
	if i < 0 {
		return nil
	}
	return f.variables[i]
}

// stride returns the bytes by which an access moves in each iteration of a loop around it, if that is a constant.
// It is for judging speed, and proves nothing.
func (f *flow) stride(o *operation, around *ast.Loop) (int64, bool) {
	l := f.loweredAround(o.in, around)
	if l == nil {
		return 0, false
	}
	return o.instance.Stride(o.instance.loop, l, o.in)
}

// loweredAround returns the lowered form of a loop, if an instruction lies in it.
func (f *flow) loweredAround(in *ir.Instruction, around *ast.Loop) *ir.Loop {
	start, l := f.site.File.Position(around.Span().Start), in.Block.Loop
	for l != nil && startOf(l) != start {
		l = l.Parent
	}
	return l
}

// bytes returns the size of what an access moves.
func (o *operation) bytes() int64 { return o.instance.Module.Size(o.in.Type()) }
