package facts

import (
	"slices"
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A Relation is what a Test says of a gap.
type Relation int

// The relations.
const (
	Positive Relation = iota
	Nonzero
	Zero
)

// A Test is one comparison: i < n is "n - i is positive".
type Test struct {
	Gap      symbolic.Expr
	Relation Relation
}

var opposites = map[string]string{"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}

func (v *Values) compare(icmp *ir.Instruction, outcome bool) Test {
	name, a, b := icmp.Predicate(), icmp.Operand(0), icmp.Operand(1)
	read, signedRange := v.unsigned, symbolic.Signed(v.bits(a.Type))
	isEquality := len(name) == 2
	fitsSigned := func(o ir.Operand) bool { return v.Value(o).Range().Hi.Cmp(signedRange.Hi) <= 0 }
	if strings.HasPrefix(name, "s") || isEquality && fitsSigned(a) && fitsSigned(b) {
		read = v.signed
	}
	if name = name[max(len(name)-2, 0):]; !outcome {
		name = opposites[name]
	}
	gap := read(a)
	gap = read(b).Sub(gap)
	// The difference of two pointers is a whole number of elements, and its bytes change evenly.
	if in := v.Def(a.Value); in != nil && in.Op == "sdiv" && in.Has("exact") && strings.HasPrefix(icmp.Predicate(), "s") {
		if size, ok := in.Operand(1).Int(); ok && size > 0 {
			gap = read(b).Mul(symbolic.Int(size)).Sub(read(in.Operand(0)))
		}
	}
	switch name {
	case "lt":
		return Test{gap, Positive}
	case "le":
		return Test{gap.Plus(1), Positive}
	case "gt":
		return Test{gap.Neg(), Positive}
	case "ge":
		return Test{gap.Neg().Plus(1), Positive}
	case "ne":
		return Test{gap, Nonzero}
	}
	return Test{gap, Zero}
}

// implied returns tests that all pass if a condition has an outcome. If whole, their passing also implies it.
func (v *Values) implied(condition string, outcome bool, depth int) (tests []Test, whole bool) {
	in := v.Def(condition)
	if in == nil || depth > maxDepth {
		return nil, condition == "true" && outcome || condition == "false" && !outcome
	}
	switch {
	case in.Op == "xor" && in.Operand(1).Value == "true":
		return v.implied(in.Operand(0).Value, !outcome, depth+1)
	case keepsTruth(in):
		return v.implied(in.Operand(0).Value, outcome, depth+1)
	case in.Op == "icmp" && v.isTruth(in):
		return v.implied(in.Operand(0).Value, outcome == (in.Predicate() == "ne"), depth+1)
	case in.Op == "icmp" && v.bits(in.Type()) > 0:
		return []Test{v.compare(in, outcome)}, true
	case in.Op == "phi" && in.Type() == "i1" && !isHeader(in.Block):
		return v.impliedByChain(in, outcome, depth+1)
	}
	return nil, false
}

// keepsTruth reports an instruction whose result is 0 just where its first operand is.
func keepsTruth(in *ir.Instruction) bool {
	return in.Op == "zext" || in.Op == "sext" || strings.HasPrefix(in.Callee(), "llvm.expect.")
}

// isTruth reports a comparison with 0 of what was a condition already, as __builtin_expect makes.
func (v *Values) isTruth(icmp *ir.Instruction) bool {
	in := v.Def(icmp.Operand(0).Value)
	if len(icmp.Predicate()) != 2 || icmp.Operand(1).Value != "0" {
		return false
	}
	for depth := 0; in != nil && depth < maxDepth && keepsTruth(in); depth++ {
		if in.Operand(0).Type == "i1" {
			return true
		}
		in = v.Def(in.Operand(0).Value)
	}
	return false
}

// impliedByChain follows a && b, where only one way into the phi can give the outcome.
func (v *Values) impliedByChain(phi *ir.Instruction, outcome bool, depth int) (tests []Test, whole bool) {
	ways := slices.DeleteFunc(phi.Incoming(), func(edge ir.Incoming) bool {
		return edge.Value == "false" && outcome || edge.Value == "true" && !outcome
	})
	if len(ways) != 1 || ways[0].From == nil || len(ways[0].From.Succs) != 1 {
		return nil, false
	}
	tests, whole = v.implied(ways[0].Value, outcome, depth)
	for b := ways[0].From; b != nil && b != phi.Block.Dominator(); b = b.Dominator() {
		more, complete := []Test(nil), false
		if len(b.Preds) == 1 {
			more, complete = v.edge(b.Preds[0], b, depth)
		}
		tests, whole = append(more, tests...), whole && complete
	}
	return tests, whole
}

// Edge returns tests that all pass when control goes from one block to the next. If whole, it goes there whenever they do.
func (v *Values) Edge(from, to *ir.Block) (tests []Test, whole bool) { return v.edge(from, to, 0) }

func (v *Values) edge(from, to *ir.Block, depth int) (tests []Test, whole bool) {
	branch := from.Terminator()
	if branch.Op != "br" || len(from.Succs) != 2 {
		return nil, len(from.Succs) == 1
	}
	return v.implied(branch.Operand(0).Value, from.Succs[0] == to, depth)
}

// factsAt returns values that the branches on the way to a block show not to be negative.
func (v *Values) factsAt(b *ir.Block) []symbolic.Expr {
	const enough = 12 // Each one more slows every proof, and the nearest matter most.
	var facts []symbolic.Expr
	for ; b != nil && len(facts) < enough; b = b.Dominator() {
		own, known := v.edges[b]
		if !known && len(b.Preds) == 1 {
			tests, _ := v.edge(b.Preds[0], b, 0)
			for _, t := range tests {
				own = append(own, t.facts()...)
			}
			v.edges[b] = own
		}
		facts = append(facts, own...)
	}
	slices.Reverse(facts)
	return facts
}

func (t Test) facts() []symbolic.Expr {
	switch r := t.Gap.Range(); {
	case t.Relation == Zero:
		return []symbolic.Expr{t.Gap, t.Gap.Neg()}
	case t.Relation == Positive || r.Lo.Sign() >= 0:
		return []symbolic.Expr{t.Gap.Plus(-1)}
	case r.Hi.Sign() <= 0:
		return []symbolic.Expr{t.Gap.Neg().Plus(-1)}
	}
	return nil
}

// ProverAt returns a prover that knows the branches on the way to a block, and more values that are not negative.
func (v *Values) ProverAt(b *ir.Block, more ...symbolic.Expr) *symbolic.Prover {
	return symbolic.NewProver(func() []symbolic.Expr { return append(v.factsAt(b), more...) })
}
