package loop

// The details that only GCC's refusals have, each with its Reason's Subjects.
const (
	NoRemainder    Detail = "no-remainder"     // not-profitable: the flag whose cost model allows no scalar remainder.
	NoOverlapCheck Detail = "no-overlap-check" // may-alias: the pointers, that of the store first. The cost model allows no check.
	IndexMayWrap   Detail = "index-may-wrap"   // not-affine: the access, then its unsigned or narrow index.
	LanesInOrder   Detail = "lanes-in-order"   // Of the warning scalarized: a floating-point sum takes its lanes one by one.
	MayTrap        Detail = "may-trap"         // control-flow: the floating-point operation that stands under a condition.
)

// NoSourceFacts is the note that clang's front end could not read the file beside GCC.
const NoSourceFacts NoteCode = "no-source-facts"
