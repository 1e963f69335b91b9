// Package facts says what a program means: which objects a pointer can reach, what
// a variable holds, how a value moves in a loop, and which accesses depend on which.
// Trip counts, causes and fixes all ask here, so they cannot disagree.
//
// It reads lowered and optimized IR alike. Each layer rests on the one before:
//
//	origin.go, types.go, alias.go   which accesses may touch the same memory
//	effects.go, write.go, memory.go which write a read gets its value from
//	value.go, condition.go          each value as a polynomial, and what branches say of it
//	loop.go, evolution.go           that polynomial in terms of a loop's iteration
//	access.go, dependence.go        which iterations reach the same address
//
// Values come in two readings: an exact one for proofs, and a nominal one for causes. See [Values].
// Nothing is worked out until it is asked for, and then it is kept.
package facts

import (
	"slices"
	"strings"
	"sync"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// maxDepth ends walks along operands and metadata, which damaged input can make circular.
const maxDepth = 32

// A Module holds the facts of one IR module. Every question may fill a cache,
// so goroutines that share a Module hold its lock while they ask.
type Module struct {
	sync.Mutex
	IR    *ir.Module
	Names *names.Names // Of use only if the module is the lowered one.

	functions map[*ir.Function]*Function
	effects   map[string]effects          // By callee.
	tagsAlias map[[2]int]bool             // By the numbers of two !tbaa tags.
	origins   map[*symbolic.Symbol]Origin // Of the exact reading, whose values pass from one function to another.
}

// New returns the facts of a module that was compiled with value names.
func New(module *ir.Module) *Module {
	return &Module{
		IR: module, Names: names.New(module),
		functions: map[*ir.Function]*Function{}, effects: map[string]effects{}, tagsAlias: map[[2]int]bool{},
		origins: map[*symbolic.Symbol]Origin{},
	}
}

// A Function holds the facts of one function.
type Function struct {
	*ir.Function
	module *Module

	restricted map[string]bool     // The parameters that are restrict.
	variables  map[string]bool     // The answers of IsVariable.
	escaping   map[string]bool     // The answers of escapes.
	held       map[string][]string // The objects that each pointer variable may point into.

	rank     []int // By block index, from 1; each block after those that lead to it. 0 if unreachable.
	writes   map[*ir.Block][]write
	cells    map[string]*Cell
	versions map[*ir.Instruction]Version // The answers of versionRead.
	exact    *Values
}

// Function returns the facts of one of the module's functions.
func (m *Module) Function(code *ir.Function) *Function {
	if f := m.functions[code]; f != nil {
		return f
	}
	f := &Function{
		Function: code, module: m,
		restricted: map[string]bool{}, variables: map[string]bool{}, escaping: map[string]bool{}, held: map[string][]string{},
		rank: make([]int, len(code.Blocks)), writes: map[*ir.Block][]write{}, cells: map[string]*Cell{}, versions: map[*ir.Instruction]Version{},
	}
	order := code.Graph().Postorder()
	for i, index := range order {
		f.rank[index] = len(order) - i
	}
	for _, param := range code.Params() {
		f.restricted[param.Value] = strings.Contains(param.Text, " noalias ")
	}
	m.functions[code] = f
	return f
}

// Callee returns the function that a call runs. It is nil if the module
// lacks the body, or if the linker may put another in its place.
func (m *Module) Callee(call *ir.Instruction) *Function {
	if f := m.IR.Function(call.Callee()); f != nil && !strings.Contains(f.Header, " weak ") {
		return m.Function(f)
	}
	return nil
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}
