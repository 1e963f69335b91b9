package loop

// A Reason is the one cause of a refusal, in the source's own terms.
type Reason struct {
	Code Code `json:"code"`
	// Message completes "not vectorized: ...". Source text stands in backticks; it holds no path.
	Message  string `json:"message"`
	Position        // The statement at fault, where there is one.

	Detail  Detail    `json:"detail,omitempty"`
	Related []Related `json:"related,omitempty"`
	// Subjects are the source expressions at fault: the pointers that may overlap, the callee, the stride.
	Subjects []Expr `json:"subjects,omitempty"`
	Proven   bool   `json:"proven,omitempty"` // A dependence is certain, not merely possible.
	Clang    string `json:"clang,omitempty"`  // The compiler's own words.
}

// Related is another place that takes part in a cause.
type Related struct {
	Position
	Message string `json:"message"`
}

// A Code names a kind of Reason. docs/reasons.md has a section on each.
type Code string

// Codes for any pass.
const (
	Disabled    Code = "disabled"
	NotCompiled Code = "not-compiled"
	Other       Code = "other"
)

// Codes of the vectorizer and Polly.
const (
	Dependence           Code = "dependence"
	MayAlias             Code = "may-alias"
	Stride               Code = "stride"
	FPReorder            Code = "fp-reorder"
	Call                 Code = "call"
	Recurrence           Code = "recurrence"
	Uncountable          Code = "uncountable"
	EarlyExit            Code = "early-exit"
	ControlFlow          Code = "control-flow"
	UnsupportedOperation Code = "unsupported-operation"
	Instrumentation      Code = "instrumentation"
	NotProfitable        Code = "not-profitable"
	OuterLoop            Code = "outer-loop"
	NotAffine            Code = "not-affine"
)

// Codes of the hardware-loop pass, beside Call and Stride.
const (
	HelperCall      Code = "helper-call"
	RegisterClobber Code = "register-clobber"
	NestDepth       Code = "nest-depth"
	Exits           Code = "exits"
	NoCounter       Code = "no-counter"
	BoundVaries     Code = "bound-varies"
	WideCounter     Code = "wide-counter"
	MayWrap         Code = "may-wrap"
	Layout          Code = "layout"
)
