package ast

import (
	"slices"
	"strings"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"loopls/frontend"
	"loopls/loop"
)

// This file says which typed node each kind of tree-sitter's nodes becomes.

var (
	loopKinds = map[string]frontend.LoopKind{
		"for_statement": frontend.For, "for_range_loop": frontend.RangeFor, "while_statement": frontend.While, "do_statement": frontend.Do,
	}
	unaryOperators = map[string]loop.Op{
		"-": loop.OpNegate, "!": loop.OpNot, "~": loop.OpComplement, "*": loop.OpDereference, "&": loop.OpAddress,
		"++": loop.OpIncrement, "--": loop.OpDecrement,
	}
	binaryOperators = map[string]loop.Op{
		"*": loop.OpMultiply, "/": loop.OpDivide, "%": loop.OpRemainder, "+": loop.OpAdd, "-": loop.OpSubtract,
		"<<": loop.OpShiftLeft, ">>": loop.OpShiftRight, "&": loop.OpBitAnd, "^": loop.OpBitXor, "|": loop.OpBitOr,
		"<": loop.OpLess, "<=": loop.OpLessOrEqual, ">": loop.OpGreater, ">=": loop.OpGreaterOrEqual,
		"==": loop.OpEqual, "!=": loop.OpNotEqual, "&&": loop.OpAnd, "||": loop.OpOr,
	}
	memberOperators = map[string]loop.Op{".": loop.OpMember, "->": loop.OpArrow}
	namedCasts      = []string{"static_cast", "const_cast", "reinterpret_cast", "dynamic_cast"}
)

// leaf returns nil for a node that may have children.
func (b *builder) leaf(n *sitter.Node) Node {
	switch n.Kind() {
	case "identifier", "type_identifier", "qualified_identifier", "this":
		return b.resolve(b.text(n))
	case "number_literal":
		return &Literal{Number: b.text(n)}
	case "string_literal", "char_literal", "true", "false", "null":
		return &Literal{}
	}
	return nil
}

func (b *builder) inner(n *sitter.Node, children parts) Node {
	if statement := b.statement(n.Kind(), children); statement != nil {
		return statement
	}
	// An expression with a syntax error may lack an operand. As an Other, it has no field to be nil.
	if !n.HasError() {
		if expression := b.expression(n, children); expression != nil {
			return expression
		}
	}
	return &Other{}
}

func (b *builder) statement(kind string, children parts) Node {
	switch kind {
	case "compound_statement":
		return &Block{}
	case "expression_statement":
		return &ExprStmt{X: children.get("")}
	case "if_statement":
		return &If{Cond: children.get("condition"), Then: children.get("consequence"), Else: children.get("alternative")}
	case "for_statement", "for_range_loop", "while_statement", "do_statement":
		return &Loop{
			Kind: loopKinds[kind], Init: children.get("initializer"),
			Cond: children.get("condition"), Step: children.get("update"), Body: children.get("body"),
		}
	case "switch_statement":
		return &Switch{Cond: children.get("condition"), Body: children.get("body")}
	case "case_statement":
		return &Case{Value: children.get("value")}
	case "labeled_statement":
		return &Labeled{}
	case "break_statement", "continue_statement", "goto_statement", "return_statement", "throw_statement":
		return &Jump{Keyword: strings.TrimSuffix(kind, "_statement")}
	case "declaration":
		return b.declaration(children)
	}
	return nil
}

func (b *builder) declaration(children parts) *Decl {
	d := &Decl{}
	for _, child := range children {
		switch n := child.Node.(type) {
		case *Type:
			d.Type = n
		case *Var:
			d.Vars = append(d.Vars, n)
		}
		if child.kind == "storage_class_specifier" || child.kind == "type_qualifier" || child.kind == "placeholder_type_specifier" {
			d.Keywords = append(d.Keywords, b.file.Code(child.Span()))
		}
	}
	return d
}

// expression returns nil for the kinds and operators that have no type of their own.
func (b *builder) expression(n *sitter.Node, children parts) Node {
	operator := b.text(n.ChildByFieldName("operator"))
	left, right, argument := children.get("left"), children.get("right"), children.get("argument")
	switch n.Kind() {
	case "parenthesized_expression":
		return &Paren{X: children.get("")}
	case "unary_expression", "pointer_expression", "update_expression":
		if op, ok := unaryOperators[operator]; ok {
			return &Unary{Op: op, X: argument}
		}
	case "binary_expression":
		if op, ok := binaryOperators[operator]; ok {
			return &Binary{Op: op, X: left, Y: right}
		}
	case "assignment_expression":
		if op, ok := binaryOperators[strings.TrimSuffix(operator, "=")]; ok || operator == "=" {
			return &Assign{Op: op, Target: left, Value: right}
		}
	case "comma_expression":
		return &Comma{X: left, Y: right}
	case "conditional_expression":
		if then := children.get("consequence"); then != nil {
			return &Conditional{Cond: children.get("condition"), Then: then, Else: children.get("alternative")}
		}
	case "call_expression":
		return call(children.get("function"), children.in("arguments"))
	case "subscript_expression":
		if subscripts := append(children.in("index"), children.in("indices")...); len(subscripts) == 1 {
			return &Index{X: argument, Subscript: subscripts[0]}
		}
	case "field_expression":
		if op, ok := memberOperators[operator]; ok {
			return &Member{Op: op, X: argument, Name: b.text(n.ChildByFieldName("field"))}
		}
	case "cast_expression":
		return cast(children.get("type"), children.get("value"))
	case "sizeof_expression", "alignof_expression":
		return &Sizeof{}
	case "lambda_expression":
		return &Lambda{Body: children.get("body")}
	}
	return nil
}

func call(function Node, arguments []Node) Node {
	if name := First[*Ident](function); name != nil && slices.Contains(namedCasts, name.Name) && len(arguments) == 1 {
		if _, isTemplate := function.(*Other); isTemplate {
			return &Cast{X: arguments[0]}
		}
	}
	return &Call{Func: function, Args: arguments}
}

// cast returns nil for `(n) - 1` where n is a variable, which the parser cannot tell from a cast of `-1`.
func cast(to, operand Node) Node {
	if name := First[*Ident](to); name != nil && name.Var != nil && name.Span() == to.Span() {
		return nil
	}
	return &Cast{X: operand}
}
