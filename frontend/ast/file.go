// Package ast gives the body of a C or C++ function as a tree of typed nodes, for code that edits it:
//
//	if stmt, ok := node.(*ast.If); ok && stmt.Else == nil { ...
//
// The tree shows the text as it is written. Macros are not expanded, only marked, and the branches of an
// #if stand one after the other. So an edit sees the code of other builds, which the compiler's output
// does not show; and the compiler's output shows what macros do, which the tree does not. A safe edit asks both.
//
// Each name that the function declares is resolved by C's rules of scope. Types are not worked out.
// A function is parsed when it is first asked for, so that analyses which edit nothing pay nothing.
package ast

import (
	"slices"
	"sync"

	"loopls/frontend"
)

// A File parses the functions of one text on demand. It is safe for concurrent use.
type File struct {
	*frontend.File

	macros func() frontend.Macros
	mu     sync.Mutex
	parsed map[*frontend.Function]*Func
}

// NewFile parses nothing yet. It calls macros, which returns those of the file and its headers, for each function that it parses.
func NewFile(file *frontend.File, macros func() frontend.Macros) *File {
	return &File{File: file, macros: macros, parsed: map[*frontend.Function]*Func{}}
}

// FuncAt returns the function whose definition holds offset, or nil.
func (f *File) FuncAt(offset int) *Func {
	function := f.FunctionAt(offset)
	if function == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.parsed[function] == nil {
		f.parsed[function] = build(f.File, function, f.macros())
	}
	return f.parsed[function]
}

// A Func is a function definition with its statements. It is never changed.
type Func struct {
	*frontend.Function
	Params   []*Var // One for each of Parameters.
	Block    *Block
	Branches []frontend.Branch // Of the #if directives in its body.

	file   *frontend.File
	macros frontend.Macros
}

// LoopAt returns the loop whose keyword starts at offset, or nil.
func (f *Func) LoopAt(offset int) *Loop {
	for l := range All[*Loop](f.Block) {
		if l.span.Start == offset {
			return l
		}
	}
	return nil
}

// Mentions reports whether a name stands anywhere in the function: in any branch of an #if, or in a macro that it uses.
// A member's name after `.` or `->` does not count.
func (f *Func) Mentions(name string) bool { return f.MentionsIn(f.Span, name) }

// MentionsIn is Mentions for a part of the function.
func (f *Func) MentionsIn(span frontend.Span, name string) bool {
	return f.macros.Reach(f.file.Names(span)...)[name]
}

// Hides reports whether a node may use a name where the tree does not show it: through a macro, or in a hidden branch of an #if.
func (f *Func) Hides(n Node, name string) bool {
	for use := range All[*Ident](n) {
		if use.Macro && f.macros.Reach(f.macros.Uses(use.Name)...)[name] {
			return true
		}
	}
	return f.HidesInBranch(n, name)
}

// HidesInBranch is Hides for the branches alone.
func (f *Func) HidesInBranch(n Node, name string) bool {
	return slices.ContainsFunc(f.Branches, func(b frontend.Branch) bool {
		return b.Hidden && n.Span().Contains(b.Start) && f.MentionsIn(b.Span, name)
	})
}

// Same reports whether two expressions are written alike, apart from layout, comments and outer parentheses.
func (f *Func) Same(a, b Node) bool {
	return slices.Equal(f.file.Tokens(Unparen(a).Span()), f.file.Tokens(Unparen(b).Span()))
}

// IsMacro reports whether a known macro has a name, in some branch of an #if.
func (f *Func) IsMacro(name string) bool {
	_, defined := f.macros[name]
	return defined
}

// Visible returns the function's variable that a name means at an offset, or nil.
func (f *Func) Visible(name string, offset int) (found *Var) {
	for _, v := range slices.AppendSeq(slices.Clip(f.Params), All[*Var](f.Block)) {
		if v.Name == name && v.Scope.Contains(offset) {
			found = v
		}
	}
	return found
}
