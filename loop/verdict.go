package loop

import (
	"slices"
	"strconv"
)

// A Verdict is one thing worth telling about a copy: what a pass did to it, or why a pass did not.
// A copy's results hold more, such as the plan of a vector loop. Its verdicts are what a lens shows.
type Verdict struct {
	Kind VerdictKind
	Pass Pass // Empty for LeftAsLoop.
	Form Form

	Guard  Expr     // Of a Vectorize verdict.
	Calls  []string // Of a Replace or ReplacePartly verdict.
	Cost   Cost     // Of a PacketCost verdict.
	Reason *Reason  // Of a Refusal, NoCode or NotKnown verdict.

	// Minor verdicts are left out of a loop's outcome unless all its copies have them.
	Minor bool
}

// A VerdictKind says what happened to a copy.
type VerdictKind int

// The kinds of verdict. The comments name the fields of Form that each uses.
const (
	LeftAsLoop       VerdictKind = iota
	Vectorize                    // Width, Interleave, Scalable, HVX.
	VectorCode                   // By, and Bits or HVX.
	SomeVectorCode               // The same.
	ScalarCode                   // What a full unrolling left.
	GainsNothing                 // NoGain.
	Replace                      // The loop became library calls.
	ReplacePartly                // Some of its stores did.
	Delete                       // Deleted.
	UnrollFully                  // Factor.
	Unroll                       // Factor.
	UnrollAndJam                 // Factor.
	InterleaveScalar             // Factor.
	Distribute
	Interchange
	Collapse
	RunPolly        // Polly.
	UseHardwareLoop // Register.
	PredicateTail   // A hardware loop that is tail-predicated.
	Pipeline
	PacketCost
	Refusal
	NoCode   // The compiler never generated the loop's function.
	NotKnown // The loop's code was not found.
)

// A Form tells apart verdicts of one kind, such as vectors of 4 and of 8 lanes.
type Form struct {
	Width, Interleave int
	Scalable, HVX     bool
	By                Author
	Bits              int // 0 for the loop vectorizer's code.
	NoGain            NoGain
	Factor            int // 0 for none, or one that is not known.
	Register          string
	Polly             Polly
	Deleted           Deleted
}

// A Cost is the packets that a copy spends on one iteration of the source.
type Cost struct {
	Packets float64
	AtMost  bool // A shorter path through the body takes fewer.
	// VectorSource says that the source is vector code, so that an iteration does more than one element.
	VectorSource bool
}

// Cost returns the cost of a copy that has a Machine.
func (c Copy) Cost() Cost {
	// Three digits tell apart any two bodies whose difference would be felt.
	const digits = 3
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(c.Machine.PacketsPerElement(), 'g', digits, 64), 64)
	simd, _ := Find[SIMD](c)
	return Cost{Packets: rounded, AtMost: c.Machine.FewestPackets > 0, VectorSource: simd.By == BySource}
}

// IsSuccess reports whether the verdict is one that a loop is tuned for.
func (v Verdict) IsSuccess() bool {
	switch v.Kind {
	case Vectorize, VectorCode, SomeVectorCode, Replace, ReplacePartly, UnrollFully, UseHardwareLoop, PredicateTail, RunPolly:
		return true
	default:
		return false
	}
}

// IsFailure reports whether the verdict is a refusal that counts against the loop.
// A flag that switches the vector unit off does, since it is seldom meant to.
func (v Verdict) IsFailure() bool {
	return v.Reason != nil && (!v.Reason.Code.Expected() || v.Reason.Detail == UnitOff)
}

// Expected reports whether a refusal with this code surprises nobody who knows the source and its flags.
func (c Code) Expected() bool {
	return c == OuterLoop || c == NotCompiled || c == Untraced || c == Disabled || c == NestDepth || c == ScalarTail || c == NoMask
}

// Actionable reports whether a change to the source or the flags can lift a refusal with this code.
func (c Code) Actionable() bool { return !c.Expected() && c != NotProfitable && c != Other }

// sameKind reports whether two verdicts say that the same thing happened, in whatever form.
func (v Verdict) sameKind(other Verdict) bool {
	return v.Kind == other.Kind && v.Cost == other.Cost && (v.Kind != Refusal || v.Pass == other.Pass)
}

// sameForm compares all but the reasons of two verdicts of the same kind.
func (v Verdict) sameForm(other Verdict) bool {
	return v.Form == other.Form && v.Guard.Equal(other.Guard) && slices.Equal(v.Calls, other.Calls)
}
