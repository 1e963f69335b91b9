package ast

import (
	"slices"
	"strings"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"loopls/frontend"
	"loopls/frontend/internal/treesitter"
)

// A builder turns tree-sitter's nodes into typed ones. It converts all children of a node before
// the node picks its fields among them, so that no name is lost in syntax which it does not know.
type builder struct {
	file   *frontend.File
	macros frontend.Macros
	scopes []scope
	// declaring is where the name stands that is being declared, and that is therefore no use.
	declaring frontend.Span
}

type scope struct {
	end   int
	names map[string]*Var
}

// build parses the body alone, since a macro in a function's head can derail the parser.
func build(file *frontend.File, function *frontend.Function, macros frontend.Macros) *Func {
	f := &Func{Function: function, Branches: file.Branches(function.Body), file: file, macros: macros}
	b := &builder{file: file, macros: macros, scopes: []scope{{function.End, map[string]*Var{}}}}
	for _, p := range function.Parameters {
		param := &Var{node: node{span: p.Declarator}, Name: p.Name, NameSpan: p.NameSpan, Derived: p.Declarator != p.NameSpan}
		b.declare(param)
		f.Params = append(f.Params, param)
	}
	parser := treesitter.NewParser(file.CXX)
	defer parser.Close()
	parser.Parse(file.Blanked(), function.Body.Start, function.Body.End, func(root *sitter.Node) {
		top := b.parts(root).nodes()
		if len(top) == 1 {
			f.Block, _ = top[0].(*Block)
		}
		if f.Block == nil {
			f.Block = &Block{node{span: function.Body, broken: true}}
			adopt(f.Block, top)
		}
	})
	return f
}

func (b *builder) declare(v *Var) {
	innermost := b.scopes[len(b.scopes)-1]
	innermost.names[v.Name], v.Scope = v, frontend.Span{Start: v.NameSpan.End, End: innermost.end}
}

func (b *builder) resolve(name string) *Ident {
	use := &Ident{Name: name}
	_, use.Macro = b.macros[name]
	for _, s := range slices.Backward(b.scopes) {
		if use.Var = s.names[name]; use.Var != nil {
			use.Var.Uses = append(use.Var.Uses, use)
			break
		}
	}
	return use
}

var (
	opensScope = []string{
		"compound_statement", "for_statement", "for_range_loop", "while_statement", "if_statement", "switch_statement",
		"lambda_expression", "catch_clause", "function_declarator", "field_declaration_list",
	}
	// declaredIn gives, for each kind of node that declares names, the field that holds them.
	declaredIn = map[string]string{
		"declaration": "declarator", "parameter_declaration": "declarator", "optional_parameter_declaration": "declarator",
		"for_range_loop": "declarator", "type_definition": "declarator", "enumerator": "name", "lambda_capture_initializer": "left",
	}
	// wrappers only group their children, which take their place.
	wrappers = []string{"argument_list", "subscript_argument_list", "else_clause", "condition_clause", "init_statement"}
)

// A part is a converted child, with the name of the grammar's field that holds it.
type part struct {
	Node
	field, kind string
}

type parts []part

func (ps parts) nodes() []Node {
	nodes := make([]Node, len(ps))
	for i, p := range ps {
		nodes[i] = p.Node
	}
	return nodes
}

func (ps parts) in(field string) []Node {
	return slices.DeleteFunc(slices.Clone(ps), func(p part) bool { return p.field != field }).nodes()
}

// get returns the last part in any of the fields, or nil.
func (ps parts) get(fields ...string) Node {
	for _, p := range slices.Backward(ps) {
		if slices.Contains(fields, p.field) && p.kind != "ERROR" {
			return p.Node
		}
	}
	return nil
}

// parts converts the children of n in source order, which is the order in which names become visible.
func (b *builder) parts(n *sitter.Node) parts {
	var all parts
	parent, cursor := n.Kind(), n.Walk()
	defer cursor.Close()
	if slices.Contains(opensScope, parent) {
		b.scopes = append(b.scopes, scope{spanOf(n).End, map[string]*Var{}})
		defer func() { b.scopes = b.scopes[:len(b.scopes)-1] }()
	}
	for more := cursor.GotoFirstChild(); more; more = cursor.GotoNextSibling() {
		child := cursor.Node()
		if !child.IsNamed() || child.IsMissing() || spanOf(child) == b.declaring {
			continue
		}
		field, kind := cursor.FieldName(), child.Kind()
		ownParentheses := kind == "parenthesized_expression" && field == "condition" && parent != "for_statement" && parent != "conditional_expression"
		switch {
		case slices.Contains(wrappers, kind) || ownParentheses:
			for _, inner := range b.parts(child) {
				all = append(all, part{inner.Node, field, inner.kind})
			}
		case field != "" && declaredIn[parent] == field, parent == "structured_binding_declarator":
			all = append(all, part{b.variable(child), field, kind})
		default:
			isType := kind == "type_descriptor" || field == "type" && parent != "type_descriptor"
			all = append(all, part{b.convert(child, isType), field, kind})
		}
	}
	return all
}

func (b *builder) convert(n *sitter.Node, isType bool) Node {
	kind := n.Kind()
	leaf := b.leaf(n)
	switch {
	case leaf != nil && isType:
		// In `(n) - 1` the parser may take a variable for a type, so the name is resolved here too.
		return finish(&Type{}, n, []Node{finish(leaf, n, nil)})
	case leaf != nil:
		return finish(leaf, n, nil)
	}
	children := b.parts(n)
	if isType {
		return finish(&Type{Builtin: kind == "primitive_type" || kind == "sized_type_specifier"}, n, children.nodes())
	}
	return finish(b.inner(n, children), n, children.nodes())
}

// variable declares the name in a declarator before it reads the initializer, which can see that name.
func (b *builder) variable(declarator *sitter.Node) Node {
	name, derived := treesitter.Unwrap(declarator,
		"pointer_declarator", "reference_declarator", "array_declarator", "function_declarator")
	if _, several := treesitter.Unwrap(declarator, "structured_binding_declarator"); name == nil || several != nil {
		return b.convert(declarator, false)
	}
	v := &Var{Name: b.text(name), NameSpan: spanOf(name), Derived: derived != nil}
	b.declare(v)
	b.declaring = v.NameSpan
	children := b.parts(declarator)
	v.Value = children.get("value")
	return finish(v, declarator, children.nodes())
}

func finish(made Node, from *sitter.Node, children []Node) Node {
	made.links().span, made.links().broken = spanOf(from), from.HasError()
	adopt(made, children)
	return made
}

func adopt(parent Node, children []Node) {
	parent.links().children = children
	for _, child := range children {
		child.links().parent = parent
	}
}

// text returns a node's text without white space, or "" for nil.
func (b *builder) text(n *sitter.Node) string {
	if n == nil {
		return ""
	}
	return strings.ReplaceAll(b.file.Code(spanOf(n)), " ", "")
}

func spanOf(n *sitter.Node) frontend.Span {
	return frontend.Span{Start: int(n.StartByte()), End: int(n.EndByte())}
}
