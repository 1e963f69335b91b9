package loop

// Vectorized is the vector plan, as read from the generated code.
type Vectorized struct {
	Width         int  `json:"width"` // Times the hardware's scale, if Scalable.
	Interleave    int  `json:"interleave"`
	Scalable      bool `json:"scalable"`
	Tail          Tail `json:"tail"`
	OverlapChecks bool `json:"overlapChecks"`
	Guard         Expr `json:"guard,omitzero"` // What else must hold for the vector body to run.
	EarlyExit     bool `json:"earlyExit"`
	HVX           bool `json:"hvx"`

	MinTrip       int       `json:"minTrip,omitempty"`       // The smallest count at which the vector body runs.
	EpilogueWidth int       `json:"epilogueWidth,omitempty"` // A narrower vector loop that runs after it.
	Folded        bool      `json:"folded,omitempty"`        // It became straight-line code.
	Overlaps      [][2]Expr `json:"overlaps,omitempty"`      // The pointers that are checked at run time.
	Carried       []Carried `json:"carried,omitempty"`
	Accesses      []Access  `json:"accesses,omitempty"`

	MaxTrip int `json:"-"` // The greatest count that Guard allows, or 0 if it does not say.
	// Reserved is how many iterations the vector body cannot have: peeled ones, the part
	// before a test in the middle, and the last one if the body may read past its end.
	Reserved int `json:"-"`
}

// Passes returns how often the vector body runs at a count, if it does step iterations at once and its checks pass.
func (v Vectorized) Passes(count, step int) int {
	switch {
	case count < v.MinTrip || v.Exceeds(count):
		return 0
	case v.Tail == MaskedTail:
		return (count - v.Reserved + step - 1) / step
	}
	return (count - v.Reserved) / step
}

// Exceeds reports whether a count is too great for the guard.
func (v Vectorized) Exceeds(count int) bool { return v.MaxTrip > 0 && count > v.MaxTrip }

// Tail says how the iterations that fill no vector are run.
type Tail string

// The kinds of tail.
const (
	NoTail        Tail = "none"
	RemainderTail Tail = "remainder"
	MaskedTail    Tail = "masked"
)

// Carried is a value that a vector loop hands from one iteration to the next.
type Carried struct {
	Variable  Expr   `json:"variable"`
	Kind      string `json:"kind"` // "reduction" or "recurrence".
	Operation string `json:"operation,omitempty"`
	Ordered   bool   `json:"ordered,omitempty"` // A floating-point reduction that keeps the order of the source.
}

// Equal reports whether two carried values say the same.
func (c Carried) Equal(other Carried) bool {
	return c.Variable.Equal(other.Variable) && c.Kind == other.Kind && c.Operation == other.Operation && c.Ordered == other.Ordered
}

// An Access is one load or store of the source, as the vector body performs it.
type Access struct {
	Position
	Expr    Expr    `json:"expr"`
	Store   bool    `json:"store"`
	Pattern Pattern `json:"pattern"`
}

// Equal reports whether two accesses say the same.
func (a Access) Equal(other Access) bool {
	return a.Position == other.Position && a.Expr.Equal(other.Expr) && a.Store == other.Store && a.Pattern == other.Pattern
}

// A Pattern says how a vector body reaches memory.
type Pattern string

// The access patterns.
const (
	Contiguous Pattern = "contiguous"
	Uniform    Pattern = "uniform"
	Strided    Pattern = "strided"
	Gathered   Pattern = "gathered"
	LaneByLane Pattern = "lane-by-lane"
)

// SIMD is vector code that the loop vectorizer did not make.
type SIMD struct {
	By      Author `json:"by"`
	Bits    int    `json:"bits"`
	HVX     bool   `json:"hvx"`
	Partial bool   `json:"partial"` // Much of the body is still scalar.
}

// Author says who made SIMD code.
type Author string

// The authors of SIMD code.
const (
	BySLP    Author = "slp"
	BySource Author = "source"
)

// Interleaved is scalar code that the vectorizer only interleaved.
type Interleaved struct {
	Count int `json:"count"`
}

func (Vectorized) Pass() Pass  { return PassVectorize }
func (SIMD) Pass() Pass        { return PassSIMD }
func (Interleaved) Pass() Pass { return PassInterleave }

// A Detail tells apart the causes that share a Code but not a cure.
type Detail string

// The details of the vectorizer's refusals, each with its Reason's Subjects.
const (
	ReloadedBound   Detail = "reloaded-bound"   // may-alias: what the loop reads anew, then the pointer stored through.
	ReloadedValue   Detail = "reloaded-value"   // may-alias: the same, for a pointer, offset or stride.
	KeptInMemory    Detail = "kept-in-memory"   // may-alias: what the loop updates, then the pointer that may reach it.
	Overlap         Detail = "overlap"          // may-alias: the pointers, that of the store first.
	SetsErrno       Detail = "sets-errno"       // call: the function, which has a vector instruction.
	NoVectorMath    Detail = "no-vector-math"   // call: the function, which needs a vector library and no errno.
	NotInlined      Detail = "not-inlined"      // call: the function, whose body is in the file.
	CounterMayWrap  Detail = "counter-may-wrap" // uncountable: the counter.
	FloatExtremum   Detail = "float-extremum"   // fp-reorder: the variable that holds a minimum or maximum.
	ConditionalSum  Detail = "conditional-sum"  // fp-reorder: the variable.
	FewIterations   Detail = "few-iterations"   // not-profitable: none.
	UnknownDistance Detail = "unknown-distance" // dependence: the two accesses.
	WrappingIndex   Detail = "wrapping-index"   // stride: the access.
	ContainerLayout Detail = "container-layout" // uncountable, recurrence or may-alias: none.
	CollapsedNest   Detail = "collapsed-nest"   // not-affine: none.
	OpenMPRuntime   Detail = "openmp-runtime"   // call: none. may-alias: the pointer whose store may change the end of a thread's share.
)
