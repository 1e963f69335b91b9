package marks

// The vectorizer's run-time checks (LoopVectorize.cpp, LoopUtils.cpp).
const (
	CountCheck    Prefix = "%min.iters"    // The loop runs often enough.
	DistanceCheck Prefix = "%diff.check"   // Two pointers lie at least a vector apart.
	RangeCheck    Prefix = "%bound"        // One range of memory ends before another starts.
	EqualityCheck Prefix = "%ident.check"  // A stride is 1.
	StrideCheck   Prefix = "%stride.check" // A stride is not negative.

	MemoryCheckBlock Prefix = "vector.memcheck"
	FirstCheckBlock  Prefix = "iter.check" // Of a loop that has a vector epilogue.

	// CheckedScopes names the alias scopes of the accesses that those checks keep apart.
	CheckedScopes = "LVerDomain"
)

// Checks are all the conditions, and CheckBlocks the blocks, by which the vectorizer sends control round its loop.
var (
	Checks      = Prefixes{CountCheck, DistanceCheck, StrideCheck, EqualityCheck, "%found.conflict", "%bound0", "%bound1", "%conflict.rdx"}
	CheckBlocks = Prefixes{MemoryCheckBlock, FirstCheckBlock, "vector.scevcheck", "vector.main.loop.iter.check"}
)

// VectorEntries are the blocks with which the code of a vectorized loop may start.
var VectorEntries = Prefixes{VectorPreheader, MemoryCheckBlock, FirstCheckBlock}

// EarlyExits are the blocks behind a vector loop that can leave in the middle of a vector.
var EarlyExits = Prefixes{"vector.early.exit", "middle.split"}

// LaneBlock does the work of one lane under that lane's condition.
const LaneBlock Prefix = "pred."

// The values in and around a vector body.
const (
	VectorCount      Prefix = "%n.vec"              // The count, rounded down to whole vectors.
	RoundedUpCount   Prefix = "%n.rnd.up"           // The count, for a loop with a masked tail.
	LastIteration    Prefix = "%trip.count.minus.1" // What such a loop compares its lanes with.
	UnsignedMinimum  Prefix = "%umin"               // A part of a count. With 1, it becomes the test `x != 0`, widened.
	RemainderTest    Prefix = "%cmp.n"              // Whether any iterations are left over.
	WideAccess       Prefix = "%wide."
	LaneCounters     Prefix = "%vec.i"  // Either %vec.ind, the user's counter, or the next.
	TailCounters     Prefix = "%vec.iv" // Made only to mask the tail.
	VectorReduction  Prefix = "%vec.phi"
	VectorRecurrence Prefix = "%vector.recur"
)
