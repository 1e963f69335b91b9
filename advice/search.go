package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"loopls/loop"
	"loopls/report"
)

const (
	mostRounds = 4 // Of curing a cause and finding the next.
	mostTrials = 8 // For one quest.
)

// A finding is a plan that worked on its bench.
type finding struct {
	bench *bench
	goal  *goal
	plan  plan
	patch patch
	after loop.Loop
	// before is the loop's code without the plan, if the goal asks for speed.
	before loop.Inspection
}

// A search pursues one quest.
type search struct {
	*bench
	goal    *goal
	trials  int
	setback string // Why the plan that came nearest is not offered.
	depth   int    // The number of that plan's steps.
}

// find returns the plans that work, and why the others do not.
func (b *bench) find(ctx context.Context) (found []finding, setbacks []string, err error) {
	for _, lastResort := range []bool{false, true} {
		quests := slices.DeleteFunc(b.quests(), func(q quest) bool { return q.lastResort != lastResort || found != nil })
		searches, results := make([]search, len(quests)), make([]*finding, len(quests))
		group, ctx := errgroup.WithContext(ctx)
		for i, q := range quests {
			searches[i] = search{bench: b, goal: q.goal}
			group.Go(guarded(func() (err error) {
				results[i], err = searches[i].climb(ctx, nil, q.ladder, b.base.loop, 1)
				return err
			}))
		}
		if err := group.Wait(); err != nil {
			return nil, nil, err
		}
		for i, f := range results {
			if f != nil {
				found = append(found, *f)
			} else if searches[i].setback != "" {
				setbacks = union(setbacks, searches[i].setback)
			}
		}
	}
	return leanest(found), setbacks, nil
}

// guarded turns a panic into an error: no handler of the server can catch one on another goroutine.
func guarded(work func() error) func() error {
	return func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("a bug in loopls: %v", cause)
			}
		}()
		return work()
	}
}

// leanest drops each finding that does all that another does, for the same end or with nothing more.
func leanest(found []finding) []finding {
	var kept []finding
	for i, f := range found {
		needless := false
		for j, other := range found {
			same := other.plan.covers(f.plan)
			needless = needless || f.plan.covers(other.plan) && (same && j < i || !same && f.goal == other.goal)
		}
		if !needless {
			kept = append(kept, f)
		}
	}
	return kept
}

// climb tries the rungs of a ladder on top of a plan that left the loop as it was.
func (s *search) climb(ctx context.Context, earlier plan, rungs ladder, was loop.Loop, round int) (*finding, error) {
	for _, rung := range rungs {
		p := earlier.with(slices.DeleteFunc(slices.Clone(rung), func(st step) bool { return earlier.covers(plan{st}) }))
		patch, ok := s.render(p)
		if !ok || len(p) == len(earlier) || s.trials == mostTrials {
			continue
		}
		s.trials++
		if f, err := s.attempt(ctx, p, patch, was, round); f != nil || err != nil {
			return f, err
		}
	}
	return nil, nil
}

// attempt tries a plan. If that only uncovers another cause, it goes on with the cures for that one.
func (s *search) attempt(ctx context.Context, p plan, patch patch, was loop.Loop, round int) (*finding, error) {
	o, err := s.try(ctx, s.stage, patch)
	if o == nil {
		return nil, err
	}
	if s.reached(p, o.loop) {
		f := &finding{bench: s.bench, goal: s.goal, plan: p, patch: patch, after: o.loop}
		objection, err := s.object(ctx, f, o)
		if objection == "" && err == nil {
			return f, nil
		}
		s.note(p, objection)
		return nil, err
	}
	if shortfall(o.loop) == shortfall(s.loop) {
		s.note(p, "nothing changes")
	} else {
		s.note(p, "the result is: "+shortfall(o.loop))
	}
	if round == mostRounds || shortfall(o.loop) == shortfall(was) {
		return nil, nil
	}
	for _, next := range s.cures(s.goal, p, o.loop) {
		if f, err := s.climb(ctx, p, next, o.loop, round+1); f != nil || err != nil {
			return f, err
		}
	}
	return nil, nil
}

// reached also holds the flags for HVX to their word: they must bring HVX code, in a hardware loop.
func (s *search) reached(p plan, l loop.Loop) bool {
	inHVX := func(c loop.Copy) bool { return c.Machine != nil && c.Machine.HVXBytes > 0 && hasHardwareLoop(c) }
	if s.command.Hexagon() && s.goal == &vectorCode && len(p.flags()) > 0 && !slices.ContainsFunc(l.MainCopies(), inHVX) {
		return false
	}
	return s.goal.reached(s.base.loop, l)
}

func shortfall(l loop.Loop) string {
	if isHollow(l) {
		return l.Summary
	}
	return report.Verdict(l)
}

