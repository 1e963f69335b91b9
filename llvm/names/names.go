// Package names spells IR values as the source does: %0 is img->width. It
// reads the lowered IR and its debug information, so it sees through macros.
// What it does not know it returns as the zero Expr; it never returns a name of the IR.
package names

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// Names knows one lowered module. It is not safe for concurrent use.
type Names struct {
	lowered   *ir.Module
	variables map[*ir.Function]map[string]ir.Node
	declared  map[*ir.Function]map[declaration]int
	indirect  map[pointerAt]ir.Node // Filled with variables.
	records   map[int][]member
	spelled   map[*ir.Instruction]Term
	positions map[loop.Position][]*ir.Instruction

	isLibrary func(path string) bool // Nil if no names are hidden.
	libraries map[string]bool        // Its answers.
}

// New reads a module that was lowered with full debug information and value names. It does no work until asked.
func New(lowered *ir.Module) *Names {
	return &Names{
		lowered:   lowered,
		variables: map[*ir.Function]map[string]ir.Node{},
		declared:  map[*ir.Function]map[declaration]int{},
		indirect:  map[pointerAt]ir.Node{},
		records:   map[int][]member{},
		spelled:   map[*ir.Instruction]Term{},
		libraries: map[string]bool{},
	}
}

// Object returns what a lowered load or store reaches, or what a lowered call returns.
func (n *Names) Object(in *ir.Instruction) Term {
	if in.Op == "store" {
		return n.part(n.place(in.Block.Function, in.Operand(1).Value, 0), in.Type())
	}
	return n.spell(in.Block.Function, in.Name, 0)
}

// Value returns the variable or expression that a value of f holds, in the
// lowered or the optimized module: an argument, a global, a phi, a load, or
// arithmetic on those.
func (n *Names) Value(f *ir.Function, value string) loop.Expr { return n.spell(f, value, 0).Expr }

// Access returns what a load or store of either module reaches, such as
// "a[i - 1]". Vector, masked and gathering accesses count too. For any other call it is Expr.
func (n *Names) Access(in *ir.Instruction) loop.Expr {
	if direction(in) == "" {
		return n.Expr(in)
	}
	return n.access(in, func(t Term) loop.Expr { return t.Expr })
}

// Base returns the pointer or array through which an access reaches memory: "t->bytes" for t->bytes[c].
func (n *Names) Base(in *ir.Instruction) loop.Expr {
	return n.access(in, func(t Term) loop.Expr { return t.base })
}

// Expr returns the source expression that an instruction of either module came
// from, such as "a / b". For a branch it is the condition as written, which
// the optimizer may have inverted.
func (n *Names) Expr(in *ir.Instruction) loop.Expr {
	if direction(in) != "" {
		return n.Access(in)
	}
	if in.Op == "br" || in.Op == "switch" {
		if test := in.Block.Function.Def(in.Operand(0).Value); test != nil && direction(test) == "" {
			if e := n.Expr(test); e.Known() {
				return e
			}
		}
	}
	return agreed(n.origins(in), func(origin *ir.Instruction) loop.Expr { return n.instruction(origin, 0).Expr })
}

// At returns the one expression at a position that clang lowered to one of the opcodes.
func (n *Names) At(p loop.Position, opcodes ...string) loop.Expr {
	var found []*ir.Instruction
	for _, op := range opcodes {
		found = append(found, n.lowerings(p, op)...)
	}
	return agreed(found, n.Expr)
}

var sequences = []string{"vector", "array", "span", "basic_string", "basic_string_view", "initializer_list", "valarray", "deque"}

// Size returns "v.size()" for a lowered pointer to a sequence of the C++ library.
func (n *Names) Size(f *ir.Function, pointer string) loop.Expr {
	object := n.whole(n.place(f, pointer, 0))
	name, _, _ := strings.Cut(object.kind.node.Field("name"), "<")
	space := object.kind.node.Ref("scope")
	if strings.HasPrefix(space.Field("name"), "__") {
		space = space.Ref("scope")
	}
	if !slices.Contains(sequences, name) || space.Field("name") != "std" {
		return loop.Expr{}
	}
	return apply(object.selected("size"), nil).Expr
}

// Calls returns the lowered calls at a position.
func (n *Names) Calls(p loop.Position) []*ir.Instruction {
	return append(n.lowerings(p, "call"), n.lowerings(p, "invoke")...)
}
