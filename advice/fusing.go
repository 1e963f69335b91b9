package advice

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/loop"
)

// A scalar `sum += a * b` is one fused instruction, and rounds once. Vector code that keeps the order
// of that sum multiplies first, and rounds twice. So a flag can change results in a loop that it was not meant for.

// unfusedIn returns a function in which the finding brings about such a sum, or "".
func (f *finding) unfusedIn(before, after loop.Unit) string {
	if !f.tester.Fuses {
		return ""
	}
	known, hosts := orderedSums(before), f.hosts()
	for _, function := range orderedSums(after) {
		if i := slices.Index(known, function); i >= 0 {
			known = slices.Delete(known, i, i+1)
		} else if len(f.patch.Flags) > 0 || slices.Contains(hosts, function) {
			return function
		}
	}
	return ""
}

// orderedSums names the function of each vector loop that adds floats in order.
func orderedSums(u loop.Unit) (functions []string) {
	for _, l := range u.Loops {
		for _, c := range l.MainCopies() {
			plan, _ := loop.Find[loop.Vectorized](c)
			if c.NoGain == loop.SumInOrder || slices.ContainsFunc(plan.Carried, func(v loop.Carried) bool { return v.Ordered }) {
				functions = append(functions, c.Function)
			}
		}
	}
	return functions
}

// withUnfusing adds the promise that such a sum asks for.
func withUnfusing(fix loop.Fix, function string) loop.Fix {
	if function == "" {
		return fix
	}
	promise := "without `-ffp-contract=off`, a sum of products in " + edit.Quote(function) + " may round differently"
	fix.Promise, fix.Rounds = strings.Join(lists.Filter([]string{fix.Promise, promise}, func(p string) bool { return p != "" }), "; "), true
	return fix
}
