package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The kinds of claim. One of each kind is counted for a loop, but one for each count under --trip.
const (
	tripCount     = "trip count"
	ifNoWrap      = "ifNoWrap count"
	smallestCount = "smallest count"
	guard         = "guard"
	partialGuard  = "guard beside another check" // Only that the body needs it can be held.
	tripFigure    = "--trip figure"
	deadLoop      = "dead-vector-loop"
	wrongCode     = "wrong-code"
	rightCode     = "no wrong-code"
)

var claimKinds = []string{tripCount, ifNoWrap, smallestCount, guard, partialGuard, tripFigure, deadLoop, wrongCode, rightCode}

type tally struct {
	checked, wrong map[string]int
	faults         []string
}

func newTally() tally { return tally{checked: map[string]int{}, wrong: map[string]int{}} }

func (t *tally) add(other tally) {
	for _, kind := range claimKinds {
		t.checked[kind] += other.checked[kind]
		t.wrong[kind] += other.wrong[kind]
	}
	t.faults = append(t.faults, other.faults...)
}

// A judge holds the claims on one loop against its runs.
type judge struct {
	*tally
	trial   trial
	kernel  kernel
	answer  answer
	samples []sample
}

// hold checks a claim on the samples to which it applies. A claim that applies to none is not counted.
func (j judge) hold(kind, claim string, applies, holds func(sample) bool) {
	relevant := slices.DeleteFunc(slices.Clone(j.samples), func(s sample) bool { return !applies(s) })
	if len(relevant) == 0 {
		return
	}
	j.checked[kind]++
	if i := slices.IndexFunc(relevant, func(s sample) bool { return !holds(s) }); i >= 0 {
		s := relevant[i]
		j.wrong[kind]++
		j.faults = append(j.faults, fmt.Sprintf("%s: wrong %s: %s\n  n=%d s=%d t=%d: %d iterations, %d vector passes\n  %s",
			j.trial, kind, claim, s.n, s.s, s.t, s.count, s.passes, j.kernel.source()))
	}
}

func always(sample) bool { return true }

func (j judge) all(hasBody bool) {
	j.counts()
	j.results()
	p, vectorized := j.answer.plan()
	switch {
	case !vectorized || !hasBody:
	case j.answer.warns("dead-vector-loop"):
		j.hold(deadLoop, "the body does no useful work", always, func(s sample) bool { return s.passes == 0 || s.count <= 1 })
	default:
		j.entry(p)
		for _, count := range slices.Sorted(maps.Keys(j.answer.atTrip)) {
			j.figure(p, count, j.answer.atTrip[count])
		}
	}
}

func (j judge) counts() {
	trip := j.answer.Trip
	if trip.Expr != "" {
		j.hold(tripCount, trip.Kind+" "+trip.Expr, always, func(s sample) bool { return s.count == s.trip || trip.Kind == "at-most" && s.count < s.trip })
	}
	if trip.IfNoWrap != "" {
		j.hold(ifNoWrap, trip.IfNoWrap, func(s sample) bool { return s.count == s.unbounded }, func(s sample) bool { return s.count == s.ifNoWrap })
	}
}

func (j judge) results() {
	differs := slices.ContainsFunc(j.samples, func(s sample) bool { return s.differs })
	if j.answer.warns("wrong-code") {
		j.hold(wrongCode, "no run gave a wrong result", always, func(sample) bool { return differs })
	} else if j.kernel.decided {
		j.hold(rightCode, "a run gave a wrong result", always, func(s sample) bool { return !s.differs })
	}
}

// entry checks that the vector body runs exactly when the guard and the smallest count hold.
func (j judge) entry(p plan) {
	mayFail := p.mayFailStatedCheck()
	runsIf := func(expected func(sample) bool) func(sample) bool {
		return func(s sample) bool { return (s.passes > 0) == expected(s) || mayFail && s.passes == 0 }
	}
	longEnough := func(s sample) bool { return s.count >= p.MinTrip }
	j.hold(smallestCount, fmt.Sprintf("%d, under the guard %q", p.MinTrip, p.Guard), func(s sample) bool { return s.guard }, runsIf(longEnough))
	if kind := guard; p.Guard != "" {
		if mayFail {
			kind = partialGuard
		}
		j.hold(kind, p.Guard, longEnough, runsIf(func(s sample) bool { return s.guard }))
	}
}

var (
	vectorIterations = regexp.MustCompile(`(\d+) vector iterations? of (\d+) elements`)
	leftOver         = regexp.MustCompile(`(\d+) left over`)
	peeledOff        = regexp.MustCompile(`^(\d+) peeled off`)
)

// number returns a pattern's group in a text, or 0.
func number(pattern *regexp.Regexp, group int, text string) int {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[group]) // The patterns allow only digits.
	return n
}

// figure checks what `explain --trip` says. A text that gives no vector iterations says that there are none.
func (j judge) figure(p plan, count int, text string) {
	passes, size := number(vectorIterations, 1, text), number(vectorIterations, 2, text)
	accounted := number(peeledOff, 1, text) + passes*size + number(leftOver, 1, text)
	addsUp := size == 0 || accounted == count || strings.Contains(text, "a mask covers") && accounted > count && accounted < count+size
	conditional := p.Guard != "" && strings.Contains(text, "(if `"+p.Guard+"`)")
	j.hold(tripFigure, fmt.Sprintf("at %d, %s", count, text),
		func(s sample) bool { return s.count == count && (s.guard || !conditional) },
		func(s sample) bool {
			possible := !strings.Contains(text, "cannot have that count")
			return possible && addsUp && (s.passes == passes || s.passes == 0 && p.mayFailStatedCheck())
		})
}
