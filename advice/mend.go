package advice

import (
	"context"
	"errors"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

// MendHints corrects the misspelled options that keep a file from compiling, and so from having loops to advise on.
func MendHints(ctx context.Context, analyzer *analysis.Analyzer, in analysis.Input) (loop.Fix, error) {
	file := frontend.Parse(in.File, in.Text, in.Command.CXX)
	var plan edit.Plan
	var edits []edit.Edit
	target := 0
	for _, pragma := range file.Pragmas {
		if pragma.Form != nil && pragma.Likely != "" && pragma.Macro == "" {
			step := rewrite.Correction(file, pragma)
			plan, edits, target = append(plan, step), append(edits, step.Edits...), pragma.Target
		}
	}
	if plan == nil {
		return loop.Fix{}, errors.New("no hint here is near to one that clang knows")
	}
	in.Text = edit.Apply(in.Text, edits, 0)
	trial, err := analyzer.Try(ctx, in, nil)
	if err != nil {
		return loop.Fix{}, err
	}
	if len(trial.Unit.Errors) > 0 {
		return loop.Fix{}, errors.New(ifYou(plan, "the file still does not compile: "+trial.Unit.Errors[0].Message))
	}
	here := loopsAt(trial.Unit, frontend.NewLines(in.File, in.Text).Position(edit.Follow(target, edits)))
	if slices.ContainsFunc(here, loop.Loop.HasBadVectorCode) {
		return loop.Fix{}, errors.New(ifYou(plan, "the result is: "+here[0].Summary))
	}
	after, promise := "the file compiles", strings.Join(plan.Promises(), "; ")
	if len(here) > 0 && len(plan) == 1 {
		after, promise = report.Summary(here[0]), promiseOf(plan, loop.Loop{}, here[0])
	}
	fix := titled(plan, after)
	fix.After, fix.Promise, fix.Edits = after, promise, export(in.File, edits)
	return fix, nil
}
