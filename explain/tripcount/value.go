package tripcount

import (
	"math/big"
	"slices"
	"strings"

	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/ir"
)

// maxDepth ends walks along operands, which damaged input can make circular.
const maxDepth = 32

// A function evaluates the values of one lowered function, on demand.
type function struct {
	*Counter
	*ir.Function

	rank       []int // By block index, from 1; each block after those that lead to it. 0 if unreachable.
	restricted map[string]bool
	private    map[string]bool
	kept       map[int]bool
	sources    map[string]string
	writes     map[*ir.Block][]write
	cells      map[string]*cell
	values     map[string]symbolic.Expr
	edges      map[*ir.Block][]symbolic.Expr
	counts     map[*ir.Loop]*count
}

// An origin says what a symbol stands for: a cell's content, or else an IR value.
type origin struct {
	version
	cell  *cell
	value string
}

func (c *Counter) function(lowered *ir.Function) *function {
	if f := c.functions[lowered]; f != nil {
		return f
	}
	f := &function{
		Counter: c, Function: lowered, rank: make([]int, len(lowered.Blocks)),
		restricted: map[string]bool{}, private: map[string]bool{}, kept: map[int]bool{}, sources: map[string]string{}, writes: map[*ir.Block][]write{},
		cells: map[string]*cell{}, values: map[string]symbolic.Expr{}, edges: map[*ir.Block][]symbolic.Expr{}, counts: map[*ir.Loop]*count{},
	}
	c.functions[lowered] = f
	for _, param := range f.Params() {
		f.restricted[param.Value] = strings.Contains(param.Text, " noalias ")
	}
	graph := make(ir.Graph, len(f.Blocks))
	for i, b := range f.Blocks {
		for _, succ := range b.Succs {
			graph[i] = append(graph[i], succ.Index)
		}
	}
	order := graph.Postorder()
	for i, index := range order {
		f.rank[index] = len(order) - i
	}
	return f
}

func (f *function) newSymbol(o origin, bounds symbolic.Range, define func() []symbolic.Expr) *symbolic.Symbol {
	s := symbolic.NewSymbol(len(f.origins), f.rank[o.block.Index], bounds, define)
	f.origins[s] = o
	return s
}

func (f *function) bits(kind string) int {
	const widest = 128
	if _, isVector := ir.Vector(kind); isVector {
		return 0
	}
	return min(max(f.Module.Bits(kind), 0), widest)
}

// value returns an integer with the same low bits as the operand. A pointer is its address.
func (f *function) value(o ir.Operand) symbolic.Expr {
	if n, ok := new(big.Int).SetString(o.Value, 10); ok {
		return symbolic.Big(n)
	}
	switch o.Value {
	case "null", "false":
		return symbolic.Expr{}
	case "true":
		return symbolic.Int(1)
	}
	value, known := f.values[o.Value]
	if known {
		return value
	}
	f.values[o.Value] = value // Only damaged input finds this.
	in, ok := f.definition(o.Value), false
	if in != nil && f.bits(o.Type) > 0 {
		value, ok = f.compute(in)
	}
	if !ok || value.Size() > symbolic.MaxSize {
		value = f.unknown(o, in)
	}
	f.values[o.Value] = value
	return value
}

func (f *function) unknown(o ir.Operand, in *ir.Instruction) symbolic.Expr {
	block, bounds := f.Blocks[0], symbolic.Signed(f.bits(o.Type))
	if in != nil {
		block = in.Block
	}
	if o.Type == "ptr" || o.Type == "i1" {
		bounds = symbolic.Unsigned(f.bits(o.Type))
	}
	return f.newSymbol(origin{version: version{block: block}, value: o.Value}, bounds, nil).Expr()
}

// valueIn returns the operand as a type with this range reads it.
func (f *function) valueIn(o ir.Operand, r symbolic.Range) symbolic.Expr {
	if o.Type == "ptr" {
		return f.value(o) // Addresses do not wrap.
	}
	return symbolic.Wrap(f.value(o), r)
}

func (f *function) signed(o ir.Operand) symbolic.Expr {
	return f.valueIn(o, symbolic.Signed(f.bits(o.Type)))
}

func (f *function) unsigned(o ir.Operand) symbolic.Expr {
	return f.valueIn(o, symbolic.Unsigned(f.bits(o.Type)))
}

func (f *function) compute(in *ir.Instruction) (symbolic.Expr, bool) {
	switch a := in.Operand(0); in.Op {
	case "load":
		if !f.isOpaque(in) {
			return f.read(in), true
		}
	case "call", "invoke":
		if f.isAccessor(in) {
			return f.read(in), true
		}
		return f.returned(in)
	case "sext":
		return f.signed(a), true
	case "zext":
		return f.unsigned(a), true
	case "trunc", "ptrtoint", "ptrtoaddr":
		return f.value(a), true
	case "extractvalue":
		return f.checked(in)
	case "getelementptr":
		return f.address(in)
	case "phi", "select":
		return f.selected(in)
	default:
		return f.arithmetic(in, a, in.Operand(1))
	}
	return symbolic.Expr{}, false
}

// checked reads the result of arithmetic that a sanitizer tests for overflow. It wraps if the program goes on.
func (f *function) checked(extract *ir.Instruction) (symbolic.Expr, bool) {
	if call := f.Def(extract.Operand(0).Value); call != nil && strings.HasSuffix(extract.Args, ", 0") {
		if name, _, ok := strings.Cut(call.Callee(), ".with.overflow."); ok {
			if apply := polynomial[name[max(len(name)-len("add"), 0):]]; apply != nil && strings.HasPrefix(name, "llvm.") {
				return apply(f.value(call.Operand(0)), f.value(call.Operand(1))), true
			}
		}
	}
	return symbolic.Expr{}, false
}

