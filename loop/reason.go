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
	// AtLinkTime says that the cause is a call into another file, which the build's link-time optimization may inline.
	AtLinkTime bool `json:"atLinkTime,omitempty"`

	// BlamesUnrolling says that the message opens with the copy's unrolling, so that a lens need not tell it again.
	BlamesUnrolling bool `json:"-"`
	// Manual is the page that explains the code, where the pass alone does not say.
	Manual string `json:"-"`
	// Obstacle is set where the cause is a call of a named function, which is the first subject.
	Obstacle CallObstacle `json:"-"`
}

// A CallObstacle says why a call stayed a call. It belongs to the callee, so it holds for other loops that call it.
type CallObstacle struct {
	Kind ObstacleKind
	Text string // The flag for ForbiddenByFlag, and the compiler's words for OtherObstacle.
}

// An ObstacleKind is one thing that keeps a function from being inlined. The zero value is none.
type ObstacleKind int

// The obstacles that leave the inliner no body to look at.
const (
	Undefined    ObstacleKind = iota + 1 // The file only declares it.
	Multiversion                         // One of several versions is chosen at run time.
	Aliased                              // It is another name for a function.
)

// The obstacles for which the inliner refuses a body.
const (
	TooLarge ObstacleKind = iota + Aliased + 1
	MarkedNoInline
	MarkedOptNone
	CallerOptNone
	ForbiddenByFlag
	Weak
	Recursive
	Variadic
	DynamicStack
	ReturnsTwice
	ComputedGoto
	OtherFeatures
	OtherAttributes
	OtherObstacle
)

// HasBody reports whether the inliner saw the function's body, and refused it.
func (k ObstacleKind) HasBody() bool { return k >= TooLarge }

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
	Untraced    Code = "untraced" // Its code was not found, and nothing proves it gone.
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
