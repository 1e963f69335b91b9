package frontend

import (
	"bytes"
	"slices"
	"strings"

	"loopls/frontend/internal/treesitter"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

var loopKinds = map[string]LoopKind{"for_statement": For, "for_range_loop": RangeFor, "while_statement": While, "do_statement": Do}

// holdsFunctions lists the nodes that a function definition can lie in.
var holdsFunctions = map[string]bool{
	"translation_unit": true, "ERROR": true, "linkage_specification": true,
	"template_declaration": true, "friend_declaration": true,
	"declaration": true, "field_declaration": true, "field_declaration_list": true, "type_definition": true,
	"class_specifier": true, "struct_specifier": true, "union_specifier": true,
}

// readStructure parses each definition alone, since tree-sitter's recovery from
// an odd macro can swallow a brace, and with it the rest of the file. It visits only
// the loop keywords: a call into tree-sitter for every node would cost more than the parse.
func (f *File) readStructure(definitions []Definition, s *scanner) {
	p, loopKeywords := treesitter.NewParser(f.CXX), s.loopKeywords
	defer p.Close()
	for _, d := range definitions {
		if d.Kind == StaticVariable {
			continue
		}
		p.Parse(f.code, d.Start, d.End, func(root *sitter.Node) {
			f.addFunctions(d, root, s.templates)
			for ; len(loopKeywords) > 0 && loopKeywords[0] < d.End; loopKeywords = loopKeywords[1:] {
				offset := loopKeywords[0]
				if offset < d.Start {
					continue
				}
				if n := root.NamedDescendantForByteRange(uint(offset), uint(offset+1)); n != nil && int(n.StartByte()) == offset && loopKinds[n.Kind()] != "" {
					f.addLoop(n, loopKinds[n.Kind()])
				}
			}
		})
	}
}

// addFunctions adds a function, whose extent the lexer knows best, or the methods of a class.
func (f *File) addFunctions(d Definition, root *sitter.Node, templates []int) {
	var found []Function
	treesitter.Walk(root, func(n *sitter.Node) bool {
		kind := n.Kind()
		if kind != "function_definition" {
			return holdsFunctions[kind]
		}
		fn, ok := f.function(n)
		if ok {
			found = append(found, fn)
		}
		return !ok
	})
	if d.isFunction {
		fn := Function{Name: d.Name, NameSpan: d.NameSpan}
		if len(found) > 0 && found[0].Body.Start == d.Body.Start && found[0].NameSpan.Contains(d.NameSpan.Start) {
			fn = found[0]
		}
		fn.Span, fn.Body, fn.Static, fn.Inline = d.Span, d.Body, d.Static, d.Inline
		found = []Function{fn}
	}
	for _, fn := range found {
		last := lastAtOrBefore(templates, fn.Body.Start, func(offset int) int { return offset })
		fn.Template = f.CXX && last >= 0 && templates[last] >= d.Start
		f.Functions = append(f.Functions, fn)
	}
}

func (f *File) addLoop(n *sitter.Node, kind LoopKind) {
	span := spanOf(n)
	l := Loop{Span: span, Kind: kind, Body: spanOf(n.ChildByFieldName("body")), Function: f.functionIndex(span.Start), Pragmas: f.PragmasOn(span.Start)}
	l.Keyword = spanOf(n.Child(0))
	l.Header = f.trim(Span{l.Start, max(l.Body.Start, l.Keyword.End)}, " ")
	if kind == Do {
		l.Header = f.trim(Span{max(l.Body.End, l.Start), l.End}, " ;")
	}
	l.Condition = spanOf(n.ChildByFieldName("condition"))
	if kind == For {
		l.Init = f.trim(spanOf(n.ChildByFieldName("initializer")), " ;")
	} else if l.Condition.End-l.Condition.Start >= len("()") {
		l.Condition = f.trim(Span{l.Condition.Start + 1, l.Condition.End - 1}, " ")
	}
	for l.Parent = len(f.Loops) - 1; l.Parent >= 0; l.Parent = f.Loops[l.Parent].Parent {
		if parent := f.Loops[l.Parent]; parent.Contains(l.Start) {
			l.Depth = parent.Depth + 1
			break
		}
	}
	f.Loops = append(f.Loops, l)
}

// trim takes the bytes in cutset off both ends of a span of the code.
func (f *File) trim(s Span, cutset string) Span {
	s.End = s.Start + len(bytes.TrimRight(f.code[s.Start:s.End], cutset))
	s.Start = s.End - len(bytes.TrimLeft(f.code[s.Start:s.End], cutset))
	return s
}

// function reports false for a definition without parameters: a class or namespace behind a macro.
func (f *File) function(n *sitter.Node) (Function, bool) {
	name, signature := treesitter.Unwrap(n.ChildByFieldName("declarator"), "function_declarator")
	body, nameSpan := n.ChildByFieldName("body"), spanOf(name)
	if name != nil && name.Kind() == "operator_cast" { // The node of `operator bool` holds its parameters too.
		if _, signature = treesitter.Unwrap(name.ChildByFieldName("declarator"), "abstract_function_declarator"); signature != nil {
			nameSpan = f.trim(Span{nameSpan.Start, spanOf(signature).Start}, " ")
		}
	}
	if signature == nil || body == nil {
		return Function{}, false
	}
	fn := Function{Span: spanOf(n), NameSpan: nameSpan, Body: spanOf(body)}
	fn.Name = f.Code(fn.NameSpan)
	for _, specifier := range f.Tokens(Span{fn.Start, max(fn.NameSpan.Start, fn.Start)}) {
		fn.Static = fn.Static || specifier == "static"
		fn.Inline = fn.Inline || strings.Trim(specifier, "_") == "inline"
	}
	if list := signature.ChildByFieldName("parameters"); list != nil {
		for i := range list.NamedChildCount() {
			if declarator := list.NamedChild(i).ChildByFieldName("declarator"); declarator != nil {
				fn.Parameters = append(fn.Parameters, f.parameter(spanOf(list.NamedChild(i)), declarator))
			}
		}
	}
	return fn, true
}

func (f *File) parameter(span Span, declarator *sitter.Node) Parameter {
	name, pointer := treesitter.Unwrap(declarator, "pointer_declarator", "array_declarator")
	p := Parameter{Span: span, NameSpan: spanOf(name), Declarator: spanOf(declarator), Pointer: pointer != nil}
	p.Name, p.Qualifier = f.Code(p.NameSpan), p.NameSpan.Start
	p.Reference = declarator.Kind() == "reference_declarator"
	if pointer == nil {
		return p
	}
	qualifiers := Span{spanOf(pointer).Start, max(p.NameSpan.Start, spanOf(pointer).Start)}
	if bracket := pointer.Child(1); pointer.Kind() == "array_declarator" {
		p.Qualifier = spanOf(bracket).End
		qualifiers = Span{p.Qualifier, spanOf(pointer).End}
	}
	p.Restrict = slices.ContainsFunc(f.Tokens(qualifiers), func(word string) bool { return strings.Trim(word, "_") == "restrict" })
	return p
}

// spanOf returns the span of a node, or an empty span for nil.
func spanOf(n *sitter.Node) Span {
	if n == nil {
		return Span{}
	}
	return Span{int(n.StartByte()), int(n.EndByte())}
}
