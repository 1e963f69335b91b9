package ast

import (
	"fmt"
	"strings"

	"loopls/frontend"
)

// An Expansion is one definition of a macro that stands for an expression. Its spans are not those of the file.
type Expansion struct {
	TakesArguments bool
	Params         []*Var
	X              Node
}

// Expansions parses the definitions of a macro, in all branches of an #if.
// It reports false if there is none, or if one is no expression.
func (f *Func) Expansions(name string) ([]Expansion, bool) {
	var all []Expansion
	for _, macro := range f.macros[name] {
		parameters := "void"
		if len(macro.Parameters) > 0 {
			parameters = "int " + strings.Join(macro.Parameters, ", int ")
		}
		file := frontend.Parse(f.file.Path, fmt.Appendf(nil, "int f(%s) { return %s\n; }", parameters, macro.Body), f.file.CXX)
		if len(file.Functions) != 1 {
			return nil, false
		}
		function := build(file, &file.Functions[0], f.macros)
		statements := function.Block.Children()
		if function.Block.Broken() || len(statements) != 1 || len(statements[0].Children()) != 1 {
			return nil, false
		}
		all = append(all, Expansion{macro.TakesArguments, function.Params, statements[0].Children()[0]})
	}
	return all, len(all) > 0
}

// deepestMacro ends the search in macros that use one another.
const deepestMacro = 8

// MacrosAreWhole reports whether each macro in an expression stands for one operand, as `(1 << 8)` does and `1 << 8` does not.
// Only then does the tree show how the expression groups, and only then may a part of it be moved.
func (f *Func) MacrosAreWhole(n Node) bool { return f.macrosAreWhole(n, 0) }

func (f *Func) macrosAreWhole(n Node, depth int) bool {
	return !Any(n, func(use *Ident) bool {
		if !use.Macro || Enclosing[*Type](use) != nil {
			return false
		}
		expansions, ok := f.Expansions(use.Name)
		for _, e := range expansions {
			_, isEnclosed := e.X.(*Paren)
			ok = ok && (isEnclosed || binding(Outermost(e.X)) >= bindsAsPrefix && depth < deepestMacro && f.macrosAreWhole(e.X, depth+1))
		}
		return !ok
	})
}
