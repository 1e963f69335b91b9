package marks

import (
	"slices"
	"strings"
)

// LoopNode is the kind of metadata on the branch that repeats a loop. Its properties follow.
const LoopNode = "llvm.loop"

// The properties that hints become (clang's CGLoopInfo.cpp).
const (
	VectorizeEnable  = "llvm.loop.vectorize.enable"
	VectorizeWidth   = "llvm.loop.vectorize.width"
	ScalableEnable   = "llvm.loop.vectorize.scalable.enable"
	PredicateEnable  = "llvm.loop.vectorize.predicate.enable"
	ParallelAccesses = "llvm.loop.parallel_accesses"
	InterleaveCount  = "llvm.loop.interleave.count"
	UnrollEnable     = "llvm.loop.unroll.enable"
	UnrollDisable    = "llvm.loop.unroll.disable"
	UnrollFull       = "llvm.loop.unroll.full"
	UnrollCount      = "llvm.loop.unroll.count"
	JamEnable        = "llvm.loop.unroll_and_jam.enable"
	JamDisable       = "llvm.loop.unroll_and_jam.disable"
	JamCount         = "llvm.loop.unroll_and_jam.count"
	DistributeEnable = "llvm.loop.distribute.enable"
	PipelineDisable  = "llvm.loop.pipeline.disable"
	PipelineInterval = "llvm.loop.pipeline.initiationinterval"
)

// The follow-ups: properties that hold the hints for the loop that a pass makes.
const (
	AfterDistribution  = "llvm.loop.distribute.followup_all"
	AfterVectorization = "llvm.loop.vectorize.followup_all"
	AfterUnrolling     = "llvm.loop.unroll.followup_all"
	AfterJamming       = "llvm.loop.unroll_and_jam.followup_outer"
	InnerAfterJamming  = "llvm.loop.unroll_and_jam.followup_inner"
)

// IsFollowup reports whether a property is a follow-up, listed above or not.
func IsFollowup(property string) bool { return strings.Contains(property, ".followup_") }

// The properties that no hint gives.
const (
	MustProgress = "llvm.loop.mustprogress" // The language lets the compiler assume that the loop ends.
	IsVectorized = "llvm.loop.isvectorized" // On the vector loop, and on the scalar one behind it.
	PeeledCount  = "llvm.loop.peeled.count"
)

// switches are the properties that turn a pass on or off. Up to LLVM 23 an operand says which, and later the name does:
//
//	!{!"llvm.loop.vectorize.enable", i1 true}    →  !{!"llvm.loop.vectorize.enable"}
//	!{!"llvm.loop.vectorize.enable", i1 false}   →  !{!"llvm.loop.vectorize.disable"}
var switches = []string{VectorizeEnable, ScalableEnable, PredicateEnable, DistributeEnable}

// A node is metadata or one of its operands, as package ir holds it.
type node[N any] interface {
	Elements() []N
	Value() string
}

// A Property is one tuple of a loop node, with the same Name and Value in every release of LLVM.
type Property struct {
	Name    string // A switch has its ".enable" name, whether it is on or off.
	Value   string // "true" or "false" for a switch; otherwise the last operand, or "".
	Written string // The name in the IR.
}

// ReadProperty reads an element of a loop node. ok is false for one that is no property, such as a position.
func ReadProperty[N node[N]](tuple N) (p Property, ok bool) {
	elements := tuple.Elements()
	if len(elements) == 0 || !strings.HasPrefix(elements[0].Value(), LoopNode+".") {
		return p, false
	}
	name := elements[0].Value()
	p = Property{Name: name, Written: name}
	subject, off := strings.CutSuffix(name, ".disable")
	switch {
	case len(elements) > 1:
		p.Value = elements[len(elements)-1].Value()
	case off && slices.Contains(switches, subject+".enable"):
		p.Name, p.Value = subject+".enable", "false"
	case slices.Contains(switches, name):
		p.Value = "true"
	}
	return p, true
}

// Lookup returns the Value of a loop node's property. It does not look into follow-ups.
func Lookup[N node[N]](loopNode N, name string) (value string, ok bool) {
	for _, tuple := range loopNode.Elements() {
		if p, ok := ReadProperty(tuple); ok && p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}
