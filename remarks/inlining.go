package remarks

import (
	"strings"

	"loopls/loop"
)

// A call lies in one function, after any inlining of the code around it.
type call struct {
	caller, callee string // Symbols.
	loop.Position
}

// NotInlined holds the inliner's last word on each call that it left alone.
type NotInlined map[call]Remark

// Add keeps r if it is such a word, and reports whether r is the inliner's at all.
func (n NotInlined) Add(r Remark) bool {
	if r.Pass == "inline" && r.Kind == Missed {
		callee := r.Arg("Callee").Value
		n[call{r.Function, callee, r.Position}] = r
		n[call{r.Function, callee, loop.Position{}}] = r // For calls that were merged, and lost their place.
	}
	return r.Pass == "inline"
}

// Why returns the inliner's reason, such as "recursive" or "too costly", or "" if it gave none.
func (n NotInlined) Why(caller, callee string, at loop.Position) string {
	r := n[call{caller, callee, at}]
	if r.Name == "TooCostly" {
		return "too costly" // Its cost says nothing: the inliner stops counting at the threshold.
	}
	return strings.TrimSpace(r.Arg("Reason").Value)
}