// isAccessor reports a C++ method with no arguments that only reads.
func (f *function) isAccessor(call *ir.Instruction) bool {
	callee := f.Module.Function(call.Callee())
	if callee == nil || len(callee.Params()) != 1 || callee.Params()[0].Value != "%this" {
		return false
	}
	return len(f.effectsOf(call).writes) == 0
}

func (f *function) address(gep *ir.Instruction) (symbolic.Expr, bool) {
	offset, scaled := f.displacement(gep)
	sum := f.value(gep.Operand(0)).Plus(offset)
	for _, index := range scaled {
		if index.stride == 0 {
			return sum, false
		}
		// An unsigned index with its top bit set would leave every object, unless it is a difference.
		value := f.signed(index.Operand)
		if raw := f.value(index.Operand); raw.Symbol() != nil {
			value = raw
		}
		sum = sum.Add(value.Mul(symbolic.Int(index.stride)))
	}
	return sum, true
}

var polynomial = map[string]func(a, b symbolic.Expr) symbolic.Expr{
	"add": symbolic.Expr.Add, "sub": symbolic.Expr.Sub, "mul": symbolic.Expr.Mul,
}

func (f *function) arithmetic(in *ir.Instruction, a, b ir.Operand) (symbolic.Expr, bool) {
	signedRange := symbolic.Signed(f.bits(a.Type))
	if apply := polynomial[in.Op]; apply != nil {
		switch {
		case strings.HasPrefix(in.Name, "%sub.ptr.sub"):
			return symbolic.Fit(apply(f.value(a), f.value(b)), signedRange), true
		case in.Has("nsw"): // Overflow is undefined.
			return symbolic.Fit(apply(f.signed(a), f.signed(b)), signedRange), true
		}
		return apply(f.value(a), f.value(b)), true
	}
	switch in.Op {
	case "udiv":
		return symbolic.Floor(f.unsigned(a), f.unsigned(b)), true
	case "sdiv":
		return symbolic.Quotient(f.signed(a), f.signed(b)), true
	case "urem":
		return remainder(f.unsigned(a), f.unsigned(b), symbolic.Floor), true
	case "srem":
		return remainder(f.signed(a), f.signed(b), symbolic.Quotient), true
	}
	if constant, ok := b.Int(); ok {
		value, ok := f.bitwise(in.Op, a, constant)
		if ok && in.Op == "shl" && f.isSignedShift(in) {
			value = symbolic.Fit(value, signedRange)
		}
		return value, ok
	}
	return symbolic.Expr{}, false
}

// isSignedShift reports a left shift whose overflow C leaves undefined. clang does not mark it, so what goes in and where it goes must tell.
func (f *function) isSignedShift(shift *ir.Instruction) bool {
	operand := f.value(shift.Operand(0)).Range()
	readsSigned := func(user *ir.Instruction) bool {
		return user.Has("nsw") || user.Op == "sext" || user.Op == "icmp" && strings.HasPrefix(predicate(user), "s")
	}
	return operand.Lo.Sign() < 0 && symbolic.Signed(f.bits(shift.Type())).Contains(operand) && all(f.Users(shift.Name), readsSigned) &&
		slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { // Under -fwrapv nothing is marked.
			return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Has("nsw") })
		})
}

func remainder(a, b symbolic.Expr, divide func(a, b symbolic.Expr) symbolic.Expr) symbolic.Expr {
	limit := symbolic.Max(b, b.Neg()).Plus(-1)
	bounds := symbolic.Range{Lo: limit.Neg().Range().Lo, Hi: limit.Range().Hi}
	if a.Range().Lo.Sign() >= 0 {
		bounds.Lo = new(big.Int)
	}
	return symbolic.Fit(a.Sub(divide(a, b).Mul(b)), bounds)
}

func (f *function) bitwise(op string, a ir.Operand, constant int64) (symbolic.Expr, bool) {
	if op == "and" {
		return mask(f.value(a), constant)
	}
	if constant < 0 || constant >= int64(f.bits(a.Type)) {
		return symbolic.Expr{}, false
	}
	power := symbolic.Big(new(big.Int).Lsh(big.NewInt(1), uint(constant)))
	switch op {
	case "shl":
		return f.value(a).Mul(power), true
	case "lshr":
		return symbolic.Floor(f.unsigned(a), power), true
	case "ashr":
		return symbolic.Floor(f.signed(a), power), true
	}
	return symbolic.Expr{}, false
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

// selected evaluates ?: where it is a minimum or a maximum, and else keeps its alternatives.
func (f *function) selected(in *ir.Instruction) (symbolic.Expr, bool) {
	var from []*ir.Block
	operands := in.Operands()
	if in.Op == "select" {
		operands = operands[min(1, len(operands)):]
	} else {
		for _, edge := range in.Incoming() {
			from = append(from, edge.From)
		}
	}
	if len(operands) < 2 || in.Op == "phi" && isHeader(in.Block) || slices.Contains(from, nil) {
		return symbolic.Expr{}, false
	}
	bounds := symbolic.Signed(f.bits(in.Type()))
	if in.Type() == "ptr" || slices.ContainsFunc(operands, func(o ir.Operand) bool { return f.value(o).Range().Hi.Cmp(bounds.Hi) > 0 }) {
		bounds = symbolic.Unsigned(f.bits(in.Type()))
	}
	return f.newSymbol(origin{version: version{block: in.Block}, value: in.Name}, bounds, func() []symbolic.Expr {
		values := make([]symbolic.Expr, len(operands))
		for i, o := range operands {
			values[i] = f.valueIn(o, bounds)
		}
		return f.choose(in.Block, from, values)
	}).Expr(), true
}
