package vector

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// An explainer reads the code of one copy.
type explainer struct {
	Input
	facts *facts.Loop // The nominal reading of Loop.
	code  []*ir.Instruction
	whole *explainer // Of the unrolled loop, if this one is of its remainder.

	// Filled when first needed.
	accesses []facts.Access
	source   *facts.Loop // The nominal reading of Source.
	bases    map[*ir.Instruction]loop.Expr
}

func newExplainer(c Input) *explainer {
	e := &explainer{Input: c, facts: c.Index.factsOf(c.Function).Nominal(c.Loop), code: c.Code, bases: map[*ir.Instruction]loop.Expr{}}
	e.facts.Unrolled = c.Unrolled
	if c.Loop != nil {
		e.code = slices.Collect(c.Loop.Instructions())
	}
	return e
}

// ofLoop returns an explainer for another loop that descends from the same copy.
func (e *explainer) ofLoop(l *ir.Loop, unrolled int) *explainer {
	c := e.Input
	c.Loop, c.Unrolled = l, unrolled
	return newExplainer(c)
}

// accessed returns the loads and stores of the generated loop.
func (e *explainer) accessed() []facts.Access {
	if e.accesses == nil {
		e.accesses = e.facts.Accesses(e.code)
	}
	return e.accesses
}

// askSource puts a question about the loop as written, if that is a natural loop.
// Other goroutines share the lowered module's facts.
func (e *explainer) askSource(ask func(source *facts.Loop)) {
	if e.Source == nil {
		return
	}
	lowered := e.Index.lowered
	lowered.Lock()
	defer lowered.Unlock()
	if e.source == nil {
		e.source = lowered.Function(e.Source.Function()).Nominal(e.Source)
	}
	ask(e.source)
}

// find returns the first instruction of the code that matches, or nil.
func (e *explainer) find(matches func(*ir.Instruction) bool) *ir.Instruction {
	if i := slices.IndexFunc(e.code, matches); i >= 0 {
		return e.code[i]
	}
	return nil
}

// operand returns an instruction's operand by its index, or "".
func operand(in *ir.Instruction, index int) string { return in.Operand(index).Value }

// count returns how many of the conditions hold.
func count(conditions ...bool) int {
	n := 0
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
