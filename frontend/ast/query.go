package ast

import (
	"iter"
	"slices"

	"loopls/loop"
)

// All yields the nodes of type T at and under root, in source order and outer ones first. root may be nil.
func All[T Node](root Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		if root != nil {
			visit(root, yield)
		}
	}
}

func visit[T Node](n Node, yield func(T) bool) bool {
	if match, ok := n.(T); ok && !yield(match) {
		return false
	}
	for _, child := range n.Children() {
		if !visit(child, yield) {
			return false
		}
	}
	return true
}

// First returns the first node of All, or nil.
func First[T Node](root Node) (first T) {
	for n := range All[T](root) {
		return n
	}
	return first
}

// Any reports whether a node of All passes a test.
func Any[T Node](root Node, test func(T) bool) bool {
	for n := range All[T](root) {
		if test(n) {
			return true
		}
	}
	return false
}

// Enclosing returns the nearest node of type T above n, or nil.
func Enclosing[T Node](n Node) (nearest T) {
	for above := n.Parent(); above != nil; above = above.Parent() {
		if match, ok := above.(T); ok {
			return match
		}
	}
	return nearest
}

// Within reports whether n is outer or lies under it. outer may be nil.
func Within(n, outer Node) bool {
	for ; n != nil; n = n.Parent() {
		if n == outer {
			return true
		}
	}
	return false
}

// Unparen returns an expression without the parentheses around it.
func Unparen(n Node) Node {
	for {
		paren, ok := n.(*Paren)
		if !ok {
			return n
		}
		n = paren.X
	}
}

// User returns the node that takes an expression's value: its parent, beyond any parentheses.
func User(n Node) Node {
	for {
		paren, ok := n.Parent().(*Paren)
		if !ok {
			return n.Parent()
		}
		n = paren
	}
}

// Split returns the operands of `a, b, c`, or else the one expression. n may be nil.
func Split(n Node) []Node {
	switch n := n.(type) {
	case nil:
		return nil
	case *Comma:
		return append(Split(n.X), Split(n.Y)...)
	}
	return []Node{n}
}

// Target returns what an assignment, `++` or `--` changes. It is nil for any other node.
func Target(n Node) Node {
	switch n := n.(type) {
	case *Assign:
		return Unparen(n.Target)
	case *Unary:
		if n.Op == loop.OpIncrement || n.Op == loop.OpDecrement {
			return Unparen(n.X)
		}
	}
	return nil
}

// IsWritten reports whether an expression is assigned to, incremented or decremented.
func IsWritten(n Node) bool { return Target(User(n)) == n }

// IsAddressed reports whether `&` may take the address of an expression, or of a member of it.
func IsAddressed(n Node) bool {
	switch user := User(n).(type) {
	case *Unary:
		return user.Op == loop.OpAddress
	case *Member:
		return user.Op == loop.OpMember && IsAddressed(user)
	case *Binary:
		// `(T) & x` is a cast if a header makes T a type.
		paren, _ := user.X.(*Paren)
		if user.Op != loop.OpBitAnd || paren == nil || Unparen(user.Y) != n {
			return false
		}
		name, _ := paren.X.(*Ident)
		return name != nil && name.Var == nil
	}
	return false
}

// IsPure reports whether an expression may be evaluated more or less often than it is.
// It may call only the named functions.
func IsPure(n Node, harmless ...string) bool {
	return !Any(n, func(part Node) bool {
		switch part := part.(type) {
		case *Call:
			callee, _ := part.Func.(*Ident)
			return callee == nil || !slices.Contains(harmless, callee.Name)
		case *Block:
			return true // Of a lambda, or of GNU's `({ ... })`.
		}
		return Target(part) != nil || part.Broken()
	})
}

// AlwaysRuns reports whether each run of outer evaluates n: no branch, inner loop or earlier jump stands between them.
func AlwaysRuns(n, outer Node) bool {
	for inner := n; inner != outer; inner = inner.Parent() {
		if inner.Parent() == nil || maySkip(inner.Parent(), inner) {
			return false
		}
	}
	return !Any(outer, func(jump *Jump) bool { return jump.span.End <= n.Span().Start })
}

func maySkip(parent, child Node) bool {
	switch parent := parent.(type) {
	case *If:
		return child != parent.Cond
	case *Conditional:
		return child != parent.Cond
	case *Switch:
		return child != parent.Cond
	case *Loop:
		return child != parent.Init && child != parent.Cond
	case *Binary:
		return (parent.Op == loop.OpAnd || parent.Op == loop.OpOr) && child == parent.Y
	case *Call:
		callee, _ := parent.Func.(*Ident)
		return callee != nil && callee.Macro
	case *Sizeof, *Lambda, *Other:
		return true
	}
	return false
}

// Expr returns an expression in the form in which causes and guards name one, so that the two can be compared.
// It is unknown for what that form lacks, such as a cast or an assignment.
func Expr(n Node) loop.Expr {
	switch n := Unparen(n).(type) {
	case *Ident:
		return loop.Name(n.Name)
	case *Literal:
		return loop.Number(n.Number)
	case *Unary:
		return loop.Compose(n.Op, Expr(n.X))
	case *Binary:
		return loop.Compose(n.Op, Expr(n.X), Expr(n.Y))
	case *Conditional:
		return loop.Compose(loop.OpChoice, Expr(n.Cond), Expr(n.Then), Expr(n.Else))
	case *Index:
		return loop.Compose(loop.OpIndex, Expr(n.X), Expr(n.Subscript))
	case *Member:
		return loop.Select(n.Op, Expr(n.X), n.Name)
	case *Call:
		operands := []loop.Expr{Expr(n.Func)}
		for _, argument := range n.Args {
			operands = append(operands, Expr(argument))
		}
		return loop.Compose(loop.OpCall, operands...)
	}
	return loop.Expr{}
}

// Find returns the places under root that spell an expression.
func Find(root Node, e loop.Expr) []Node {
	var found []Node
	for n := range All[Node](root) {
		if _, isParen := n.(*Paren); !isParen && e.Known() && Expr(n).Equal(e) {
			found = append(found, n)
		}
	}
	return found
}
