package loop

// A Hint is one option of a loop pragma, and whether the compiler obeyed it.
type Hint struct {
	Option   string       `json:"option"`
	Value    string       `json:"value"`
	Status   HintStatus   `json:"status"`
	Metadata List[string] `json:"metadata"`
	Why      string       `json:"why"`
	Position              // The option as written, or the macro that holds it.
}

// HintStatus says how many main copies obeyed a hint.
type HintStatus string

// The states of a hint.
const (
	Honored HintStatus = "honored"
	Partly  HintStatus = "partly"
	Ignored HintStatus = "ignored"
)

// A Warning is something about a loop that its author is unlikely to want.
type Warning struct {
	Code     WarningCode `json:"code"`
	Message  string      `json:"message"`
	Position             // The pragma or statement at fault, where there is one.

	// Detail is NoVectorMath where a Scalarized loop lacks only a library of vector math, or LanesInOrder.
	Detail Detail `json:"-"`
}

// A WarningCode names a kind of Warning.
type WarningCode string

// The warnings.
const (
	UnknownHint    WarningCode = "unknown-hint"
	ReordersFloats WarningCode = "reorders-floats"
	WrongCode      WarningCode = "wrong-code"
	Scalarized     WarningCode = "scalarized"
	Slower         WarningCode = "slower"
	DeadVectorLoop WarningCode = "dead-vector-loop"
)
