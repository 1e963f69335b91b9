// Package treesitter runs tree-sitter's parsers for C and C++ on a part of a file.
// It takes code from which directives, comments and line ends have been blanked.
package treesitter

/*
#include <stddef.h>
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
*/
import "C"

import (
	"slices"
	"strings"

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

// A Parser parses one language. It must be closed.
type Parser struct{ parser *sitter.Parser }

// NewParser returns a parser for C++, or else for C.
func NewParser(cxx bool) Parser {
	p, language := sitter.NewParser(), languageC
	if cxx {
		language = languageCXX
	}
	if err := p.SetLanguage(language); err != nil {
		panic(err) // The grammar and the library in go.mod do not fit each other.
	}
	return Parser{p}
}

// Close frees the parser.
func (p Parser) Close() { p.parser.Close() }

// Parse parses code[start:end] and lends its root to visit. Nodes keep their offsets in code.
func (p Parser) Parse(code []byte, start, end int, visit func(root *sitter.Node)) {
	// The code has no line ends, so all of it is row 0.
	from, to := uint(start), uint(end)
	part := sitter.Range{StartByte: from, EndByte: to, StartPoint: sitter.Point{Column: from}, EndPoint: sitter.Point{Column: to}}
	if err := p.parser.SetIncludedRanges([]sitter.Range{part}); err != nil {
		panic(err) // Only a span that ends before it starts is refused.
	}
	// The binding keeps a copy of each piece that it reads, so pieces are small.
	const piece = 4096
	tree := p.parser.ParseWithOptions(func(offset int, _ sitter.Point) []byte {
		return code[min(offset, end):min(offset+piece, end)]
	}, nil, nil)
	defer tree.Close()
	visit(tree.RootNode())
}

// Walk visits n and the nodes under it in source order, skipping those under a node for which visit is false.
func Walk(n *sitter.Node, visit func(*sitter.Node) bool) {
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

// Unwrap returns the name inside a declarator, and the declarator of one of the given kinds that is nearest to it.
func Unwrap(n *sitter.Node, kinds ...string) (name, nearest *sitter.Node) {
	for n != nil && strings.HasSuffix(n.Kind(), "_declarator") {
		if slices.Contains(kinds, n.Kind()) {
			nearest = n
		}
		inner := n.ChildByFieldName("declarator")
		if inner == nil && !strings.HasPrefix(n.Kind(), "abstract_") {
			inner = n.NamedChild(0)
		}
		n = inner
	}
	return n, nearest
}
