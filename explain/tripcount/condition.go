package tripcount

import (
	"slices"
	"strings"

	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/ir"
)

// A relation is what a test says of a gap.
type relation int

const (
	positive relation = iota
	nonzero
	isZero
)

// A test is one comparison: i < n is "n - i is positive".
type test struct {
	gap      symbolic.Expr
	relation relation
}

func predicate(icmp *ir.Instruction) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(icmp.Args, "samesign "), " ")
	return name
}

var opposites = map[string]string{"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}

func (f *function) compare(icmp *ir.Instruction, outcome bool) test {
	name, a, b := predicate(icmp), icmp.Operand(0), icmp.Operand(1)
	read, signedRange := f.unsigned, symbolic.Signed(f.bits(a.Type))
	isEquality := len(name) == 2
	if strings.HasPrefix(name, "s") || isEquality && f.value(a).Range().Hi.Cmp(signedRange.Hi) <= 0 && f.value(b).Range().Hi.Cmp(signedRange.Hi) <= 0 {
		read = f.signed
	}
	if name = name[max(len(name)-2, 0):]; !outcome {
		name = opposites[name]
	}
	gap := read(a)
	gap = read(b).Sub(gap)
	// The difference of two pointers is a whole number of elements, and its bytes change evenly.
	if in := f.Def(a.Value); in != nil && in.Op == "sdiv" && in.Has("exact") && strings.HasPrefix(predicate(icmp), "s") {
		if size, ok := in.Operand(1).Int(); ok && size > 0 {
			gap = read(b).Mul(symbolic.Int(size)).Sub(read(in.Operand(0)))
		}
	}
	switch name {
	case "lt":
		return test{gap, positive}
	case "le":
		return test{gap.Plus(1), positive}
	case "gt":
		return test{gap.Neg(), positive}
	case "ge":
		return test{gap.Neg().Plus(1), positive}
	case "ne":
		return test{gap, nonzero}
	}
	return test{gap, isZero}
}

// implied returns tests that all pass if a condition has an outcome. If whole, their passing also implies it.
func (f *function) implied(condition string, outcome bool, depth int) (tests []test, whole bool) {
	in := f.Def(condition)
	if in == nil || depth > maxDepth {
		return nil, condition == "true" && outcome || condition == "false" && !outcome
	}
	switch {
	case in.Op == "xor" && in.Operand(1).Value == "true":
		return f.implied(in.Operand(0).Value, !outcome, depth+1)
	case in.Op == "zext", in.Op == "sext", strings.HasPrefix(in.Callee(), "llvm.expect."):
		return f.implied(in.Operand(0).Value, outcome, depth+1)
	case in.Op == "icmp" && f.isTruth(in):
		return f.implied(in.Operand(0).Value, outcome == (predicate(in) == "ne"), depth+1)
	case in.Op == "icmp" && f.bits(in.Type()) > 0:
		return []test{f.compare(in, outcome)}, true
	case in.Op == "phi" && in.Type() == "i1" && !isHeader(in.Block):
		return f.impliedByChain(in, outcome, depth+1)
	}
	return nil, false
}

// isTruth reports a comparison with 0 of what was a condition already, as __builtin_expect makes.
func (f *function) isTruth(icmp *ir.Instruction) bool {
	in := f.Def(icmp.Operand(0).Value)
	if len(predicate(icmp)) != 2 || icmp.Operand(1).Value != "0" {
		return false
	}
	for depth := 0; in != nil && depth < maxDepth && (in.Op == "zext" || in.Op == "sext" || strings.HasPrefix(in.Callee(), "llvm.expect.")); depth++ {
		if in.Operand(0).Type == "i1" {
			return true
		}
		in = f.Def(in.Operand(0).Value)
	}
	return false
}

// impliedByChain follows a && b, where only one way into the phi can give the outcome.
func (f *function) impliedByChain(phi *ir.Instruction, outcome bool, depth int) (tests []test, whole bool) {
	ways := slices.DeleteFunc(phi.Incoming(), func(edge ir.Incoming) bool {
		return edge.Value == "false" && outcome || edge.Value == "true" && !outcome
	})
	if len(ways) != 1 || ways[0].From == nil || len(ways[0].From.Succs) != 1 {
		return nil, false
	}
	tests, whole = f.implied(ways[0].Value, outcome, depth)
	for b := ways[0].From; b != nil && b != phi.Block.Dominator(); b = b.Dominator() {
		more, all := []test(nil), false
		if len(b.Preds) == 1 {
			more, all = f.edge(b.Preds[0], b, depth)
		}
		tests, whole = append(more, tests...), whole && all
	}
	return tests, whole
}

// edge returns what holds when control goes from one block to the next.
func (f *function) edge(from, to *ir.Block, depth int) (tests []test, whole bool) {
	branch := from.Terminator()
	if branch.Op != "br" || len(from.Succs) != 2 {
		return nil, len(from.Succs) == 1
	}
	return f.implied(branch.Operand(0).Value, from.Succs[0] == to, depth)
}

// factsAt returns values that the branches on the way to a block show not to be negative.
func (f *function) factsAt(b *ir.Block) []symbolic.Expr {
	const enough = 12
	var facts []symbolic.Expr
	for ; b != nil && len(facts) < enough; b = b.Dominator() {
		own, known := f.edges[b]
		if !known && len(b.Preds) == 1 {
			tests, _ := f.edge(b.Preds[0], b, 0)
			for _, t := range tests {
				own = append(own, t.facts()...)
			}
			f.edges[b] = own
		}
		facts = append(facts, own...)
	}
	slices.Reverse(facts)
	return facts
}

func (t test) facts() []symbolic.Expr {
	switch r := t.gap.Range(); {
	case t.relation == isZero:
		return []symbolic.Expr{t.gap, t.gap.Neg()}
	case t.relation == positive || r.Lo.Sign() >= 0:
		return []symbolic.Expr{t.gap.Plus(-1)}
	case r.Hi.Sign() <= 0:
		return []symbolic.Expr{t.gap.Neg().Plus(-1)}
	}
	return nil
}

func (f *function) proverAt(b *ir.Block, more ...symbolic.Expr) *symbolic.Prover {
	return symbolic.NewProver(func() []symbolic.Expr { return append(f.factsAt(b), more...) })
}

// choose makes a minimum or a maximum of two values that meet after a test of which is less.
func (f *function) choose(meeting *ir.Block, from []*ir.Block, values []symbolic.Expr) []symbolic.Expr {
	fork := meeting.Dominator()
	if len(from) != 2 || fork == nil || len(fork.Succs) != 2 {
		return values
	}
	var sides [2]*ir.Block // The successor of the fork that each value comes through.
	for i, b := range from {
		for _, succ := range fork.Succs {
			if b == fork && succ == meeting || succ != meeting && len(succ.Preds) == 1 && succ.Dominates(b) {
				sides[i] = succ
			}
		}
	}
	if sides[0] == nil || sides[1] == nil || sides[0] == sides[1] {
		return values
	}
	tests, whole := f.edge(fork, sides[0], 0)
	if !whole || len(tests) != 1 || tests[0].relation != positive {
		return values
	}
	// The first value is taken if the gap is positive. Either way is right where the values are equal.
	matches := func(difference symbolic.Expr) bool {
		rest := exact(tests[0].gap.Sub(difference))
		return rest.Equal(symbolic.Expr{}) || rest.Equal(symbolic.Int(1))
	}
	named := []symbolic.Expr{f.copied(values[0], fork), f.copied(values[1], fork)}
	switch difference := values[1].Sub(values[0]); {
	case matches(difference):
		return []symbolic.Expr{symbolic.Min(named...)}
	case matches(difference.Neg()):
		return []symbolic.Expr{symbolic.Max(named...)}
	}
	return values
}

// copied looks through the assignments made after a fork.
func (f *function) copied(e symbolic.Expr, fork *ir.Block) symbolic.Expr {
	return e.Expand(func(s *symbolic.Symbol) bool { return !f.origins[s].block.Dominates(fork) })
}

// exact returns e in terms of symbols that have no definition.
func exact(e symbolic.Expr) symbolic.Expr {
	return e.Expand(func(*symbolic.Symbol) bool { return true }).Bare()
}
