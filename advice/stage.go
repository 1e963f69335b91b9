package advice

import (
	"slices"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// A stage is the text that rewrites look at. The first is the user's. Steps that keep a loop's shape are rendered
// together in one stage, so that they share pragmas and braces. New loops exist only in edited text, so a plan that
// restructures starts a new stage, and so does any plan before one.
type stage struct {
	*rewrite.Site
	done  edit.Plan // The steps that made this text, for their words alone.
	patch edit.Patch
	parts []part // The loops that the patch has made or changed.
}

// A proposal is a plan in a stage.
type proposal struct {
	stage stage
	steps edit.Plan
	patch edit.Patch // Of the user's text, with the stages before.
}

// plan returns the steps of all stages.
func (p proposal) plan() edit.Plan { return slices.Concat(p.stage.done, p.steps) }

// propose reports false if the steps cannot be written.
func (s stage) propose(steps edit.Plan) (proposal, bool) {
	patch, ok := s.Render(steps)
	if !ok || s.done == nil {
		return proposal{s, steps, patch}, ok
	}
	both := s.patch.Then(patch, s.File.Text)
	switch {
	case patch.Restructures() && s.patch.Restructures():
		both.Shares, ok = s.sharesWith(patch)
	case !both.Restructures():
		ok = false // The stage before has these steps.
	}
	return proposal{s, steps, both}, ok
}

// sharesWith returns the shares of the stage's innermost loops, once a patch has put new ones in the place of one of them.
// It reports false for any other patch: trip counts cannot tell the work of a nest that was restructured twice.
func (s stage) sharesWith(patch edit.Patch) (shares []float64, ok bool) {
	replaced, count := extentOf(s.File.Lines, patch.Nest), 0
	for i, p := range s.parts {
		switch {
		case !isInnermost(s.parts, i):
		case replaced.holds(p.Loop):
			shares = append(shares, lists.Map(patch.Shares, func(share float64) float64 { return share * p.share })...)
			count++
		default:
			shares = append(shares, p.share)
		}
	}
	return shares, count == 1 && patch.Shares != nil
}

// stageAfter returns the stage of one of the loops in a proposal's result.
func (t *tester) stageAfter(p proposal, r *result, l loop.Loop) stage {
	in, _ := withFlags(t.workspace.Input, p.patch.Flags) // The result was compiled with them.
	text := edit.Apply(t.File.Text, p.patch.Edits, 0)
	file := ast.NewFile(frontend.Parse(t.File.Path, text, in.Command.CXX), t.workspace.macros)
	site := t.workspace.newSite(l, file, in.Command)
	site.Read(r.trial.Lowered)
	return stage{site, p.plan(), p.patch, r.parts}
}
