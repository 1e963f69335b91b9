package loop

import (
	"slices"

	"loopls/internal/lists"
)

// A Fix is a change that was compiled and seen to improve a loop.
type Fix struct {
	Title   string       `json:"title"`             // What it does, and after an arrow what it gains.
	Action  string       `json:"-"`                 // What it does.
	Effect  string       `json:"-"`                 // What it gains.
	Promise string       `json:"promise"`           // What the user vouches for; empty if the compiler proves it.
	After   string       `json:"after"`             // The loop's summary with the fix.
	Gain    float64      `json:"gain,omitempty"`    // The estimated speed-up of the nest, as a factor; 0 if there is no estimate.
	Guarded bool         `json:"guarded,omitempty"` // The gain holds only where the new vector code's guard passes.
	Rounds  bool         `json:"rounds,omitempty"`  // Floating-point results may differ.
	Flags   List[string] `json:"flags"`
	Edits   List[Edit]   `json:"edits"`
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// The rest of this file says what a loop lacks that a fix might bring.

// Refusals returns the different causes for which a pass refused main copies that could have gained from it.
func (l Loop) Refusals(pass Pass) []Reason {
	var found []Reason
	for _, c := range l.MainCopies() {
		r := c.Refusal(pass)
		if r == nil || r.Code == NotCompiled || r.Code == OuterLoop || r.Code == NestDepth || pass == PassVectorize && c.NeedsNoVectorizer() {
			continue
		}
		if !slices.ContainsFunc(found, func(other Reason) bool { return sameReason(&other, r) }) {
			found = append(found, *r)
		}
	}
	return found
}

// NeedsNoVectorizer reports vector code, or a call of memset or memcpy in the loop's place: nothing is left to gain.
func (c Copy) NeedsNoVectorizer() bool { return c.IsVectorCode() || c.IsReplaced() }

// HasProvenDependence reports whether an iteration is certain to need the result of another.
func (l Loop) HasProvenDependence() bool {
	return slices.ContainsFunc(l.Refusals(PassVectorize), func(r Reason) bool { return r.Proven })
}

// HasBadVectorCode reports whether the loop's vector code is wrong, never runs, is slower than scalar code, or is vector code in name only.
func (l Loop) HasBadVectorCode() bool { return l.Warns(WrongCode, Scalarized, Slower, DeadVectorLoop) }

// Guard returns the first condition that a main copy's vector body needs. It is unknown if there is none.
func (l Loop) Guard() Expr { return FirstKnown(lists.Map(l.MainCopies(), Copy.Guard)...) }

// Overlaps returns the pairs of pointers that the main copies check at run time.
func (l Loop) Overlaps() [][2]Expr {
	var pairs [][2]Expr
	for _, c := range l.MainCopies() {
		vector, _ := Find[Vectorized](c)
		pairs = append(pairs, vector.Overlaps...)
	}
	return pairs
}

// IgnoredHints returns the hints that no main copy obeyed.
func (l Loop) IgnoredHints() []Hint {
	return lists.Filter(l.Hints, func(h Hint) bool { return h.Status == Ignored })
}
