package clang

import (
	"slices"

	"loopls/analysis/backend"
	"loopls/explain/hints"
	"loopls/explain/tripcount"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

var unknownTrip = loop.Trip{Kind: loop.Unknown}

// tripCounts remembers the count of each instance of a source loop. It is not safe for concurrent use.
type tripCounts struct {
	counter *tripcount.Counter
	trips   map[*ir.Loop]loop.Trip
}

// countWritten needs only the lowered IR, so it runs beside the optimizer.
func countWritten(job backend.Job, lowered *facts.Module, loops *loopmeta.Sources) tripCounts {
	counts := tripCounts{tripcount.NewCounter(lowered), map[*ir.Loop]loop.Trip{}}
	for _, s := range loops.All {
		if job.Reports(s.Start.File) {
			for _, instance := range s.Instances {
				counts.of(instance)
			}
		}
	}
	return counts
}

func (t tripCounts) of(instance loopmeta.Instance) loop.Trip {
	switch {
	case instance.Irreducible:
		return unknownTrip
	case instance.Loop == nil:
		return loop.Trip{Kind: loop.AtMost, Expr: loop.Int(1)}
	}
	trip, known := t.trips[instance.Loop]
	if !known {
		trip = t.counter.Trip(instance.Loop)
		t.trips[instance.Loop] = trip
	}
	return trip
}

// loopTrips are the counts of a listed loop.
type loopTrips struct {
	shared loop.Trip
	own    []*loop.Trip // One for each copy; nil where it is the shared one.
}

// countTrips returns the counts of each listed loop.
func countTrips(source sourceFacts, listed []listedLoop) []loopTrips {
	all := make([]loopTrips, len(listed))
	for i, l := range listed {
		all[i] = source.tripsOf(l)
	}
	return all
}

func (s sourceFacts) tripsOf(l listedLoop) loopTrips {
	ofCopies := make([]loop.Trip, len(l.fates))
	for i, c := range l.fates {
		ofCopies[i] = s.copyTrip(l, c)
	}
	trips := loopTrips{s.sharedTrip(l, ofCopies), make([]*loop.Trip, len(l.fates))}
	for i, c := range l.fates {
		switch own := ofCopies[i]; {
		case c.Regenerated: // Polly's loops run over tiles, in an order of its choosing.
			trips.own[i] = new(unknownTrip)
		case c.Role == loop.Main && own.Known() && !own.Equal(trips.shared):
			trips.own[i] = &own
		}
	}
	return trips
}

// sharedTrip returns the count that holds for all of a loop's template instances.
func (s sourceFacts) sharedTrip(l listedLoop, ofCopies []loop.Trip) loop.Trip {
	var counts []loop.Trip
	switch {
	case l.head.Group > 0:
	case l.head.Origin == loop.FromLibrary:
		// It stands at the user's call, where the library's names mean nothing.
		counts = slices.Clone(ofCopies)
	case l.head.Origin == loop.Written:
		for _, instance := range l.source.Instances {
			counts = append(counts, s.writtenTrip(l.source, instance))
		}
	}
	if counts = slices.CompactFunc(counts, loop.Trip.Equal); len(counts) != 1 {
		return unknownTrip
	}
	return counts[0]
}

// copyTrip returns the count of one copy, for which the arguments of an inlined call may be known.
func (s sourceFacts) copyTrip(l listedLoop, c *fate.Fate) loop.Trip {
	instance, found := s.instanceOf(c)
	if !found || l.head.Origin == loop.FromCompiler || l.head.Group > 0 {
		return unknownTrip
	}
	if instance.Loop != nil {
		if trip, ok := s.trips.counter.Inlined(instance.Loop, c.InlinedAt); ok && (trip.Kind == loop.Exact || s.trips.of(instance).Kind != loop.Exact) {
			return trip
		}
	}
	if l.head.Origin != loop.Written {
		return unknownTrip
	}
	return s.writtenTrip(l.source, instance)
}

func (s sourceFacts) writtenTrip(source *loopmeta.Source, instance loopmeta.Instance) loop.Trip {
	trip := s.trips.of(instance)
	trip.Joined = trip.Known() && slices.ContainsFunc(s.pragmas[source], hints.Pragma.Collapses)
	return trip
}

// instanceOf returns the template instance or clone that a copy descends from. It is safe for concurrent use.
func (s sourceFacts) instanceOf(c *fate.Fate) (loopmeta.Instance, bool) {
	instances := c.Source.Instances
	if len(instances) > 1 {
		symbols := []string{c.Symbol}
		if c.InlinedAt != nil {
			symbols = nil
			for _, call := range s.names.Calls(c.InlinedAt.Position) {
				symbols = append(symbols, call.Callee())
			}
		}
		instances = slices.DeleteFunc(slices.Clone(instances), func(i loopmeta.Instance) bool { return !slices.Contains(symbols, i.Function.Name) })
	}
	if len(instances) != 1 {
		return loopmeta.Instance{}, false
	}
	return instances[0], true
}
