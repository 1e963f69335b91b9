package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

// An Exploration ranks hints for one loop.
type Exploration struct {
	loop.Position
	Function string             `json:"function"`
	Target   string             `json:"target"`
	Basis    string             `json:"basis"` // What the cycles are estimated from.
	Tried    int                `json:"tried"`
	Rankings loop.List[Ranking] `json:"rankings"` // One for each trip count.
}

// A Ranking orders the distinct results for one trip count, the best first.
type Ranking struct {
	Trip       int                  `json:"trip"`
	Candidates loop.List[Candidate] `json:"candidates"`
}

// A Candidate is one set of hints and what it gave.
type Candidate struct {
	Hint    string `json:"hint"` // The options of `#pragma clang loop`; "" for none.
	Current bool   `json:"current"`
	Result  string `json:"result"`
	// Cycles estimates one iteration of the source, remainder included. It is 0 where no loop is left to estimate.
	Cycles       float64              `json:"cycles"`
	Instructions int                  `json:"instructions"` // In all copies of the loop.
	Spills       int                  `json:"spills"`       // With reloads.
	Promise      string               `json:"promise"`
	Edits        loop.List[loop.Edit] `json:"edits"`
}

// Name says which hints a candidate stands for.
func (c Candidate) Name() string {
	if c.Current {
		return "as written"
	}
	return cmp.Or(c.Hint, "no hints")
}

// The trip counts of a loop that has none of its own. The short one fills no power of two above 16.
const (
	shortTrip = 48
	longTrip  = 100_000
)

// ExploreOptions adjust Explore.
type ExploreOptions struct {
	Trip     int                   // The count to rank for; 0 for the loop's own, or a short and a long one.
	Progress func(done, total int) // Called after each trial, never twice at once. May be nil.
}

// Explorable reports whether hints can shape a loop. It runs no compiler.
func Explorable(l loop.Loop) bool {
	return l.Origin == loop.Written && slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		r := c.Refusal(loop.PassVectorize)
		return !c.Has(loop.PassDelete) && (r == nil || r.Code != loop.OuterLoop && r.Code != loop.NotCompiled)
	})
}

// Explore tries widths, interleave counts and unroll factors on one loop.
func (a Advisor) Explore(ctx context.Context, l loop.Loop, options ExploreOptions) (*Exploration, error) {
	u := a.newUnit(ctx)
	s, err := u.site(l)
	if err != nil {
		return nil, err
	}
	if !Explorable(l) {
		return nil, errors.New("hints can be explored only on an innermost loop that is compiled")
	}
	// Nothing confirms these results afterwards, so a loop that is inlined keeps its callers.
	slicers := []slicer{analysis.Isolate, analysis.Slice}
	if slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Call.Line > 0 }) {
		slicers = slicers[1:]
	}
	b, err := u.newBench(ctx, s, slicers...)
	if err != nil {
		return nil, err
	}
	plans, err := b.shapes(ctx)
	if err != nil {
		return nil, err
	}
	samples, err := b.sampleAll(ctx, plans, options.Progress)
	if err != nil {
		return nil, err
	}
	e := &Exploration{Position: l.Position, Function: l.Function, Target: report.TargetName(a.Result.Unit), Basis: basis(a.Input, samples), Tried: len(plans)}
	trips := []int{shortTrip, longTrip}
	if trip := cmp.Or(options.Trip, constantTrip(l)); trip > 0 {
		trips = []int{trip}
	}
	for _, trip := range trips {
		e.Rankings = append(e.Rankings, rank(samples, trip))
	}
	return e, nil
}

// basis puts the samples on one scale, and names it.
func basis(in analysis.Input, samples []sample) string {
	var inspections []*loop.Inspection
	for i := range samples {
		inspections = append(inspections, &samples[i].inspection)
	}
	switch counted := onOneScale(inspections...); {
	case counted && in.Command.Compiler.MCA == "":
		return "instruction counts, since llvm-mca is not installed"
	case counted:
		return "instruction counts, since llvm-mca cannot time this loop"
	case in.Command.Hexagon():
		return "packets"
	}
	return "llvm-mca"
}

// shapesLoop reports whether explore chooses an option anew. It keeps those that only give a permission.
func shapesLoop(o frontend.Option) bool {
	shaping := []string{"vectorize", "vectorize_width", "vectorize_predicate", "interleave", "interleave_count", "unroll", "unroll_count", "nounroll"}
	return slices.Contains(shaping, o.Name) && !assumesSafety(o)
}

// shapes returns the plans to try, of which the first changes nothing.
func (b *bench) shapes(ctx context.Context) ([]plan, error) {
	bare := b.drop(shapesLoop)
	plans := []plan{nil}
	add := func(options ...string) { plans = append(plans, bare.with(plan{addOptions(options...)})) }
	if bare != nil {
		plans = append(plans, bare)
	}
	natural, err := b.naturalPlan(ctx, bare)
	if err != nil {
		return nil, err
	}
	const widest = 64 // clang ignores a larger hint.
	for width := max(natural.Width/4, 1); natural.Width > 0 && width <= min(2*natural.Width, widest); width *= 2 {
		hint := fmt.Sprintf("vectorize_width(%d)", width)
		if natural.Scalable {
			hint = fmt.Sprintf("vectorize_width(%d, scalable)", width)
		} else if width == 1 {
			continue
		}
		for _, count := range []int{1, 2, 4, 8} {
			if width*count <= 8*natural.Width && (count < 8 || width == natural.Width) {
				add(hint, fmt.Sprintf("interleave_count(%d)", count))
			}
		}
		if width == natural.Width {
			add(hint, "interleave_count(1)", "vectorize_predicate(enable)")
		}
	}
	for _, unroll := range []string{"unroll(disable)", "unroll_count(2)", "unroll_count(4)", "unroll_count(8)"} {
		if natural.Width > 0 {
			add("vectorize(disable)", "interleave(disable)", unroll)
		} else {
			add(unroll)
		}
	}
	return plans, nil
}

