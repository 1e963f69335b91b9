package loop

import "slices"

// Unrolled is a loop whose body was repeated.
type Unrolled struct {
	Full    bool `json:"full"`
	Factor  int  `json:"factor"`  // If Full, the number of iterations.
	Runtime bool `json:"runtime"` // The count is not known, so a remainder follows.
	// Early is set if the vectorizer got the unrolled loop, so that each of its lanes does Factor iterations.
	Early bool `json:"early,omitempty"`

	// Code says what a Full unrolling left. It is empty if that is not known, or if no work is left.
	Code CodeKind `json:"code,omitempty"`
	By   Author   `json:"by,omitempty"` // Who made the vectors, unless Code is scalar.
}

// A CodeKind says whether vector instructions do the work of some code.
type CodeKind string

// The kinds of code.
const (
	AllVector    CodeKind = "vector"
	PartlyVector CodeKind = "partly-vector"
	AllScalar    CodeKind = "scalar"
)

// The authors of an unrolled loop's vectors, besides those of SIMD code. All three are the loop vectorizer.
const (
	ByVectorizer Author = "vectorizer" // It worked on this loop.
	ByOuterLoop  Author = "outer-loop" // It worked on a loop around this one.
	ByInnerLoop  Author = "inner-loop"
)

// Idiom is a loop, or a store in it, that was replaced by a call.
type Idiom struct {
	Call string `json:"call"`
}

// Deleted is a loop of which no code is left.
type Deleted struct {
	Why string `json:"why,omitempty"`
}

// Peeled is a loop whose first or last iterations were moved out of it.
type Peeled struct {
	Count int `json:"count"`
}

// Unswitched is one of the copies made to move a fixed condition out of a loop.
type Unswitched struct{}

// Distributed is one of the loops that a loop was split into.
type Distributed struct{}

// Interchanged is a loop that changed places with the one around it.
type Interchanged struct{}

// Collapsed is an inner loop that OpenMP's `collapse` joined with the one around it. Its other results are those of the joined loop.
type Collapsed struct{}

// UnrolledAndJammed is an outer loop that was unrolled into its inner loop.
type UnrolledAndJammed struct {
	Factor int `json:"factor"`
}

// Polly is a loop of a nest that Polly generated anew.
type Polly struct {
	Tiled      bool `json:"tiled"`
	Vectorized bool `json:"vectorized"`
	Parallel   bool `json:"parallel"`
}

func (Unrolled) Pass() Pass          { return PassUnroll }
func (Idiom) Pass() Pass             { return PassIdiom }
func (Deleted) Pass() Pass           { return PassDelete }
func (Peeled) Pass() Pass            { return PassPeel }
func (Unswitched) Pass() Pass        { return PassUnswitch }
func (Distributed) Pass() Pass       { return PassDistribute }
func (Interchanged) Pass() Pass      { return PassInterchange }
func (UnrolledAndJammed) Pass() Pass { return PassUnrollAndJam }
func (Collapsed) Pass() Pass         { return PassCollapse }
func (Polly) Pass() Pass             { return PassPolly }

// WithUnrolledCode returns the copy with what its full unrolling left. Any other copy stays as it is.
func (c Copy) WithUnrolledCode(code CodeKind, by Author) Copy {
	for i, r := range c.Results {
		if unrolled, ok := r.Effect.(Unrolled); ok && unrolled.Full {
			unrolled.Code, unrolled.By = code, by
			c.Results = slices.Clone(c.Results)
			c.Results[i] = Apply(unrolled)
		}
	}
	return c
}
