package tune

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"loopls/advice"
	"loopls/internal/lists"
	"loopls/loop"
)

const (
	// mostFixes is how many of a loop's fixes are tried. They come with the safest and the most promising first.
	mostFixes = 4
	// hintShare is the own time from which hints are explored. That takes many compiles, and a hint seldom gains much.
	hintShare = 0.04
	// promisingHint is the part of the loop's estimated cycles that a hint must get below. Estimates within 5% tie.
	promisingHint = 0.95
	// shortTrip is the count to rank for where the vector body is seen not to run.
	shortTrip = 12
)

// candidatesAfter samples a variant that the search has come to, and returns its candidates.
func (t *tuner) candidatesAfter(ctx context.Context, v *variant, end time.Time) ([]*Change, error) {
	if !time.Now().Before(end) {
		t.report.CutShort = true
		return nil, nil
	}
	var p *profile
	recording, err := t.sample(ctx, v)
	if err == nil {
		defer recording.Close()
		p, err = t.profile(ctx, v, recording)
	}
	if err != nil {
		t.note("the faster program was not searched for more: %v", err)
		return nil, context.Cause(ctx)
	}
	return t.candidates(ctx, p, end)
}

// candidates returns the fixes and best hints of the hot loops. Each loop's first comes before any loop's second.
// Finding them may take half of the time until end.
func (t *tuner) candidates(ctx context.Context, p *profile, end time.Time) ([]*Change, error) {
	end = time.Now().Add(time.Until(end) / 2)
	limited, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	loops := lists.Filter(p.loops, func(l hotLoop) bool {
		text, err := os.ReadFile(l.File)
		patchable := err == nil && t.isPatchable(p.variant, l.name, text)
		if !patchable {
			t.note("%s is not edited, since the build writes it or it includes a file by the checkout's path", l.name)
		}
		return patchable
	})
	found := make([][]*Change, len(loops))
	for i, l := range loops {
		if limited.Err() != nil {
			break
		}
		t.Progress("searching fixes for " + t.placeOf(p.variant, l))
		found[i] = t.changesOf(p.variant, l, t.fixesOf(limited, l, shareOfTime(end, len(loops)-i)))
	}
	for i, l := range loops {
		if l.OwnTime() >= hintShare && advice.Explorable(l.Loop) && limited.Err() == nil {
			t.Progress("exploring hints for " + t.placeOf(p.variant, l))
			found[i] = append(found[i], t.changesOf(p.variant, l, hintsOf(limited, l))...)
		}
	}
	t.report.CutShort = t.report.CutShort || limited.Err() != nil
	var all []*Change
	for rank := 0; slices.ContainsFunc(found, func(changes []*Change) bool { return len(changes) > rank }); rank++ {
		for _, changes := range found {
			if rank < len(changes) {
				all = append(all, changes[rank])
			}
		}
	}
	return all, context.Cause(ctx)
}

func (t *tuner) fixesOf(ctx context.Context, l hotLoop, until time.Time) []loop.Fix {
	ctx, cancel := context.WithDeadline(ctx, until)
	defer cancel()
	searched, _ := l.advisor.Fix(ctx, l.Loop) // What a search that was cut short has found is still worth a trial.
	t.report.CutShort = t.report.CutShort || ctx.Err() != nil
	fixes := lists.Filter(searched.Fixes, func(f loop.Fix) bool { return !slices.ContainsFunc(f.Flags, isBuildChoice) })
	return fixes[:min(len(fixes), mostFixes)]
}

// hintsOf returns the best hint for each trip count, if it is estimated to beat the loop as written.
func hintsOf(ctx context.Context, l hotLoop) (fixes []loop.Fix) {
	var options advice.ExploreOptions
	if most, bounded := l.Trip.Greatest(); l.Time.Remainder > l.Time.Self/2 && (!bounded || most > shortTrip) {
		options.Trip = shortTrip
	}
	exploration, err := l.advisor.Explore(ctx, l.Loop, options)
	if err != nil { // Not every loop can take a hint.
		return nil
	}
	for _, ranking := range exploration.Rankings {
		current := slices.IndexFunc(ranking.Candidates, func(c advice.Candidate) bool { return c.Current })
		best := slices.IndexFunc(ranking.Candidates, func(c advice.Candidate) bool {
			return !c.Current && c.Cycles > 0 && (current < 0 || c.Cycles < promisingHint*ranking.Candidates[current].Cycles)
		})
		if best < 0 {
			continue
		}
		c := ranking.Candidates[best]
		action := fmt.Sprintf("Add `%s %s`", exploration.Pragma, c.Hint)
		if c.Hint == "" {
			action = "Remove the hints"
		}
		rounds := slices.ContainsFunc(l.Refusals(loop.PassVectorize), func(r loop.Reason) bool { return r.Code == loop.FPReorder })
		fixes = append(fixes, loop.Fix{Action: action, Promise: c.Promise, Edits: c.Edits, Rounds: rounds})
	}
	return fixes
}

func (t *tuner) changesOf(v *variant, l hotLoop, fixes []loop.Fix) []*Change {
	return lists.Map(fixes, func(f loop.Fix) *Change {
		c := &Change{Action: f.Action, Promise: f.Promise, Flags: f.Flags, rounds: f.Rounds}
		if len(f.Edits) == 0 {
			c.group = strings.Join(f.Flags, " ")
			return c
		}
		c.Place, c.Function, c.file, c.edits = t.placeOf(v, l), l.Function, l.name, f.Edits
		c.group = fmt.Sprint(c.Place, ":", l.Column)
		return c
	})
}

// placeOf names a loop by its line in the checkout, which earlier edits may have moved.
func (t *tuner) placeOf(v *variant, l hotLoop) string {
	line := l.Line
	if text, edited := v.texts[l.name]; edited {
		for _, e := range udiff.Lines(string(text), string(t.sources[l.name])) {
			first, removed := bytes.Count(text[:e.Start], []byte("\n"))+1, bytes.Count(text[e.Start:e.End], []byte("\n"))
			if first+removed <= l.Line {
				line += strings.Count(e.New, "\n") - removed
			} else if first <= l.Line { // The loop is one that an edit wrote.
				line -= l.Line - first
			}
		}
	}
	return fmt.Sprintf("%s:%d", l.name, line)
}

func withoutFlags(changes []*Change) []*Change {
	return lists.Filter(changes, func(c *Change) bool { return len(c.Flags) == 0 })
}
