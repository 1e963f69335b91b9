package analysis

import (
	"cmp"
	"slices"

	"loopls/explain/hints"
	"loopls/explain/tripcount"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
)

// tripCounts holds the count of each instance of a source loop.
type tripCounts struct {
	counter *tripcount.Counter
	trips   map[*ir.Loop]loop.Trip
}

// countTrips needs only the lowered IR, so it runs beside the optimizer.
func (r *run) countTrips() {
	r.trips = tripCounts{tripcount.New(r.lowered.Module), map[*ir.Loop]loop.Trip{}}
	for _, s := range r.sources.All {
		if !r.in.Command.SystemHeader(s.Start.File) || s.Start.File == r.in.File {
			for _, instance := range s.Instances {
				r.trips.of(instance)
			}
		}
	}
}

func (t tripCounts) of(instance loopmeta.Instance) loop.Trip {
	switch {
	case instance.Irreducible:
		return loop.Trip{Kind: loop.Unknown}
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

// addTrips gives each loop its count, and each main copy its own where more is known there.
func (r *run) addTrips() {
	for _, e := range r.entries {
		if e.source == nil || len(e.source.Instances) == 0 || e.Origin == loop.FromCompiler {
			continue
		}
		var shared []loop.Trip
		own := make([]loop.Trip, len(e.fates))
		for i, c := range e.fates {
			// A library loop stands at the user's call, where the library's names mean nothing.
			if own[i] = r.copyTrip(e, c.Symbol, c.InlinedAt); e.Origin == loop.FromLibrary {
				shared = append(shared, own[i])
			}
		}
		if e.Origin == loop.Written {
			for _, instance := range e.source.Instances {
				shared = append(shared, r.trips.of(instance))
			}
		}
		// After `collapse`, the count is that of the whole nest, so only the copy has it.
		if len(slices.CompactFunc(shared, loop.Trip.Equal)) == 1 && !slices.ContainsFunc(r.pragmas[e.source], hints.Pragma.Collapses) {
			e.Trip = shared[0]
		}
		for i, trip := range own {
			if e.Copies[i].Role == loop.Main && !trip.Equal(e.Trip) && trip.Known() {
				e.Copies[i].Trip = &trip
			}
		}
	}
}

// correctFullUnrolls leaves out the last, failing test, which clang counts as an iteration if it did not rotate the loop.
func (r *run) correctFullUnrolls() {
	for _, e := range r.entries {
		for _, c := range e.Copies {
			trip := cmp.Or(c.Trip, &e.Trip)
			for i, result := range c.Results {
				if u, ok := result.Effect.(loop.Unrolled); ok && u.Full && trip.Kind != loop.Unknown && trip.Expr.Equal(loop.Int(int64(u.Factor-1))) {
					u.Factor--
					c.Results[i].Effect = u
				}
			}
		}
	}
}

func (r *run) copyTrip(e *entry, symbol string, calls *ir.Location) loop.Trip {
	instance, found := r.instanceOf(e.source, symbol, calls)
	if found && instance.Loop != nil {
		if trip, ok := r.trips.counter.Inlined(instance.Loop, calls); ok && (trip.Kind == loop.Exact || r.trips.of(instance).Kind != loop.Exact) {
			return trip
		}
	}
	if !found || e.Origin != loop.Written {
		return loop.Trip{Kind: loop.Unknown}
	}
	return r.trips.of(instance)
}

// instanceOf returns the template instance or clone that a copy descends from.
func (r *run) instanceOf(s *loopmeta.Source, symbol string, calls *ir.Location) (loopmeta.Instance, bool) {
	symbols := []string{symbol}
	if calls != nil {
		symbols = nil
		for _, call := range r.names.Calls(calls.Position) {
			symbols = append(symbols, call.Callee())
		}
	}
	instances := s.Instances
	if len(instances) > 1 {
		instances = slices.DeleteFunc(slices.Clone(instances), func(i loopmeta.Instance) bool { return !slices.Contains(symbols, i.Function.Name) })
	}
	if len(instances) != 1 {
		return loopmeta.Instance{}, false
	}
	return instances[0], true
}
