package marks

// The blocks of clang's front end (CGStmt.cpp, CGStmtOpenMP.cpp).
const (
	ForCondition    Prefix = "for.cond"
	ForBody         Prefix = "for.body"
	WhileCondition  Prefix = "while.cond"
	WhileBody       Prefix = "while.body"
	DoBody          Prefix = "do.body"
	OpenMPCondition Prefix = "omp.inner.for.cond"
	OpenMPBody      Prefix = "omp.inner.for.body"
	Cleanup         Prefix = "cleanup" // It runs where a scope ends.

	ForCleanup Suffix = "cleanup" // As in "for.cond.cleanup", which is outside the loop.
)

// StatementHeaders are the blocks with which a for, while or do statement repeats.
var StatementHeaders = Prefixes{ForCondition, WhileCondition, WhileBody, DoBody}

// Conditions are the blocks that evaluate a test at the top of a loop, with its && and ||.
var Conditions = Prefixes{ForCondition, WhileCondition, OpenMPCondition, "land.rhs", "land.end", "lor.rhs", "lor.end"}

// The blocks of the loop vectorizer (LoopVectorize.cpp).
const (
	VectorBlock       Prefix = "vector." // Its main loop, or a check or preheader of that.
	VectorPreheader   Prefix = "vector.ph"
	VectorBody        Prefix = "vector.body"
	MiddleBlock       Prefix = "middle." // Between a vector loop and its remainder.
	EpilogueBlock     Prefix = "vec.epilog"
	EpiloguePreheader Prefix = "vec.epilog.ph"
	EpilogueBody      Prefix = "vec.epilog.vector.body"
)

// VectorBodies are the vectorizer's main loop, and the narrower one that follows it.
var VectorBodies = Prefixes{VectorBody, EpilogueBody}

// The vectorizer's count of the iterations that are done, before and after a pass through its body.
const (
	VectorIndex     Prefix = "%index"
	NextVectorIndex Prefix = "%index.next"
)

// The suffixes of the other loop passes.
const (
	UnrollEpilogue Suffix = "epil"      // The iterations that an unrolled loop leaves over.
	UnrollPrologue Suffix = "prol"      // The same, run before it.
	UnrollExit     Suffix = "unr-lcssa" // Between an unrolled loop and its epilogue.
	Unswitched     Suffix = "us"
	VersionedOff   Suffix = "lver.orig" // The loop as it was, for when a run-time check fails.
	SplitOuter     Suffix = "outer"     // LoopSimplify makes two nested loops of one with two ways back.
	Preheader      Suffix = "preheader"
	RotatedEntry   Suffix = "lr.ph" // The preheader that rotating a loop adds.
)

// UnrollRemainder reports whether a block is in the epilogue or the prologue of an unrolled loop.
func UnrollRemainder(name string) bool { return UnrollEpilogue.On(name) || UnrollPrologue.On(name) }

// What Polly generates.
const (
	PollyBlock          Prefix = "polly"
	PollyThreadArgument Prefix = "%polly.subfunc.arg." // The rest is the name of the value that was passed.

	PollyThreadFunction = "_polly_subfn"      // In the symbol of a function that runs a parallel nest.
	PollyOptimized      = `"polly-optimized"` // An attribute of each function that it changed.
)
