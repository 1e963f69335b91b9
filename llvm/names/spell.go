package names

import (
	"math"
	"strconv"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// operators is keyed by opcode, or by predicate without its first letter.
var operators = map[string]loop.Op{
	"add": loop.OpAdd, "sub": loop.OpSubtract, "mul": loop.OpMultiply,
	"fadd": loop.OpAdd, "fsub": loop.OpSubtract, "fmul": loop.OpMultiply,
	"sdiv": loop.OpDivide, "udiv": loop.OpDivide, "fdiv": loop.OpDivide,
	"srem": loop.OpRemainder, "urem": loop.OpRemainder,
	"shl": loop.OpShiftLeft, "lshr": loop.OpShiftRight, "ashr": loop.OpShiftRight,
	"and": loop.OpBitAnd, "or": loop.OpBitOr, "xor": loop.OpBitXor,
	"eq": loop.OpEqual, "ne": loop.OpNotEqual,
	"lt": loop.OpLess, "le": loop.OpLessOrEqual, "gt": loop.OpGreater, "ge": loop.OpGreaterOrEqual,
}

// spell writes a value from the instructions that compute it.
func (n *Names) spell(f *ir.Function, value string, depth int) Term {
	in := f.Def(value)
	switch {
	case depth > maxDepth:
		return Term{}
	case in != nil:
		t, known := n.spelled[in]
		if !known {
			t = n.instruction(in, depth+1)
			n.spelled[in] = t
		}
		return t
	case strings.HasPrefix(value, "%"):
		return n.parameter(f, value)
	}
	if _, isGlobal := n.storage(f, value); isGlobal || f.Definition(value) != nil {
		return n.whole(n.place(f, value, depth+1)).address()
	}
	return Term{Expr: constant(value)}
}

func constant(value string) loop.Expr {
	switch value {
	case "null":
		return loop.Name("NULL")
	case "true", "false":
		return loop.Name(value)
	}
	if _, err := strconv.ParseInt(value, 10, 64); err == nil {
		return loop.Number(value)
	}
	x, err := strconv.ParseFloat(value, 64)
	if bits, notHex := strconv.ParseUint(value, 0, 64); notHex == nil {
		x, err = math.Float64frombits(bits), nil
	}
	if err != nil {
		return loop.Expr{}
	}
	if float64(float32(x)) == x {
		return loop.Number(strconv.FormatFloat(x, 'g', -1, 32))
	}
	return loop.Number(strconv.FormatFloat(x, 'g', -1, 64))
}

func (n *Names) instruction(in *ir.Instruction, depth int) Term {
	f := in.Block.Function
	arg := func(i int) Term { return n.spell(f, in.Operand(i).Value, depth) }
	if f.Module != n.lowered {
		if t := n.survivor(in); t.Expr.Known() {
			return t
		}
	}
	switch in.Op {
	case "load":
		if t := n.copiedReference(in, depth); t.kind.isReference() {
			return t
		}
		return n.part(n.place(f, in.Operand(0).Value, depth), in.Type())
	case "alloca":
		variable, _ := n.storage(f, in.Name)
		return variable.address()
	case "getelementptr":
		return n.whole(n.step(f, in, depth)).address()
	case "fneg":
		return compose(loop.OpNegate, arg(0))
	case "select":
		return compose(loop.OpChoice, arg(0), arg(1), arg(2))
	case "phi":
		return n.merge(in, depth)
	case "call", "invoke":
		return n.call(in, depth)
	case "br", "switch", "freeze":
		return arg(0)
	}
	if in.IsCast() {
		return arg(0)
	}
	if in.Op == "add" && f.Module != n.lowered && !marks.Increment.Is(in.Name) && !marks.Decrement.Is(in.Name) {
		return n.sum(f, arg(0), arg(1))
	}
	return arithmetic(in, arg)
}

// sum gives `n - 1 - i` back where the optimizer has made `n + ~i` of it.
func (n *Names) sum(f *ir.Function, a, b Term) Term {
	if f.Module == n.lowered || (a.Expr.Op == loop.OpComplement) == (b.Expr.Op == loop.OpComplement) {
		return compose(loop.OpAdd, a, b)
	}
	if a.Expr.Op == loop.OpComplement {
		a, b = b, a
	}
	return compose(loop.OpSubtract, compose(loop.OpSubtract, a, number(1)), made(b.Expr.Operands[0], b))
}

// copiedReference returns what a lowered load reads from the slot into which an OpenMP region has copied a reference.
func (n *Names) copiedReference(load *ir.Instruction, depth int) Term {
	f, slot := load.Block.Function, load.Pointer()
	if f.Module != n.lowered || !marks.OpenMPReference.Is(slot) {
		return Term{}
	}
	others := lists.Filter(f.Users(slot), func(user *ir.Instruction) bool { return user.Op != "load" })
	if len(others) != 1 || others[0].Op != "store" || others[0].Pointer() != slot {
		return Term{}
	}
	return n.spell(f, others[0].Operand(0).Value, depth)
}

func arithmetic(in *ir.Instruction, arg func(int) Term) Term {
	op, ok := operators[in.Op]
	if in.Op == "icmp" || in.Op == "fcmp" {
		test := in.Predicate()
		op, ok = operators[test[max(len(test)-2, 0):]]
	}
	switch {
	case !ok:
		return Term{}
	case marks.ToBool.Is(in.Name) && op == loop.OpNotEqual, marks.Difference.Is(in.Name):
		return arg(0)
	case marks.Increment.Is(in.Name):
		return compose(loop.OpIncrement, arg(0))
	case marks.Decrement.Is(in.Name):
		return compose(loop.OpDecrement, arg(0))
	case in.Op == "sub" && in.Operand(0).Value == "0":
		return compose(loop.OpNegate, arg(1))
	case in.Op == "xor" && in.Operand(1).Value == "true":
		return compose(loop.OpNot, arg(0))
	case in.Op == "xor" && in.Operand(1).Value == "-1":
		return compose(loop.OpComplement, arg(0))
	}
	return compose(op, arg(0), arg(1))
}

// merge spells the phi that clang makes of ?:, && or ||, where one test decides.
func (n *Names) merge(phi *ir.Instruction, depth int) Term {
	f, edges, fork := phi.Block.Function, phi.Incoming(), phi.Block.Dominator()
	if f.Module != n.lowered || len(edges) != 2 || fork == nil || len(fork.Succs) != 2 || len(fork.Succs[0].Preds)+len(fork.Succs[1].Preds) > 3 {
		return Term{}
	}
	test := n.spell(f, fork.Terminator().Operand(0).Value, depth)
	second := n.spell(f, edges[1].Value, depth)
	switch {
	case edges[0].From == fork && edges[0].Value == "false" && fork.Succs[1] == phi.Block:
		return compose(loop.OpAnd, test, second)
	case edges[0].From == fork && edges[0].Value == "true" && fork.Succs[0] == phi.Block:
		return compose(loop.OpOr, test, second)
	case edges[0].From == fork.Succs[0] && marks.ChoiceFalse.Starts(fork.Succs[1].Name):
		return compose(loop.OpChoice, test, n.spell(f, edges[0].Value, depth), second)
	}
	return Term{}
}

func (n *Names) call(in *ir.Instruction, depth int) Term {
	f, symbol := in.Block.Function, in.Callee()
	var args []Term
	for _, o := range in.Operands() {
		args = append(args, n.spell(f, o.Value, depth))
	}
	callee := n.lowered.Function(symbol)
	switch {
	case callee != nil && callee.Subprogram != nil:
		return n.definedCall(in, callee, args, depth)
	case symbol == "":
		return apply(n.spell(f, in.CalledValue(), depth), args)
	case strings.HasPrefix(symbol, "llvm.fmuladd.") && len(args) == 3:
		if negated := f.Def(in.Operand(0).Value); negated != nil && marks.Negation.Starts(negated.Name) {
			args[0] = n.spell(f, negated.Operand(0).Value, depth)
			return compose(loop.OpSubtract, args[2], compose(loop.OpMultiply, args[0], args[1]))
		}
		return compose(loop.OpAdd, compose(loop.OpMultiply, args[0], args[1]), args[2])
	case strings.HasPrefix(symbol, "llvm.expect.") && len(args) > 0:
		return args[0]
	case strings.HasPrefix(symbol, "llvm.") || strings.HasPrefix(symbol, "_Z"):
		return Term{}
	}
	return apply(named(symbol), args)
}

func (n *Names) definedCall(in *ir.Instruction, callee *ir.Function, args []Term, depth int) Term {
	name := WithoutArguments(callee.Subprogram.Name)
	types := callee.Subprogram.Node.Ref("type").Ref("types").Elements()
	object := func(i int) Term {
		p := n.place(in.Block.Function, in.Operand(i).Value, depth)
		if len(types) == len(args)+1 {
			if t, found := n.partOfType(p.object, p.offset, typeOf(types[i+1]).element(), 0); found {
				return t
			}
		}
		return n.whole(p)
	}
	for i := range args {
		if len(types) == len(args)+1 && typeOf(types[i+1]).isReference() {
			args[i] = object(i)
		}
	}
	var t Term
	switch isMethod := len(args) > 0 && strings.Contains(callee.Header, " "+marks.This); {
	case Reserved(name) && n.IsLibrary(callee.Subprogram.File):
	case !isMethod && len(args) == 2 && binaryOperator(name) != 0:
		t = compose(binaryOperator(name), args...)
	case !isMethod:
		t = apply(named(name), args)
	case len(args) == 2 && binaryOperator(name) != 0:
		t = compose(binaryOperator(name), object(0), args[1])
	case name == "operator()":
		t = apply(object(0), args[1:])
	case name == "operator->":
		t = made(object(0).Expr, object(0))
	case name == "operator[]" && len(args) == 2:
		t = object(0).at(args[1])
	case name == "operator*" && len(args) == 1:
		t = compose(loop.OpDereference, object(0))
	case strings.HasPrefix(name, "operator"): // Nobody writes `it.operator++()`.
	default:
		t = apply(object(0).selected(name), args[1:])
	}
	if len(types) > 0 {
		t.kind = typeOf(types[0])
	}
	return t
}

// binaryOperator returns the operation that a function such as "operator==" stands for, or 0.
func binaryOperator(function string) loop.Op {
	if symbol, isOperator := strings.CutPrefix(function, "operator"); isOperator {
		return overloaded[symbol]
	}
	return 0
}

var overloaded = map[string]loop.Op{
	"+": loop.OpAdd, "-": loop.OpSubtract, "*": loop.OpMultiply, "/": loop.OpDivide,
	"==": loop.OpEqual, "!=": loop.OpNotEqual, "<": loop.OpLess, "<=": loop.OpLessOrEqual, ">": loop.OpGreater, ">=": loop.OpGreaterOrEqual,
}

func apply(function Term, args []Term) Term {
	return compose(loop.OpCall, append([]Term{function}, args...)...)
}

func named(name string) Term { return Term{Expr: loop.Name(name)} }
