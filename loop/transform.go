package loop

// Unrolled is a loop whose body was repeated.
type Unrolled struct {
	Full    bool `json:"full"`
	Factor  int  `json:"factor"`  // If Full, the number of iterations.
	Runtime bool `json:"runtime"` // The count is not known, so a remainder follows.
	// Early is set if the vectorizer got the unrolled loop, so that each of its lanes does Factor iterations.
	Early bool `json:"early,omitempty"`
}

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
