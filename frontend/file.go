// Package frontend reads the structure of C and C++ source as it is written:
// functions, loops and loop pragmas. It expands no header and evaluates no
// #if, so it says where things are; only the compiler says which of them exist.
//
// Every analysis reads a file this far, so it stops at the outline of each loop.
// Package ast goes on to the statements of one function, for those who edit it.
package frontend

import (
	"cmp"
	"slices"
)

// A Span is the bytes of a file from Start up to End.
type Span struct{ Start, End int }

// Contains reports whether the byte at offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// A File is the structure of one text. It is never changed, and safe to share.
type File struct {
	Lines
	Functions []Function // In source order; none lies inside another.
	Loops     []Loop     // In the order of their keywords.
	Pragmas   []Pragma   // In source order: loop pragmas, and what looks like a misspelled one.
	CXX       bool       // It is read as C++.

	directives []Directive
	branches   []Branch
	code       []byte // Text, with directives, pragmas, comments and the insides of literals blanked.
	macroUses  map[int]Span
}

// A Function is a function definition. A lambda belongs to the function around it.
type Function struct {
	Span
	Name           string // As written, so with any qualifier.
	NameSpan       Span
	Body           Span // With its braces.
	Static, Inline bool
	Template       bool // It is a template, or may be a member of one.
	Parameters     []Parameter
}

// A Parameter is one parameter of a function definition.
type Parameter struct {
	Span
	Name       string
	NameSpan   Span
	Declarator Span // `*const out` in `float *const out`.
	Pointer    bool // Declared with `*` or `[]`; a typedef is not seen through.
	Reference  bool
	Restrict   bool
	// Qualifier is where a qualifier of the pointer itself goes: before the name, or after `[`.
	Qualifier int
}

// LoopKind is the statement that a loop is written with.
type LoopKind string

// The kinds of loop.
const (
	For      LoopKind = "for"
	RangeFor LoopKind = "range-for"
	While    LoopKind = "while"
	Do       LoopKind = "do"
)

// A Loop is a loop statement. Its span starts at its keyword.
type Loop struct {
	Span
	Kind    LoopKind
	Keyword Span
	Header  Span // `for (...)` or `while (...)`; of a do loop, the `while (...)` at its end.
	Body    Span
	// The first two clauses between the parentheses, without semicolons. One that is absent is empty.
	Init, Condition Span

	Function int // An index into Functions, or -1.
	Parent   int // The enclosing loop, as an index into Loops, or -1.
	Depth    int // How many written loops enclose it.
	Pragmas  []Pragma
}

// Parse reads text, which it keeps and does not change. Broken code gives a partial answer.
func Parse(path string, text []byte, cxx bool) *File {
	s := scan(text)
	return newFile(NewLines(path, text), s, readTopLevel(s, cxx), cxx)
}

// Scan is Parse without the functions and the loops, which take nine tenths of its time.
func Scan(path string, text []byte) *File { return scannedFile(NewLines(path, text), scan(text)) }

func scannedFile(lines Lines, s *scanner) *File {
	return &File{Lines: lines, Pragmas: s.pragmas, directives: s.directives, branches: s.branches, code: s.code, macroUses: s.macroUses}
}

func newFile(lines Lines, s *scanner, definitions []Definition, cxx bool) *File {
	f := scannedFile(lines, s)
	f.CXX = cxx
	f.readStructure(definitions, s)
	return f
}

// FunctionAt returns the function whose definition holds offset, or nil.
func (f *File) FunctionAt(offset int) *Function {
	if i := f.functionIndex(offset); i >= 0 {
		return &f.Functions[i]
	}
	return nil
}

func (f *File) functionIndex(offset int) int {
	i := lastAtOrBefore(f.Functions, offset, func(fn Function) int { return fn.Start })
	if i < 0 || !f.Functions[i].Contains(offset) {
		return -1
	}
	return i
}

// LoopAt returns the loop whose keyword starts at offset, or nil.
func (f *File) LoopAt(offset int) *Loop {
	if l := f.LoopAround(offset); l != nil && l.Start == offset {
		return l
	}
	return nil
}

// LoopAround returns the innermost loop that holds offset, or nil.
func (f *File) LoopAround(offset int) *Loop {
	for i := lastAtOrBefore(f.Loops, offset, func(l Loop) int { return l.Start }); i >= 0; i = f.Loops[i].Parent {
		if f.Loops[i].Contains(offset) {
			return &f.Loops[i]
		}
	}
	return nil
}

// PragmaAt returns the pragma that holds offset, or nil.
func (f *File) PragmaAt(offset int) *Pragma {
	i := lastAtOrBefore(f.Pragmas, offset, func(p Pragma) int { return p.Start })
	if i < 0 || !f.Pragmas[i].Contains(offset) {
		return nil
	}
	return &f.Pragmas[i]
}

// PragmasOn returns the pragmas that stand before the statement or macro call at offset.
func (f *File) PragmasOn(offset int) []Pragma {
	var on []Pragma
	for i := lastAtOrBefore(f.Pragmas, offset, func(p Pragma) int { return p.Start }); i >= 0; i-- {
		if p := f.Pragmas[i]; p.Target == offset {
			on = append(on, p)
		} else if p.Target >= 0 {
			break
		}
	}
	slices.Reverse(on)
	return on
}

// lastAtOrBefore returns the index of the last item whose key is at most limit, or -1.
func lastAtOrBefore[T any](sorted []T, limit int, key func(T) int) int {
	i, _ := slices.BinarySearchFunc(sorted, limit+1, func(item T, after int) int { return cmp.Compare(key(item), after) })
	return i - 1
}
