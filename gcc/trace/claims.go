package trace

import (
	"slices"

	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/loop"
)

// claims are what the passes said of one source loop in one function, of all its copies together.
type claims struct {
	attempts []*dump.Attempt
	events   []dump.Event
	given    map[*dump.Attempt]bool // The attempts that have found their copy.
}

func (f *function) claimsOf(s *Source) *claims {
	if f.claims[s] == nil {
		f.claims[s] = &claims{given: map[*dump.Attempt]bool{}}
	}
	return f.claims[s]
}

// sourceAt returns the loop that a message means. Its place may lie in a function that was inlined into the loop.
func (f *function) sourceAt(p loop.Position) *Source {
	if around := f.sources.Around(p); len(around) > 0 {
		return around[len(around)-1]
	}
	for _, in := range f.Code {
		if in.Position == p && f.siteOf[in] != nil {
			return f.siteOf[in].Source
		}
	}
	return nil
}

// sortClaims files the messages under their loops. Those that fit none go under nil.
func (f *function) sortClaims(attempts []*dump.Attempt) {
	for _, a := range attempts {
		said := f.claimsOf(f.sourceAt(a.Position))
		said.attempts = append(said.attempts, a)
	}
	for _, e := range f.Events {
		said := f.claimsOf(f.sourceAt(e.Position))
		said.events = append(said.events, e)
	}
	for source, said := range f.claims {
		// For an OpenMP reduction, GCC makes loops of its own that clear and join the lanes. They stand at the pragma.
		if source != nil && slices.ContainsFunc(said.attempts, func(a *dump.Attempt) bool { return !source.isAbove(a.Position) }) {
			said.attempts = slices.DeleteFunc(said.attempts, func(a *dump.Attempt) bool { return source.isAbove(a.Position) })
			said.events = slices.DeleteFunc(said.events, func(e dump.Event) bool { return source.isAbove(e.Position) })
		}
		// A joined nest is judged by its innermost level.
		outerLevel := func(a *dump.Attempt) bool { return a.Plan == nil && (a.Nested || a.Symptom.Check == dump.Nest) }
		if source != nil && source.Joined && slices.ContainsFunc(said.attempts, func(a *dump.Attempt) bool { return !outerLevel(a) }) {
			said.attempts = slices.DeleteFunc(said.attempts, outerLevel)
		}
	}
}

// reclaim finds an attempt for each loop that has none. GCC places a loop with several
// exits at its first statement, which can be the test of an inner loop, or lie in no loop.
func (f *function) reclaim() {
	for _, site := range f.sites {
		said := f.claimsOf(site.Source)
		if len(site.Loops) == 0 || len(said.attempts) > 0 {
			continue
		}
		for _, inner := range f.sites {
			theirs := f.claimsOf(inner.Source)
			if site.holds(inner) && len(theirs.attempts) > 1 {
				said.takeFrom(theirs, func(a *dump.Attempt) bool { return a.Symptom.Check.IsOfShape() })
			}
		}
		said.takeFrom(f.claimsOf(nil), func(a *dump.Attempt) bool {
			return slices.ContainsFunc(site.Code, func(in *assembly.Instruction) bool { return in.File == a.File && in.Line == a.Line })
		})
	}
}

func (c *claims) takeFrom(other *claims, fits func(*dump.Attempt) bool) {
	if i := slices.IndexFunc(other.attempts, fits); i >= 0 && len(c.attempts) == 0 {
		c.attempts = []*dump.Attempt{other.attempts[i]}
		other.attempts = slices.Delete(other.attempts, i, i+1)
	}
}

// event returns the event of a kind with the highest count.
func (c *claims) event(kind dump.EventKind) (found dump.Event, ok bool) {
	for _, e := range c.events {
		if e.Kind == kind && (!ok || e.Count > found.Count) {
			found, ok = e, true
		}
	}
	return found, ok
}

func (c *claims) has(kind dump.EventKind) bool {
	_, ok := c.event(kind)
	return ok
}

// vanishes reports whether some copy of the loop was unrolled until no loop was left.
func (c *claims) vanishes() bool { return c.has(dump.FullyUnrolled) || c.has(dump.RunsOnce) }

func (c *claims) succeeded() bool {
	return slices.ContainsFunc(c.attempts, func(a *dump.Attempt) bool { return a.Plan != nil })
}

func (c *claims) callsLibrary() bool {
	return slices.ContainsFunc(c.events, func(e dump.Event) bool { return e.Kind == dump.Distributed && e.Calls > 0 })
}

// left counts the successes, or the refusals, that have found no copy yet.
func (c *claims) left(vectorized bool) (n int) {
	for _, a := range c.attempts {
		n += count(!c.given[a] && (a.Plan != nil) == vectorized)
	}
	return n
}

// give returns the success or refusal that fits best, or nil. Among equals it prefers one that has no copy yet.
func (c *claims) give(vectorized bool, fit func(*dump.Attempt) int) (best *dump.Attempt) {
	score := func(a *dump.Attempt) int { return 2*fit(a) + count(!c.given[a]) }
	for _, a := range c.attempts {
		if (a.Plan != nil) == vectorized && (best == nil || score(a) > score(best)) {
			best = a
		}
	}
	c.given[best] = true
	return best
}

// success returns the announced vector loop for code with vectors of this size.
func (c *claims) success(bits int) *dump.Attempt {
	return c.give(true, func(a *dump.Attempt) int { return count(8*a.Plan.Bytes == bits) })
}

// awaits reports whether a vector loop with vectors of this size has found no copy yet.
func (c *claims) awaits(bits int) bool {
	return slices.ContainsFunc(c.attempts, func(a *dump.Attempt) bool { return !c.given[a] && a.Plan != nil && 8*a.Plan.Bytes == bits })
}

// refusal returns the refusal for a cycle, which may be nil.
func (c *claims) refusal(l *assembly.Loop) *dump.Attempt {
	return c.give(false, func(a *dump.Attempt) int { return refusalFit(l, a) })
}
