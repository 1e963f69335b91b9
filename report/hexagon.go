package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"loopls/internal/lists"
	"loopls/llvm/marks"
	"loopls/loop"
)

// unitOf names a source iteration. Where the source is vector code, that is more than one element.
func unitOf(cost loop.Cost) string {
	if cost.VectorSource {
		return "source iteration"
	}
	return "element"
}

// sizeOf says how much one pass through a copy does.
func sizeOf(c loop.Copy) string {
	amount := Count(c.Machine.Elements, unitOf(c.Cost()))
	if c.Cost().VectorSource {
		return amount + " at a time"
	}
	return amount + " per iteration"
}

func costText(cost loop.Cost) string {
	return strconv.FormatFloat(cost.Packets, 'f', -1, 64) + " packet" + when(cost.Packets != 1, "s") + " per " + unitOf(cost)
}

var countSources = map[string]string{"immediate": "an immediate", "register": "a register"}

// hexagonDetails is what the story adds to the verdicts, one sentence for each item of its list.
func hexagonDetails(c loop.Copy) []string {
	var items []string
	if h, ok := loop.Find[loop.HardwareLoop](c); h.Register == loop.LinkRegister {
		items = append(items, code(h.Instruction())+" counts "+when(h.TailPredicated, "the elements ")+"in `lr`, with no compare or branch"+
			when(h.TailPredicated, ", and switches off the lanes past the end"))
	} else if ok {
		items = append(items, code(h.Register)+" takes its count from "+countSources[h.Count]+
			when(h.Extended, "; the body is so far from the set-up that it needs an extended operand"))
	}
	if p, ok := loop.Find[loop.Pipelined](c); ok {
		items = append(items, "pipelined"+when(p.Window, " by the window scheduler")+when(p.Stages > 1, " in "+Count(p.Stages, "stage"))+
			when(p.II > 0, fmt.Sprintf(", with an initiation interval of %d", p.II))+
			when(p.Stages > 1, fmt.Sprintf("; with fewer than %d iterations, only its prologue and epilogue run", p.Stages)))
	}
	if c.Machine != nil {
		items = append(items, machineDetails(c)...)
	}
	return items
}

func machineDetails(c loop.Copy) []string {
	m := c.Machine
	packets := when(m.FewestPackets > 0, fmt.Sprintf("%d to ", m.FewestPackets)) + Count(m.Packets, "packet") + " per iteration" +
		when(m.Partial, " besides its calls and inner loops") +
		when(m.Elements > 1, fmt.Sprintf(" of %s (%s)", Count(m.Elements, unitOf(c.Cost())), costText(c.Cost()))) +
		fmt.Sprintf(", %d of %d slots filled", m.Slots, m.Packets*loop.SlotsPerPacket)
	unaligned := lists.Distinct(lists.Map(m.Unaligned, accessText))
	return slices.DeleteFunc([]string{
		packets,
		when(m.HVXBytes > 0, fmt.Sprintf("uses %d-byte HVX registers", m.HVXBytes)),
		when(m.NoHVX != "", "no HVX: "+m.NoHVX),
		when(len(unaligned) > 0, fmt.Sprintf("not known to be aligned to %d bytes: %s", m.HVXBytes, someOf(unaligned, mostNames))),
		when(m.LaneByLane, "loads or stores its vectors lane by lane"),
	}, func(item string) bool { return item == "" })
}

func accessText(a loop.Access) string {
	if a.Store {
		return "the store" + when(a.Expr.Known(), " to "+code(a.Expr.String()))
	}
	return "the load" + when(a.Expr.Known(), " of "+code(a.Expr.String()))
}

// hexagonShares says which counts a main copy and each of its remainders run for, and at what cost.
// With a trip count that is a number, it says how often each runs.
func hexagonShares(main loop.Copy, all []loop.Copy, trip loop.Trip) []string {
	shares := sharesOf(main, all)
	if len(shares) <= 1 {
		return nil
	}
	left, constant := trip.Constant()
	if v, _ := loop.Find[loop.Vectorized](main); constant && v.Exceeds(left) {
		return nil // The guard sends it all to scalar code.
	}
	items := make([]string, len(shares))
	for i, s := range shares {
		m := s.Machine
		name, runs := "the main loop", fmt.Sprintf("runs from a count of %d up", s.least)
		if i > 0 {
			name = "a remainder of " + sizeOf(s.Copy)
			runs = fmt.Sprintf("takes what is left, up to %d", s.most)
		}
		if constant {
			runs = "never runs with a count of " + trip.Expr.String()
			if left >= s.least {
				passes := (left - s.kept) / m.Elements
				left -= passes * m.Elements
				pipelined, _ := loop.Find[loop.Pipelined](s.Copy)
				runs = fmt.Sprintf("runs %s with a count of %s", Count(passes, "time"), trip.Expr) +
					when(passes < pipelined.Stages, ", too few to reach its pipelined kernel")
			}
		}
		items[i] = name + " " + runs + ": " + when(m.FewestPackets > 0, "up to ") + costText(s.Cost()) +
			when(m.Partial, " besides its calls and inner loops") + when(m.LaneByLane, ", lane by lane")
	}
	return items
}

// A share is the part of a loop's iterations that one copy takes.
type share struct {
	loop.Copy
	least, most int // The main copy has no most.
	kept        int // A body that may read past its last element keeps one back for scalar code.
}

// sharesOf returns a main copy and the remainders that it can leave enough for, in the order in which they get it.
func sharesOf(main loop.Copy, all []loop.Copy) []share {
	remainders := main.Remainders(all)
	if main.Machine == nil || slices.ContainsFunc(remainders, func(c loop.Copy) bool { return c.Machine == nil }) {
		return nil
	}
	vector, _ := loop.Find[loop.Vectorized](main)
	peeled, _ := loop.Find[loop.Peeled](main)
	kept := max(vector.Reserved-peeled.Count, 0)
	// A vector epilogue goes before scalar code, however far that was unrolled.
	isEpilogue := func(c loop.Copy) bool { return marks.VectorBodies.Starts(c.Block) }
	slices.SortStableFunc(remainders, func(a, b loop.Copy) int { return cmp.Compare(b.Machine.Elements, a.Machine.Elements) })
	shares := []share{{Copy: main, least: max(main.Machine.Elements+kept, vector.MinTrip-peeled.Count), kept: kept}}
	for _, epilogues := range []bool{true, false} {
		for _, c := range remainders {
			size, left := c.Machine.Elements, shares[len(shares)-1].least-1
			if isEpilogue(c) == epilogues && size+kept <= left {
				shares = append(shares, share{Copy: c, least: size + kept, most: (left - kept) / size * size, kept: kept})
			}
		}
		kept = 0
	}
	return shares
}
