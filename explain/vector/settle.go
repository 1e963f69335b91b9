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
			if symbol != s.call.Symbol && (s.math == "" || !strings.Contains(symbol, s.math)) {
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

func (d *Doubt) takenApart(mix asm.Mix) *loop.Warning {
	warn := func(s suspect, message string) *loop.Warning {
		return &loop.Warning{Code: loop.Scalarized, Message: inNameOnly + message, Position: s.at}
	}
	culprit := d.culprit()
	if helper := d.calledPerLane(mix); helper != "" {
		if i := slices.IndexFunc(d.suspects, func(s suspect) bool { return s.math != "" && strings.Contains(helper, s.math) }); i >= 0 {
			return warn(d.suspects[i], perLane(quote(d.suspects[i].math))+noRoutine)
		}
		return warn(culprit, perLane(quote(helper))+", since the target has no vector instruction for that work")
	}
	// One division takes as long as several other instructions, so it counts twice.
	mostlyScalar := mix.Scalar >= culprit.lanes && mix.Scalar+min(mix.Divisions, mix.Scalar) > mix.Packed
	nonePacked := mix.Packed == 0 && mix.Total >= culprit.lanes && len(mix.Calls) == 0
	if !mix.Known || d.ordered || !mostlyScalar && !nonePacked {
		return nil
	}
	words := "the " + cmp.Or(culprit.operation, "arithmetic")
	if culprit.elements != "" {
		words += " of " + culprit.elements
	}
	return warn(culprit, "the backend does "+words+" one lane at a time")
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
		// Mach-O puts an underscore before each name.
		isOwn := func(name string) bool { return routine.IsVector(name) || slices.Contains(d.called, name) }
		if len(calls) > 1 && !isOwn(symbol) && !isOwn(strings.TrimPrefix(symbol, "_")) {
			return symbol
		}
	}
	return ""
}
