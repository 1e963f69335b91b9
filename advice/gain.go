package advice

import (
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"loopls/advice/rewrite"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/machine/cost"
	"loopls/report"
)

// A fix is priced as a whole nest, before and after: each loop's own code, times how often it runs.

// A pricedNest is the loops of a nest with their code.
type pricedNest []pricedLoop

type pricedLoop struct {
	loop.Inspection
	runs float64 // How often its body runs, for each run of the body of the loop that is to be fixed.
}

// cycles is for one iteration of the loop that is to be fixed. It is 0 if no code tells.
func (n pricedNest) cycles(run cost.Run) (total float64) {
	for _, l := range n {
		run.Trip = likelyTrip(l.Loop)
		total += l.runs * run.PerIteration(l.Inspection)
	}
	return total
}

func (n pricedNest) spills() (count int) {
	for _, l := range n {
		count += spills(l.Inspection)
	}
	return count
}

func spills(in loop.Inspection) (count int) {
	for _, c := range in.Loop.MainCopies() {
		count += c.SpillsAndReloads()
	}
	return count
}

// hasOwnCode reports whether a loop can be priced apart from the code around it. A fully unrolled one cannot.
func hasOwnCode(l loop.Loop) bool {
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool { return c.Block != "" || c.IsReplaced() })
}

// levelsNeeded returns how many of the loops around a nest hold some of its code.
func levelsNeeded(u loop.Unit, parts []part) int {
	isMerged := func(p part) bool { return p.bulk && p.Depth == parts[0].Depth && !hasOwnCode(p.Loop) }
	if !slices.ContainsFunc(parts, isMerged) {
		return 0
	}
	outer := enclosing(u, parts[0].Loop)
	if holder := slices.IndexFunc(outer, hasOwnCode); holder >= 0 {
		return holder + 1
	}
	return len(outer)
}

// tailIterations is what a border or a tail is taken to run, each time that the old loop did.
const tailIterations = 8

// priced inspects the parts of a result, and so many levels of the loops around them.
func (f *finding) priced(r *result, parts []part) (pricedNest, error) {
	outer, all := enclosing(r.trial.Unit, parts[0].Loop), slices.Clone(parts)
	for i, share := range f.outerShares[:min(len(f.outerShares), len(outer))] {
		all = slices.Insert(all, 0, part{Loop: outer[i], share: share})
	}
	loops := lists.Map(all, func(p part) loop.Loop { return p.Loop })
	parents := parentsOf(loops)
	var nest pricedNest
	for i, p := range all {
		holdsLoop := slices.ContainsFunc(loops[i+1:], func(l loop.Loop) bool { return l.Within(p.Position, p.End) && hasOwnCode(l) })
		if !hasOwnCode(p.Loop) && (parents[i] >= 0 || holdsLoop) {
			continue // The loop around it has its code, or those in it have nearly all.
		}
		if p.share == 0 && !slices.Contains(parents, i) {
			p.share = min(float64(min(likelyTrip(p.Loop), tailIterations))/float64(likelyTrip(f.tester.Loop)), bulkShare)
		}
		inspection, err := r.inspect(p.Loop)
		if err != nil {
			return nil, err
		}
		nest = append(nest, pricedLoop{inspection, p.share})
	}
	return nest, nil
}

// priceOriginal finds the code that a result takes the place of. It needs the tester's unchanged trial.
func (f *finding) priceOriginal(r *result) error {
	t := f.tester
	parts := t.unchanged.parts
	if r.scope.restructures() {
		parts = around(t.Loop.Position, partsIn(t.unchanged.trial.Unit, r.scope.old, nil))
	}
	levels := max(levelsNeeded(t.unchanged.trial.Unit, parts), levelsNeeded(r.trial.Unit, r.parts))
	inner, outer := parts[0], enclosing(t.unchanged.trial.Unit, parts[0].Loop)
	for _, l := range outer[:min(levels, len(outer))] {
		inner = part{Loop: l, share: inner.share / float64(likelyTrip(inner.Loop))}
		f.outerShares = append(f.outerShares, inner.share)
	}
	var group errgroup.Group
	group.Go(guarded(func() (err error) { f.before, err = f.priced(t.unchanged, parts); return err }))
	group.Go(guarded(func() error { _, err := f.priced(r, r.parts); return err })) // The result keeps its inspections.
	return group.Wait()
}

// weigh sets a finding's gain from a result. It says how that misses the speed which the goal asks for, or returns "".
func (f *finding) weigh(r *result) (objection string, err error) {
	after, err := f.priced(r, r.parts)
	if err != nil {
		return "", err
	}
	ranScalar, slowest := goals[f.goal].ranScalar, f.slowest()
	was, is := f.before.cycles(cost.Run{Scalar: ranScalar}), after.cycles(cost.Run{})
	f.gain = speedUp(was, is)
	switch {
	case slowest == 0:
		return "", nil
	case f.goal == rewrite.FewerSpills && after.spills() >= f.before.spills():
		return "it spills no less", nil
	case f.gain == 0 && (goals[f.goal].slowest <= faster || after.spills() > f.before.spills()):
		return "it is " + report.Headline(f.after) + ", but loopls cannot tell that this is faster", nil
	case f.gain == 0:
		return "", nil
	}
	if is <= was*slowest {
		// A gain from fewer stalls must not turn into a loss on data that causes none.
		was, is = f.before.cycles(cost.Run{Scalar: ranScalar, Ideal: true}), after.cycles(cost.Run{Ideal: true})
		if is <= was*noSlower {
			return "", nil
		}
	}
	objection = fmt.Sprintf("it is %s, but takes an estimated %.2g cycles per element against %.2g now", report.Headline(f.after), is, was)
	if runsOverChannels(f.tester.Loop) {
		objection += fmt.Sprintf(", for %d channels", likelyTrip(f.tester.Loop))
	}
	return objection, nil
}

// slowest returns the most cycles that a finding may take, as a share of those before. 0 is any.
func (f *finding) slowest() float64 {
	share := goals[f.goal].slowest
	switch {
	case f.patch.Restructures():
		return min(share, worthNewCode)
	case f.goal == rewrite.VectorCode && refusedFor(f.tester.Loop, loop.NotProfitable):
		return faster
	}
	return share
}

// speedUp has two digits, which is more than the estimates can vouch for. It is 0 if one of them is not known.
func speedUp(was, is float64) float64 {
	switch {
	case was == 0 || is == 0:
		return 0
	case was <= is && is <= was*noSlower:
		return 1
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(was/is, 'g', 2, 64), 64) // It reads what it wrote.
	return rounded
}
