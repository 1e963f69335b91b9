package tune

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/speedup"
	"loopls/report"
)

// confirmation is the test of what is reported. The patch has two chances to pass it, so noise gets through at most once in 100 times.
// Its least number of pairs gives an interval that is worth printing.
var confirmation = speedup.Test{Risk: 0.005, Margin: 1.005, Worthwhile: worthwhile, LeastPairs: 9}

// measurements is how many there are at most: the patch alone, the patch or the choices over the other, and both together.
const measurements = 3

// confirm measures the patch and the choices of the best variant as wholes, on fresh runs, and reports what holds.
// Edited is a variant without choices.
func (t *tuner) confirm(ctx context.Context, best, edited *variant) error {
	alone, err := t.makeAgain(ctx, recipe{texts: best.texts}, edited)
	if err == nil && len(best.texts) > 0 {
		best, err = t.confirmPatch(ctx, best, alone)
	}
	if err != nil || !best.hasChoices() {
		return err
	}
	t.Progress("confirming the build's choices")
	t.report.Compiler, t.report.Flags = best.compiler(), best.choices.Flags
	if t.report.Alone.Verdict == speedup.Faster { // The total would be a gain even if the choices added nothing.
		if gain, err := t.measureWhole(ctx, alone, best, measurements-1); err != nil || gain.Verdict != speedup.Faster {
			t.withdraw(isChoice)
			return err
		}
	}
	if t.report.Total, err = t.measureWhole(ctx, t.original, best, 1); t.report.Total.Verdict != speedup.Faster {
		t.withdraw(isChoice)
	}
	return err
}

func isChoice(c *Change) bool { return !c.Edits() }

// confirmPatch returns the best variant, or else that without its edits. Alone is the best without its choices.
func (t *tuner) confirmPatch(ctx context.Context, best, alone *variant) (_ *variant, err error) {
	t.Progress("confirming the patch")
	if t.report.Alone, err = t.measureWhole(ctx, t.original, alone, measurements); err != nil {
		return nil, err
	}
	holds, unpatched := t.report.Alone.Verdict == speedup.Faster, t.original
	if !holds && best.hasChoices() {
		if unpatched, err = t.makeAgain(ctx, recipe{choices: best.choices}, best); err != nil {
			return nil, err
		}
		if t.report.OverChoices, err = t.measureWhole(ctx, unpatched, best, measurements-1); err != nil {
			return nil, err
		}
		holds = t.report.OverChoices.Verdict == speedup.Faster
	}
	if !holds {
		t.withdraw((*Change).Edits)
		return unpatched, nil
	}
	for _, name := range slices.Sorted(maps.Keys(best.texts)) {
		diff, err := report.Diff(name, t.sources[name], []loop.Edit{{End: len(t.sources[name]), Text: string(best.texts[name])}})
		if err != nil {
			return nil, err
		}
		t.report.diff += diff
	}
	return best, nil
}

// makeAgain builds a recipe whose parts have all been built before.
func (t *tuner) makeAgain(ctx context.Context, r recipe, near *variant) (*variant, error) {
	if sameChoices(r.choices, near.choices) && len(t.changedTexts(near.recipe, r)) == 0 {
		return near, nil
	}
	v, err := t.make(ctx, r, near)
	if failed, ok := errors.AsType[*rejection](err); ok {
		err = errors.New("the changes that were kept cannot be confirmed, since the program now " + failed.why + "\n" + failed.log)
	}
	return v, err
}

// measureWhole takes one of so many even shares of what is left of the budget. A variant that goes wrong has no gain.
func (t *tuner) measureWhole(ctx context.Context, old, changed *variant, shares int) (speedup.Estimate, error) {
	if old.code == changed.code {
		return speedup.Estimate{Verdict: speedup.NoFaster, Factor: 1, Low: 1, High: 1}, nil
	}
	changed.checked = false
	until := time.Now().Add((t.Budget - time.Since(t.started)) / time.Duration(shares))
	gain, err := t.compare(ctx, confirmation, old, changed, until)
	if failed, ok := errors.AsType[*rejection](err); ok {
		err = errors.New("the results vary from run to run: with the changes that were kept, the program now " + failed.why)
	}
	return gain, err
}

// withdraw rejects kept changes after all.
func (t *tuner) withdraw(chosen func(*Change) bool) {
	for _, c := range lists.Filter(t.report.Changes, chosen) {
		if c.Kept {
			c.Kept, c.Gain, c.Remark = false, speedup.Estimate{}, "it seemed faster, but fresh runs did not bear that out"
		}
	}
}