func (s *search) note(p plan, why string) {
	if len(p) > s.depth {
		s.setback, s.depth = "if you "+p.title()+", "+why, len(p)
	}
}

// object returns what speaks against a plan that reached the goal, or "".
func (s *search) object(ctx context.Context, f *finding, o *outcome) (string, error) {
	if harm := s.harm(f.plan, o); harm != "" {
		return harm, nil
	}
	if harm, err := s.unit.miscallElsewhere(ctx, f.patch.flags); harm != "" || err != nil {
		return harm, err
	}
	if change, lost := loss(s.base.unit, o.unit, f.plan.places(o.unit, o.loop.Position, o.loop.Depth)...); lost {
		return lossText(change), nil
	}
	if s.goal.slowest == 0 {
		return "", nil
	}
	var group errgroup.Group
	group.Go(guarded(func() (err error) { f.before, err = s.base.inspect(); return err }))
	group.Go(guarded(func() error { _, err := o.inspect(); return err }))
	if err := group.Wait(); err != nil {
		return "", err
	}
	return f.slowdown(o)
}

// harm says how a plan would change the program's results, as far as its outcome shows. It is "" if it would not.
func (b *bench) harm(p plan, o *outcome) string {
	changesHints := slices.ContainsFunc(p, func(st step) bool { return st.options != nil || st.dropped != nil })
	if tooWide := overreach(b.loop, o.loop); changesHints && tooWide != "" {
		return tooWide
	}
	return miscallIn(o.optimized, o.loop, p.flags())
}

// slowdown says how an outcome misses the speed that the goal asks for, or returns "".
func (f *finding) slowdown(o *outcome) (string, error) {
	if f.goal.slowest == 0 {
		return "", nil
	}
	after, err := o.inspect()
	before, written, slowest := f.before, f.bench.loop, f.goal.slowest
	if f.goal == &vectorCode && slices.ContainsFunc(reasons(written, loop.PassVectorize), func(r loop.Reason) bool { return r.Code == loop.NotProfitable }) {
		slowest = faster
	}
	onOneScale(&before, &after)
	trip := cmp.Or(constantTrip(written), endless)
	was, is := estimate(before, trip, f.goal.scalar), estimate(after, trip, false)
	switch {
	case f.goal.spills && spills(after) >= spills(before):
		return "it spills no less", err
	case is > was*slowest && was > 0, spills(after) > spills(before) && was == 0:
		return fmt.Sprintf("it is %s, but takes an estimated %.2g cycles per element against %.2g now", report.Headline(o.loop), is, was), err
	}
	return "", err
}

func lossText(change report.Change) string {
	return fmt.Sprintf("a loop of %s loses: %s", quote(change.Function), change.Message)
}

// places returns where the loop is after the plan: at first, and under `else` too if the plan writes it twice.
func (p plan) places(u loop.Unit, first loop.Position, depth int) []loop.Position {
	if slices.ContainsFunc(p, func(st step) bool { return st.special != "" }) {
		for _, l := range u.Loops {
			if l.File == first.File && l.Compare(first) > 0 && l.Depth == depth {
				return []loop.Position{first, l.Position}
			}
		}
	}
	return []loop.Position{first}
}

// fix puts a finding into words.
func (f finding) fix() loop.Fix {
	fix := loop.Fix{
		Title: titleOf(f.plan, report.Headline(f.after)),
		After: f.after.Summary, Flags: f.patch.flags, Promise: promiseOf(f.plan, f.bench.loop, f.after), Edits: f.bench.export(f.patch),
	}
	if f.goal.gain != "" && (f.goal != &meantHints || len(f.after.Hints) > 0) {
		fix.Title += ", " + f.goal.gain
	}
	return fix
}

func titleOf(p plan, result string) string {
	title := p.title()
	return strings.ToUpper(title[:1]) + title[1:] + " → " + result
}

// promiseOf adds to a plan's promises one that any hint for the vectorizer can bring with it.
func promiseOf(p plan, before, after loop.Loop) string {
	promises := p.promises()
	reordered := slices.ContainsFunc(reasons(before, loop.PassVectorize), func(r loop.Reason) bool { return r.Code == loop.FPReorder }) &&
		slices.ContainsFunc(after.MainCopies(), func(c loop.Copy) bool { return c.Has(loop.PassVectorize) || c.Has(loop.PassInterleave) })
	if (reordered && promises == nil) || warns(after, loop.ReordersFloats) && !warns(before, loop.ReordersFloats) {
		promises = union(promises, reorderPromise)
	}
	return strings.Join(promises, "; ")
}

const reorderPromise = "the sum may round differently"

func (s *site) export(p patch) []loop.Edit {
	var edits []loop.Edit
	for _, e := range p.edits {
		edits = append(edits, loop.Edit{File: s.file.Path, Start: e.Start, End: e.End, Text: e.text})
	}
	return edits
}
