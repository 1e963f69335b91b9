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

// withTree parses code and lends its root to visit.
func withTree(code []byte, cxx bool, visit func(root *sitter.Node)) {
	parser := sitter.NewParser()
	defer parser.Close()
	language := languageC
	if cxx {
		language = languageCXX
	}
	if err := parser.SetLanguage(language); err != nil {
		panic(err) // The grammar and the library in go.mod do not fit each other.
	}
	// The binding keeps a copy of each piece that it reads, so pieces are small.
	const piece = 4096
	tree := parser.ParseWithOptions(func(offset int, _ sitter.Point) []byte {
		return code[min(offset, len(code)):min(offset+piece, len(code))]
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
