// Package target describes the machines that code is compiled for. Each architecture is one
// row of a table, found by its triple. A row says what the machine can do and what it needs,
// so other packages ask "does it have hardware loops?", and never which machine it is.
package target

import (
	"slices"
	"strings"
)

// A Target is one architecture. The zero value is a machine of which nothing is known.
// Its slices are shared, and must not be changed.
type Target struct {
	Name string // For messages.
	// Family is the same for architectures that share their flags and a C library's headers.
	Family string
	// MarchSetsWidth says that -march chooses between the family's 32 and 64 bits, whatever the triple.
	MarchSetsWidth bool

	// HardwareLoops says that the backend makes loops that need no compare and branch.
	// Verdicts then come from the backend, so every analysis runs it.
	HardwareLoops bool
	// LoopCounterBits is the width of a hardware loop's counter. A wider count rules such a loop out.
	LoopCounterBits int
	// Pipeliner says that the backend overlaps iterations, and obeys `pipeline` hints.
	Pipeliner bool
	// Packets says that instructions issue in packets of one cycle each.
	// A loop's cost and spills are then counted in the analysis itself, without llvm-mca.
	Packets bool
	// StandInCPUs are what llvm-mca simulates if it has no model of the CPU in use, or of its instructions.
	StandInCPUs []string
	// CyclesPerInstruction is a rough figure for a small core, for use without llvm-mca. It is 0 for cores that issue several at once.
	CyclesPerInstruction float64

	// VectorFeatures are the LLVM features of which a function needs one to have vectors. See [Target.LacksVectors].
	VectorFeatures []string
	// VectorUnitFlag switches on a vector unit that no CPU implies, or is "".
	VectorUnitFlag string
	// VectorUnitName names that unit, and VectorUnitErrors are parts of clang's errors for code that needs it.
	VectorUnitName   string
	VectorUnitErrors []string
	// VectorizerOptIn says that no -O level runs the loop vectorizer without -fvectorize.
	VectorizerOptIn bool
	// CoreVectorBits is the width of the vectors that general registers hold without a vector unit, or 0.
	CoreVectorBits int
	// ScalableUnitBits is the width of a scalable vector when LLVM's vscale is 1, or 0 without such vectors.
	ScalableUnitBits int
	// VectorMath lists the libraries of vector math that are usual on the triple's system, the likeliest first.
	VectorMath []MathLibrary

	Headers Headers

	prefixes []string // How its triples start.
	cpus     []string // How the names of its CPUs start, if it can hide behind another triple of its family.
}

// A MathLibrary has vector forms of the C library's math functions.
type MathLibrary struct {
	Name string // As -fveclib takes it.
	Link string // What to link with, for a message.
	// SinceClang is the first major version that calls this architecture's functions.
	// An earlier one takes the flag too, and calls those of x86.
	SinceClang int

	system string // A part of the triples where it is usual.
}

// Headers says where a cross compile gets the C library's headers.
type Headers struct {
	Debian string // The architecture in the names of Debian's cross packages, or "".
	// GNU is the start of GNU's triples, where clang's own has more, such as a version. It is "" if they agree.
	GNU string
	// SDK says how to get the vendor's own headers, or is "".
	SDK string
	// NewlibMacros define what newlib's headers do not know of the architecture.
	NewlibMacros []string
}

// Of returns the target of a triple, such as "aarch64-linux-gnu", or the zero Target.
func Of(triple string) Target {
	for _, t := range table {
		if slices.ContainsFunc(t.prefixes, func(prefix string) bool { return strings.HasPrefix(triple, prefix) }) {
			t.VectorMath = usualOn(triple, slices.Concat(onEveryArchitecture, t.VectorMath))
			return t
		}
	}
	return Target{}
}

// OfCPU is Of for a compiler whose triple may name only the family. GCC's is arm-none-eabi for every Cortex-M.
func OfCPU(triple, cpu string) Target {
	named := Of(triple)
	for _, t := range table {
		if t.Family == named.Family && slices.ContainsFunc(t.cpus, func(prefix string) bool { return strings.HasPrefix(cpu, prefix) }) {
			return Of(t.prefixes[0])
		}
	}
	return named
}

func usualOn(triple string, libraries []MathLibrary) []MathLibrary {
	return slices.DeleteFunc(libraries, func(l MathLibrary) bool { return !strings.Contains(triple, l.system) })
}

// Known reports whether the table has a row for the target.
func (t Target) Known() bool { return t.Family != "" }

// LacksVectors reports whether a function is known to have no vector instructions.
// features is its "target-features" attribute, such as "+cx8,+sse,-avx".
func (t Target) LacksVectors(features string) bool {
	for feature := range strings.SplitSeq(features, ",") {
		if slices.Contains(t.VectorFeatures, feature) {
			return false
		}
	}
	return len(t.VectorFeatures) > 0
}
