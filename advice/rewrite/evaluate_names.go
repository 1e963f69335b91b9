package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file evaluates the leaves of an expression: literals, constants, variables and objects in memory.

// deepestCall ends the evaluation of macros and functions that use one another.
const deepestCall = 4

func (e *evaluator) literal(n *ast.Literal) number {
	value, ok := literalValue(n)
	switch suffix := strings.ToLower(strings.TrimLeft(n.Number, "-0123456789xXabcdefABCDEF")); {
	case ok && (suffix == "" || suffix == "u" && value >= 0):
		return number{affine: affine{constant: value}, closeness: exact, typ: cType{bits: intBits, unsigned: suffix == "u"}}
	case strings.Contains(n.Number, ".") && strings.HasSuffix(strings.ToLower(n.Number), "f"):
		return number{typ: floatType}
	case strings.Contains(n.Number, ".") && strings.Trim(n.Number, "+-0123456789.eE") == "":
		return number{typ: doubleType}
	}
	return number{}
}

func (e *evaluator) named(name *ast.Ident) number {
	var constant number
	switch {
	case name.Macro:
		constant = e.macroConstant(name)
	case e.depth > 0:
		return number{}
	case len(e.operationsOn(name)) > 0:
		constant.typ = e.objectType(name)
	case name.Var == nil:
		constant.typ = e.typeInUse(name.Name)
	}
	if e.depth > 0 {
		return constant
	}
	if v := name.Var; v != nil && !name.Macro && !v.Derived {
		if declaration, ok := v.Parent().(*ast.Decl); ok && constant.typ.bits == 0 && e.site.hasFixedType(v) {
			constant.typ = e.site.typeNamed(declaration.Type) // The compiler reads no constant.
		}
		if value, ok := literalValue(v.Value); ok && isConstant(v) && value >= 0 && value <= largest(constant.typ.promoted()) {
			constant.affine, constant.closeness = affine{constant: value}, exact
		}
	}
	if !constant.typ.isInteger() || !e.isInvariant(name) {
		return number{typ: constant.typ}
	}
	s := e.symbolFor(name, constant.typ)
	s.value, s.isConstant = constant.constant, constant.closeness == exact && constant.typ.bits >= intBits
	return number{affine: s.affine(), closeness: exact, typ: s.typ}
}

func isConstant(v *ast.Var) bool {
	declaration, ok := v.Parent().(*ast.Decl)
	return ok && (slices.Contains(declaration.Keywords, "const") || slices.Contains(declaration.Keywords, "constexpr"))
}

// macroConstant evaluates a macro that is made of numbers. Its value is known only if all its definitions agree.
func (e *evaluator) macroConstant(name *ast.Ident) number {
	expansions, ok := e.site.Func.Expansions(name.Name)
	if !ok || e.depth == deepestCall || !e.site.Func.MacrosAreWhole(name) {
		return number{}
	}
	var agreed number
	for i, expansion := range expansions {
		value := e.called().constantIn(expansion.X)
		switch {
		case expansion.TakesArguments, i > 0 && value.typ != agreed.typ:
			return number{}
		case i == 0:
			agreed = value
		case value.closeness != exact || !value.equal(agreed.affine):
			agreed.closeness = unrelated
		}
	}
	return agreed
}

// constantIn is number, and also folds the `1 << 8` and `SIZE / 2` that constants are made of.
func (e *evaluator) constantIn(n ast.Node) number {
	operation, ok := ast.Unparen(n).(*ast.Binary)
	if !ok {
		switch ast.Outermost(ast.Unparen(n)) {
		case loop.OpNumber, loop.OpName, loop.OpNegate:
			if ast.First[*ast.Call](n) == nil && ast.First[*ast.Conditional](n) == nil && ast.First[*ast.Binary](n) == nil {
				return e.number(n)
			}
		}
		return number{}
	}
	x, y := e.constantIn(operation.X), e.constantIn(operation.Y)
	areCounts := min(x.closeness, y.closeness) == exact && x.constant >= 0 && y.constant >= 0
	switch {
	case x.typ.bits == 0 || y.typ.bits == 0:
		return number{}
	case areCounts && operation.Op == loop.OpShiftLeft && y.constant < intBits:
		return number{affine: affine{constant: x.constant << y.constant}, closeness: exact, typ: x.typ}
	case areCounts && operation.Op == loop.OpDivide && y.constant > 0:
		return number{affine: affine{constant: x.constant / y.constant}, closeness: exact, typ: commonType(x.typ, y.typ)}
	case operation.Op == loop.OpAdd || operation.Op == loop.OpSubtract || operation.Op == loop.OpMultiply:
		return e.arithmetic(operation.Op, x, y)
	}
	return number{typ: e.binary(operation).typ}
}

