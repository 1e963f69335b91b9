package vector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/target"
)

// Interleaved returns what is wrong with scalar code that the vectorizer only interleaved.
func Interleaved(c Input, count int) []loop.Warning {
	p := planReader{explainer: newExplainer(c), plan: loop.Vectorized{Width: 1, Interleave: count}}
	return collect(p.wrongCode(), p.reorderedFloats())
}

func (p *planReader) warnings() []loop.Warning {
	if p.dead != nil {
		return collect(p.dead)
	}
	// LLVM empties a body that it finds cannot be reached, and may leave its jump to itself.
	if p.Loop != nil && len(p.Loop.Exiting()) == 0 && p.find(isVector) == nil {
		return collect(p.warn(nil, loop.DeadVectorLoop, "clang reports a vector loop, but has emptied it: a run-time check always fails"))
	}
	return collect(p.wrongCode(), p.reorderedFloats(), p.scalarized())
}

func collect(found ...*loop.Warning) []loop.Warning {
	var all []loop.Warning
	for _, w := range found {
		if w != nil {
			all = append(all, *w)
		}
	}
	return all
}

func (e *explainer) warn(in *ir.Instruction, code loop.WarningCode, message string) *loop.Warning {
	at, _ := e.frame(in)
	return &loop.Warning{Code: code, Message: message, Position: cmp.Or(at, e.Start)}
}

// vanished explains a vector loop of which nothing is left while its scalar loop still runs.
func (p *planReader) vanished() []loop.Warning {
	if p.Remainder == nil {
		return nil
	}
	return collect(p.warn(nil, loop.DeadVectorLoop, fmt.Sprintf(
		"clang reports a vector loop, but only the scalar loop is left: it runs fewer than %d times, or a run-time check always fails", p.elements())))
}

// reorderedFloats finds a sum that only a hint allowed to be split into partial sums.
func (p *planReader) reorderedFloats() *loop.Warning {
	// OpenMP's reduction clause says in so many words that the order is free.
	declared := slices.ContainsFunc(p.Pragmas, func(pragma Pragma) bool { return strings.Contains(pragma.Text, "reduction") })
	if declared || !p.isForced() || p.elements() == 1 && !p.plan.Scalable {
		return nil
	}
	for _, c := range p.floatCycles() {
		if step := c.strictStep(); step != nil {
			return p.reordered(step, reorderWords(c, p.variable(c.phi)))
		}
	}
	if p.Loop != nil || p.Source == nil {
		return nil
	}
	// A folded loop has no phis, so the source says what it sums.
	for _, store := range p.carriedStores(facts.Recurrent) {
		sum := cycle{steps: []*ir.Instruction{p.Source.Function().Def(operand(store, 0))}}
		if sum.steps[0] != nil && sum.strictStep() != nil {
			sum.operation = operators[opcode(sum.steps[0])]
			return p.reordered(store, reorderWords(sum, p.Names.Access(store)))
		}
	}
	return nil
}

func (p *planReader) reordered(at *ir.Instruction, what string) *loop.Warning {
	return p.warn(at, loop.ReordersFloats, "the hint lets clang reorder "+what+", so the result may round differently")
}

func (p *planReader) floatCycles() []cycle {
	if p.Loop == nil {
		return nil
	}
	all := slices.DeleteFunc(p.cycles(), func(c cycle) bool { return !isFloat(c.phi.Type()) || c.operation == mixed })
	// Interleaved sums that keep their order share one variable. SLP may have packed the others into a vector.
	if p.plan.Width == 1 && len(all) < p.plan.Interleave && !slices.ContainsFunc(all, func(c cycle) bool { return isVector(c.phi) }) {
		return nil
	}
	return all
}

// inNameOnly opens each Scalarized warning.
const inNameOnly = "vector in name only: "

func perLane(what string) string { return what + " runs once for each lane" }

