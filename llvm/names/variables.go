package names

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

func variable(node ir.Node) Term {
	t := named(node.Field("name"))
	if !t.Expr.Equal(this) && strings.Contains(node.Field("flags"), "Artificial") {
		t.Expr = loop.Expr{} // Such as the iterators of a range-for.
	}
	t.kind, t.variables, t.base = typeOf(node.Ref("type")), []ir.Node{node}, t.Expr
	return t
}

// locals returns a lowered function's variables by their addresses.
func (n *Names) locals(f *ir.Function) map[string]ir.Node {
	locals, known := n.variables[f]
	if !known {
		locals = map[string]ir.Node{}
		for _, binding := range f.Bindings() {
			if binding.Address {
				locals[binding.Value] = binding.Variable
			}
		}
		n.variables[f] = locals
	}
	return locals
}

// storage returns the variable that lives at an address.
func (n *Names) storage(f *ir.Function, address string) (Term, bool) {
	var node ir.Node
	if symbol, isGlobal := strings.CutPrefix(address, "@"); isGlobal {
		line := n.lowered.Global(ir.Unquote(symbol))
		_, ref, described := strings.Cut(line[max(strings.LastIndex(line, ", !dbg "), 0):], ", !dbg ")
		ref, _, _ = strings.Cut(ref, ",")
		if !described {
			return external(symbol, line), true
		}
		node = n.lowered.Node(ref).Ref("var")
	} else if written := n.lowered.Function(f.Name); written != nil {
		node = n.locals(written)[address]
	}
	return variable(node), node.Exists()
}

// external describes a variable that is only declared. The debug information leaves those out.
func external(symbol, line string) Term {
	_, kind, isVariable := strings.Cut(strings.Replace(line, " constant ", " global ", 1), " global ")
	if !isVariable || !strings.Contains(line, " external ") || strings.HasPrefix(symbol, "_Z") || strings.ContainsAny(symbol, `."`) {
		return Term{}
	}
	t := named(symbol)
	t.base = t.Expr
	if parts := ir.Split(kind); len(parts) > 0 {
		t.kind.lowered = parts[0]
	}
	return t
}

// parameter returns the variable that holds an argument, in either module.
func (n *Names) parameter(f *ir.Function, value string) Term {
	t, _ := n.storage(f, value+marks.ParameterSlot)
	return t
}

// scopes lists the blocks around an instruction, innermost first.
func scopes(in *ir.Instruction) []int {
	var list []int
	for scope := in.Attachment("dbg").Ref("scope"); scope.Exists() && !slices.Contains(list, scope.ID); scope = scope.Ref("scope") {
		list = append(list, scope.ID)
	}
	return list
}

// Visible reports whether the term, written at a lowered instruction, names the same variables.
func (n *Names) Visible(t Term, at *ir.Instruction) bool {
	around := scopes(at)
	for _, v := range t.variables {
		inner := around
		if v.Kind() == "DILocalVariable" {
			depth := slices.Index(around, v.Ref("scope").ID)
			if depth < 0 {
				return false
			}
			inner = around[:depth]
		}
		for _, scope := range inner {
			if line, declared := n.declarations(at.Block.Function)[declaration{v.Field("name"), scope}]; declared && line <= at.Location.Line {
				return false
			}
		}
	}
	return t.Expr.Known()
}

// A declaration is a name in a scope.
type declaration struct {
	name  string
	scope int
}

// declarations returns the line where each of a function's variables is first declared.
func (n *Names) declarations(f *ir.Function) map[declaration]int {
	if n.declared[f] == nil {
		lines := map[declaration]int{}
		for _, node := range n.locals(f) {
			key, line := declaration{node.Field("name"), node.Ref("scope").ID}, node.IntField("line")
			if first, known := lines[key]; !known || line < first {
				lines[key] = line
			}
		}
		n.declared[f] = lines
	}
	return n.declared[f]
}
