package advice

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
)

const (
	// mostRounds is how often a cure may uncover the next cause. A fix of more parts is hard to review.
	mostRounds = 4
	// mostTrials bounds the compiles for one fix, so that an editor gets its answer within seconds.
	mostTrials = 8
)

// A finding is a plan that worked.
type finding struct {
	tester *tester
	goal   rewrite.Goal
	plan   edit.Plan
	patch  edit.Patch
	after  loop.Loop
	// before is the loop's code without the plan, if the goal asks for speed.
	before loop.Inspection
	// refuted says why the plan, which worked on a slice, fails on the whole file.
	refuted string
}

// findings are all that was found out about one loop.
type findings struct {
	worked   []*finding
	failures []string // Why other plans are not offered, or the error that ended the search.
}

func (all findings) unconfirmed() []*finding {
	return lists.Filter(all.worked, func(f *finding) bool { return f.tester.excerpt.sliced })
}

// search looks for the fixes of one loop.
func (w *workspace) search(ctx context.Context, l loop.Loop) (found findings) {
	err := guarded(func() error {
		site, err := w.site(l)
		if err != nil || !Wanted(l) || !site.MayHaveCure() {
			return err
		}
		t, err := w.newTester(ctx, site, analysis.Isolate, analysis.Slice)
		if err != nil {
			return err
		}
		defer t.release()
		problems := site.Problems()
		isLastResort := func(p rewrite.Problem) bool { return goals[p.Goal].lastResort }
		err = t.solve(ctx, slices.DeleteFunc(slices.Clone(problems), isLastResort), &found)
		if err == nil && len(found.worked) == 0 {
			err = t.solve(ctx, lists.Filter(problems, isLastResort), &found)
		}
		return err
	})()
	if err != nil {
		return findings{failures: []string{err.Error()}}
	}
	found.worked = leanest(found.worked)
	return found
}

// solve runs a search for each fix that the problems could get, side by side.
func (t *tester) solve(ctx context.Context, problems []rewrite.Problem, found *findings) error {
	var searches []*search
	group, ctx := errgroup.WithContext(ctx)
	for _, problem := range problems {
		for _, plans := range t.Cures(problem) {
			s := &search{tester: t, goal: problem.Goal}
			searches = append(searches, s)
			group.Go(guarded(func() error { return s.tryEach(ctx, nil, plans, t.unchanged.loop, 1) }))
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, s := range searches {
		if s.found != nil {
			found.worked = append(found.worked, s.found)
		} else if s.failure != "" {
			found.failures = lists.Distinct(append(found.failures, s.failure))
		}
	}
	return nil
}

// leanest drops each finding that repeats an earlier one, or that does more than another for the same goal.
func leanest(found []*finding) []*finding {
	var kept []*finding
	for i, f := range found {
		repeats := func(other *finding) bool { return f.plan.Covers(other.plan) && other.plan.Covers(f.plan) }
		exceeds := func(other *finding) bool { return f.goal == other.goal && f.plan.Covers(other.plan) && !repeats(other) }
		if !slices.ContainsFunc(found[:i], repeats) && !slices.ContainsFunc(found, exceeds) {
			kept = append(kept, f)
		}
	}
	return kept
}

// A search looks for one fix.
type search struct {
	*tester
	goal   rewrite.Goal
	trials int

	found        *finding
	failure      string // Why the plan that came nearest is not offered.
	failureSteps int    // The length of that plan.
}

// tryEach adds each of the plans in turn to an earlier one, which made the loop into was, until one works.
func (s *search) tryEach(ctx context.Context, earlier edit.Plan, plans []edit.Plan, was loop.Loop, round int) error {
	for _, more := range plans {
		if s.found != nil || s.trials == mostTrials {
			break
		}
		plan := earlier.With(more...)
		if patch, ok := s.Render(plan); ok && len(plan) > len(earlier) {
			s.trials++
			if err := s.attempt(ctx, plan, patch, was, round); err != nil {
				return err
			}
		}
	}
	return nil
}

// attempt tries a plan. If that only uncovers another cause, it goes on with the cures for that one.
func (s *search) attempt(ctx context.Context, plan edit.Plan, patch edit.Patch, was loop.Loop, round int) error {
	r, err := s.try(ctx, s.excerpt, patch)
	if r == nil {
		return err
	}
	if s.reached(plan, r.loop) {
		f := &finding{tester: s.tester, goal: s.goal, plan: plan, patch: patch, after: r.loop}
		objection, err := f.objection(ctx, r)
		if objection == "" && err == nil {
			s.found = f
		}
		s.noteFailure(plan, objection)
		return err
	}
	// A hint overrides a level that leaves the vectorizer off. If the level is still the cause, then it is by another of its limits.
	overrode := s.goal == rewrite.VectorCode && plan.ChangesHints() && s.Command.Summary.Vectorizer.Off != ""
	otherLimit := overrode && refusedFor(r.loop, loop.Disabled)
	if sameShortfall(r.loop, s.Loop) && !otherLimit {
		s.noteFailure(plan, "nothing changes")
	} else {
		s.noteFailure(plan, "the result is: "+shortfall(r.loop))
	}
	if round == mostRounds || sameShortfall(r.loop, was) {
		return nil
	}
	for _, problem := range rewrite.Remaining(s.goal, plan, r.loop) {
		for _, plans := range s.Cures(problem) {
			if err := s.tryEach(ctx, plan, plans, r.loop, round+1); s.found != nil || err != nil {
				return err
			}
		}
	}
	return nil
}

// reached also holds the flags for a vector unit to their word: they must bring code for that unit, in a hardware loop.
func (s *search) reached(plan edit.Plan, l loop.Loop) bool {
	inUnit := func(c loop.Copy) bool { return c.Machine != nil && c.Machine.HVXBytes > 0 && hasHardwareLoop(c) }
	asksForUnit := s.Command.Target.VectorUnitFlag != "" && s.goal == rewrite.VectorCode && len(plan.Flags()) > 0
	if asksForUnit && !slices.ContainsFunc(l.MainCopies(), inUnit) {
		return false
	}
	return reached(s.goal, s.unchanged.loop, l)
}

// sameShortfall compares results and causes. Alarms count only where they undo a success.
func sameShortfall(a, b loop.Loop) bool {
	first, second := a.Outcome(), b.Outcome()
	if !a.HasBadVectorCode() && !b.HasBadVectorCode() {
		first.Alarms, second.Alarms = nil, nil
	}
	return first.Equal(second)
}

func (s *search) noteFailure(plan edit.Plan, why string) {
	if len(plan) > s.failureSteps {
		s.failure, s.failureSteps = ifYou(plan, why), len(plan)
	}
}
