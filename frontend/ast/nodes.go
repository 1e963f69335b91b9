package ast

import (
	"loopls/frontend"
	"loopls/loop"
)

// A Node is a statement, an expression, or a part of a declaration.
type Node interface {
	// Span returns the node's text. That of a statement includes its semicolon, but not the pragmas before it.
	Span() frontend.Span
	// Parent is nil for a function's body and for its parameters.
	Parent() Node
	// Children returns the nodes directly under it in source order, those that no field names included.
	Children() []Node
	// Broken reports a syntax error in or under the node. Mostly a macro stands for more than it seems to.
	Broken() bool

	links() *node
}

type node struct {
	span     frontend.Span
	parent   Node
	children []Node
	broken   bool
}

func (n *node) Span() frontend.Span { return n.span }
func (n *node) Parent() Node        { return n.parent }
func (n *node) Children() []Node    { return n.children }
func (n *node) Broken() bool        { return n.broken }
func (n *node) links() *node        { return n }

// An Other is what has no type of its own here: `asm`, `new`, an initializer list, or text that does not parse.
// The nodes inside it are still its children.
type Other struct{ node }

// Statements. A field is nil where its part is left out.
type (
	// A Block is `{ ... }`. Its statements are its children.
	Block struct{ node }

	// An ExprStmt is `X;`.
	ExprStmt struct {
		node
		X Node
	}

	// An If is `if (Cond) Then else Else`.
	If struct {
		node
		Cond, Then, Else Node
	}

	// A Loop is a `for`, `while` or `do` statement.
	Loop struct {
		node
		Kind             frontend.LoopKind
		Init             Node // A *Decl or an expression.
		Cond, Step, Body Node
	}

	// A Switch is `switch (Cond) Body`.
	Switch struct {
		node
		Cond, Body Node
	}

	// A Case is `case Value:` or `default:`, with the statements up to the next one.
	Case struct {
		node
		Value Node
	}

	// A Labeled is a statement after a label.
	Labeled struct{ node }

	// A Jump is a `break`, `continue`, `goto`, `return` or `throw` statement.
	Jump struct {
		node
		Keyword string
	}
)

// Declarations.
type (
	// A Decl is `static int a, *b = 0;`.
	Decl struct {
		node
		Keywords []string // Its storage classes and qualifiers, such as "static".
		Type     *Type
		Vars     []*Var
	}

	// A Var declares one name: a variable, a parameter, or a local type or constant. It spans `*b = 0`.
	Var struct {
		node
		Name     string
		NameSpan frontend.Span
		Derived  bool          // It is a pointer, reference, array or function, and not of its declaration's type.
		Value    Node          // Its initializer.
		Scope    frontend.Span // Where the name is visible.
		Uses     []*Ident      // In source order. Those inside the definitions of macros are not known.
	}

	// A Type is the type in a declaration, a cast or a `sizeof`.
	Type struct {
		node
		Builtin bool // It is spelled with keywords, or is a standard name such as size_t. So no template parameter changes it.
	}
)

// Expressions. Their operators are those of loop.Expr.
type (
	// An Ident is a name, with any qualifier, or `this`.
	Ident struct {
		node
		Name  string
		Var   *Var // Nil if the function does not declare it.
		Macro bool // A known macro has this name, in some branch of an #if.
	}

	// A Literal is a number, a character, a string, `true`, `false` or a null pointer.
	Literal struct {
		node
		Number string // Its spelling, if it is a number.
	}

	// A Paren is `(X)`.
	Paren struct {
		node
		X Node
	}

	// A Unary is `-X`, `!X`, `~X`, `*X`, `&X`, or `++` or `--` on either side of X.
	Unary struct {
		node
		Op loop.Op
		X  Node
	}

	// A Binary is `X Op Y`.
	Binary struct {
		node
		Op   loop.Op
		X, Y Node
	}

	// An Assign is `Target = Value`, or with an Op, `Target Op= Value`.
	Assign struct {
		node
		Op            loop.Op
		Target, Value Node
	}

	// A Comma is `X, Y`.
	Comma struct {
		node
		X, Y Node
	}

	// A Conditional is `Cond ? Then : Else`.
	Conditional struct {
		node
		Cond, Then, Else Node
	}

	// A Call is `Func(Args)`. Func may be a macro.
	Call struct {
		node
		Func Node
		Args []Node
	}

	// An Index is `X[Subscript]`.
	Index struct {
		node
		X, Subscript Node
	}

	// A Member is `X.Name` for loop.OpMember, and `X->Name` for loop.OpArrow.
	Member struct {
		node
		Op   loop.Op
		X    Node
		Name string
	}

	// A Cast is `(T)X`, or one of C++'s named casts.
	Cast struct {
		node
		X Node
	}

	// A Sizeof is `sizeof` or `alignof`, whose operand is not evaluated.
	Sizeof struct{ node }

	// A Lambda is a C++ lambda.
	Lambda struct {
		node
		Body Node
	}
)
