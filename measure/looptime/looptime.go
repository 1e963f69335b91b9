// Package looptime gives each source loop its share of a run's time.
//
// The line table says where a sampled instruction came from, and through which calls it was inlined; the stack gives the calls
// that were not. A sample counts for every loop whose text holds one of those places, and is the own time of the innermost.
// So nothing rests on how the compiler arranged a loop, only on the sources being those that were built, which is checked.
package looptime

import (
	"math"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/sample"
)

// Assign returns the units with a Time on each loop and a Run on each unit, and notes on what limits them.
// Their paths may be absolute or relative. The error says why the recording tells nothing of these loops, and what to do.
func Assign(recording *sample.Recording, units []loop.Unit) ([]loop.Unit, error) {
	if err := EnoughSamples(recording); err != nil {
		return nil, err
	}
	t := &tally{sources: findSources(units), sites: map[sample.Frame]site{}, unreadable: map[*sample.Binary]float64{}}
	t.sources.match(recording)
	for _, stack := range recording.Stacks {
		t.add(stack)
	}
	notes, err := t.problems(recording)
	if err != nil {
		return nil, err
	}
	run := &loop.Run{Samples: recording.Samples, Outside: t.fraction(t.outside), Called: t.fraction(t.called)}
	blind := len(t.blindSpots()) > 0
	units = slices.Clone(units)
	for i := range units {
		u := &units[i]
		u.Run, u.Notes, u.Loops = run, slices.Concat(u.Notes, notes), slices.Clone(u.Loops)
		for j, l := range u.Loops {
			if l.Twin != (loop.Position{}) && slices.ContainsFunc(u.Loops, func(kept loop.Loop) bool { return kept.Position == l.Twin }) {
				l.Position = l.Twin
			}
			// A file without samples may be where the time of a binary without line tables went.
			file := t.sources.byPath[pathOf(*u, l)]
			if u.Loops[j].Time = nil; hasText(*u, l) && !file.stale && (file.sampled || !blind) {
				u.Loops[j].Time = t.timeOf(file.loops[placeOf(l)].weights)
			}
		}
		markShared(u.Loops)
	}
	return units, nil
}

// markShared notes which loops have one time between them. The scalar code of one is no remainder of another.
func markShared(loops []loop.Loop) {
	timed := lists.Filter(loops, func(l loop.Loop) bool { return l.Time != nil })
	for _, same := range lists.GroupBy(timed, loop.Loop.TimedAt) {
		if len(same) > 1 {
			for _, l := range same {
				l.Time.Together, l.Time.Remainder = len(same), 0
			}
		}
	}
}

// A tally adds up the weights of samples.
type tally struct {
	sources *sources
	sites   map[sample.Frame]site

	total, outside, called float64
	unreadable             map[*sample.Binary]float64 // The own time of binaries that lack a line table, or are missing.
}

// weights are a loop.Time before it is divided by the total.
type weights struct {
	share, self, vector, remainder, called float64
	samples                                int
	scalarSamples                          int // In functions that have no vector code for the loop.
}

// A site is the loops that hold an instruction, innermost first.
type site struct {
	loops    []holder
	hasLines bool
}

func (t *tally) siteOf(frame sample.Frame, isCall bool) site {
	s, known := t.sites[frame]
	if known {
		return s
	}
	for i, place := range frame.Places() {
		s.hasLines = true
		if file, place := t.sources.written(place); file != nil {
			s.loops = append(s.loops, file.loopsAround(place, isCall || i > 0)...)
		}
	}
	t.sites[frame] = s
	return s
}

func (t *tally) add(stack *sample.Stack) {
	t.total += stack.Weight
	var loops []*sourceLoop
	for i, frame := range stack.Frames {
		for _, l := range t.siteOf(frame, i > 0).loops {
			// The loops that make a range are not inside the loop over it. Other calls there stay, since GCC places the iterator's among them.
			if !l.setsUp || len(loops) == 0 {
				loops = append(loops, l.sourceLoop)
			}
		}
	}
	top := stack.Frames[0]
	here := t.siteOf(top, false)
	if !here.hasLines && top.Binary != nil {
		t.unreadable[top.Binary] += stack.Weight
	}
	if len(loops) == 0 {
		t.outside += stack.Weight
		return
	}
	for _, l := range lists.Distinct(loops) { // Recursion passes through a loop many times.
		l.share += stack.Weight
	}
	own := loops[0]
	own.self += stack.Weight
	own.samples += stack.Samples
	inCallee := len(here.loops) == 0
	if inCallee {
		own.called += stack.Weight
		t.called += stack.Weight
	}
	switch {
	case top.IsVectorCode():
		own.vector += stack.Weight
	case inCallee || top.Binary.File.Blocks(top.Address) == nil: // The code of some machines cannot be read.
	case t.hasVectorCode(top, own):
		own.remainder += stack.Weight
	default:
		own.scalarSamples += stack.Samples
	}
}

// hasVectorCode reports whether the function of a frame has vector code for a loop, whether or not that ran.
func (t *tally) hasVectorCode(frame sample.Frame, l *sourceLoop) bool {
	for _, block := range frame.Binary.File.Blocks(frame.Address) {
		for _, address := range block.Vectors {
			if loops := t.siteOf(sample.Frame{Binary: frame.Binary, Address: address}, false).loops; len(loops) > 0 && loops[0].sourceLoop == l {
				return true
			}
		}
	}
	return false
}

func (t *tally) timeOf(w weights) *loop.Time {
	return &loop.Time{
		Share: t.fraction(w.share), Self: t.fraction(w.self), Samples: w.samples,
		Vector: t.fraction(w.vector), Remainder: t.fraction(w.remainder), Called: t.fraction(w.called),
	}
}

func (t *tally) fraction(weight float64) float64 {
	const steps = 1e6 // Finer than one sample of any usual run.
	return math.Round(weight/t.total*steps) / steps
}
