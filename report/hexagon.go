package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loopls/loop"
)

// hexagonPhrases is what a lens says of the Hexagon backend's work on a copy.
func hexagonPhrases(c loop.Copy) []phrase {
	var list []phrase
	hardware, converted := loop.Find[loop.HardwareLoop](c)
	if converted {
		list = append(list, phrase{pass: loop.PassHardwareLoop, verb: "hardware loop", detail: parenthesized(hardware.Register)})
	} else if reason := c.Refusal(loop.PassHardwareLoop); reason != nil && reason.Code != loop.NotCompiled {
		list = append(list, refusalPhrase(loop.PassHardwareLoop, reason))
	}
	if c.Has(loop.PassPipeline) {
		list = append(list, phrase{pass: loop.PassPipeline, verb: "pipelined", minor: true})
	}
	// A figure that leaves out inner loops or calls would mislead in a lens.
	if m := c.Machine; converted && m != nil && !m.Partial {
		list = append(list, phrase{pass: loop.PassPipeline, verb: when(m.FewestPackets > 0, "up to ") + perElement(*m), minor: true})
	}
	return list
}

// hexagonHidesVectorRefusal keeps the lens quiet about a vectorizer that builds without HVX leave off.
func hexagonHidesVectorRefusal(c loop.Copy, reason *loop.Reason) bool {
	return reason.Code == loop.Disabled && slices.Contains(reason.Subjects, "-mhvx") &&
		(c.Has(loop.PassHardwareLoop) || c.Refusal(loop.PassHardwareLoop) != nil)
}

func perElement(m loop.Machine) string {
	const digits = 3
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(m.PacketsPerElement(), 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " packet" + when(rounded != 1, "s") + " per element"
}

// hexagonDetails is what the story adds to the phrases, one sentence for each item of its list.
func hexagonDetails(c loop.Copy) []string {
	var items []string
	if h, ok := loop.Find[loop.HardwareLoop](c); ok {
		items = append(items, code(h.Register)+" takes its count from "+map[string]string{"immediate": "an immediate", "register": "a register"}[h.Count]+
			when(h.Extended, "; the body is so far from the set-up that it needs an extended operand"))
	}
	if p, ok := loop.Find[loop.Pipelined](c); ok {
		items = append(items, "pipelined"+when(p.Window, " by the window scheduler")+when(p.Stages > 1, " in "+Count(p.Stages, "stage"))+
			when(p.II > 0, fmt.Sprintf(", with an initiation interval of %d", p.II)))
	}
	if c.Machine != nil {
		items = append(items, machineDetails(*c.Machine)...)
	}
	return items
}

func machineDetails(m loop.Machine) []string {
	packets := when(m.FewestPackets > 0, fmt.Sprintf("%d to ", m.FewestPackets)) + Count(m.Packets, "packet") + " per iteration" +
		when(m.Partial, " besides its calls and inner loops") +
		when(m.Elements > 1, fmt.Sprintf(" of %d elements (%s)", m.Elements, perElement(m))) +
		fmt.Sprintf(", %d of %d slots filled", m.Slots, m.Packets*loop.SlotsPerPacket)
	unaligned := distinct(mapped(m.Unaligned, func(a loop.Access) string {
		return map[bool]string{true: "the store", false: "the load"}[a.Store] + when(a.Expr != "", map[bool]string{true: " to ", false: " of "}[a.Store]+code(a.Expr))
	}))
	const listed = 5
	return slices.DeleteFunc([]string{
		packets,
		when(m.HVXBytes > 0, fmt.Sprintf("uses %d-byte HVX registers", m.HVXBytes)),
		when(m.NoHVX != "", "no HVX: "+m.NoHVX),
		when(len(unaligned) > 0, fmt.Sprintf("not known to be aligned to %d bytes: %s", m.HVXBytes, someOf(unaligned, listed))),
		when(m.LaneByLane, "loads or stores its vectors lane by lane"),
	}, func(item string) bool { return item == "" })
}

// hexagonShares says which counts a main copy and each of its remainders run for, and at what cost.
// With a trip count that is a number, it says how often each runs.
func hexagonShares(main loop.Copy, all []loop.Copy, trip loop.Trip) []string {
	chain := append([]loop.Copy{main}, main.Remainders(all)...)
	if slices.ContainsFunc(chain, func(c loop.Copy) bool { return c.Machine == nil }) {
		return nil
	}
	// What the main loop leaves over is too little for a remainder that was unrolled further.
	chain = append(chain[:1], slices.DeleteFunc(chain[1:], func(c loop.Copy) bool { return c.Machine.Elements >= main.Machine.Elements })...)
	if len(chain) == 1 {
		return nil
	}
	slices.SortStableFunc(chain[1:], func(a, b loop.Copy) int { return cmp.Compare(b.Machine.Elements, a.Machine.Elements) })
	vector, _ := loop.Find[loop.Vectorized](main)
	size := main.Machine.Elements
	least := max(size, vector.MinTrip)
	// A body that may read past its last element keeps one back for scalar code.
	kept := 0
	if vector.MinTrip == step(vector)+1 {
		kept = 1
	}
	left, err := strconv.Atoi(trip.Expr)
	counted := err == nil && trip.Kind == loop.Exact
	items := make([]string, len(chain))
	for i, c := range chain {
		m := *c.Machine
		name, runs := "the main loop", fmt.Sprintf("runs from a count of %d up", least)
		if i > 0 {
			name = fmt.Sprintf("a remainder of %s per iteration", Count(m.Elements, "element"))
			runs = fmt.Sprintf("takes what is left, up to %d", (chain[i-1].Machine.Elements-1+kept)/m.Elements*m.Elements)
		}
		if counted {
			passes := left / m.Elements
			if m.Elements > 1 {
				passes = max(left-kept, 0) / m.Elements
			}
			if i == 0 && left < least {
				passes = 0
			}
			left -= passes * m.Elements
			runs = fmt.Sprintf("runs %s with a count of %s", Count(passes, "time"), trip.Expr)
			if passes == 0 {
				runs = "never runs with a count of " + trip.Expr
			}
		}
		items[i] = name + " " + runs + ": " + shareCost(m)
	}
	return items
}

func shareCost(m loop.Machine) string {
	return when(m.FewestPackets > 0, "up to ") + perElement(m) + when(m.Partial, " besides its calls and inner loops") +
		when(m.LaneByLane, ", lane by lane")
}

// Packets prints the assembly of each copy of a Hexagon loop as plain text, one packet to a line.
func Packets(inspection loop.Inspection) string {
	var text strings.Builder
	for i, c := range inspection.Loop.Copies {
		if c.Machine == nil {
			continue
		}
		fmt.Fprintf(&text, "\nAssembly in %s (%s, %s per iteration)\n", Printable(c.Function), c.Role, Count(c.Machine.Elements, "element"))
		for _, line := range inspection.Copies[i].Assembly {
			fmt.Fprintf(&text, "  %s%s\n", Printable(line.Text), when(line.Source.Line > 0 && line.Source.File == inspection.Loop.File, fmt.Sprintf("  // line %d", line.Source.Line)))
		}
	}
	return text.String()
}
