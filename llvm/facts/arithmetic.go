package facts

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// indexBits is the width from which the nominal reading takes a value never to wrap:
// an index that did would leave its array. A narrower one may well be meant to.
const indexBits = 32

func (v *Values) cast(in *ir.Instruction, from ir.Operand) (symbolic.Expr, bool) {
	if !v.isExact() && min(v.Module.Bits(in.Type()), v.Module.Bits(from.Type)) < indexBits {
		widensArgument := in.Op != "trunc" && v.Def(from.Value) == nil
		if !widensArgument {
			return symbolic.Expr{}, false
		}
	}
	switch in.Op {
	case "sext":
		return v.signed(from), true
	case "zext", "inttoptr":
		return v.unsigned(from), true
	}
	return v.Value(from), true
}

func (v *Values) address(gep *ir.Instruction) (symbolic.Expr, bool) {
	offset, scaled, ok := v.Module.Displacement(gep)
	if !ok {
		return symbolic.Expr{}, false
	}
	sum := v.Value(gep.Operand(0)).Plus(offset)
	for _, index := range scaled {
		// An unsigned index with its top bit set would leave every object, unless it is a difference.
		value := v.Value(index.Operand)
		if value.Symbol() == nil {
			value = v.signed(index.Operand)
		}
		sum = sum.Add(value.Times(index.Stride))
	}
	return sum, true
}

var polynomials = map[string]func(a, b symbolic.Expr) symbolic.Expr{
	"add": symbolic.Expr.Add, "sub": symbolic.Expr.Sub, "mul": symbolic.Expr.Mul,
}

func (v *Values) polynomial(in *ir.Instruction, a, b ir.Operand) symbolic.Expr {
	apply := polynomials[in.Op]
	switch {
	case !v.isExact():
	case marks.ByteDifference.Starts(in.Name):
		return symbolic.Fit(apply(v.Value(a), v.Value(b)), symbolic.Signed(v.bits(a.Type)))
	case in.Has("nsw"): // Overflow is undefined.
		return symbolic.Fit(apply(v.signed(a), v.signed(b)), symbolic.Signed(v.bits(a.Type)))
	}
	return apply(v.Value(a), v.Value(b))
}

// checked reads the result of arithmetic that a sanitizer tests for overflow. It wraps if the program goes on.
//
//	%1 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %0, i32 1)
//	%2 = extractvalue { i32, i1 } %1, 0
func (v *Values) checked(extract *ir.Instruction) (symbolic.Expr, bool) {
	call := v.Def(extract.Operand(0).Value)
	if !v.isExact() || call == nil || !strings.HasSuffix(extract.Args, ", 0") {
		return symbolic.Expr{}, false
	}
	name, _, isChecked := strings.Cut(call.Callee(), ".with.overflow.")
	apply := polynomials[name[max(len(name)-len("add"), 0):]]
	if !isChecked || apply == nil || !strings.HasPrefix(name, "llvm.") {
		return symbolic.Expr{}, false
	}
	return apply(v.Value(call.Operand(0)), v.Value(call.Operand(1))), true
}

func (v *Values) division(op string, a, b ir.Operand) (symbolic.Expr, bool) {
	switch {
	case !v.isExact():
		return symbolic.Expr{}, false
	case op == "udiv":
		return symbolic.Floor(v.unsigned(a), v.unsigned(b)), true
	case op == "sdiv":
		return symbolic.Quotient(v.signed(a), v.signed(b)), true
	case op == "urem":
		return remainder(v.unsigned(a), v.unsigned(b), symbolic.Floor), true
	}
	return remainder(v.signed(a), v.signed(b), symbolic.Quotient), true
}

func remainder(a, b symbolic.Expr, divide func(a, b symbolic.Expr) symbolic.Expr) symbolic.Expr {
	limit := symbolic.Max(b, b.Neg()).Plus(-1)
	bounds := symbolic.Range{Lo: limit.Neg().Range().Lo, Hi: limit.Range().Hi}
	if a.Range().Lo.Sign() >= 0 {
		bounds.Lo = new(big.Int)
	}
	return symbolic.Fit(a.Sub(divide(a, b).Mul(b)), bounds)
}

