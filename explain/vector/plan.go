package vector

import (
	"cmp"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A Shape is the size of a vector loop: lanes, and vectors in each iteration.
type Shape struct {
	Width, Interleave int
	Scalable          bool
	Effects           []loop.Effect // What other passes did to the loop.
}

// A planReader reads one vector loop.
type planReader struct {
	*explainer
	plan  loop.Vectorized
	entry *ir.Block // The first block of the vector body.
	dead  *loop.Warning

	// Of the loop that the vectorizer got.
	trip      symbolic.Expr // Its count, or zero if the code does not compute it.
	leastTrip int64         // The count from which the vector body runs.
	keepsLast bool          // Its last iteration is always left to scalar code.

	checks       []check // In the order in which they run.
	checksMemory bool    // Some of them, or others that are no guard, keep accesses apart.

	// What was done to the source's loop before that.
	peeled        int
	earlyUnrolled int // The factor.
	outside       int // How many more iterations the source's loop has.

	numbers   map[string]symbolic.Expr
	spellings map[*symbolic.Symbol]loop.Expr // Of the unknowns that stand for no IR value.

	distinct []facts.Access
}

func newPlanReader(c Input) *planReader {
	return &planReader{
		explainer: newExplainer(c), earlyUnrolled: 1,
		numbers: map[string]symbolic.Expr{}, spellings: map[*symbolic.Symbol]loop.Expr{},
	}
}

// Plan reads from a copy's code how it was vectorized, and what is wrong with that.
func Plan(c Input, shape Shape) (loop.Vectorized, []loop.Warning) {
	p := newPlanReader(c)
	for _, effect := range shape.Effects {
		if peeled, ok := effect.(loop.Peeled); ok {
			p.peeled += peeled.Count
		} else if unrolled, ok := effect.(loop.Unrolled); ok && unrolled.Early {
			p.earlyUnrolled = unrolled.Factor
		}
	}
	p.plan = loop.Vectorized{Width: shape.Width, Interleave: shape.Interleave, Scalable: shape.Scalable, Tail: loop.NoTail, Folded: c.Loop == nil}
	if c.Loop != nil {
		p.entry = c.Loop.Header
	} else if !p.findFolded() {
		return p.plan, p.vanished()
	}
	p.plan.HVX = isHVX(c.Function, p.bits())
	if p.hasMaskedTail() {
		p.plan.Tail = loop.MaskedTail
	}
	p.readTrip()
	p.readTail()
	p.readChecks()
	p.readCounts()
	p.readGuard()
	p.findUselessGuard()
	p.findEmptied()
	p.readScopes()
	p.readCarried()
	p.plan.Accesses = p.patterns()
	return p.plan, p.warnings()
}

func (p *planReader) elements() int { return p.plan.Width * p.plan.Interleave }

// findFolded narrows straight-line code to the blocks that were the vector body.
func (p *planReader) findFolded() bool {
	inBody := func(in *ir.Instruction) bool {
		return marks.VectorBody.Starts(in.Block.Name) || marks.LaneBlock.Starts(in.Block.Name)
	}
	first := p.find(func(in *ir.Instruction) bool {
		return inBody(in) || isVector(in) && !marks.EpilogueBlock.Starts(in.Block.Name)
	})
	if first = cmp.Or(first, p.find(isVector)); first == nil {
		return false
	}
	p.entry = first.Block
	p.code = slices.DeleteFunc(slices.Clone(p.code), func(in *ir.Instruction) bool {
		return in.Block != p.entry && !inBody(in) || !isVector(in) && p.isRemainderOf(in)
	})
	return true
}

// isRemainderOf reports whether a scalar access repeats one that the folded body does as a vector.
func (p *planReader) isRemainderOf(scalar *ir.Instruction) bool {
	return slices.ContainsFunc(p.Code, func(in *ir.Instruction) bool { return in.Op == scalar.Op && place(in) == place(scalar) && isVector(in) })
}

// preheaders returns the blocks from the last check to the vector body, nearest first.
func (p *planReader) preheaders() []*ir.Block {
	var blocks []*ir.Block
	if p.Loop == nil {
		blocks = append(blocks, p.entry)
	}
	for b := p.entry; !marks.VectorPreheader.Starts(b.Name) || marks.UnrolledEntry.On(b.Name); {
		b = b.Dominator()
		// The unroller puts branches of its own between them.
		if b == nil || len(blocks) > maxPreheaders || len(b.Succs) > 1 && (p.Unrolled == 1 || p.isCheck(b)) {
			break
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// maxPreheaders allows for the vectorizer's own, and those that the unroller adds.
const maxPreheaders = 3

func (p *planReader) readCarried() {
	if p.Loop == nil {
		return
	}
	for _, phi := range p.Loop.Phis() {
		carried := loop.Carried{Kind: "recurrence"}
		if marks.VectorReduction.Starts(phi.Name) {
			c := p.cycle(phi)
			carried = loop.Carried{Kind: "reduction", Operation: c.operation, Ordered: c.strictStep() != nil && !isVector(phi)}
		} else if !marks.VectorRecurrence.Starts(phi.Name) {
			continue
		}
		carried.Variable = loop.FirstKnown(p.variable(phi), p.reducedInRemainder(carried.Operation))
		if !slices.ContainsFunc(p.plan.Carried, carried.Equal) {
			p.plan.Carried = append(p.plan.Carried, carried)
		}
	}
}

// reducedInRemainder names the variable that the scalar loop reduces by an operation, if there is just one.
func (p *planReader) reducedInRemainder(operation string) loop.Expr {
	if p.Remainder == nil || operation == mixed {
		return loop.Expr{}
	}
	scalar := p.ofLoop(p.Remainder, p.RemainderUnrolled)
	if same := slices.DeleteFunc(scalar.cycles(), func(c cycle) bool { return c.operation != operation }); len(same) == 1 {
		return scalar.variable(same[0].phi)
	}
	return loop.Expr{}
}
