package loop

// A Loop is one loop of the source, with all that became of it.
type Loop struct {
	Position // Its keyword, or the macro that makes it.

	End      Position `json:"end,omitzero"`
	Function string   `json:"function"` // Where it is written.
	Origin   Origin   `json:"origin"`
	Depth    int      `json:"depth"` // How many loops of its function enclose it.
	// Group is set where it stands for this many loops, which have one position and cannot be told apart.
	Group int `json:"group,omitempty"`
	// Twin is the loop whose code runs in its place, where the compiler found two functions identical and kept one.
	Twin        Position `json:"twin,omitzero"`
	Fingerprint string   `json:"fingerprint"`
	Sketch      Sketch   `json:"sketch,omitzero"`
	Summary     string   `json:"summary"`
	// AnsweredBy names the compiler, as "clang", where it stands in for a build's own that could not be run.
	AnsweredBy string `json:"answeredBy,omitempty"`
	// PreviewAt is the level, as "-O2", that the answer is for where the build does not optimize.
	PreviewAt string        `json:"previewAt,omitempty"`
	Trip      Trip          `json:"trip"`
	Profile   *Profile      `json:"profile,omitempty"`
	Time      *Time         `json:"time,omitempty"` // Only a sampled run gives it, and analysis never does.
	Hints     List[Hint]    `json:"hints"`
	Copies    List[Copy]    `json:"copies"` // At least one is a main copy.
	Warnings  List[Warning] `json:"warnings"`
	Fixes     List[Fix]     `json:"fixes"`
	NoFix     string        `json:"noFix,omitempty"` // Why a search for fixes found none.
}

// Origin says who wrote a loop.
type Origin string

// The origins of a loop.
const (
	Written      Origin = "written"
	FromLibrary  Origin = "library"  // A system header's loop, placed at the user's call.
	FromCompiler Origin = "compiler" // A loop with no source, placed at its function.
)

// MainCopies returns the copies that lenses speak of.
func (l Loop) MainCopies() []Copy {
	var copies []Copy
	for _, c := range l.Copies {
		if c.Role == Main {
			copies = append(copies, c)
		}
	}
	return copies
}

// A Copy is one descendant of a source loop in the generated code.
type Copy struct {
	Function string       `json:"function"`          // Where its code ended up, demangled.
	Variant  string       `json:"variant,omitempty"` // The instruction set of a target_clones copy, or its template instance.
	Call     Position     `json:"call,omitzero"`     // The call in Function that it was inlined through.
	Role     Role         `json:"role"`
	Trip     *Trip        `json:"trip,omitempty"` // Set where it differs from the loop's.
	Results  List[Result] `json:"results"`
	NoGain   NoGain       `json:"noGain,omitempty"`
	Spills   *Tally       `json:"spills,omitempty"` // Nil until the backend has run.
	Reloads  *Tally       `json:"reloads,omitempty"`
	Machine  *Machine     `json:"machine,omitempty"` // On Hexagon, for a copy that is a loop in the assembly.

	// Symbol and Block name its loop's header in the optimized IR. Block is empty once the loop is gone.
	Symbol string `json:"symbol,omitempty"`
	Block  string `json:"block,omitempty"`
}

// NoGain says why a copy's vector code is no faster than scalar code. It is empty where nothing shows that.
type NoGain string

// The reasons for which vector code gains nothing.
const (
	SumInOrder NoGain = "in-order"  // It adds floats one lane after another, and does little else.
	SameCost   NoGain = "same-cost" // It takes about as many packets as the scalar loop would.
)

// Role says which iterations a copy runs.
type Role string

// The roles of a copy.
const (
	Main      Role = "main"
	Remainder Role = "remainder" // A vector or unroll epilogue or prologue.
	Fallback  Role = "fallback"  // Kept for when a run-time check fails.
)

// A Trip is how many times the body starts, each time the loop is reached.
type Trip struct {
	Kind TripKind `json:"kind"`
	Expr Expr     `json:"expr,omitzero"`
	// IfNoWrap is the count where no unsigned or narrow value wraps, if only that keeps it from being exact.
	IfNoWrap Expr `json:"ifNoWrap,omitzero"`
	// Shared says that OpenMP divides these iterations among threads, so that the code runs on parts of them.
	Shared bool `json:"shared,omitempty"`
	// Joined says that OpenMP's `collapse` made one loop of a nest, and that this is the count of all of it.
	Joined bool `json:"joined,omitempty"`
	// Most is a count that the types, or the tests on the way to the loop, keep it from exceeding. It is 0 if none is known.
	Most int `json:"-"`
}

// Known reports whether anything can be said of the count.
func (t Trip) Known() bool { return t.Expr.Known() || t.IfNoWrap.Known() }

// Equal reports whether two counts say the same.
func (t Trip) Equal(other Trip) bool {
	return t.Kind == other.Kind && t.Shared == other.Shared && t.Joined == other.Joined &&
		t.Expr.Equal(other.Expr) && t.IfNoWrap.Equal(other.IfNoWrap)
}

// Constant returns the count of one run of the code, if it is exact and a number.
func (t Trip) Constant() (count int, ok bool) {
	count, ok = t.Expr.Int()
	return count, ok && t.Kind == Exact && !t.Shared
}

// TripKind says how far a Trip can be trusted.
type TripKind string

// The kinds of trip count.
const (
	Exact   TripKind = "exact"
	AtMost  TripKind = "at-most"
	Unknown TripKind = "unknown"
)
