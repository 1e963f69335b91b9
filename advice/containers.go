package advice

import (
	"regexp"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/llvm/ir"
)

// A class that derives from a container may inherit its subscript, and yet have a data() that starts elsewhere.
// Only the compiled fix tells which data() it calls.

var (
	dataMethod = regexp.MustCompile(`4data[BEI]`)
	ofLibrary  = regexp.MustCompile(`^_ZN?[KRO]*S[ts]`)
)

// callsOwnData reports whether a plan adds a call of a data() that is not the library's.
func callsOwnData(plan edit.Plan, before, after *ir.Module) bool {
	takesData := slices.ContainsFunc(plan, func(step edit.Step) bool { return strings.HasSuffix(step.Subject, ".data()") })
	return takesData && before != nil && after != nil && ownDataCalls(after) > ownDataCalls(before)
}

func ownDataCalls(m *ir.Module) (count int) {
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			for _, in := range block.Instructions {
				if in.IsCall() && dataMethod.MatchString(in.Callee()) && !ofLibrary.MatchString(in.Callee()) {
					count++
				}
			}
		}
	}
	return count
}
