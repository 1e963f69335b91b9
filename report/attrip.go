package report

import (
	"fmt"

	"loopls/internal/lists"
	"loopls/loop"
)

// AtTrip says how each main copy would run a given number of iterations.
func AtTrip(l loop.Loop, count int) Section {
	section := Section{Title: fmt.Sprintf("At a trip count of %d", count)}
	own, constant := l.Trip.Constant()
	switch most, bounded := l.Trip.Greatest(); {
	case constant && count != own:
		section.Items = []string{fmt.Sprintf("the loop cannot have that count: it is always %d", own)}
		return section
	case bounded && count > most:
		section.Items = []string{fmt.Sprintf("the loop cannot have that count: it is at most %d", most)}
		return section
	case l.Trip.Shared:
		section.Items = []string{"OpenMP divides the iterations among threads; this is for a part of that size"}
	}
	for _, c := range l.MainCopies() {
		for _, text := range copyAtTrip(l, c, count) {
			section.Items = append(section.Items, when(len(loop.Functions(l.Copies)) > 1, "in "+code(c.Function)+": ")+text)
		}
	}
	section.Items = lists.Distinct(section.Items)
	return section
}

func copyAtTrip(l loop.Loop, c loop.Copy, count int) []string {
	peeled, _ := loop.Find[loop.Peeled](c)
	left := max(count-peeled.Count, 0)
	v, vectorized := inSourceIterations(c)
	if _, constant := l.Trip.Constant(); constant {
		v = forConstant(v, count, peeled.Count)
	}
	texts := hexagonShares(c, l.Copies, loop.Trip{Kind: loop.Exact, Expr: loop.Int(int64(left))})
	switch u, _ := loop.Find[loop.Unrolled](c); {
	case l.VectorBodyNeverRuns(c):
		return []string{"scalar code runs every iteration"}
	case v.Exceeds(count):
		return []string{fmt.Sprintf("the vector body never runs, since it takes at most %d; scalar code runs every iteration", v.MaxTrip)}
	case texts != nil:
		texts[0] += underGuard(v)
	case vectorized:
		texts = []string{vectorAtTrip(v, count, peeled.Count)}
	case u.Runtime && u.Factor > 0:
		texts = []string{fmt.Sprintf("the unrolled body of %d iterations runs %s, %d left over", u.Factor, Count(left/u.Factor, "time"), left%u.Factor)}
	default:
		texts = []string{"the count makes no difference to which code runs"}
	}
	texts[0] = when(peeled.Count > 0, fmt.Sprintf("%d peeled off, then ", min(peeled.Count, count))) + texts[0]
	return texts
}

func vectorAtTrip(v loop.Vectorized, count, peeled int) string {
	switch {
	case v.Passes(count, step(v)) == 0:
		takesOver := v.EpilogueWidth > 0 && count >= v.EpilogueWidth+v.Reserved
		return fmt.Sprintf("the vector body never runs, since it needs %d", max(v.MinTrip, step(v)+v.Reserved)) +
			when(takesOver, fmt.Sprintf("; the vector loop of width %d after it takes over", v.EpilogueWidth)+underGuard(v))
	case v.Scalable:
		return vectorIterations(v, loop.Trip{}, peeled) + underGuard(v)
	}
	return shareOut(v, count, peeled) + underGuard(v)
}

func underGuard(v loop.Vectorized) string {
	return when(v.Guard.Known(), " (if "+code(v.Guard.String())+")")
}
