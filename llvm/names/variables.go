package names

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// variable returns the term of a declaration. It has a type even if name is "".
func variable(node ir.Node, name string) Term {
	t := named(name)
	t.kind, t.variables, t.base = typeOf(node.Ref("type")), []ir.Node{node}, t.Expr
	return t
}

// isMadeUp reports a local of clang's own, such as `__begin1` in a range-for or `.omp.iv`.
// `this` is artificial too, and so are OpenMP's copies of the user's variables, which keep their names.
func isMadeUp(local ir.Node) bool {
	name := local.Field("name")
	return strings.Contains(local.Field("flags"), "Artificial") && (strings.HasPrefix(name, "__") || strings.Contains(name, "."))
}

// Local returns the name of a lowered function's variable, if the user knows it.
func (n *Names) Local(f *ir.Function, local ir.Node) loop.Expr {
	if isMadeUp(local) || f.Subprogram != nil && n.IsLibrary(f.Subprogram.File) {
		return loop.Expr{}
	}
	return loop.Name(local.Field("name"))
}

// locals returns a lowered function's variables by their addresses.
func (n *Names) locals(f *ir.Function) map[string]ir.Node {
	locals, known := n.variables[f]
	if !known {
		locals = map[string]ir.Node{}
		for _, binding := range f.Bindings() {
			if binding.Address {
				locals[binding.Value] = binding.Variable
			} else if binding.Indirect {
				n.indirect[pointerAt{f, binding.Value, binding.Offset}] = binding.Variable
			}
		}
		n.variables[f] = locals
	}
	return locals
}

// A pointerAt is the memory some bytes behind a value of a function.
type pointerAt struct {
	function *ir.Function
	value    string
	offset   int64
}

// captured returns the variable whose address a lowered load reads. An OpenMP task finds its variables so.
func (n *Names) captured(load *ir.Instruction) (Term, bool) {
	if load == nil || load.Op != "load" || load.Block == nil || load.Block.Function.Module != n.lowered {
		return Term{}, false
	}
	f := load.Block.Function
	if n.locals(f); len(n.indirect) == 0 {
		return Term{}, false
	}
	at := pointerAt{f, load.Pointer(), 0}
	if gep := f.Def(at.value); gep != nil && gep.Op == "getelementptr" {
		if offset, scaled, ok := f.Module.Displacement(gep); ok && len(scaled) == 0 {
			at.value, at.offset = gep.Operand(0).Value, offset
		}
	}
	node, found := n.indirect[at]
	return variable(node, n.Local(f, node).Text), found
}

// storage returns the variable that lives at an address.
func (n *Names) storage(f *ir.Function, address string) (Term, bool) {
	if symbol, isGlobal := strings.CutPrefix(address, "@"); isGlobal {
		line := n.lowered.Global(ir.Unquote(symbol))
		_, ref, described := strings.Cut(line[max(strings.LastIndex(line, ", !dbg "), 0):], ", !dbg ")
		ref, _, _ = strings.Cut(ref, ",")
		if !described {
			return n.external(f, symbol, line), true
		}
		node := n.lowered.Node(ref).Ref("var")
		return variable(node, n.seenFrom(f, qualifiedName(node))), node.Exists()
	}
	written := n.lowered.Function(f.Name)
	if written == nil {
		return Term{}, false
	}
	node := n.locals(written)[address]
	return variable(node, n.Local(written, node).Text), node.Exists()
}

// external describes a variable that is only declared. The debug information leaves those out.
func (n *Names) external(f *ir.Function, symbol, line string) Term {
	_, kind, isVariable := strings.Cut(strings.Replace(line, " constant ", " global ", 1), " global ")
	if !isVariable || !strings.Contains(line, " external ") || isCompilersOwn(symbol) {
		return Term{}
	}
	t := named(n.seenFrom(f, Instance(demangle.Filter(symbol))))
	t.base = t.Expr
	if parts := ir.Split(kind); len(parts) > 0 {
		t.kind.lowered = parts[0]
	}
	return t
}

// isCompilersOwn reports a symbol that stands for no variable: a virtual table, a guard, a string.
func isCompilersOwn(symbol string) bool {
	return strings.HasPrefix(symbol, "_ZT") || strings.HasPrefix(symbol, "_ZG") || strings.ContainsAny(symbol, `."`)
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
