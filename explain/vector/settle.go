package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/routine"
	"loopls/machine/target"
)

// Function returns the function whose assembly settles the doubt.
func (d *Doubt) Function() *ir.Function { return d.function }

// Settle returns what the final instructions show to be wrong.
func (d *Doubt) Settle(assembly *asm.Function) []loop.Warning {
	instructions := assembly.At(d.places)
	if d.loop != nil {
		found, _ := assembly.Find(d.loop)
		instructions = found.Instructions
	}
	if len(instructions) == 0 {
		return nil
	}
	mix := asm.MixOf(instructions, target.Of(d.function.Module.Triple))
	return collect(d.miscall(mix), d.takenApart(mix))
}

// miscall looks at the routines that are really called. The backend, too, puts some in the place of intrinsics.
func (d *Doubt) miscall(mix asm.Mix) *loop.Warning {
	for _, s := range d.suspects {
		for _, symbol := range mix.Calls {
			if symbol != s.call.Symbol && !s.mayBeDoneBy(symbol) {
				continue
			}
			call := routine.Call{Caller: d.function, Symbol: symbol, Bits: s.call.Bits}
			if fit := call.Fit(); fit >= routine.WrongRegisters || fit == routine.NeedsZMM && !mix.ZMM {
				return &loop.Warning{Code: loop.WrongCode, Message: "clang calls " + call.Harm(), Position: s.at}
			}
		}
	}
	return nil
}

const noInstruction = ", since the target has no vector instruction for that work"

func (d *Doubt) takenApart(mix asm.Mix) *loop.Warning {
	warn := func(s suspect, message string) *loop.Warning {
		return &loop.Warning{Code: loop.Scalarized, Message: inNameOnly + message, Position: s.at}
	}
	culprit := d.culprit()
	for _, s := range d.suspects {
		calls := lists.Filter(mix.Calls, s.mayBeDoneBy)
		if len(calls) > 1 && lists.All(calls, s.isScalarForm) {
			return warn(s, perLane(quote(s.math))+noRoutine)
		}
	}
	if helper := d.calledPerLane(mix); helper != "" {
		return warn(culprit, perLane(quote(helper))+noInstruction)
	}
	// Under -fno-plt, calls go through registers. Then only their number tells.
	if mix.Indirect > 0 && mix.Indirect+len(mix.Calls) > len(d.called)+len(d.suspects) {
		return warn(culprit, perLane("a call")+noInstruction)
	}
	if !d.isMostlyScalar(mix, culprit.lanes) {
		return nil
	}
	words := "the " + cmp.Or(culprit.operation, "arithmetic")
	if culprit.elements != "" {
		words += " of " + culprit.elements
	}
	return warn(culprit, "the backend does "+words+" one lane at a time")
}

func (d *Doubt) isMostlyScalar(mix asm.Mix, lanes int) bool {
	if !mix.Known || d.hasScalar {
		return false
	}
	// One division takes as long as several other instructions, so it counts twice.
	outnumbered := mix.Scalar >= lanes && mix.Scalar+min(mix.Divisions, mix.Scalar) > mix.Packed
	// A packet has one position, so code that is found by position may lack some of its instructions.
	isComplete := d.loop != nil || !target.Of(d.function.Module.Triple).Packets
	nonePacked := isComplete && mix.Packed == 0 && mix.Total >= lanes && len(mix.Calls)+mix.Indirect == 0
	return outnumbered || nonePacked
}

// culprit returns the likeliest suspect: a slow one, or else one with the widest lanes.
// It is described only as far as all that are as likely agree.
func (d *Doubt) culprit() suspect {
	likelier := func(a, b suspect) int {
		return cmp.Or(count(a.slow)-count(b.slow), a.elementBits-b.elementBits)
	}
	culprit := slices.MaxFunc(d.suspects, likelier)
	for _, other := range d.suspects {
		if likelier(other, culprit) == 0 && other.operation != culprit.operation {
			culprit.operation = ""
		}
		if likelier(other, culprit) == 0 && other.elements != culprit.elements {
			culprit.elements = ""
		}
	}
	return culprit
}

// calledPerLane returns a scalar function that the backend calls for several lanes, or "".
func (d *Doubt) calledPerLane(mix asm.Mix) string {
	for _, calls := range lists.GroupBy(mix.Calls, func(symbol string) string { return symbol }) {
		symbol := calls[0]
		isMeant := slices.Contains(d.called, symbol) || slices.Contains(d.called, withoutUnderscore(symbol))
		mayBeVector := slices.ContainsFunc(d.suspects, func(s suspect) bool { return s.mayBeDoneBy(symbol) }) &&
			!slices.ContainsFunc(d.suspects, func(s suspect) bool { return s.isScalarForm(symbol) })
		if len(calls) > 1 && !isMeant && !mayBeVector {
			return symbol
		}
	}
	return ""
}

// mayBeDoneBy reports a scalar or vector form of a math function. Each library has its own names, such
// as _ZGVdN8v_sinf, vsinf or _simd_sin_f4, but all hold the function's name for double.
func (s suspect) mayBeDoneBy(symbol string) bool {
	return s.math != "" && strings.Contains(symbol, mathName(libraryMath, s.math))
}

// isScalarForm knows that the backend joins the sine and the cosine of one value.
func (s suspect) isScalarForm(symbol string) bool {
	name := withoutUnderscore(symbol)
	return s.math != "" && (name == s.math || name == "sincos" || name == "sincosf")
}

// withoutUnderscore undoes what Mach-O does to each name.
func withoutUnderscore(symbol string) string { return strings.TrimPrefix(symbol, "_") }