// naturalPlan returns the vector plan that clang chooses for the loop, if need be when told to. Its width is 0 if there is none.
func (b *bench) naturalPlan(ctx context.Context, bare plan) (loop.Vectorized, error) {
	l := b.base.loop
	_, limited := vouchedFor(l) // No wider plan could be offered.
	if !slices.ContainsFunc(l.MainCopies(), isVector) || bare != nil && !limited {
		patch, _ := b.render(bare.with(plan{addOptions("vectorize(enable)")}))
		o, err := b.try(ctx, b.stage, patch)
		if err != nil {
			return loop.Vectorized{}, err
		}
		if o != nil && slices.ContainsFunc(o.loop.MainCopies(), isVector) {
			l = o.loop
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

// sampleAll returns the distinct results that are right and that obey their hints.
func (b *bench) sampleAll(ctx context.Context, plans []plan, progress func(done, total int)) ([]sample, error) {
	results := make([]*sample, len(plans))
	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * cores)
	for i, p := range plans {
		group.Go(guarded(func() (err error) {
			results[i], err = b.sample(ctx, p)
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
		if s != nil && !slices.ContainsFunc(samples, func(other sample) bool {
			return other.Result == s.Result && other.Instructions == s.Instructions && other.Spills == s.Spills
		}) {
			samples = append(samples, *s)
		}
	}
	if len(samples) == 0 {
		return nil, errors.New("the loop's hints give wrong results, and no hint on its shape mends that; remove them first")
	}
	return samples, nil
}

func (b *bench) sample(ctx context.Context, p plan) (*sample, error) {
	o, s := b.base, &sample{Candidate: Candidate{Current: p == nil}}
	if p != nil {
		patch, ok := b.render(p)
		if !ok {
			return nil, nil
		}
		var err error
		if o, err = b.try(ctx, b.stage, patch); o == nil || b.harm(p, o) != "" || isHollow(o.loop) || flaws(o.loop) > flaws(b.loop) {
			return nil, err
		}
		if _, lost := loss(b.base.unit, o.unit, o.loop.Position); lost {
			return nil, nil
		}
		s.Hint, s.Edits, s.Promise = strings.Join(p[len(p)-1].options, " "), b.export(patch), promiseOf(p, b.loop, o.loop)
	}
	if warns(o.loop, loop.WrongCode) {
		return nil, nil
	}
	inspection, err := o.inspect()
	s.inspection, s.Result, s.Spills = inspection, report.Headline(o.loop), spills(inspection)
	for _, c := range o.loop.MainCopies() {
		if v, _ := loop.Find[loop.Vectorized](c); v.Tail == loop.MaskedTail && !strings.HasSuffix(s.Result, "masked tail") {
			s.Result += ", masked tail"
		}
	}
	for _, body := range bodies(inspection) {
		s.Instructions += body.instructions
	}
	return s, err
}

// worthAHint is the share of the cycles that a new hint must get below. Smaller estimated gains often fail to show on a real machine.
const worthAHint = 0.8

// novelty is 0 for the loop as written, 1 for it without hints, and 2 for a new hint.
func (c Candidate) novelty() int {
	return slices.Index([]bool{c.Current, c.Hint == "", true}, true)
}

// rank orders samples by their cycles. Among those that tie, the least novel wins, and then the one that promises least and is smallest.
func rank(samples []sample, trip int) Ranking {
	var left []Candidate
	for _, s := range samples {
		s.Cycles = estimate(s.inspection, trip, false)
		left = append(left, s.Candidate)
	}
	ranking := Ranking{Trip: trip}
	for len(left) > 0 {
		fastest := slices.MinFunc(left, func(a, b Candidate) int { return cmp.Compare(a.order(), b.order()) })
		tied := slices.DeleteFunc(slices.Clone(left), func(c Candidate) bool {
			if c.Hint == "" && fastest.Hint != "" {
				return worthAHint*c.order() > fastest.order()
			}
			return c.order() > noSlower*fastest.order()
		})
		best := slices.MinFunc(tied, func(a, b Candidate) int {
			return cmp.Or(a.novelty()-b.novelty(), len(a.Promise)-len(b.Promise), a.Instructions-b.Instructions)
		})
		ranking.Candidates = append(ranking.Candidates, best)
		left = slices.DeleteFunc(left, func(c Candidate) bool { return c.Name() == best.Name() })
	}
	return ranking
}

// order is what a candidate is ranked by. Without an estimate, the loop as written stays first and any other comes last.
func (c Candidate) order() float64 {
	if c.Cycles == 0 && !c.Current {
		return endless
	}
	return c.Cycles
}

// CyclesText is Cycles for a person.
func (c Candidate) CyclesText() string {
	if c.Cycles == 0 {
		return "?"
	}
	return fmt.Sprintf("%.3f", c.Cycles)
}

// Caveat says how far the figures can be trusted.
func (e Exploration) Caveat() string {
	return "Cycles per iteration are estimates from " + e.Basis + ", for data in the first-level cache. Time the best ones."
}
