package advice

import (
	"slices"
	"testing"

	"loopls/loop"
)

func TestRanksOnlyPossibleCounts(t *testing.T) {
	for _, c := range []struct {
		trip loop.Trip
		want []int
	}{
		{loop.Trip{Kind: loop.Exact, Expr: loop.ParseExpr("max(n, 0)")}, []int{shortTrip, longTrip}},
		{loop.Trip{Kind: loop.AtMost, Expr: loop.Int(12)}, []int{12}},
		{loop.Trip{Kind: loop.Exact, Expr: loop.ParseExpr("(min(max(n, 0), 999) + 1) / 2")}, []int{shortTrip, 500}},
		{loop.Trip{Kind: loop.Exact, Expr: loop.Name("n"), Most: 255}, []int{shortTrip, 255}},
	} {
		l := loop.Loop{Trip: c.trip}
		if got, err := tripsToRank(l, 0); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v, want %v", c.trip.Expr, got, err, c.want)
		}
		if _, err := tripsToRank(l, 1000); (err == nil) != slices.Contains(c.want, longTrip) {
			t.Errorf("%s at 1000: got %v", c.trip.Expr, err)
		}
	}
}
