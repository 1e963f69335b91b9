package advice

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

// shapesLoop reports whether explore chooses an option anew. It keeps those that only give a permission.
func shapesLoop(o frontend.Option) bool {
	shaping := []string{"vectorize", "vectorize_width", "vectorize_predicate", "interleave", "interleave_count", "unroll", "unroll_count", "nounroll"}
	return slices.Contains(shaping, o.Name) && !o.AssumesSafety()
}

const (
	widest = 64 // clang ignores a larger hint.
	// mostVectors is the most of clang's own vectors that one pass through the body handles. More would not fit in the registers.
	mostVectors = 8
)

// shapes returns the plans to try, of which the first changes nothing.
func (t *tester) shapes(ctx context.Context) ([]edit.Plan, error) {
	bare := t.RemoveOptions(shapesLoop)
	plans := []edit.Plan{nil}
	if bare != nil {
		plans = append(plans, bare)
	}
	for _, pragma := range t.Can.LoopPragmas {
		plans = append(plans, bare.With(edit.AddPragma(pragma)))
	}
	if !t.Can.LoopOptions {
		return append(plans, t.simdShapes()...), nil
	}
	natural, err := t.naturalPlan(ctx, bare)
	for _, options := range append(vectorShapes(natural), scalarShapes(natural.Width > 0)...) {
		plans = append(plans, bare.With(edit.AddOptions(options...)))
	}
	return plans, err
}

// simdShapes returns widths as `omp simd` gives them, where that is safe and needs no flag.
func (t *tester) simdShapes() (plans []edit.Plan) {
	for _, clause := range []string{"", "simdlen(4)", "simdlen(8)", "simdlen(16)", "simdlen(32)"} {
		if plan := t.SIMD(clause); plan != nil && plan.Flags() == nil {
			plans = append(plans, plan)
		}
	}
	return plans
}

// vectorShapes returns the widths from a quarter of clang's own to twice that, each with several interleave counts.
func vectorShapes(natural loop.Vectorized) (shapes [][]edit.Option) {
	interleave := func(count int) edit.Option { return edit.Option{Name: "interleave_count", Value: strconv.Itoa(count)} }
	for lanes := max(natural.Width/4, 1); lanes <= min(2*natural.Width, widest); lanes *= 2 {
		width := edit.Option{Name: "vectorize_width", Value: strconv.Itoa(lanes)}
		if natural.Scalable {
			width.Value += ", scalable"
		} else if lanes == 1 {
			continue
		}
		for _, count := range []int{1, 2, 4} {
			shapes = append(shapes, []edit.Option{width, interleave(count)})
		}
		if lanes == natural.Width {
			masked := edit.Option{Name: "vectorize_predicate", Value: "enable"}
			shapes = append(shapes, []edit.Option{width, interleave(mostVectors)}, []edit.Option{width, interleave(1), masked})
		}
	}
	return shapes
}

// scalarShapes returns unroll factors, with the vectorizer switched off if it would take the loop.
func scalarShapes(vectorizable bool) (shapes [][]edit.Option) {
	var scalar []edit.Option
	if vectorizable {
		scalar = []edit.Option{{Name: "vectorize", Value: "disable"}, {Name: "interleave", Value: "disable"}}
	}
	shapes = append(shapes, append(slices.Clip(scalar), edit.Option{Name: "unroll", Value: "disable"}))
	for _, factor := range []string{"2", "4", "8"} {
		shapes = append(shapes, append(slices.Clip(scalar), edit.Option{Name: "unroll_count", Value: factor}))
	}
	return shapes
}

// naturalPlan returns the vector plan that clang chooses for the loop, if need be when told to. Its width is 0 if there is none.
func (t *tester) naturalPlan(ctx context.Context, bare edit.Plan) (loop.Vectorized, error) {
	isVector := func(l loop.Loop) bool { return slices.ContainsFunc(l.MainCopies(), loop.Copy.NeedsNoVectorizer) }
	l := t.unchanged.loop
	_, limited := vouchedFor(l) // No wider plan could be offered.
	if patch, ok := t.Render(bare.With(edit.AddOption("vectorize", "enable"))); ok && (!isVector(l) || bare != nil && !limited) {
		r, err := t.try(ctx, t.excerpt, patch)
		if err != nil {
			return loop.Vectorized{}, err
		}
		if r != nil && isVector(r.loop) {
			l = r.loop
		}
	}
	for _, c := range l.MainCopies() {
		if v, ok := loop.Find[loop.Vectorized](c); ok {
			return v, nil
		}
	}
	return loop.Vectorized{}, nil
}

// A sample is a candidate before it is estimated for a trip count.
type sample struct {
	Candidate
	inspection loop.Inspection
}

// sameCode reports whether two samples cannot be told apart.
func (s sample) sameCode(other sample) bool {
	a, b := s.inspection.Loop, other.inspection.Loop
	sameSize := s.Instructions == other.Instructions && s.Spills == other.Spills
	return sameSize && a.Outcome().SameResults(b.Outcome()) && hasMaskedTail(a) == hasMaskedTail(b)
}

func hasMaskedTail(l loop.Loop) bool {
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		v, _ := loop.Find[loop.Vectorized](c)
		return v.Tail == loop.MaskedTail
	})
}

// sampleAll returns the distinct results that are right and that obey their hints.
func (t *tester) sampleAll(ctx context.Context, plans []edit.Plan, progress func(done, total int)) ([]sample, error) {
	results := make([]*sample, len(plans))
	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(searchesAtOnce)
	for i, plan := range plans {
		group.Go(guarded(func() (err error) {
			results[i], err = t.sample(ctx, plan)
			mu.Lock()
			defer mu.Unlock()
			if done++; progress != nil && err == nil {
				progress(done, len(plans))
			}
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var samples []sample
	for _, s := range results {
		if s != nil && !slices.ContainsFunc(samples, s.sameCode) {
			samples = append(samples, *s)
		}
	}
	if len(samples) == 0 {
		return nil, errors.New("the loop's hints give wrong results, and no hint on its shape mends that; remove them first")
	}
	return samples, nil
}

// sample returns nil for a plan that must not be offered.
func (t *tester) sample(ctx context.Context, plan edit.Plan) (*sample, error) {
	r, s := t.unchanged, &sample{Candidate: Candidate{Current: plan == nil}}
	if plan != nil {
		patch, ok := t.Render(plan)
		if !ok {
			return nil, nil
		}
		var err error
		if r, err = t.try(ctx, t.excerpt, patch); r == nil || !t.isFit(plan, r) {
			return nil, err
		}
		s.Hint = cmp.Or(plan[len(plan)-1].Pragma, edit.Spell(plan[len(plan)-1].Options))
		s.Edits, s.Promise = export(t.File.Path, patch.Edits), promiseOf(plan, t.Loop, r.loop)
	}
	if r.loop.Warns(loop.WrongCode) {
		return nil, nil
	}
	inspection, err := r.inspect(r.loop)
	s.inspection, s.Result, s.Spills = inspection, report.Headline(r.loop), spills(inspection)
	if hasMaskedTail(r.loop) {
		s.Result += ", masked tail"
	}
	for _, body := range inspection.Copies {
		s.Instructions += body.Instructions
	}
	return s, err
}

// isFit reports whether a plan's code is right, obeys its hints, and costs no other loop anything.
func (t *tester) isFit(plan edit.Plan, r *result) bool {
	sound := t.harm(plan, r) == "" && !r.loop.HasBadVectorCode() && flaws(r.loop) <= flaws(t.Loop)
	return sound && loss(t.unchanged.trial.Unit, r.trial.Unit, r.scope) == ""
}
