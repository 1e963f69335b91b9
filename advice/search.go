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
	// before is the code without the plan. It includes some of the loops around, and outerShares has the share of each.
	before      pricedNest
	outerShares []float64
	gain        float64 // 0 if it is not known.
	unfused     string  // See unfusedIn.
	// refuted says why the plan, which worked on a slice, fails on the whole file.
	refuted string
}

// findings are all that was found out about one loop.
type findings struct {
	worked   []*finding
	failures []string // Why other plans are not offered, or the error that ended the search.
	// onlyLastResorts says that nothing was tried but flags for the whole file, whose failure does not tell the cause.
	onlyLastResorts bool
}

func (all findings) unconfirmed() []*finding {
	return lists.Filter(all.worked, func(f *finding) bool { return f.tester.excerpt.sliced })
}

// search looks for the fixes of one loop.
func (w *workspace) search(ctx context.Context, l loop.Loop) (found findings) {
	err := guarded(func() error {
		site, err := w.site(l)
		if err != nil || isCollapsed(l) || !site.MayHaveCure() {
			return err
		}
		if w.screens && !hasPlans(site) {
			return nil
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
			for i := range problems {
				problems[i].LastResort = !isLastResort(problems[i])
			}
			tried := found.failures
			found.onlyLastResorts = len(tried) == 0 && !slices.ContainsFunc(problems, isLastResort)
			err = t.solve(ctx, problems, &found)
			if len(tried) > 0 {
				found.failures = tried // They are nearer to the cause.
			}
		}
		return err
	})()
	if err != nil {
		return findings{failures: []string{err.Error()}}
	}
	found.worked = leanest(found.worked)
	return found
}

// hasPlans asks the rewrites with the facts of the whole file, which spares a loop without any plan its own compile.
func hasPlans(site *rewrite.Site) bool {
	module := site.WholeFile()
	if module == nil {
		return true // The loop's own trial will say what is wrong.
	}
	site.Read(module)
	defer site.Release()
	return slices.ContainsFunc(site.Problems(), func(p rewrite.Problem) bool {
		lastResort := p
		lastResort.LastResort = true
		return len(site.Cures(p)) > 0 || len(site.Cures(lastResort)) > 0
	})
}

// solve runs a search for each fix that the problems could get, side by side.
func (t *tester) solve(ctx context.Context, problems []rewrite.Problem, found *findings) error {
	var searches []*search
	group, ctx := errgroup.WithContext(ctx)
	for _, problem := range problems {
		for _, plans := range t.Cures(problem) {
			s := &search{tester: t, goal: problem.Goal}
			searches = append(searches, s)
			group.Go(guarded(func() error { return s.tryEach(ctx, stage{Site: t.Site}, nil, plans, t.unchanged.loop, 1) }))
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

// tryEach adds each of the plans in turn to the earlier steps of a stage, which made the loop into was, until one works.
func (s *search) tryEach(ctx context.Context, at stage, earlier edit.Plan, plans []edit.Plan, was loop.Loop, round int) error {
	for _, more := range plans {
		if s.found != nil || s.trials == mostTrials {
			break
		}
		steps := earlier.With(more...)
		p, ok := at.propose(steps)
		// Steps that restructure were made for the stage's text, and know nothing of the earlier ones.
		alone, _ := at.Render(more)
		if ok && len(steps) > len(earlier) && (earlier == nil || !alone.Restructures()) {
			s.trials++
			if err := s.attempt(ctx, p, was, round); err != nil {
				return err
			}
		}
	}
	return nil
}

// attempt tries a proposal. If that only uncovers another cause, it goes on with the cures for that one.
func (s *search) attempt(ctx context.Context, p proposal, was loop.Loop, round int) error {
	r, err := s.try(ctx, s.excerpt, p.patch)
	if r == nil {
		return err
	}
	plan := p.plan()
	after, gained := gainer(s.goal, s.unchanged.loop, r)
	// A hint overrides a level that leaves the vectorizer off. If the level is still the cause, then it is by another of its limits.
	overrode := s.goal == rewrite.VectorCode && plan.ChangesHints() && s.Command.Summary.Vectorizer.Off != ""
	switch otherLimit := overrode && refusedFor(r.loop, loop.Disabled); {
	case gained && s.usesAskedUnit(plan, after) && keepsVectors(s.goal, plan, after):
		f := &finding{tester: s.tester, goal: s.goal, plan: plan, patch: p.patch, after: after}
		objection, err := f.objection(r)
		if objection == "" && err == nil {
			s.found = f
		}
		s.noteFailure(plan, objection)
		// A new nest may pay once its other loops are cured too.
		if s.found != nil || err != nil || !r.scope.restructures() {
			return err
		}
	case sameShortfall(r.loop, s.Loop) && !otherLimit:
		s.noteFailure(plan, "nothing changes")
	default:
		s.noteFailure(plan, "the result is: "+shortfall(r.loop))
	}
	switch {
	case round == mostRounds:
		return nil
	case r.scope.restructures():
		return s.cureNewLoops(ctx, p, r, round+1)
	case sameShortfall(r.loop, was):
		return nil
	}
	if err := s.cure(ctx, p.stage, p.steps, r.loop, round+1); s.found != nil || err != nil || len(r.scope.places) > 1 {
		return err
	}
	return s.cureNewLoops(ctx, p, r, round+1) // The steps so far may have made it safe to restructure.
}

// cureNewLoops starts a stage for each loop of a result that does the bulk and still lacks the goal.
func (s *search) cureNewLoops(ctx context.Context, p proposal, r *result, round int) error {
	for _, part := range r.parts {
		if !part.bulk || s.found != nil || len(s.remaining(nil, part.Loop)) == 0 {
			continue
		}
		if err := s.cure(ctx, s.stageAfter(p, r, part.Loop), nil, part.Loop, round); err != nil {
			return err
		}
	}
	return nil
}

// cure tries the cures for what a loop lacks after the earlier steps of a stage.
func (s *search) cure(ctx context.Context, at stage, earlier edit.Plan, l loop.Loop, round int) error {
	for _, problem := range s.remaining(earlier, l) {
		for _, plans := range at.Cures(problem) {
			if err := s.tryEach(ctx, at, earlier, plans, l, round); s.found != nil || err != nil {
				return err
			}
		}
	}
	return nil
}

// needVectors are the goals for which a refusal of the vectorizer is a problem too.
var needVectors = []rewrite.Goal{rewrite.Contiguous, rewrite.UnrolledVectors, rewrite.Speed, rewrite.RealVectors}

// remaining returns what keeps a loop from the search's goal.
func (s *search) remaining(earlier edit.Plan, l loop.Loop) []rewrite.Problem {
	problems := rewrite.Remaining(s.goal, earlier, l)
	if slices.Contains(needVectors, s.goal) {
		problems = append(problems, rewrite.Remaining(rewrite.VectorCode, earlier, l)...)
	}
	return problems
}

// usesAskedUnit holds the flags for a vector unit to their word: they must bring code for that unit, in a hardware loop.
func (s *search) usesAskedUnit(plan edit.Plan, l loop.Loop) bool {
	inUnit := func(c loop.Copy) bool { return c.Machine != nil && c.Machine.HVXBytes > 0 && hasHardwareLoop(c) }
	asksForUnit := s.Command.Target.VectorUnitFlag != "" && s.goal == rewrite.VectorCode && len(plan.Flags()) > 0
	return !asksForUnit || slices.ContainsFunc(l.MainCopies(), inUnit)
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
