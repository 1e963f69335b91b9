package vector

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A check is one thing that must hold for the vector body to run.
type check struct {
	purpose purpose
	choice  choice
	clause  clause // What it was read from.
}

// A purpose says why the vectorizer made a check.
type purpose int

const (
	enoughIterations purpose = iota
	assumption               // A stride is 1, or the loop ends before an index wraps.
	indexesApart             // Two accesses to one array do not overlap.
	forwardRows              // The stride between rows is not negative. It is shown only if it cannot hold.
	narrowIndex              // An index of less than 32 bits does not wrap. It has no choice.
	wideIndex                // The same for 32 bits.
)

// isCheck reports whether a block ends in a branch that the vectorizer made. Later passes merge blocks and conditions.
func (p *planReader) isCheck(b *ir.Block) bool {
	if marks.CheckBlocks.Starts(b.Name) || b.Terminator().Op != "br" {
		return marks.CheckBlocks.Starts(b.Name)
	}
	condition := operand(b.Terminator(), 0)
	isNamed := func(c comparison) bool { return c.is(marks.Checks...) }
	return marks.Checks.Starts(condition) || p.bypasses(b) || slices.ContainsFunc(slices.Concat(p.clauses(condition, true)...), isNamed)
}

// bypasses reports whether a block chooses between the vector loop and its scalar loop, whatever names it has lost.
func (p *planReader) bypasses(b *ir.Block) bool {
	if p.Remainder == nil || len(b.Succs) != 2 || marks.VectorPreheader.Starts(b.Name) {
		return false
	}
	return slices.ContainsFunc(b.Succs, func(next *ir.Block) bool { return next.Dominates(p.Remainder.Header) && !next.Dominates(p.entry) })
}

// readChecks reads the branches by which the vectorizer sends control round its loop.
func (p *planReader) readChecks() {
	toward := p.entry
	if blocks := p.preheaders(); len(blocks) > 0 {
		toward = blocks[len(blocks)-1]
	}
	for b := toward.Dominator(); b != nil && p.isCheck(b) && slices.Contains(b.Succs, toward); b = b.Dominator() {
		var here []check
		for _, c := range p.clauses(operand(b.Terminator(), 0), b.Succs[0] == toward) {
			here = append(here, p.readClause(c, b)...)
		}
		p.checks, toward = append(here, p.checks...), b
		// A block above it may have that name too, from a loop whose checks were folded away.
		if marks.FirstCheckBlock.Starts(b.Name) {
			break
		}
	}
}

func (p *planReader) readClause(all clause, block *ir.Block) []check {
	c := all[0]
	isOrder := c.test == loop.OpGreaterOrEqual
	isNarrow := slices.ContainsFunc(all, func(c comparison) bool { return c.bits() < 32 })
	switch {
	case c.is(marks.StrideCheck):
		return all.checks(forwardRows)
	case c.test == loop.OpEqual && p.testsAlignment(c):
		return nil
	case c.is(marks.DistanceCheck, marks.RangeCheck) || marks.MemoryCheckBlock.Starts(block.Name) && isOrder && !c.is(marks.CountCheck):
		return p.readOverlap(all)
	case len(all) == 1 && isOrder && (c.is(marks.CountCheck) || p.isCount(c.gap()) && !c.testsOverflow()):
		return p.readCountCheck(c)
	case len(all) == 1 && c.test == loop.OpEqual && (!isNarrow || c.is(marks.EqualityCheck)):
		return all.checks(assumption)
	case isNarrow && !p.limitsCount(all):
		return []check{{purpose: narrowIndex, clause: all}}
	case p.limitsCount(all), len(all) == 1 && c.ofRing:
		return all.checks(assumption)
	case c.bits() == 32 && c.unsigned:
		return []check{{purpose: wideIndex}}
	}
	return nil // What is left tests that a count or an address does not wrap.
}

func (all clause) checks(why purpose) (checks []check) {
	for _, c := range all.meaning() {
		checks = append(checks, check{why, c, all})
	}
	return checks
}

// readCountCheck reads a least count, into which clang may have folded a greatest.
func (p *planReader) readCountCheck(c comparison) []check {
	limit, isConstant := c.right.Int64()
	if !c.unsigned || !isConstant || limit >= 0 {
		return []check{{enoughIterations, choice{{c.gap(), c.test}}, clause{c}}}
	}
	least, most := relation{c.gap(), c.test}, atLeast(symbolic.Int(-1), c.left)
	// The constants of `n + 127 >= -125` in 8 bits stand for greater ones, as do those of such a test in 16 or 32.
	if c.bits() <= 32 && c.left.Offset() >= 0 {
		least.gap, most.gap = least.gap.Plus(-1<<c.bits()), most.gap.Plus(1<<c.bits())
	}
	checks := []check{{enoughIterations, choice{least}, clause{c}}}
	if c.left.Offset() != 0 && limit > -wide {
		checks = append(checks, check{assumption, choice{most}, clause{c}})
	}
	return checks
}

// limitsCount reports a comparison with a constant so small that a real loop can pass it.
func (p *planReader) limitsCount(all clause) bool {
	c := all[0]
	if len(all) > 1 || c.test != loop.OpGreaterOrEqual {
		return false
	}
	most, isUpperLimit := c.left.Int64()
	if c.bits() < 32 {
		return isUpperLimit && most > 1 && p.isCount(c.right)
	}
	span, isRange := c.right.Int64()
	return isUpperLimit && 1 < most && most < wide || isRange && c.unsigned && -wide < span && span < 0
}

// testsAlignment recognizes the check that two pointers lie a whole number of elements apart, as they do in valid C.
func (p *planReader) testsAlignment(c comparison) bool {
	in := p.Function.Def(operand(c.Instruction, 0))
	return in != nil && slices.Contains([]string{"and", "urem", "trunc"}, in.Op) && len(p.pointers(p.facts.Of(operand(in, 0)))) > 0
}
