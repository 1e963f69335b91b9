package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/looptime"
	"loopls/report"
)

// A selection says whether to search fixes for a loop of a unit.
type selection func(loop.Unit, loop.Loop) bool

// collect returns the units of check's report. A run comes before the analysis, which would disturb it.
func (o *checkOptions) collect(c *cobra.Command, paths []string) ([]loop.Unit, error) {
	a := o.analyzer()
	requests, err := o.allRequests(a, paths)
	if err != nil {
		return nil, err
	}
	recording, err := o.timing.record(c, paths)
	if err != nil {
		return nil, err
	}
	timed := func(units []loop.Unit) ([]loop.Unit, error) { return units, nil }
	if recording != nil {
		defer recording.Close()
		if err := looptime.EnoughSamples(recording); err != nil {
			return nil, err
		}
		timed = func(units []loop.Unit) ([]loop.Unit, error) {
			withTimes, err := looptime.Assign(recording, units)
			if err != nil {
				return nil, cmp.Or(failure(units), err) // The file that ran may be one that did not compile.
			}
			return withTimes, nil
		}
	}
	var units []loop.Unit
	if o.records {
		units, err = o.readRecords(c.Context(), paths)
	} else {
		units, err = o.analyzeAndFix(c.Context(), a, requests, timed)
	}
	if err != nil {
		return nil, err
	}
	if units, err = timed(units); err == nil && recording != nil && !o.noCache {
		keepTimes(c, units)
	}
	return units, err
}

// allRequests returns none under --records.
func (o *checkOptions) allRequests(a *analysis.Analyzer, paths []string) (requests []analysis.Request, err error) {
	if o.records {
		return nil, nil
	}
	files, err := o.files(a, paths)
	for _, file := range files {
		requests = append(requests, o.requests(file)...)
	}
	return requests, err
}

// analyzeAndFix searches fixes for the loops that are shown. Which those are under --top is known only once
// all files have been analyzed and timed, so the files that hold them are then taken up again.
func (o *checkOptions) analyzeAndFix(ctx context.Context, a *analysis.Analyzer, requests []analysis.Request, timed func([]loop.Unit) ([]loop.Unit, error)) ([]loop.Unit, error) {
	var shown selection
	if o.fixes && o.filter.Top == 0 {
		shown = func(u loop.Unit, l loop.Loop) bool { return o.filter.AdmitsPlace(u.RelativePath(l.File), l.Function) }
	}
	results, err := o.analyzeAll(ctx, a, requests, shown)
	if err != nil || !o.fixes || shown != nil {
		return slices.Concat(results...), err
	}
	units, err := timed(slices.Concat(results...))
	if err != nil {
		return nil, err
	}
	shown = chosenIn(report.NewView(units, nil, o.filter))
	var again []int
	for i, built := range results {
		if slices.ContainsFunc(built, shown.takesAny) {
			again = append(again, i)
		}
	}
	fixed, err := o.analyzeAll(ctx, a, lists.Map(again, func(i int) analysis.Request { return requests[i] }), shown)
	for n, i := range again {
		results[i] = fixed[n]
	}
	return slices.Concat(results...), err
}

// chosenIn selects the loops of a view.
func chosenIn(view *report.View) selection {
	spots := map[report.Spot]bool{}
	for _, e := range view.Entries {
		spots[e.Spot()] = true
	}
	return func(u loop.Unit, l loop.Loop) bool {
		l.File = u.RelativePath(l.File)
		return spots[report.Spot{Root: u.Root, Position: l.Position}]
	}
}

func (chosen selection) takesAny(u loop.Unit) bool {
	return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool { return chosen(u, l) })
}