// objectType returns the type of a variable, a member or an element, if it is the same in every instance of a template.
func (e *evaluator) objectType(n ast.Node) cType {
	if e.depth > 0 {
		return cType{}
	}
	name, isName := n.(*ast.Ident)
	if e.site.Func.Template && (!isName || !e.hasBuiltinType(name.Var)) {
		return cType{}
	}
	operations := e.operationsOn(n)
	if element, ok := n.(*ast.Index); ok && len(operations) == 0 {
		// The IR spells a subscript with a macro or a cast otherwise.
		operations = lists.Filter(e.flow.operations, func(o *operation) bool {
			return o.object.Op == loop.OpIndex && unqualified(o.object.Operands[0]).Equal(ast.Expr(element.X))
		})
	}
	types := lists.Distinct(lists.Map(operations, func(o *operation) cType { return o.cType() }))
	// A bit-field is read as a wider word.
	if member, isMember := n.(*ast.Member); len(types) != 1 || isMember && e.isBitField(member) {
		return cType{}
	}
	return types[0]
}

func (e *evaluator) isBitField(member *ast.Member) bool {
	return slices.ContainsFunc(e.operationsOn(member), func(o *operation) bool { return strings.HasPrefix(o.in.Name, "%bf.") })
}

// hasBuiltinType is hasFixedType, for parameters too.
func (e *evaluator) hasBuiltinType(v *ast.Var) bool {
	if i := slices.Index(e.site.Func.Params, v); i >= 0 {
		parameter := e.site.Func.Parameters[i]
		written := strings.TrimPrefix(e.site.typeBefore(parameter.Span, parameter.NameSpan), "std::")
		return namedTypes[written].bits > 0 || written == "size_t" || written == "long"
	}
	return e.site.hasFixedType(v)
}

// typeInUse returns the type in which the loop computes with a constant such as an enumerator, whose own type the IR lacks.
func (e *evaluator) typeInUse(name string) cType {
	var types []cType
	for use := range ast.All[*ast.Ident](e.stmt) {
		// The operations between constants are folded.
		for operand := ast.Node(use); use.Name == name && !e.site.Func.Template; {
			user, ok := ast.User(operand).(*ast.Binary)
			if !ok || user.Op == loop.OpShiftLeft || user.Op == loop.OpShiftRight {
				break
			}
			if in := e.instructionOf(user); in != nil {
				if typ, ok := e.operandType(in); ok {
					types = append(types, typ)
				}
				break
			}
			operand = user
		}
	}
	if types = lists.Distinct(types); len(types) != 1 {
		return cType{}
	}
	return types[0]
}

// instructionOf returns the first instruction at an operator, or nil.
func (t *traversal) instructionOf(n *ast.Binary) *ir.Instruction {
	for in := range t.flow.instances[0].loop.Instructions() {
		if in.Location != nil && in.Op != "br" {
			if at := t.site.File.Offset(in.Location.Position); n.X.Span().End <= at && at < n.Y.Span().Start && !in.IsCast() {
				return in
			}
		}
	}
	return nil
}

// operandType reports false for an instruction that does the same to signed and unsigned numbers.
func (t *traversal) operandType(in *ir.Instruction) (cType, bool) {
	typ := cType{bits: t.site.code.module.Bits(in.Operand(0).Type)}
	switch in.Op {
	case "and", "or", "xor":
		return typ, false
	case "icmp":
		typ.unsigned = strings.HasPrefix(in.Predicate(), "u")
		return typ, typ.unsigned || strings.HasPrefix(in.Predicate(), "s")
	case "add", "sub", "mul":
		typ.unsigned = !in.Has("nsw")
		return typ, !t.site.Command.Summary.SignedWraps
	case "srem", "sdiv", "urem", "udiv":
		typ.unsigned = in.Op[0] == 'u'
		return typ, true
	}
	return cType{}, true
}
