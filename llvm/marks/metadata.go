package marks

import "strings"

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
