package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file tells where variables are read and changed. Each answer asks both the tree and the IR.

func isUseOf(n ast.Node, v *ast.Var) bool {
	use, ok := ast.Unparen(n).(*ast.Ident)
	return ok && use.Var == v
}

// literalValue returns the value of an integer literal, with any sign and suffix.
func literalValue(n ast.Node) (value int, ok bool) {
	switch n := ast.Unparen(n).(type) {
	case *ast.Literal:
		number, err := strconv.ParseInt(strings.TrimRight(n.Number, "uUlL"), 0, intBits)
		return int(number), err == nil
	case *ast.Unary:
		value, ok = literalValue(n.X)
		return -value, ok && n.Op == loop.OpNegate
	}
	return 0, false
}

// accessesIn returns the loads and stores that the text of a node makes, those of its macros included. n may be nil.
func (s *Site) accessesIn(n ast.Node) []access {
	if n == nil {
		return nil
	}
	return lists.Filter(s.code.accesses, func(a access) bool { return n.Span().Contains(s.File.Offset(a.at)) })
}

// callsIn reports whether the text of a node calls a function, if only through a macro or an overloaded operator.
func (s *Site) callsIn(n ast.Node) bool { return len(s.callsOf(n)) > 0 }

func (s *Site) callsOf(n ast.Node) []callSite {
	return lists.Filter(s.code.callSites, func(c callSite) bool { return n.Span().Contains(s.File.Offset(c.at)) })
}

// uses reports whether a node or one of its macros names a variable.
func (s *Site) uses(n ast.Node, v *ast.Var) bool {
	return n != nil && (ast.Any(n, func(use *ast.Ident) bool { return use.Var == v }) || s.Func.Hides(n, v.Name))
}

// assigns reports whether a node or one of its macros assigns to an object by name. n may be nil.
func (s *Site) assigns(n ast.Node, object loop.Expr) bool {
	if n == nil || !object.Known() {
		return false
	}
	inText := ast.Any(n, func(part ast.Node) bool { return ast.Expr(ast.Target(part)).Equal(object) })
	inCode := slices.ContainsFunc(accessesOf(s.accessesIn(n), object), func(a access) bool { return a.store })
	return inText || inCode || s.Func.HidesInBranch(n, root(object))
}

// isPrivate reports whether a variable is the function's own, and changes only where the function assigns to it by name.
// v may be nil.
func (s *Site) isPrivate(v *ast.Var) bool {
	if v == nil {
		return false
	}
	if declaration, ok := v.Parent().(*ast.Decl); ok && !slices.Contains(declaration.Keywords, "const") {
		if slices.ContainsFunc([]string{"static", "extern", "thread_local"}, func(k string) bool { return slices.Contains(declaration.Keywords, k) }) {
			return false
		}
	}
	shared := slices.ContainsFunc(accessesOf(s.code.accesses, loop.Name(v.Name)), func(a access) bool {
		return (a.volatile || a.byReference || a.escapes) && v.Scope.Contains(s.File.Offset(a.at))
	})
	return !shared && !slices.ContainsFunc(v.Uses, func(use *ast.Ident) bool { return ast.IsAddressed(use) })
}

// isFixed reports whether an expression has no effect, and has one value throughout a loop whatever its stores and calls do.
// It is made of constants, and of private variables that are set before the loop.
func (s *Site) isFixed(n ast.Node, l *ast.Loop) bool {
	isSetBefore := func(v *ast.Var) bool {
		name := loop.Name(v.Name)
		return !ast.Within(v, l) && !s.assigns(l.Init, name) && !s.assigns(l.Cond, name) && !s.assigns(l.Step, name) && !s.assigns(l.Body, name)
	}
	if !ast.IsPure(n) || ast.Any(n, func(use *ast.Ident) bool { return use.Var != nil && !isSetBefore(use.Var) }) {
		return false
	}
	readsMemory := ast.Any(n, func(part ast.Node) bool {
		_, isIndex := part.(*ast.Index)
		return (isIndex || ast.Outermost(part) == loop.OpDereference) && ast.Enclosing[*ast.Sizeof](part) == nil
	})
	return !readsMemory && !s.callsIn(n) && lists.All(s.accessesIn(n), func(a access) bool {
		v := s.Func.Visible(a.object.Text, n.Span().Start)
		return a.object.Op == loop.OpName && !a.store && s.isPrivate(v) && isSetBefore(v)
	})
}