// scalarized finds a vector loop whose IR shows that its real work is still done one lane at a time.
// Where the IR leaves that open, a [Doubt] asks the final instructions.
func (p *planReader) scalarized() *loop.Warning {
	lacksUnit := len(p.Flags.Vectorizer.Missing) > 0 && !p.plan.HVX && p.bits() > target.Of(p.Function.Module.Triple).CoreVectorBits
	if lacksVectors(p.Function) || lacksUnit {
		return p.warn(nil, loop.Scalarized, inNameOnly+"the flags select no vector instructions, so the backend takes the vectors apart")
	}
	if in := p.find(p.needsVectorLibrary); in != nil && p.isCalledPerLane(in) {
		return p.scalarMath(in)
	}
	if in := p.find(p.isScalarCall); in != nil {
		return p.warn(in, loop.Scalarized, inNameOnly+perLane(either(loop.Name(p.Demangle(in.Callee())), "a call")))
	}
	work, stores, scalarStores := 0, 0, 0
	var last *ir.Instruction
	for _, in := range p.code {
		work += count(isVector(in) && isArithmetic(in) && !p.onlySteersLanes(in))
		if isVector(in) && (in.Op == "fdiv" || opcode(in) == "sqrt") {
			work += p.plan.Width // It saves more than the lanes' stores cost.
		}
	}
	if in := p.find(p.isScalarDivision); in != nil && isVector(in) && work < 2*p.elements() {
		return p.warn(in, loop.Scalarized, inNameOnly+perLane("the division"+apposition(p.expression(in))))
	}
	for _, a := range p.accessed() {
		if pattern := p.pattern(a); a.Store && pattern != loop.Uniform {
			if stores++; pattern == loop.LaneByLane {
				scalarStores, last = scalarStores+1, a.Instruction
			}
		}
	}
	if stores > 0 && scalarStores == stores && 2*work <= scalarStores {
		return p.warn(last, loop.Scalarized, inNameOnly+either(p.spell(last), "the result")+" is stored one lane at a time")
	}
	for _, a := range slices.Backward(p.accessed()) {
		if work == 0 && !a.Store && p.isForced() && p.pattern(a) == loop.LaneByLane {
			return p.warn(a.Instruction, loop.Scalarized, inNameOnly+either(p.spell(a.Instruction), "the input")+" is read one lane at a time")
		}
	}
	if p.find(isVector) == nil {
		return p.warn(nil, loop.Scalarized, inNameOnly+"no vector instruction is left in it")
	}
	return nil
}

// onlySteersLanes reports arithmetic on counters that yields nothing but the addresses and conditions of single lanes.
// Scalar code needs far less of it, so it is no gain.
func (p *planReader) onlySteersLanes(in *ir.Instruction) bool {
	isCounter := func(input *ir.Instruction) bool { return marks.LaneCounters.Starts(input.Name) }
	if p.Loop == nil || !lists.All(p.facts.Inputs(in.Name), isCounter) {
		return false
	}
	seen := map[*ir.Instruction]bool{}
	var steers func(*ir.Instruction) bool
	steers = func(in *ir.Instruction) bool {
		if seen[in] || in.Op == "getelementptr" || in.Op == "br" {
			return true
		}
		seen[in] = true
		return in.Name != "" && p.Loop.Contains(in.Block) && lists.All(p.Function.Users(in.Name), steers)
	}
	return steers(in)
}

// noRoutine ends the warning on a function that the library of vector math lacks.
const noRoutine = ", since clang knows no vector routine for it"

func (p *planReader) scalarMath(in *ir.Instruction) *loop.Warning {
	message := inNameOnly + perLane(quote(mathCallee(in)))
	if p.Flags.VectorLibrary != "" {
		return p.warn(in, loop.Scalarized, message+noRoutine)
	}
	w := p.warn(in, loop.Scalarized, message+"; `-fveclib` names a library with vector math")
	w.Detail = loop.NoVectorMath
	return w
}

// isCalledPerLane tells math that the backend expands from that which a vector library replaces.
func (p *planReader) isCalledPerLane(in *ir.Instruction) bool {
	if isVector(in) {
		return p.Flags.VectorLibrary == ""
	}
	return p.Loop == nil || p.facts.ChangeOf(in.Name) > facts.Reloaded
}

// isScalarDivision reports an integer division by a variable, on a target whose vectors have none.
func (e *explainer) isScalarDivision(in *ir.Instruction) bool {
	return slices.Contains([]string{"sdiv", "udiv", "srem", "urem"}, in.Op) && strings.HasPrefix(operand(in, 1), "%") &&
		!hasFeature(e.Function, "+sve", "+zve32x", "+v")
}
