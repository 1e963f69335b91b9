package loop

// A Pass is a transformation that the compiler can apply or refuse.
type Pass string

// The passes.
const (
	PassVectorize    Pass = "vectorize"
	PassSIMD         Pass = "simd"
	PassInterleave   Pass = "interleave"
	PassUnroll       Pass = "unroll"
	PassIdiom        Pass = "idiom"
	PassHardwareLoop Pass = "hardware-loop"
	PassPipeline     Pass = "pipeline"
	PassDelete       Pass = "delete"
	PassPeel         Pass = "peel"
	PassUnswitch     Pass = "unswitch"
	PassDistribute   Pass = "distribute"
	PassInterchange  Pass = "interchange"
	PassUnrollAndJam Pass = "unroll-and-jam"
	PassCollapse     Pass = "collapse"
	PassPolly        Pass = "polly"

	// PassTailPredication has only refusals. Its success is HardwareLoop.TailPredicated.
	PassTailPredication Pass = "tail-predication"
)

// A Result is what one pass did to one copy. Exactly one of Effect and Reason is set.
type Result struct {
	Pass   Pass
	Effect Effect
	Reason *Reason
}

// An Effect is what an applied pass did. Each pass has its own struct type.
type Effect interface{ Pass() Pass }

// Apply returns the result of an applied pass.
func Apply(effect Effect) Result { return Result{Pass: effect.Pass(), Effect: effect} }

// Refuse returns the result of a refused pass.
func Refuse(pass Pass, reason Reason) Result { return Result{Pass: pass, Reason: &reason} }

// Applied reports whether the pass did its work.
func (r Result) Applied() bool { return r.Effect != nil }

// Find returns the copy's effect of type E, as in Find[Vectorized](c).
func Find[E Effect](c Copy) (effect E, ok bool) {
	for _, r := range c.Results {
		if effect, ok = r.Effect.(E); ok {
			break
		}
	}
	return effect, ok
}

// Has reports whether the pass was applied to the copy.
func (c Copy) Has(pass Pass) bool {
	for _, r := range c.Results {
		if r.Pass == pass && r.Applied() {
			return true
		}
	}
	return false
}

// Refusal returns why the pass refused the copy, or nil.
func (c Copy) Refusal(pass Pass) *Reason {
	for _, r := range c.Results {
		if r.Pass == pass && !r.Applied() {
			return r.Reason
		}
	}
	return nil
}

// Elements returns how many source iterations one pass through the copy's loop performs, with scalable vectors at scale 1.
func (c Copy) Elements() int {
	vector, _ := Find[Vectorized](c)
	interleaved, _ := Find[Interleaved](c)
	unrolled, _ := Find[Unrolled](c)
	jammed, _ := Find[UnrolledAndJammed](c)
	return max(vector.Width, 1) * max(vector.Interleave, interleaved.Count, 1) * max(unrolled.Factor, 1) * max(jammed.Factor, 1)
}
