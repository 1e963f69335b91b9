package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// This file works out the arithmetic type of an expression: from the IR for what it reads, and by C's rules from there.

// A cType is an arithmetic type. The zero value is an unknown one, as that of a macro.
type cType struct {
	bits            int
	float, unsigned bool
}

var (
	intType      = cType{bits: intBits}
	unsignedType = cType{bits: intBits, unsigned: true}
	floatType    = cType{bits: 32, float: true}
	doubleType   = cType{bits: 64, float: true}

	// namedTypes are the same on every target. `long` and `char` are not.
	namedTypes = map[string]cType{
		"float": floatType, "double": doubleType,
		"signed char": {bits: 8}, "int8_t": {bits: 8}, "unsigned char": {bits: 8, unsigned: true}, "uint8_t": {bits: 8, unsigned: true},
		"short": {bits: 16}, "int16_t": {bits: 16}, "unsigned short": {bits: 16, unsigned: true}, "uint16_t": {bits: 16, unsigned: true},
		"int": intType, "int32_t": intType, "unsigned": unsignedType, "unsigned int": unsignedType, "uint32_t": unsignedType,
		"long long": {bits: 64}, "int64_t": {bits: 64}, "unsigned long long": {bits: 64, unsigned: true}, "uint64_t": {bits: 64, unsigned: true},
	}
)

func (t cType) isInteger() bool { return t.bits > 0 && !t.float }

// fitsIn reports whether an integer type holds every value of t.
func (t cType) fitsIn(other cType) bool {
	keepsSign := t.unsigned || !other.unsigned
	return t.isInteger() && other.isInteger() && (t == other || t.bits < other.bits && keepsSign)
}

func (t cType) promoted() cType {
	if t.isInteger() && t.bits < intBits {
		return intType
	}
	return t
}

// commonType makes the usual arithmetic conversions.
func commonType(a, b cType) cType {
	a, b = a.promoted(), b.promoted()
	switch {
	case a.bits == 0 || b.bits == 0:
		return cType{}
	case a.float != b.float:
		if a.float {
			return a
		}
		return b
	case a.bits > b.bits, a.bits == b.bits && a.unsigned:
		return a
	}
	return b
}

func (a access) cType() cType {
	if isBool := a.typeName == "_Bool " || a.typeName == "bool "; isBool || !a.float && !a.isInteger() {
		return cType{}
	}
	return cType{bits: a.bits, float: a.float, unsigned: a.class == names.Unsigned}
}

// accessAt returns the load or store of the object that an expression names.
func (s *Site) accessAt(object ast.Node) (access, bool) {
	object = ast.Unparen(object)
	around := object
	if ast.IsWritten(object) {
		around = ast.User(object) // The store has the place of the operator.
	}
	if found := accessesOf(s.accessesIn(around), ast.Expr(object)); len(found) > 0 {
		return found[0], true
	}
	// The IR spells it otherwise, as it does a member without `this` or a subscript with a macro. The outermost access comes last.
	found := lists.Filter(s.accessesIn(around), func(a access) bool { return a.store == (around != object) })
	if len(found) == 0 || around == object && (s.inMacroCall(object) || ast.IsAddressed(object)) {
		return access{}, false
	}
	last := found[len(found)-1]
	name, isName := object.(*ast.Ident)
	isElement := last.object.Op == loop.OpIndex || last.object.Op == loop.OpDereference
	_, isMember := object.(*ast.Member)
	return last, isName && !name.Macro || isMember && isField(last.object) || !isName && !isMember && isElement
}

func (s *Site) inMacroCall(n ast.Node) bool { return macroCallAround(n) != nil }

// macroCallAround returns the outermost call of a macro that has a node in an argument, or nil.
func macroCallAround(n ast.Node) (outermost *ast.Call) {
	for call := ast.Enclosing[*ast.Call](n); call != nil; call = ast.Enclosing[*ast.Call](call) {
		if callee, ok := call.Func.(*ast.Ident); ok && callee.Macro {
			outermost = call
		}
	}
	return outermost
}

// typeOf returns the type of an expression of the loop, before any promotion.
func (s *Site) typeOf(n ast.Node) cType {
	switch n := ast.Unparen(n).(type) {
	case *ast.Literal:
		return s.literalType(n)
	case *ast.Cast:
		return s.typeNamed(castType(n))
	case *ast.Conditional:
		return commonType(s.typeOf(n.Then), s.typeOf(n.Else))
	case *ast.Call:
		return s.resultType(n)
	case *ast.Binary:
		switch {
		case isTest(n):
			return intType
		case n.Op == loop.OpShiftLeft || n.Op == loop.OpShiftRight:
			return s.typeOf(n.X).promoted()
		}
		return commonType(s.typeOf(n.X), s.typeOf(n.Y))
	case *ast.Unary:
		switch n.Op {
		case loop.OpNot:
			return intType
		case loop.OpNegate, loop.OpComplement:
			return s.typeOf(n.X).promoted()
		case loop.OpDereference:
			return s.objectType(n)
		}
	case *ast.Ident, *ast.Index, *ast.Member:
		return s.objectType(n)
	}
	return cType{}
}

