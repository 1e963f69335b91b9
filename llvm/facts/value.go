package facts

import (
	"math/big"
	"strconv"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// Values gives each integer and pointer of a function as a polynomial. What it cannot take apart
// is a symbol. One evaluator serves two readings, which differ in what they take for granted.
//
// The exact reading takes nothing for granted: narrow and unsigned arithmetic wraps, and a read
// of memory gets the last write that may alias it. Proofs and rewrites rest on it.
//
// The nominal reading is what a loop's author means: an index does not wrap, and a loop that reads
// one address again gets the same value. The gap between that and what the compiler could prove
// is the cause of many a refusal. Divisions and choices stay symbols, which keep their source names.
type Values struct {
	*Function
	nominal *Loop // The loop whose nominal reading this is. Nil for the exact one.

	values   map[string]symbolic.Expr
	pending  map[string]bool // The values that are being computed.
	unknowns map[string]*symbolic.Symbol
	contents map[content]symbolic.Expr
	origins  map[*symbolic.Symbol]Origin
	edges    map[*ir.Block][]symbolic.Expr // What the one branch into a block shows.
	loops    map[*ir.Loop]*Loop
}

// An Origin says what a symbol stands for: a version of a cell, or else an IR value.
type Origin struct {
	Version // For an IR value, only the block that defines it.
	Cell    *Cell
	Value   string
}

func newValues(f *Function, origins map[*symbolic.Symbol]Origin) *Values {
	return &Values{
		Function: f, origins: origins,
		values: map[string]symbolic.Expr{}, pending: map[string]bool{}, unknowns: map[string]*symbolic.Symbol{},
		contents: map[content]symbolic.Expr{}, edges: map[*ir.Block][]symbolic.Expr{}, loops: map[*ir.Loop]*Loop{},
	}
}

// Exact returns the exact reading of the function.
func (f *Function) Exact() *Values {
	if f.exact == nil {
		f.exact = newValues(f, f.module.origins)
	}
	return f.exact
}

func (v *Values) isExact() bool { return v.nominal == nil }

// Origin returns what a symbol stands for.
func (v *Values) Origin(s *symbolic.Symbol) Origin { return v.origins[s] }

// NewSymbol makes an unknown. define, if not nil, lists the values of which it equals one.
// Symbols are written in the order in which they were made.
func (v *Values) NewSymbol(o Origin, bounds symbolic.Range, define func() []symbolic.Expr) *symbolic.Symbol {
	s := symbolic.NewSymbol(len(v.origins), v.rank[o.Block.Index], bounds, define)
	v.origins[s] = o
	return s
}

// namedSymbol makes an unknown of which nothing is to be proven. Such are written in the order of their names.
func (v *Values) namedSymbol(name string, o Origin) *symbolic.Symbol {
	s := symbolic.Named(name, 0, symbolic.Signed(64))
	v.origins[s] = o
	return s
}

// bits returns the width of a scalar type, or 0.
func (f *Function) bits(kind string) int {
	if _, isVector := ir.Vector(kind); isVector {
		return 0
	}
	return min(max(f.Module.Bits(kind), 0), symbolic.Widest)
}

// Value returns an integer with the same low bits as the operand. A pointer is its address.
func (v *Values) Value(o ir.Operand) symbolic.Expr {
	if value, known := v.values[o.Value]; known {
		return value
	}
	if value, ok := literal(o.Value); ok {
		return value
	}
	in := v.Definition(o.Value)
	if v.pending[o.Value] {
		return v.unknown(o, in)
	}
	value, ok := symbolic.Expr{}, false
	if in != nil && (!v.isExact() || v.bits(o.Type) > 0) {
		v.pending[o.Value] = true
		value, ok = v.compute(in)
		delete(v.pending, o.Value)
	}
	switch {
	case !ok || value.Size() > symbolic.MaxSize:
		value = v.unknown(o, in)
	case !v.isExact():
		value = value.Truncate()
	}
	v.values[o.Value] = value
	return value
}

// Of is Value for a value that is given by its name alone.
func (v *Values) Of(value string) symbolic.Expr {
	o := ir.Operand{Value: value}
	if v.isExact() {
		o.Type = v.TypeOf(value)
	}
	return v.Value(o)
}

func literal(text string) (symbolic.Expr, bool) {
	switch {
	case text == "null", text == "false":
		return symbolic.Expr{}, true
	case text == "true":
		return symbolic.Int(1), true
	case text == "", text[0] == '%', text[0] == '@':
		return symbolic.Expr{}, false
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return symbolic.Int(n), true
	}
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return symbolic.Big(n), true
	}
	return symbolic.Expr{}, false
}

// unknown returns the symbol for a value that is not taken apart. in is its definition, or nil.
func (v *Values) unknown(o ir.Operand, in *ir.Instruction) symbolic.Expr {
	s := v.unknowns[o.Value]
	if s != nil {
		return s.Expr()
	}
	origin := Origin{Version: Version{Block: v.Blocks[0]}, Value: o.Value}
	if in != nil {
		origin.Block = in.Block
	}
	switch {
	case !v.isExact():
		s = v.namedSymbol(o.Value, origin)
	case o.Type == "ptr" || o.Type == "i1":
		s = v.NewSymbol(origin, symbolic.Unsigned(v.bits(o.Type)), nil)
	default:
		s = v.NewSymbol(origin, symbolic.Signed(v.bits(o.Type)), nil)
	}
	v.unknowns[o.Value] = s
	return s.Expr()
}

// symbolOf returns the symbol for an instruction's result, whatever that is computed from.
func (v *Values) symbolOf(in *ir.Instruction) *symbolic.Symbol {
	if s := v.unknowns[in.Name]; s != nil {
		return s
	}
	return v.unknown(ir.Operand{Type: in.Type(), Value: in.Name}, in).Symbol()
}

// valueIn returns the operand as a type with this range reads it.
func (v *Values) valueIn(o ir.Operand, r symbolic.Range) symbolic.Expr {
	if o.Type == "ptr" || !v.isExact() {
		return v.Value(o) // Addresses do not wrap.
	}
	return symbolic.Wrap(v.Value(o), r)
}

func (v *Values) signed(o ir.Operand) symbolic.Expr {
	return v.valueIn(o, symbolic.Signed(v.bits(o.Type)))
}

func (v *Values) unsigned(o ir.Operand) symbolic.Expr {
	return v.valueIn(o, symbolic.Unsigned(v.bits(o.Type)))
}

func (v *Values) compute(in *ir.Instruction) (symbolic.Expr, bool) {
	switch in.Op {
	case "load":
		return v.load(in)
	case "sext", "zext", "trunc", "ptrtoint", "ptrtoaddr", "inttoptr", "freeze":
		return v.cast(in, in.Operand(0))
	case "getelementptr":
		return v.address(in)
	case "add", "sub", "mul":
		return v.polynomial(in, in.Operand(0), in.Operand(1)), true
	case "udiv", "sdiv", "urem", "srem":
		return v.division(in.Op, in.Operand(0), in.Operand(1))
	case "shl", "lshr", "ashr", "and", "or", "xor":
		return v.bitwise(in, in.Operand(0), in.Operand(1))
	case "phi", "select":
		return v.chosen(in)
	case "call", "invoke":
		return v.call(in)
	case "extractvalue":
		return v.checked(in)
	}
	return symbolic.Expr{}, false
}

// Resolved returns e in terms of symbols that have no definition.
func Resolved(e symbolic.Expr) symbolic.Expr {
	return e.Expand(func(*symbolic.Symbol) bool { return true }).Bare()
}
