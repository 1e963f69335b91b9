package vector

import (
	"slices"
	"sort"

	"loopls/explain/tripcount"
	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// This file turns the counts of the loop that the vectorizer got into those of the source.
// They differ where iterations were peeled or unrolled first, and where the loop has its test in the middle.

// readTrip finds the count from which the vector loop's own count is rounded down.
func (p *planReader) readTrip() {
	rounded := p.Index.lastNamed(p.preheaders(), marks.VectorCount)
	if rounded == nil || rounded.Op != "and" && rounded.Op != "sub" {
		return
	}
	if p.plan.Tail == loop.MaskedTail {
		// It was rounded up first. Of an even count, the optimizer may drop the last 1 that was added for that.
		if last := p.Index.lastNamed(p.preheaders(), marks.LastIteration); last != nil && !p.plan.Scalable {
			p.trip = p.number(last.Name).Plus(1)
		} else if !p.plan.Scalable {
			p.trip = p.number(operand(rounded, 0)).Plus(int64(1 - p.elements()))
		}
		return
	}
	p.trip = p.number(operand(rounded, 0))
	// With gaps in its accesses or a test in its middle, the vector loop leaves a whole vector's worth over rather than nothing.
	rest := p.Function.Def(operand(rounded, 1))
	p.keepsLast = rounded.Op == "sub" && rest != nil && rest.Op == "select"
}

// readCounts finds the counts between which the vector body runs.
func (p *planReader) readCounts() {
	p.leastTrip = int64(p.elements() + count(p.keepsLast))
	if p.plan.Tail == loop.MaskedTail {
		p.leastTrip = 1
	}
	leastTrip, mostTrip := p.provenCounts()
	p.leastTrip = max(p.leastTrip, leastTrip)
	p.outside = p.peeled + p.partialIteration()
	p.plan.Reserved = p.outside + count(p.keepsLast)*p.earlyUnrolled
	p.plan.MinTrip = max(p.outside+int(p.leastTrip)*p.earlyUnrolled, 1)
	if mostTrip > 0 {
		p.plan.MaxTrip = p.outside + int(mostTrip+1)*p.earlyUnrolled - 1
	}
}

// provenCounts returns the least and the greatest count that pass the checks. Either is 0 if they set no such limit.
func (p *planReader) provenCounts() (least, most int64) {
	if p.trip.IsConstant() {
		return 0, 0
	}
	proverOf := func(purposes ...purpose) *symbolic.Prover {
		return symbolic.NewProver(func() (known []symbolic.Expr) {
			for _, c := range p.checks {
				if len(c.choice) == 1 && c.choice[0].test == loop.OpGreaterOrEqual && slices.Contains(purposes, c.purpose) {
					known = append(known, c.choice[0].gap)
				}
			}
			return known
		})
	}
	const longestMinimum = 1 << 13 // The cost model asks for a few steps at most.
	long := proverOf(enoughIterations)
	least = int64(sort.Search(longestMinimum, func(n int) bool { return !long.Holds(p.trip.Plus(int64(-n - 1))) }))
	// A count such as min(n, 100) has a limit of its own, which is not the guard's.
	most, _ = proverOf(assumption, indexesApart).Greatest(p.trip, wide)
	if own, bounded := proverOf().Greatest(p.trip, wide); bounded && own <= most {
		most = 0
	}
	return least, most
}

// writtenTrip returns the count of the loop as written.
func (p *planReader) writtenTrip() (trip loop.Trip) {
	// With facts of its own, since the order in which the shared ones are asked decides how counts are written.
	p.askSource(func(*facts.Loop) {
		counter := tripcount.NewCounter(facts.New(p.Index.lowered.IR))
		if inlined, isConstant := counter.Inlined(p.Source, p.InlinedAt); p.InlinedAt != nil && isConstant {
			trip = inlined
		} else {
			trip = counter.Trip(p.Source)
		}
	})
	return trip
}

// isCount reports whether a value differs from the loop's count only by a constant.
func (p *planReader) isCount(n symbolic.Expr) bool {
	return !p.trip.IsConstant() && n.Parallels(p.trip)
}

// partialIteration returns how many more times the source's body starts than the vectorizer's loop does.
// It is 1 if the start of the first iteration was put before the loop, and -1 if the last test counts as an iteration.
func (p *planReader) partialIteration() (more int) {
	p.askSource(func(source *facts.Loop) {
		body, ok := facts.BodyStart(p.Source)
		switch moved := p.rotatedExit(source, body); {
		case !ok:
		case moved == nil && body != p.Source.Header:
			more = -1
		case moved != nil && body.Dominates(moved):
			more = 1
		}
	})
	return more
}

// rotatedExit returns the source's test that LoopRotate has moved to the loop's end, or nil.
// What stands before that test then runs once ahead of the loop, and after that at the end of each pass.
func (p *planReader) rotatedExit(source *facts.Loop, body *ir.Block) *ir.Block {
	exits := slices.DeleteFunc(p.Source.Exiting(), func(b *ir.Block) bool { return !p.Source.AlwaysRuns(b) })
	if len(exits) == 0 || body == nil {
		return nil
	}
	first := exits[0]
	leavesAtEnd := func(l *ir.Loop) bool { return len(l.Latches) == 1 && slices.Contains(l.Exiting(), l.Latches[0]) }
	switch {
	case p.Remainder != nil && !leavesAtEnd(p.Remainder):
		return nil
	case body != p.Source.Header:
		return first // The loop's own condition.
	case leavesAtEnd(p.Source) && len(exits) == 1:
		return nil
	case p.copiesAhead(first) > p.peeled, len(exits) == 1 && worksAfter(source, first):
		return first
	}
	return nil // Only a counter's step followed the test, and was moved above it.
}

// copiesAhead counts the copies of one of the source's tests in front of the vectorizer's checks.
func (p *planReader) copiesAhead(exit *ir.Block) (copies int) {
	const nearby = 16 // The checks, the preheaders and a few peeled iterations.
	b := p.entry.Dominator()
	for i := 0; b != nil && i < nearby; b, i = b.Dominator(), i+1 {
		// The test and the check of the least count may have become one switch.
		if len(b.Succs) < 2 || p.isCheck(b) || marks.VectorBlock.Starts(b.Name) {
			continue
		}
		if place(b.Terminator()) != place(exit.Terminator()) {
			break
		}
		copies++
	}
	return copies
}

func worksAfter(source *facts.Loop, exit *ir.Block) bool {
	return slices.ContainsFunc(source.AllAccesses(), func(a facts.Access) bool { return a.Block != exit && exit.Dominates(a.Block) })
}
