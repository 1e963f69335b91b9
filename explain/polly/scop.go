// Package polly says which loop nests Polly generated anew and what it made of
// them, or what stopped it.
//
// Polly reports the regions that it examined, but not whether it changed them,
// and its code has no source positions. So remarks name the candidates, and the
// optimized IR decides.
package polly

import (
	"cmp"
	"slices"

	"loopls/loop"
	"loopls/remarks"
)

// A region is a part of a function that Polly examined. Its ends are the least
// and the greatest position of its code, which may lie in inlined functions.
type region struct {
	begin, end loop.Position
	modeled    bool             // Polly built its model: it is a SCoP.
	causes     []remarks.Remark // Why not.
}

func (r region) covers(p loop.Position) bool {
	// Polly compares lines and columns, whatever their files.
	order := func(a, b loop.Position) int { return cmp.Or(a.Line-b.Line, int(a.Column-b.Column)) }
	return order(r.begin, p) <= 0 && order(p, r.end) <= 0
}

// regions groups Polly's remarks by function.
func regions(record []remarks.Remark) map[string][]region {
	byFunction := map[string][]region{}
	var open region
	for _, r := range record {
		if r.Pass != "polly-detect" && r.Pass != "polly-scops" {
			continue
		}
		switch r.Name {
		case "ScopEntry", "RejectionErrors":
			open = region{begin: r.Position}
		case "ScopEnd", "InvalidScopEnd":
			open.end, open.modeled = r.Position, r.Name == "ScopEnd" && r.Message() == "SCoP ends here."
			if r.Name == "ScopEnd" && !open.modeled {
				open.causes = append(open.causes, r)
			}
			byFunction[r.Function] = append(byFunction[r.Function], open)
		default:
			if r.Kind == remarks.Missed {
				open.causes = append(slices.Clip(open.causes), r)
			}
		}
	}
	return byFunction
}
