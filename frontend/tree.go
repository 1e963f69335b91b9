package frontend

/*
#include <stddef.h>
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
*/
import "C"

import (
	sitter "github.com/tree-sitter/go-tree-sitter"
	sitterc "github.com/tree-sitter/tree-sitter-c/bindings/go"
	sittercpp "github.com/tree-sitter/tree-sitter-cpp/bindings/go"
)

// The binding sends each allocation through Go and back to malloc, which is
// much of a parse's time. Null pointers restore the library's direct calls.
func init() { C.ts_set_allocator(nil, nil, nil, nil) }

var (
	languageC   = sitter.NewLanguage(sitterc.Language())
	languageCXX = sitter.NewLanguage(sittercpp.Language())
)

type parser struct{ *sitter.Parser }

func newParser(cxx bool) parser {
	p, language := sitter.NewParser(), languageC
	if cxx {
		language = languageCXX
	}
	if err := p.SetLanguage(language); err != nil {
		panic(err) // The grammar and the library in go.mod do not fit each other.
	}
	return parser{p}
}

// parse parses a part of code and lends its root to visit.
func (p parser) parse(code []byte, part Span, visit func(root *sitter.Node)) {
	// The code has no line ends, so all of it is row 0.
	start, end := uint(part.Start), uint(part.End)
	if err := p.SetIncludedRanges([]sitter.Range{{StartByte: start, EndByte: end, StartPoint: sitter.Point{Column: start}, EndPoint: sitter.Point{Column: end}}}); err != nil {
		panic(err) // Only a span that ends before it starts is refused.
	}
	// The binding keeps a copy of each piece that it reads, so pieces are small.
	const piece = 4096
	tree := p.ParseWithOptions(func(offset int, _ sitter.Point) []byte {
		return code[min(offset, part.End):min(offset+piece, part.End)]
	}, nil, nil)
	defer tree.Close()
	visit(tree.RootNode())
}

// spanOf returns the span of a node, or an empty span for nil.
func spanOf(n *sitter.Node) Span {
	if n == nil {
		return Span{}
	}
	return Span{int(n.StartByte()), int(n.EndByte())}
}

// walk visits n and the nodes under it in source order, skipping those under a node for which visit is false.
func walk(n *sitter.Node, visit func(*sitter.Node) bool) {
	cursor := n.Walk()
	defer cursor.Close()
	for {
		if visit(cursor.Node()) && cursor.GotoFirstChild() {
			continue
		}
		for !cursor.GotoNextSibling() {
			if !cursor.GotoParent() {
				return
			}
		}
	}
}
