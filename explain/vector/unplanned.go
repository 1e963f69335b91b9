package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// Recent releases make some checks only while they plan the vector code (VPlanConstruction.cpp).
// A loop that fails one is left with no plan but the scalar one, which then reads as the verdict of the cost model:
//
//	Name: VectorizationNotBeneficial
//	  - String: the cost-model indicates that vectorization is not beneficial

// unplanned finds what makes a forced width fail too, though clang speaks only of cost.
func (e *explainer) unplanned() *loop.Reason {
	if !e.said("VectorizationNotBeneficial") {
		return nil
	}
	if e.mayReadTooFar() {
		if r := e.hearing(loop.EarlyExit).dataExit(); r != nil {
			return r
		}
	}
	if slices.ContainsFunc(e.cycles(), e.steersChoice) {
		carried := e.hearing(loop.Recurrence)
		if r := carried.recurrence(); r != nil {
			return r
		}
		return carried.weakRecurrence()
	}
	if cycles := e.cycles(); slices.ContainsFunc(cycles, cycle.mindsNaNs) && slices.ContainsFunc(cycles, cycle.isOtherReduction) {
		return e.hearing(loop.Recurrence).weakRecurrence()
	}
	return nil
}

// mindsNaNs reports a reduction by fmax or fmin. Its vector loop must stop at a NaN, which clang plans only if it has no other kind.
func (c cycle) mindsNaNs() bool {
	return slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool {
		return (opcode(in) == "maxnum" || opcode(in) == "minnum") && !in.Has("nnan") && !in.Has("fast")
	})
}

func (c cycle) isOtherReduction() bool { return len(c.steps) > 0 && !c.mindsNaNs() }

// hearing returns an explainer to which clang has made only this objection.
func (e *explainer) hearing(code loop.Code) *explainer {
	other := *e
	other.Symptoms = []Symptom{{Code: code}}
	return &other
}

// mayReadTooFar reports a search whose vector loads could fault behind the element that ends it.
// They cannot if a constant bounds the count, and the arrays have known sizes.
func (e *explainer) mayReadTooFar() bool {
	tests := e.tests()
	if !slices.ContainsFunc(tests, e.readsData) {
		return false
	}
	isBounded := slices.ContainsFunc(tests, func(t test) bool {
		start, step := e.facts.Split(t.gap)
		return t.change == facts.Stepping && start.IsConstant() && step.IsConstant()
	})
	return !isBounded || slices.ContainsFunc(e.accessed(), func(a facts.Access) bool {
		return !a.IsRegular() || slices.ContainsFunc(e.facts.Objects(a.Target), e.hasUnknownSize)
	})
}

func (e *explainer) hasUnknownSize(object string) bool {
	isReference := slices.ContainsFunc(e.Function.Params(), func(p ir.Operand) bool {
		return p.Value == object && strings.Contains(p.Text, "dereferenceable(")
	})
	return !isReference && !strings.HasPrefix(object, "@") && !e.facts.IsSlot(object)
}

// steersChoice reports a running value that decides what another one keeps, as the maximum does for its index.
func (e *explainer) steersChoice(c cycle) bool {
	readsThroughItself := c.chooses() && slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool { return in.Op == "load" })
	followed := slices.ContainsFunc(e.cycles(), func(other cycle) bool { return other.phi != c.phi && other.followsTestOf(c) })
	return readsThroughItself || c.isExtremum() && (followed || e.leak(c) != nil)
}
