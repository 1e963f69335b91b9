// Package speedup decides from pairs of timed runs whether one program is faster than another.
//
// The two runs of a pair follow each other in random order, so a machine that drifts or is busy slows both alike, and equal
// programs give ratios that are symmetric about 1. The test is Student's t on the logarithms of the ratios, with the
// extremes trimmed as Tukey and McLaughlin do it, since one disturbed run would otherwise hide any gain.
//
// Testing after every pair would find a "gain" in pure noise sooner or later. So the test is group-sequential: it looks
// only at a few fixed counts of pairs, and divides its risk among them.
package speedup

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// looks are the counts of pairs at which a test may end. Each is half as many again, which narrows the interval by a fifth.
var looks = []int{4, 6, 9, 14, 21, 32, 48, 72}

const (
	// trimmed is the part of the ratios that is cut off at each end: one from nine pairs on, and none where that would leave too few.
	trimmed = 0.15
	// shownRisk makes the interval of an Estimate one of 95%.
	shownRisk = 0.025
	// giveUpRisk is the chance, at one look, of giving up on a gain that is just worthwhile. It costs no false gain.
	giveUpRisk = 0.15
)

// A Test says how sure and how large a gain must be.
type Test struct {
	Risk       float64 // The greatest chance that it finds a gain above Margin where there is none.
	Margin     float64 // The factor that the gain must surely exceed: 1 or more.
	Worthwhile float64 // The least factor that is worth having.
	LeastPairs int     // It claims no gain on fewer.
}

// A Verdict is how a test ended.
type Verdict int

// The verdicts.
const (
	Unclear Verdict = iota // Time ran out.
	Faster
	NoFaster
	Slower
)

// An Estimate says how many times as fast the new program is.
type Estimate struct {
	Verdict   Verdict
	Factor    float64
	Low, High float64 // A 95% interval, which holds whenever the test ends.
	Pairs     int
}

// A Timer runs a program once.
type Timer func() (time.Duration, error)

// Compare times two programs until the verdict is clear, or until hasTime says no. It always runs as many pairs as a gain needs.
func (t Test) Compare(old, changed Timer, hasTime func() bool) (Estimate, error) {
	var logs []float64
	for _, look := range looks {
		for len(logs) < look {
			if len(logs) >= max(looks[0], t.LeastPairs) && !hasTime() {
				return summarize(logs).estimate(Unclear), nil
			}
			ratio, err := timePair(old, changed)
			if err != nil {
				return Estimate{}, err
			}
			logs = append(logs, math.Log(ratio))
		}
		s := summarize(logs)
		if verdict := t.judge(s); verdict != Unclear {
			return s.estimate(verdict), nil
		}
	}
	return summarize(logs).estimate(Unclear), nil
}

// shuffled orders the runs of a pair. Tests seed it.
var shuffled = rand.Perm

func timePair(old, changed Timer) (ratio float64, err error) {
	timers := [2]Timer{old, changed}
	var times [2]time.Duration
	for _, i := range shuffled(len(timers)) {
		if times[i], err = timers[i](); err != nil {
			return 0, err
		}
		times[i] = max(times[i], time.Microsecond) // A clock may say 0.
	}
	return times[0].Seconds() / times[1].Seconds(), nil
}

func (t Test) judge(s summary) Verdict {
	sure, _ := s.bounds(atEachLook(t.Risk))
	_, atBest := s.bounds(giveUpRisk)
	_, surelyBelow := s.bounds(atEachLook(shownRisk))
	switch {
	case sure > t.Margin && math.Exp(s.mean) >= t.Worthwhile && s.pairs >= t.LeastPairs:
		return Faster
	case surelyBelow < 1:
		return Slower
	case atBest < t.Worthwhile && s.pairs >= t.LeastPairs:
		return NoFaster
	}
	return Unclear
}

func atEachLook(risk float64) float64 { return risk / float64(len(looks)) }

// A summary is the trimmed mean of the logarithms, with its standard error.
type summary struct {
	mean, standardError float64
	pairs, kept         int
}

func summarize(logs []float64) summary {
	sorted := slices.Sorted(slices.Values(logs))
	n := len(sorted)
	cut := int(trimmed * float64(n))
	kept := slices.Clone(sorted[cut : n-cut])
	for i := range cut { // The variance is that of the winsorized sample.
		sorted[i], sorted[n-1-i] = kept[0], kept[len(kept)-1]
	}
	squares := stat.Variance(sorted, nil) * float64(n-1)
	return summary{
		mean: stat.Mean(kept, nil), standardError: math.Sqrt(squares / float64(len(kept)*(len(kept)-1))),
		pairs: n, kept: len(kept),
	}
}

// bounds returns two factors, each of which the true one lies beyond with the given chance.
func (s summary) bounds(risk float64) (low, high float64) {
	reach := s.standardError * distuv.StudentsT{Sigma: 1, Nu: float64(s.kept - 1)}.Quantile(1-risk)
	return math.Exp(s.mean - reach), math.Exp(s.mean + reach)
}

func (s summary) estimate(verdict Verdict) Estimate {
	low, high := s.bounds(atEachLook(shownRisk))
	return Estimate{Verdict: verdict, Factor: math.Exp(s.mean), Low: low, High: high, Pairs: s.pairs}
}
