package advice

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"loopls/advice/edit"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// A slice lacks the function's callers, so what works there must be confirmed on more of the file.

// hosts returns the functions whose code a fix can change: the loop's own, and those that it is inlined into.
func (f *finding) hosts() []string {
	copies := slices.Concat(f.tester.Loop.Copies, f.after.Copies)
	return append(lists.Map(copies, func(c loop.Copy) string { return c.Function }), f.tester.Loop.Function)
}

// sharesCompile reports whether two fixes can be judged from one compile: they are the same change, or cannot act on each other.
func (f *finding) sharesCompile(other *finding) bool {
	sameEdits := slices.Equal(f.patch.Edits, other.patch.Edits) && (f.tester.File == other.tester.File || len(f.patch.Edits) == 0)
	hosts := other.hosts()
	apart := !slices.ContainsFunc(f.hosts(), func(host string) bool { return slices.Contains(hosts, host) })
	return slices.Equal(f.patch.Flags, other.patch.Flags) && (sameEdits || apart)
}

// batches groups findings so that few compiles of the whole file judge them all.
func batches(found []*finding) [][]*finding {
	var groups [][]*finding
	for _, f := range found {
		i := slices.IndexFunc(groups, func(group []*finding) bool { return lists.All(group, f.sharesCompile) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// confirm compiles the whole file with all fixes of a batch. If that harms a loop, it halves the batch to find the culprit.
func (w *workspace) confirm(ctx context.Context, batch []*finding) error {
	objection, err := w.judge(ctx, batch)
	switch {
	case objection == "" || err != nil:
		return err
	case len(batch) == 1:
		batch[0].refuted = objection
		return nil
	}
	if err := w.confirm(ctx, batch[:len(batch)/2]); err != nil {
		return err
	}
	return w.confirm(ctx, batch[len(batch)/2:])
}

// judge returns what is wrong with a batch as a whole. If nothing is, it judges each finding.
func (w *workspace) judge(ctx context.Context, batch []*finding) (objection string, err error) {
	in, _ := withFlags(w.Input, batch[0].patch.Flags) // The slice was compiled with them.
	scopes := map[*finding]scope{}
	for _, inFile := range lists.GroupBy(batch, func(f *finding) *ast.File { return f.tester.File }) {
		file := inFile[0].tester.File
		edits := lists.Distinct(slices.Concat(lists.Map(inFile, func(f *finding) []edit.Edit { return f.patch.Edits })...))
		slices.SortFunc(edits, func(a, b edit.Edit) int { return a.Start - b.Start })
		lines := frontend.NewLines(file.Path, edit.Apply(file.Text, edits, 0))
		in = edited(in, file.Path, lines.Text)
		for _, f := range inFile {
			scopes[f] = f.tester.scopeOf(f.patch, edits, lines, 0)
		}
	}
	trial, err := w.try(in)
	if err != nil || len(trial.Unit.Errors) > 0 {
		return "the whole file does not compile", err
	}
	if lost := loss(w.Result.Unit, trial.Unit, slices.Collect(maps.Values(scopes))...); lost != "" {
		return lost, nil
	}
	for _, f := range batch {
		f.unfused = f.unfusedIn(w.Result.Unit, trial.Unit)
		if f.refuted, err = f.reconsider(f.tester.resultIn(ctx, trial, scopes[f])); err != nil {
			return "", err
		}
	}
	return "", nil
}

// reconsider holds a finding against its result in more of the file, and takes that over if it is as good.
func (f *finding) reconsider(r *result) (objection string, err error) {
	const alone = "it gains in its function alone, but not in the whole file"
	if r == nil {
		return alone, nil
	}
	after, gained := gainer(f.goal, f.tester.Loop, r)
	if !gained {
		return alone, nil
	}
	if harm := f.tester.harm(f.plan, r); harm != "" {
		return harm, nil
	}
	sameCode := loop.SameCode(after, f.after)
	if f.after = after; !sameCode { // Otherwise the slice's estimates hold.
		objection, err = f.weigh(r)
	}
	return objection, err
}

// holdsOnSlice reports whether a finding is confirmed by the slice that has its function's callers. If not, the whole file decides.
func (w *workspace) holdsOnSlice(ctx context.Context, f *finding) (bool, error) {
	slice, ok := w.slice(f.tester.Site, analysis.Slice)
	if !ok || len(f.patch.Flags) > 0 {
		return false, nil
	}
	if bytes.Equal(slice.text, f.tester.excerpt.text) {
		return true, nil
	}
	r, err := f.tester.try(ctx, slice, f.patch)
	if r == nil || loss(w.Result.Unit, r.trial.Unit, r.scope) != "" {
		return false, err
	}
	objection, err := f.reconsider(r)
	return objection == "", err
}
