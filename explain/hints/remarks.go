package hints

import (
	"slices"

	"loopls/remarks"
)

// reasons puts into the user's terms, by pass and name, the remarks that say why a hint was not obeyed.
var reasons = map[string]map[string]string{
	"loop-unroll": {
		"FullUnrollAsDirectedTooLarge":             "the unrolled body would be too large",
		"UnrollAsDirectedTooLarge":                 "the unrolled body would be too large",
		"CantFullUnrollAsDirectedRuntimeTripCount": "the trip count is not a constant",
		"DifferentUnrollCountFromDirected":         "no remainder loop is allowed here, so the count must divide the trip count",
	},
	"loop-distribute": {
		"MemOpsCanBeVectorized":      "its memory accesses can be vectorized as they are",
		"NoUnsafeDeps":               "it has no proven dependence to split off",
		"CantIsolateUnsafeDeps":      "its dependence cannot be split from the rest",
		"MultipleExitBlocks":         "it has more than one exit",
		"NotBottomTested":            "its exit test is not at the end of the body",
		"NotLoopSimplifyForm":        "its control flow is too irregular",
		"TooManySCEVRuntimeChecks":   "it would need too many run-time checks",
		"RuntimeCheckWithConvergent": "it would need a run-time check around a convergent call",
		"HeuristicDisabled":          "another hint turns off all that is not forced",
	},
	"loop-vectorize": {
		"VectorizationFactor": "a dependence makes that width unsafe",
		"InterleavingUnsafe":  "a dependence may make interleaving unsafe",
		"InvalidCost":         "an operation cannot be done at that width",
	},
}

// said returns the reason that a pass gave in a remark on the loop, or "".
func (a *audit) said(pass string) string {
	// The remarks on a hinted loop can have an empty pass name.
	i := slices.IndexFunc(a.Remarks, func(r remarks.Remark) bool { return (r.Pass == pass || r.Pass == "") && reasons[pass][r.Name] != "" })
	if i < 0 {
		return ""
	}
	return reasons[pass][a.Remarks[i].Name]
}
