package advice

import (
	"bytes"
	"context"
	"slices"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
)

// A claim is a finding from a slice, which the whole file has yet to confirm.
type claim struct {
	*finding
	objection string // Set if the whole file refutes it.
}

// hosts returns the functions whose code a fix can change: the loop's own, and those that it is inlined into.
func (f *finding) hosts() []string {
	hosts := []string{f.bench.loop.Function}
	for _, c := range slices.Concat(f.bench.loop.Copies, f.after.Copies) {
		hosts = union(hosts, c.Function)
	}
	return hosts
}

// sharesCompile reports whether two fixes can be judged from one compile: they are the same change, or cannot act on each other.
func sharesCompile(a, b *claim) bool {
	same := a.bench.file == b.bench.file && slices.Equal(a.patch.edits, b.patch.edits) || len(a.patch.edits)+len(b.patch.edits) == 0
	return slices.Equal(a.patch.flags, b.patch.flags) && (same || !intersects(a.hosts(), b.hosts()))
}

// batches groups claims so that few compiles of the whole file judge them all.
func batches(claims []*claim) [][]*claim {
	var groups [][]*claim
	for _, c := range claims {
		i := slices.IndexFunc(groups, func(group []*claim) bool {
			return !slices.ContainsFunc(group, func(other *claim) bool { return !sharesCompile(c, other) })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// confirm compiles the whole file with all fixes of a batch. If that harms a loop, it halves the batch to find the culprit.
func (u *unit) confirm(ctx context.Context, batch []*claim) error {
	objection, err := u.judge(ctx, batch)
	switch {
	case objection == "" || err != nil:
		return err
	case len(batch) == 1:
		batch[0].objection = objection
		return nil
	}
	if err := u.confirm(ctx, batch[:len(batch)/2]); err != nil {
		return err
	}
	return u.confirm(ctx, batch[len(batch)/2:])
}

// judge returns what is wrong with a batch as a whole. If nothing is, it judges each claim.
func (u *unit) judge(ctx context.Context, batch []*claim) (objection string, err error) {
	const rejected = "the whole file does not compile"
	in, _ := withFlags(u.Input, batch[0].patch.flags) // The slice was compiled with them.
	edits, texts := map[*frontend.File][]edit{}, map[*frontend.File]frontend.Lines{}
	for _, c := range batch {
		edits[c.bench.file] = union(edits[c.bench.file], c.patch.edits...)
	}
	for file := range edits {
		slices.SortFunc(edits[file], func(a, b edit) int { return a.Start - b.Start })
		texts[file] = frontend.NewLines(file.Path, apply(file.Text, edits[file], 0))
		in = edited(in, file.Path, texts[file].Text)
	}
	trial, err := u.try(ctx, in)
	if err != nil || len(trial.Unit.Errors) > 0 {
		return rejected, err
	}
	if usesVectorLibrary(in) && len(batch[0].patch.flags) > 0 {
		optimized, err := optimize(ctx, in)
		if err != nil {
			return "", err
		}
		if harm := miscall(optimized.Functions); harm != "" {
			return harm, nil
		}
	}
	var places, meant []loop.Position
	for _, c := range batch {
		file := c.bench.file
		at := texts[file].Position(follow(c.bench.start, edits[file]) + c.patch.lead)
		places, meant = append(places, at), append(meant, c.plan.places(trial.Unit, at, c.after.Depth)...)
	}
	if change, lost := loss(u.Result.Unit, trial.Unit, meant...); lost {
		return lossText(change), nil
	}
	for i, c := range batch {
		if c.objection, err = c.reconsider(c.bench.outcome(ctx, trial, places[i])); err != nil {
			return "", err
		}
	}
	return "", nil
}

// reconsider holds a claim against the outcome in more of the file, and takes that over if it is as good.
func (c *claim) reconsider(o *outcome) (objection string, err error) {
	if o == nil || !c.goal.reached(c.bench.loop, o.loop) {
		return "it gains in its function alone, but not in the whole file", nil
	}
	// Equal results mean equal code, so the slice's estimates hold.
	if o.loop.Summary != c.after.Summary {
		objection, err = c.slowdown(o)
	}
	c.after = o.loop
	return objection, err
}

// holdsOnSlice reports whether a claim is confirmed by the slice that has its function's callers. If not, the whole file decides.
func (u *unit) holdsOnSlice(ctx context.Context, c *claim) (bool, error) {
	stage, ok := u.stage(c.bench.site, analysis.Slice)
	if !ok || len(c.patch.flags) > 0 {
		return false, nil
	}
	if bytes.Equal(stage.text, c.bench.text) {
		return true, nil
	}
	o, err := c.bench.try(ctx, stage, c.patch)
	if o == nil {
		return false, err
	}
	if _, lost := loss(u.Result.Unit, o.unit, c.plan.places(o.unit, o.loop.Position, o.loop.Depth)...); lost {
		return false, nil
	}
	objection, err := c.reconsider(o)
	return objection == "", err
}
