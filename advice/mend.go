package advice

import (
	"context"
	"errors"
	"slices"
	"strings"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

// MendHints corrects the misspelled options that keep a file from compiling, and so from having loops to advise on.
func MendHints(ctx context.Context, analyzer *analysis.Analyzer, in analysis.Input) (loop.Fix, error) {
	s := &site{file: frontend.Parse(in.File, in.Text, in.Command.CXX)}
	var p plan
	var edits []edit
	target := 0
	for _, pragma := range s.file.Pragmas {
		if pragma.Form != nil && pragma.Likely != "" && pragma.Macro == "" {
			p, target = append(p, s.correction(pragma)), pragma.Target
			edits = append(edits, p[len(p)-1].edits...)
		}
	}
	if p == nil {
		return loop.Fix{}, errors.New("no hint here is near to one that clang knows")
	}
	in.Text = apply(in.Text, edits, 0)
	trial, err := analyzer.Try(ctx, in, nil)
	if err != nil {
		return loop.Fix{}, err
	}
	if len(trial.Unit.Errors) > 0 {
		return loop.Fix{}, errors.New("if you " + p.title() + ", the file still does not compile: " + trial.Unit.Errors[0].Message)
	}
	here := loopsAt(trial.Unit, frontend.NewLines(in.File, in.Text).Position(follow(target, edits)))
	if slices.ContainsFunc(here, isHollow) {
		return loop.Fix{}, errors.New("if you " + p.title() + ", the result is: " + here[0].Summary)
	}
	fix := loop.Fix{After: "the file compiles", Promise: strings.Join(p.promises(), "; "), Edits: s.export(patch{edits: edits})}
	if len(here) > 0 && len(p) == 1 {
		fix.After, fix.Promise = report.Summary(here[0]), promiseOf(p, loop.Loop{}, here[0])
	}
	fix.Title = titleOf(p, fix.After)
	return fix, nil
}