// bitwise reads the operations on bits that stand for arithmetic.
func (v *Values) bitwise(in *ir.Instruction, a, b ir.Operand) (symbolic.Expr, bool) {
	constant, isConstant := b.Int()
	switch {
	case in.Op == "or" && (in.Has("disjoint") || isConstant && v.lowBitsClear(a, constant)):
		return v.Value(a).Add(v.Value(b)), true
	case !isConstant, in.Op == "or":
		return symbolic.Expr{}, false
	case in.Op == "xor":
		return v.Value(a).Neg().Plus(-1), constant == -1
	case in.Op == "and" && v.isExact():
		return mask(v.Value(a), constant)
	case in.Op == "and":
		return v.Value(a), constant == math.MaxUint32 // The optimizer's form of a cast to unsigned.
	}
	return v.shift(in, a, constant)
}

func (v *Values) shift(in *ir.Instruction, a ir.Operand, by int64) (symbolic.Expr, bool) {
	if by < 0 || by >= int64(v.bits(a.Type)) {
		return symbolic.Expr{}, false
	}
	power := new(big.Int).Lsh(big.NewInt(1), uint(by))
	switch {
	case in.Op == "shl":
		value := v.Value(a).Mul(symbolic.Big(power))
		if v.isExact() && v.isSignedShift(in) {
			value = symbolic.Fit(value, symbolic.Signed(v.bits(a.Type)))
		}
		return value, true
	case !v.isExact() && (in.Op == "lshr" || !v.Value(a).Divisible(power)):
		return symbolic.Expr{}, false // Only the optimizer's form of a cast to int, up and down again, is no division.
	case in.Op == "lshr":
		return symbolic.Floor(v.unsigned(a), symbolic.Big(power)), true
	}
	return symbolic.Floor(v.signed(a), symbolic.Big(power)), true
}

// isSignedShift reports a left shift whose overflow C leaves undefined.
// clang does not mark it, so what goes in and where it goes must tell.
func (v *Values) isSignedShift(shift *ir.Instruction) bool {
	operand := v.Value(shift.Operand(0)).Range()
	if operand.Lo.Sign() >= 0 || !symbolic.Signed(v.bits(shift.Type())).Contains(operand) {
		return false
	}
	readsSigned := func(user *ir.Instruction) bool {
		return user.Has("nsw") || user.Op == "sext" || user.Op == "icmp" && strings.HasPrefix(user.Predicate(), "s")
	}
	marksOverflow := func(b *ir.Block) bool { // Under -fwrapv nothing does.
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Has("nsw") })
	}
	return all(v.Users(shift.Name), readsSigned) && slices.ContainsFunc(v.Blocks, marksOverflow)
}

// mask knows x & 7 and x & ~7.
func mask(x symbolic.Expr, bits int64) (symbolic.Expr, bool) {
	low := max(bits, ^bits)
	if low&(low+1) != 0 || low+1 < 0 {
		return x, false
	}
	unit := symbolic.Int(low + 1)
	rounded := symbolic.Floor(x, unit).Mul(unit)
	if bits < 0 {
		return rounded, true
	}
	return symbolic.Fit(x.Sub(rounded), symbolic.Range{Lo: new(big.Int), Hi: big.NewInt(low)}), true
}

// lowBitsClear reports whether or-ing n into a value is an addition, which old releases do not mark.
func (v *Values) lowBitsClear(o ir.Operand, n int64) bool {
	multipleOf := v.Value(o).Unit()
	if phi := v.Def(o.Value); phi != nil && phi.Op == "phi" && isHeader(phi.Block) {
		multipleOf = v.commonFactor(phi)
	}
	lowestBit := multipleOf & -multipleOf
	return 0 <= n && n < lowestBit
}

// commonFactor returns a number whose lowest bit divides every value of a phi that counts from a constant by a constant.
// It cannot ask for the counter's step, which may be what the caller is computing.
func (f *Function) commonFactor(phi *ir.Instruction) int64 {
	var bits int64
	for _, o := range phi.Operands() {
		if add := f.Def(o.Value); add != nil && add.Op == "add" && add.Operand(0).Value == phi.Name {
			o = add.Operand(1)
		}
		n, isConstant := o.Int()
		if !isConstant {
			return 1
		}
		bits |= n
	}
	return bits
}
