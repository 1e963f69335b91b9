package vector

import (
	"path/filepath"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file tells of a library's code by the call that the user wrote.

// isLibrarys reports whether an instruction was written in a library.
func (e *explainer) isLibrarys(in *ir.Instruction) bool {
	return in != nil && in.Location != nil && e.Names.IsLibrary(in.Location.File)
}

// usersPlace returns the innermost place in the user's code that an instruction comes from, or the zero one.
func (e *explainer) usersPlace(in *ir.Instruction) loop.Position {
	for l := in.Location; l != nil; l = l.InlinedAt {
		if !e.Names.IsLibrary(l.File) && l.Line > 0 {
			return l.Position
		}
	}
	return loop.Position{}
}

// libraryCall returns the place of the call in the loop that brought in a library's instruction.
// There is none if the whole loop is the library's.
func (e *explainer) libraryCall(in *ir.Instruction) (at loop.Position, ok bool) {
	if !e.isLibrarys(in) {
		return at, false
	}
	for l := in.Location; l != nil && l.InlinedAt != nil && l.InlinedAt != e.InlinedAt; l = l.InlinedAt {
		if call := l.InlinedAt; !e.Names.IsLibrary(call.File) {
			return call.Position, call.Line > 0
		}
	}
	return at, false
}

// containerOf returns the object whose insides a library's load reads, as `v` for the data pointer that `v[i]` needs.
func (e *explainer) containerOf(load *ir.Instruction) loop.Expr {
	if at, ok := e.libraryCall(load); ok {
		if element := e.Names.At(at, "call", "invoke"); element.Op == loop.OpIndex {
			return element.Operands[0]
		}
	}
	return e.Names.Owner(load)
}

// someElement returns `v[…]` for an access by which a library's loop walks through what the user gave it.
func (e *explainer) someElement(in *ir.Instruction) loop.Expr {
	if a, ok := e.facts.Access(in); ok && !a.IsUniform() {
		return loop.Compose(loop.OpIndex, e.base(a), loop.Verbatim("…"))
	}
	return loop.Expr{}
}

// A layout is a way to store elements that vector code cannot follow.
type layout struct {
	headers []string // Where libstdc++ and libc++ have its iterators.
	words   string
}

var layouts = []layout{
	{[]string{"stl_bvector.h", "vector_bool.h", "__bit_reference"}, "`vector<bool>` packs its elements into bits"},
	{[]string{"stl_list.h", "list"}, "a `std::list` reaches each element through the one before"},
	{[]string{"forward_list.h", "forward_list"}, "a `std::forward_list` reaches each element through the one before"},
	{[]string{"stl_tree.h", "__tree"}, "a `std::map` or `std::set` reaches each element through a tree of pointers"},
	{[]string{"hashtable_policy.h", "__hash_table"}, "an unordered map or set reaches each element through the one before"},
	{[]string{"stl_deque.h", "deque"}, "a `std::deque` keeps its elements in separate blocks"},
}

// layoutOf returns the words for the container whose iterator or subscript an instruction belongs to, or "".
func (e *explainer) layoutOf(in *ir.Instruction) (words string) {
	if !e.isLibrarys(in) {
		return ""
	}
	for l := in.Location; l != nil && l.InlinedAt != e.InlinedAt; l = l.InlinedAt {
		i := slices.IndexFunc(layouts, func(known layout) bool { return slices.Contains(known.headers, filepath.Base(l.File)) })
		switch {
		case i < 0 || !e.Names.IsLibrary(l.File):
		case strings.HasPrefix(l.Function.Name, "operator"):
			words = layouts[i].words
		default:
			words = "" // The outermost counts: `push_back` uses iterators too.
		}
	}
	return words
}

// containerLayout finds a container whose own code is what the vectorizer cannot follow.
func (e *explainer) containerLayout() *loop.Reason {
	if e.isLegal() || !slices.ContainsFunc(e.code, func(in *ir.Instruction) bool { return e.layoutOf(in) != "" }) {
		return nil
	}
	blamed := func(in *ir.Instruction, code loop.Code) *loop.Reason {
		r := &loop.Reason{Code: code, Message: e.layoutOf(in), Detail: loop.ContainerLayout}
		r.Position = e.usersPlace(in)
		return r
	}
	for _, t := range e.tests() {
		if !e.counts(t) && e.layoutOf(t.Instruction) != "" {
			return blamed(t.Instruction, loop.Uncountable)
		}
	}
	for _, c := range e.cycles() {
		if i := slices.IndexFunc(c.steps, func(in *ir.Instruction) bool { return e.layoutOf(in) != "" }); i >= 0 {
			return blamed(c.steps[i], loop.Recurrence)
		}
	}
	for _, a := range e.accessed() {
		if a.Change > facts.Stepping && e.layoutOf(a.Instruction) != "" && (a.Store || e.said("CantIdentifyArrayBounds")) {
			return blamed(a.Instruction, loop.MayAlias)
		}
	}
	return nil
}
