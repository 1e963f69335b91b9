package cost

import (
	"cmp"
	"regexp"
	"strings"

	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/target"
)

// Code is what is known of one pass through a loop.
type Code struct {
	Pass asm.Pass
	// Simulated is llvm-mca's cycles for Pass.WithoutCalls, or 0. CPU is the one that it modelled.
	Simulated float64
	CPU       string

	Mispredictions float64 // How many branches of a pass go the unexpected way, on data without a pattern.
	Bytes          int64   // How much memory it reaches for the first time.
}

const (
	// usualCyclesPerInstruction is for a core that starts about four in each cycle, and seldom has four ready.
	usualCyclesPerInstruction = 0.3
	// mispredictionCycles is the depth of a desktop CPU's pipeline. A small core that has a figure of its own loses next to none.
	mispredictionCycles = 15
	// outerBytesPerCycle lies between what the second-level cache and the third deliver.
	outerBytesPerCycle = 20
)

// DataMissRate is how often a branch on loaded data is mispredicted. It lies between a pattern, at 0, and noise, at a half.
const DataMissRate = 0.15

// Price puts together what llvm-mca knows and what it does not: which arms run, calls, branch prediction and the cache.
func (c Code) Price(machine target.Target) loop.Price {
	var listed, executed, calls, microcode, divisions float64
	for _, in := range c.Pass {
		if callee, isCall := asm.Callee(in.Text); isCall {
			calls += in.Chance * callCycles(callee)
			continue
		}
		listed, executed = listed+1, executed+in.Chance
		if strings.HasPrefix(c.CPU, "x86-64") {
			microcode += in.Chance * laneByLaneOnAMD(in.Text)
			divisions += in.Chance * divisionCycles(in.Text)
		}
	}
	own := executed * cmp.Or(machine.CyclesPerInstruction, usualCyclesPerInstruction)
	switch {
	case divisions > 0:
		own = max(own, divisions)
	case c.Simulated > 0:
		own = c.Simulated * executed / listed
	}
	if machine.CyclesPerInstruction > 0 {
		return loop.Price{Cycles: own + calls}
	}
	cycles := max(own, microcode) + calls
	// Only a run can tell where the data is, so half of the passes are taken to find it in the first-level cache.
	waits := max(float64(c.Bytes)/outerBytesPerCycle-cycles, 0) / 2
	return loop.Price{Cycles: cycles, Mispredicted: mispredictionCycles * c.Mispredictions, Memory: waits}
}

// microcoded matches AVX2's masked stores and its gathers, in AT&T's syntax and in Intel's.
var microcoded = regexp.MustCompile(`^vp?maskmov(p[sd]|[dq]) (%[xy]mm|[xy]mmword)|^vp?gather[dq](p[sd]|[dq]) `)

// laneByLaneOnAMD returns the lanes of an instruction that takes AMD's CPUs at least a cycle for each, or 0.
// Code for a level such as x86-64-v3 runs there too, but llvm-mca's model of a level is an Intel CPU.
func laneByLaneOnAMD(instruction string) float64 {
	m := microcoded.FindStringSubmatch(instruction)
	if m == nil {
		return 0
	}
	lanes := 4.0
	if kind := m[1] + m[3]; kind == "pd" || kind == "q" {
		lanes = 2
	}
	if strings.Contains(instruction, "ymm") {
		lanes *= 2
	}
	return lanes
}

// integerDivision matches in AT&T's syntax and in Intel's, and captures what marks one of 64 bits.
var integerDivision = regexp.MustCompile(`^i?div(?:(q | r(?:[a-z]{2}|\d+)$| qword)|[bwl]? )`)

// divisionCycles returns how often the divider of today's x86 CPUs can start an instruction, or 0 for one that does not use it.
// llvm-mca's model of a level is a CPU from before 2019, which took many times as long.
func divisionCycles(instruction string) float64 {
	switch m := integerDivision.FindStringSubmatch(instruction); {
	case m == nil:
		return 0
	case m[1] != "":
		return 10
	}
	return 6
}

// packetCall finds the callee in a line of Hexagon's assembly.
var packetCall = regexp.MustCompile(`\bcall(?:r\b| ([\w.$]+))`)

// PriceOfPackets prices a loop whose packets are counted, from the middle of its shortest and its longest path.
func PriceOfPackets(m loop.Machine, assembly []loop.Line) loop.Price {
	cycles := float64(m.Packets+cmp.Or(m.FewestPackets, m.Packets)) / 2
	for _, line := range assembly {
		if call := packetCall.FindStringSubmatch(line.Text); call != nil {
			cycles += callCycles(call[1])
		}
	}
	return loop.Price{Cycles: cycles}
}
