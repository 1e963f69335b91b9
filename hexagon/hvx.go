package hexagon

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

var (
	hvxLength  = regexp.MustCompile(`\+hvx-length(\d+)b`)
	hvxVersion = regexp.MustCompile(`\+hvxv(\d+)`)
	alignment  = regexp.MustCompile(`, align (\d+)`)
	realigning = regexp.MustCompile(`^V6_(?:v[LS]32Ub|vl?alignb)`)
)

// firstFloatHVX is the first CPU on which LLVM uses HVX for floats unasked.
const firstFloatHVX = 69

func numberIn(pattern *regexp.Regexp, text string) int {
	if m := pattern.FindStringSubmatch(text); m != nil {
		n, _ := strconv.Atoi(m[1])
		return n
	}
	return 0
}

// hvxBytes returns the length of the function's HVX registers, or 0 if it may use none.
func (s *source) hvxBytes() int { return numberIn(hvxLength, s.Attribute("target-features")) }

func (l *machineLoop) usesHVX() bool {
	for in := range instructionsOf(l.own) {
		if strings.HasPrefix(in.opcode, "V6_") {
			return true
		}
	}
	return false
}

// vectorUse fills in how a loop uses HVX and reaches memory.
func (e explainer) vectorUse(l *machineLoop, machine *loop.Machine) {
	if l.usesHVX() {
		machine.HVXBytes = e.hvxBytes()
	}
	realigns := slices.ContainsFunc(slices.Collect(instructionsOf(l.own)), func(in *instruction) bool { return realigning.MatchString(in.opcode) })
	widest, floats := 0, false
	for _, in := range e.ownInstructions() {
		vector, ok := ir.Vector(in.Type())
		if !ok {
			continue
		}
		bytes := e.Module.Bits(in.Type()) / 8
		widest, floats = max(widest, bytes), floats || isFloat(vector.Element)
		if in.Op != "load" && in.Op != "store" {
			continue
		}
		machine.LaneByLane = machine.LaneByLane || vector.Lanes > 1 && e.splitsIntoLanes(l, in, vector)
		if realigns && bytes >= machine.HVXBytes && numberIn(alignment, in.Args) < machine.HVXBytes {
			access := loop.Access{Position: hwloop.PlaceOf(in), Expr: e.accessText(in), Store: in.Op == "store", Pattern: loop.Contiguous}
			if !slices.ContainsFunc(machine.Unaligned, access.Equal) {
				machine.Unaligned = append(machine.Unaligned, access)
			}
		}
	}
	if widest > 0 && machine.HVXBytes == 0 {
		machine.NoHVX = e.whyNoHVX(widest, floats)
	}
}

// accessText spells a load or store. One through a cast, as in `*(HVX_UVector *)(p + i)`, is taken from the text.
func (e explainer) accessText(in *ir.Instruction) loop.Expr {
	if name := e.names.Access(in); name.Known() || hwloop.PlaceOf(in).Line == 0 {
		return name
	}
	target, _, _ := strings.Cut(e.build.ExpressionAt(hwloop.PlaceOf(in)), "=")
	return loop.Verbatim(strings.TrimRight(target, " +-*/|&^"))
}

func (e explainer) ownInstructions() []*ir.Instruction {
	if e.origin == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(e.origin.Instructions()), func(in *ir.Instruction) bool { return in.Block.Loop != e.origin })
}

func isFloat(kind string) bool { return kind == "float" || kind == "half" }

// splitsIntoLanes reports whether the machine code for a vector load or store moves single elements.
func (e explainer) splitsIntoLanes(l *machineLoop, access *ir.Instruction, vector ir.VectorType) bool {
	lane := fmt.Sprintf("(%s (s%d)", access.Op, e.Module.Bits(vector.Element))
	pieces := 0
	for in := range instructionsOf(l.own) {
		if strings.Contains(in.memory, lane) && slices.Contains(e.origins(in), access) {
			pieces++
		}
	}
	return pieces >= vector.Lanes
}

func (e explainer) whyNoHVX(bytes int, floats bool) string {
	switch {
	case e.hvxBytes() == 0:
		return "HVX is off without `-mhvx`"
	case floats && e.floatFlag() != "":
		return e.floatFlag()
	case bytes < e.hvxBytes():
		return fmt.Sprintf("its vectors have %d bytes and an HVX register has %d, so it uses the scalar registers", bytes, e.hvxBytes())
	}
	return "the backend split its vectors into scalar code"
}

// floatFlag returns the flag that HVX lacks for floats, or "".
func (e explainer) floatFlag() string {
	version := numberIn(hvxVersion, e.Attribute("target-features"))
	switch {
	case version >= firstFloatHVX, version == firstFloatHVX-1 && e.build.Flags.LLVM["force-hvx-float"]:
		return ""
	case version == firstFloatHVX-1:
		return "HVX floats need `-mv69`, or `-mllvm -force-hvx-float` on this v68"
	}
	return fmt.Sprintf("HVX floats need `-mv69`; v%d has none", version)
}

// floatRefusal returns the flag behind a "not profitable" of the vectorizer, which prices
// float operations that HVX may not use as scalar code.
func (e explainer) floatRefusal() (reason loop.Reason, ok bool) {
	for _, in := range e.ownInstructions() {
		if !isFloat(in.Type()) || in.Op == "phi" || e.hvxBytes() == 0 {
			continue
		}
		if flag := e.floatFlag(); flag != "" {
			return loop.Reason{Code: loop.Disabled, Message: flag, Subjects: hwloop.Known(loop.Verbatim("-mv69")), Position: hwloop.PlaceOf(in)}, true
		}
		if strings.HasPrefix(in.Callee(), "llvm.fmuladd.") {
			message := "HVX has no fused multiply-add; build with `-ffp-contract=off` or `-ffp-contract=fast`"
			return loop.Reason{Code: loop.Disabled, Message: message, Subjects: hwloop.Known(loop.Verbatim("-ffp-contract=off")), Position: hwloop.PlaceOf(in)}, true
		}
	}
	return loop.Reason{}, false
}
