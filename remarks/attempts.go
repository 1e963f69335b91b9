package remarks

import (
	"strconv"
	"strings"

	"loopls/loop"
)

// An Attempt is the vectorizer's visit to one innermost loop.
type Attempt struct {
	Function      string
	loop.Position // The loop's start, or a place just before it if the loop has no metadata.

	// Width is 0 for a refusal, and 1 without Scalable for a loop that was only interleaved.
	Width      int
	Scalable   bool
	Interleave int
	Dead       bool // The loop runs too few times, so the vectorizer dropped its new loop and left the old one unmarked.

	Remarks []Remark // All that the vectorizer said, in order. The last is its verdict.
}

// Transformed reports whether the vectorizer made a new loop, be it only an interleaved one.
func (a *Attempt) Transformed() bool { return a.Width > 0 }

// Vectorized reports whether the new loop has more than one lane.
func (a *Attempt) Vectorized() bool { return a.Width > 1 || a.Scalable }

// Attempts groups the vectorizer's remarks. They name no loop, but those on
// one loop come in a row and end with a verdict at the loop's start.
func Attempts(record []Remark) []*Attempt {
	var attempts []*Attempt
	var open []Remark
	finish := func() {
		if len(open) > 0 {
			attempts = append(attempts, newAttempt(open))
			open = nil
		}
	}
	for _, r := range record {
		if !r.fromVectorizer() {
			continue
		}
		if r.Name == "VectorizationDead" && len(attempts) > 0 { // It follows the verdict.
			attempts[len(attempts)-1].Dead = true
			continue
		}
		if len(open) > 0 && open[0].Function != r.Function {
			finish()
		}
		open = append(open, r)
		if r.endsAttempt() {
			finish()
		}
	}
	finish()
	return attempts
}

func (r Remark) fromVectorizer() bool {
	return r.Pass == "loop-vectorize" || r.Pass == "" && r.Kind != Failure && !strings.HasPrefix(r.Message(), "loop not distributed")
}

func (r Remark) endsAttempt() bool {
	if r.Kind == Missed {
		// A refusal on cost comes as a pair: first the width, then the interleaving.
		return r.Name != "VectorizationNotBeneficial"
	}
	// No verdict follows these two.
	return r.Kind == Passed || r.Name == "AllDisabled" || r.Name == "TooManyMemoryRuntimeChecks"
}

func newAttempt(said []Remark) *Attempt {
	verdict := said[len(said)-1]
	a := &Attempt{Function: verdict.Function, Position: verdict.Position, Remarks: said}
	if verdict.Kind == Passed {
		width, scalable := strings.CutPrefix(verdict.Arg("VectorizationFactor").Value, "vscale x ")
		lanes, _ := strconv.Atoi(width)
		a.Width, a.Scalable, a.Interleave = max(lanes, 1), scalable, max(verdict.Int("InterleaveCount"), 1)
	}
	return a
}
