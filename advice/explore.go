package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"loopls/analysis"
	"loopls/loop"
	"loopls/report"
)

// An Exploration ranks hints for one loop.
type Exploration struct {
	loop.Position
	Function string             `json:"function"`
	Target   string             `json:"target"`
	Compiler string             `json:"compiler"`
	Basis    string             `json:"basis"`  // What the cycles are estimated from.
	Pragma   string             `json:"pragma"` // How a hint starts in the source.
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
	Hint    string `json:"hint"` // What follows the exploration's Pragma; "" for none.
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
	w := a.newWorkspace(ctx)
	s, err := w.site(l)
	if err != nil {
		return nil, err
	}
	if !Explorable(l) {
		return nil, errors.New("hints can be explored only on an innermost loop that is compiled")
	}
	trips, err := tripsToRank(l, options.Trip)
	if err != nil {
		return nil, err
	}
	// Nothing confirms these results afterwards, so a loop that is inlined keeps its callers.
	slicers := []slicer{analysis.Isolate, analysis.Slice}
	if slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Call.Line > 0 }) {
		slicers = slicers[1:]
	}
	t, err := w.newTester(ctx, s, slicers...)
	if err != nil {
		return nil, err
	}
	plans, err := t.shapes(ctx)
	if err != nil {
		return nil, err
	}
	samples, err := t.sampleAll(ctx, plans, options.Progress)
	if err != nil {
		return nil, err
	}
	e := &Exploration{
		Position: l.Position, Function: l.Function, Target: report.TargetName(a.Result.Unit), Compiler: a.Result.Unit.Compiler,
		Basis: basis(a.Input, samples), Tried: len(plans), Pragma: "#pragma",
	}
	if t.Can.LoopOptions {
		e.Pragma = "#pragma clang loop"
	}
	for _, trip := range trips {
		e.Rankings = append(e.Rankings, rank(samples, trip))
	}
	return e, nil
}

// tripsToRank returns the count that was asked for, or else counts that the loop can have.
func tripsToRank(l loop.Loop, asked int) ([]int, error) {
	most, bounded := l.Trip.Greatest()
	trip := asked
	if count, isConstant := l.Trip.Constant(); isConstant && asked == 0 {
		trip = count
	}
	switch {
	case bounded && asked > most:
		return nil, fmt.Errorf("the loop cannot run %d times: its trip count is at most %d", asked, most)
	case trip > 0:
		return []int{trip}, nil
	case bounded && most > 0:
		return slices.Compact([]int{min(shortTrip, most), min(longTrip, most)}), nil
	}
	return []int{shortTrip, longTrip}, nil
}

// basis names what the samples' cycles are estimated from.
func basis(in analysis.Input, samples []sample) string {
	simulated := slices.ContainsFunc(samples, func(s sample) bool {
		return slices.ContainsFunc(s.inspection.Copies, func(b loop.Body) bool { return b.Model != "" })
	})
	switch {
	case in.Command.Target.Packets:
		return "packets"
	case simulated:
		return "llvm-mca"
	case in.Command.Compiler.MCA == "":
		return "instruction counts, since llvm-mca is not installed"
	}
	return "instruction counts, since llvm-mca cannot time this loop"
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
	return "Cycles per iteration are estimates from " + e.Basis + ", for data in the caches. Time the best ones."
}
