package test

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

func tripIsUnknown(m markedLine) bool {
	return lists.All(m.loops, func(l loop.Loop) bool { return l.Trip.Kind == loop.Unknown })
}

func parseTrip(groups []string) (check, error) {
	kind := map[string]loop.TripKind{"=": loop.Exact, "<=": loop.AtMost}[groups[0]]
	return func(m markedLine) bool {
		return slices.ContainsFunc(m.loops, func(l loop.Loop) bool {
			matches := func(want string) bool { return sameValue(l.Trip.Expr.String(), want) }
			return l.Trip.Kind == kind && slices.ContainsFunc(strings.Split(groups[1], "|"), matches)
		})
	}, nil
}

var variable = regexp.MustCompile(`[A-Za-z_]\w*(?:(?:->|\.)\w+|\[\w+\])*`)

// sameValue compares two trip expressions on sample values. Go's constant expressions have the same form.
func sameValue(got, want string) bool {
	samples := []int{0, 1, 2, 3, 7, 48, 49, 100}
	if strings.Contains(want, "max(") {
		samples = append(samples, -5, -1)
	}
	same := fmt.Sprintf("(%s) == (%s)", got, want)
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := map[string]string{"min": "min", "max": "max"}
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, variable.ReplaceAllStringFunc(same, func(name string) string {
			if values[name] == "" {
				values[name] = fmt.Sprintf("(%d)", samples[random.IntN(len(samples))])
			}
			return values[name]
		}))
		if err != nil || result.Value.String() != "true" {
			return strings.ReplaceAll(got, " ", "") == want
		}
	}
	return true
}