func (s *Site) objectType(object ast.Node) cType {
	if a, ok := s.accessAt(object); ok {
		return a.cType()
	}
	return cType{}
}

// isTest reports an expression whose value is 0 or 1 by its operator.
func isTest(n ast.Node) bool {
	op := ast.Outermost(ast.Unparen(n))
	_, isCast := ast.Unparen(n).(*ast.Cast)
	return mirrored[op] != 0 || op == loop.OpAnd || op == loop.OpOr || op == loop.OpNot && !isCast
}

func (s *Site) literalType(n *ast.Literal) cType {
	number := strings.ToLower(n.Number)
	isFloating := strings.Contains(number, ".") || strings.Contains(number, "e") && !strings.Contains(number, "x")
	_, isSmall := literalValue(n)
	switch {
	case strings.HasPrefix(s.Source(n), "'"):
		return intType
	case isFloating && strings.HasSuffix(number, "f"):
		return floatType
	case isFloating && strings.TrimLeft(number, "+-0123456789.e") == "":
		return doubleType
	case isSmall && strings.HasSuffix(number, "ll"):
		return cType{bits: 64, unsigned: strings.Contains(number, "u")}
	case !isSmall || strings.Contains(number, "l"):
		return cType{}
	}
	return cType{bits: intBits, unsigned: strings.Contains(number, "u")}
}

// castType returns the type that a cast names, or nil.
func castType(cast *ast.Cast) *ast.Type {
	if named := ast.First[*ast.Type](cast); named != nil && !ast.Within(named, cast.X) {
		return named
	}
	return nil
}

// typeNamed looks for a typedef among the objects that the function uses. named may be nil.
func (s *Site) typeNamed(named *ast.Type) cType {
	if named == nil {
		return cType{}
	}
	text := strings.TrimPrefix(s.File.Code(named.Span()), "std::")
	if i := slices.IndexFunc(s.code.accesses, func(a access) bool { return a.typeName == text+" " }); i >= 0 {
		return s.code.accesses[i].cType()
	}
	return namedTypes[text]
}

var (
	// exactMath are the functions whose result for a float is a float, and roundedMath those that must round it.
	exactMath   = []string{"fabs", "floor", "ceil", "trunc", "round", "rint", "nearbyint", "copysign"}
	roundedMath = []string{"sqrt", "fmin", "fmax", "sin", "cos", "tan", "atan", "atan2", "tanh", "exp", "exp2", "log", "log2", "log10", "pow", "hypot"}
)

// mathCall names the function of the math library that is called, as its form for doubles is named.
// It returns "" for any other, and for a macro such as those of <tgmath.h>.
func (s *Site) mathCall(call *ast.Call) (function string, forFloats bool) {
	callee, ok := call.Func.(*ast.Ident)
	if !ok || callee.Macro || callee.Var != nil || len(call.Args) == 0 {
		return "", false
	}
	name := strings.TrimPrefix(callee.Name, "std::")
	function, forFloats = strings.CutSuffix(name, "f")
	isOwn := slices.ContainsFunc(s.File.Functions, func(f frontend.Function) bool { return lastName(f.Name) == name })
	if isOwn || !slices.Contains(exactMath, function) && !slices.Contains(roundedMath, function) {
		return "", false
	}
	return function, forFloats
}

// isOverloaded reports a call whose type follows that of its arguments.
func isOverloaded(call *ast.Call) bool {
	callee, ok := call.Func.(*ast.Ident)
	return ok && strings.HasPrefix(callee.Name, "std::")
}

func (s *Site) resultType(call *ast.Call) cType {
	function, forFloats := s.mathCall(call)
	callee, _ := call.Func.(*ast.Ident)
	switch {
	case forFloats:
		return floatType
	case function != "" && isOverloaded(call):
		if lists.All(call.Args, func(argument ast.Node) bool { return s.typeOf(argument) == floatType }) {
			return floatType
		}
		return doubleType
	case function != "":
		return doubleType
	case callee != nil && !callee.Macro && lastName(callee.Name) == "abs" && len(call.Args) == 1 && s.typeOf(call.Args[0]).promoted() == intType:
		return intType
	}
	return cType{}
}