// livesOn reports whether anything may read the value that a loop leaves in a private variable.
// A read does no harm if it lies in a loop that begins by setting the variable.
func (s *Site) livesOn(v *ast.Var, l *ast.Loop) bool {
	if ast.Within(v, l) {
		return false
	}
	if s.Func.HidesInBranch(s.Func.Block, v.Name) {
		return true
	}
	c := counter{access{object: loop.Name(v.Name)}, v}
	return !lists.All(s.placesOf(c, false), func(at int) bool {
		// Before the loop, only a loop around both or a goto can bring its value.
		if around := ast.Enclosing[*ast.Loop](l); ast.First[*ast.Labeled](s.Func.Block) == nil && at < l.Span().End {
			if around == nil || ast.Within(v, around.Body) && v.Value != nil {
				return true
			}
		}
		return ast.Any(s.Func.Block, func(other *ast.Loop) bool {
			encloses := other != l && ast.Within(l, other)
			return other.Span().Contains(at) && !encloses && s.setsFirst(other, v) && ast.First[*ast.Labeled](other) == nil
		})
	})
}

// setsFirst reports whether the first clause of a `for` gives a variable a value, and does not read it.
func (s *Site) setsFirst(l *ast.Loop, v *ast.Var) bool {
	parts := lists.Filter(ast.Split(l.Init), func(part ast.Node) bool { return s.uses(part, v) })
	if len(parts) == 0 {
		return false
	}
	assign, ok := parts[0].(*ast.Assign)
	return ok && assign.Op == 0 && isUseOf(assign.Target, v) && !s.uses(assign.Value, v)
}

// leaves returns the keywords of the jumps that may leave a loop's body, in its text or in its macros.
func (s *Site) leaves(l *ast.Loop) []string {
	var keywords []string
	for jump := range ast.All[*ast.Jump](l.Body) {
		inSwitch := ast.Enclosing[*ast.Switch](jump)
		staysInLoop := ast.Enclosing[*ast.Loop](jump) != l && (jump.Keyword == "break" || jump.Keyword == "continue")
		staysInSwitch := jump.Keyword == "break" && inSwitch != nil && ast.Within(inSwitch, l.Body)
		if !staysInLoop && !staysInSwitch {
			keywords = append(keywords, jump.Keyword)
		}
	}
	for _, keyword := range []string{"break", "continue", "goto", "return", "throw"} {
		if s.Func.Hides(l.Body, keyword) {
			keywords = append(keywords, keyword)
		}
	}
	return lists.Distinct(keywords)
}

// unusedName returns the first of the wishes that hides nothing and is not taken, or else the first with a number.
func (s *Site) unusedName(taken []string, wishes ...string) string {
	isFree := func(name string) bool {
		return !slices.Contains(taken, name) && !s.Func.Mentions(name) && !s.Func.IsMacro(name) && s.code.module.Global(name) == ""
	}
	// A suffix on a member such as `data_` would make a name that C++ reserves.
	wishes = lists.Map(wishes, func(wish string) string { return strings.ReplaceAll(wish, "__", "_") })
	if i := slices.IndexFunc(wishes, isFree); i >= 0 {
		return wishes[i]
	}
	for n := 2; ; n++ {
		if name := wishes[0] + strconv.Itoa(n); isFree(name) {
			return name
		}
	}
}

// choosers are the functions of the C++ library that take references only to pick one of them.
var choosers = regexp.MustCompile(`^_ZN?St(3__1)?(3min|3max|5clamp)[BI]`)

// escapes reports whether a load or store reaches a local whose address goes elsewhere, as to a reference or a lambda.
func (r reader) escapes(in *ir.Instruction) bool {
	slot := in.Pointer()
	return r.IsSlot(slot) && !r.IsVariable(slot) && !lists.All(r.Users(slot), func(user *ir.Instruction) bool {
		if user.IsCall() {
			return strings.HasPrefix(user.Callee(), "llvm.lifetime.") || choosers.MatchString(user.Callee())
		}
		return user.Pointer() == slot && (user.Op == "load" || user.Op == "store" && user.Operand(0).Value != slot)
	})
}
