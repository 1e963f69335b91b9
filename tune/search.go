package tune

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"loopls/internal/lists"
	"loopls/measure/speedup"
	"loopls/report"
)

const (
	// roundRisk is the chance that a round keeps any change that gains nothing. It is divided among the candidates.
	roundRisk = 0.05
	// worthwhile is the least gain that is worth a change. Moving code about gives as much by luck.
	worthwhile = 1.015

	noTime = "not tried: the budget ran out"
)

// A round tries candidates in turn, each on top of those that it has kept.
type round struct {
	base     *variant // What the candidates were made for.
	ownBuild *variant // If set, a variant without choices. The edits must then be right without the choices too.
	end      time.Time

	best *variant
	kept []*Change
	test speedup.Test
}

// search returns the best variant that a round finds.
func (t *tuner) search(ctx context.Context, r round, candidates []*Change) (*variant, error) {
	t.report.Changes = lists.Distinct(append(t.report.Changes, candidates...))
	trials := len(candidates) + 1 // The last is of the small gains together.
	r.best, r.test = r.base, speedup.Test{Risk: roundRisk / float64(trials), Margin: 1, Worthwhile: worthwhile}
	for i, c := range candidates {
		switch left := time.Until(r.end); {
		case left <= 0 && c.Gain.Pairs > 0: // Its first trial stands.
		case left <= 0:
			c.Remark = noTime
		case c.Promise != "" && t.brokenFunctions[c.functionKey()]:
			c.Remark = "not tried: another promise about this function proved false"
		default:
			t.Progress(fmt.Sprintf("trying %d of %d: %s", i+1, len(candidates), c.label()))
			if err := t.try(ctx, &r, []*Change{c}, shareOfTime(r.end, trials-i)); err != nil {
				return nil, err
			}
		}
	}
	if small := r.smallGains(candidates); len(small) > 0 && time.Now().Before(r.end) {
		t.Progress("trying " + report.Count(len(small), "small gain") + " again, together")
		if err := t.try(ctx, &r, small, r.end); err != nil {
			return nil, err
		}
	}
	return r.best, nil
}

// shareOfTime returns by when the first of some jobs must end. It gets up to three even shares, since most jobs take far less than one.
func shareOfTime(end time.Time, jobs int) time.Time {
	const shares = 3
	return time.Now().Add(time.Until(end) * shares / time.Duration(jobs-1+shares))
}

// smallGains returns changes that looked faster, but too little so to be sure of in their time. Their sum may be clear.
func (r *round) smallGains(candidates []*Change) (small []*Change) {
	promising := lists.Filter(candidates, func(c *Change) bool { return c.Gain.Verdict == speedup.Unclear && c.Gain.Factor >= worthwhile })
	for _, c := range promising {
		if !slices.ContainsFunc(r.kept, c.excludes) && !slices.ContainsFunc(small, c.excludes) {
			small = append(small, c)
		}
	}
	return small
}

// try times changes as one, in place of the kept ones that they exclude, and records what became of them.
func (t *tuner) try(ctx context.Context, r *round, changes []*Change, until time.Time) error {
	isReplaced := func(old *Change) bool { return slices.ContainsFunc(changes, old.excludes) }
	replaced := lists.Filter(r.kept, isReplaced)
	together := append(slices.DeleteFunc(slices.Clone(r.kept), isReplaced), changes...)
	for _, c := range changes {
		c.rival = r.best
	}
	v, gain, err := t.trial(ctx, r, together, until)
	if failed, ok := errors.AsType[*rejection](err); ok {
		return t.reject(ctx, changes, failed)
	}
	if err != nil {
		return err
	}
	remark := ""
	switch {
	case gain.Verdict != speedup.Faster && len(changes) > 1:
		return nil // Each has a measurement of its own.
	case len(changes) > 1:
		remark = fmt.Sprintf("the gain is that of %d changes together", len(changes))
	case gain.Verdict != speedup.Faster:
		remark = verdictText(gain.Verdict)
		if len(replaced) > 0 {
			remark += ", compared with the alternative that was kept"
		}
	case len(replaced) > 0:
		remark = "the gain is over an alternative that gave " + gainText(replaced[0].Gain)
	}
	for _, c := range changes {
		c.Kept, c.Gain, c.Remark = gain.Verdict == speedup.Faster, gain, remark
	}
	if gain.Verdict == speedup.Faster {
		for _, old := range replaced {
			old.Kept, old.Remark = false, "a later change is faster still"
		}
		r.best, r.kept = v, together
	}
	return nil
}

// trial builds the round's base with changes, and times it against the best. It returns the variant if that is faster.
func (t *tuner) trial(ctx context.Context, r *round, changes []*Change, until time.Time) (v *variant, gain speedup.Estimate, err error) {
	wanted, err := t.apply(r.base.recipe, changes)
	if err != nil {
		return nil, gain, err
	}
	if v, err = t.make(ctx, wanted, r.best); err != nil {
		return nil, gain, err
	}
	if v.code == r.best.code {
		err = &rejection{why: "gives the same machine code"}
	} else {
		gain, err = t.compare(ctx, r.test, r.best, v, until)
	}
	if err == nil && gain.Verdict == speedup.Faster {
		if err = t.holdsWithoutChoices(ctx, r, v); err == nil {
			return v, gain, nil
		}
	}
	v.files.Discard(t.pristine, r.best.files)
	return nil, gain, err
}

// holdsWithoutChoices keeps the patch safe to apply by itself.
func (t *tuner) holdsWithoutChoices(ctx context.Context, r *round, v *variant) error {
	if r.ownBuild == nil || !v.hasChoices() || len(t.changedTexts(r.best.recipe, v.recipe)) == 0 {
		return nil
	}
	alone, err := t.make(ctx, recipe{texts: v.texts}, r.ownBuild)
	if err == nil {
		_, err = t.time(ctx, alone)
		alone.files.Discard(t.pristine, r.ownBuild.files)
	}
	if failed, ok := errors.AsType[*rejection](err); ok {
		failed.why = "is faster, but with your own compiler and flags it " + failed.why
	}
	return err
}

// compare times two variants in turn. Only the changed one can be rejected.
func (t *tuner) compare(ctx context.Context, test speedup.Test, old, changed *variant, until time.Time) (speedup.Estimate, error) {
	timeOld := func() (time.Duration, error) {
		took, err := t.time(ctx, old)
		if failed, ok := errors.AsType[*rejection](err); ok {
			err = fmt.Errorf("the results vary from run to run: a build that had passed now %s", failed.why)
		}
		return took, err
	}
	timeChanged := func() (time.Duration, error) { return t.time(ctx, changed) }
	return test.Compare(timeOld, timeChanged, func() bool { return time.Now().Before(until) })
}

func (t *tuner) reject(ctx context.Context, changes []*Change, failed *rejection) error {
	for _, c := range changes {
		c.Gain, c.Remark = speedup.Estimate{}, "it "+failed.why
	}
	if !failed.wrong {
		return nil
	}
	// With other flags, or in another spelling, the same false promise might go unnoticed.
	if c := changes[0]; len(changes) == 1 && c.Edits() && c.Promise != "" && !c.rounds {
		t.brokenFunctions[c.functionKey()] = true
	} else if failed.unequal {
		t.note("where other results differ only by rounding, --tolerance or --check can accept them; where by a time that the run prints, send that to standard error")
	}
	_, err := t.time(ctx, t.original) // Its results may depend on the time of day.
	return err
}
