package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

// placed is a loop with the unit that lists it.
type placed struct {
	loop.Loop
	unit *loop.Unit
}

// A measure scores one thing that a copy can lose. Higher is better.
type measure struct {
	what string
	// score returns false for a copy to which the measure does not apply.
	score func(placed, loop.Copy) (int, bool)
	// lost and gained describe the step from the first copy to the second.
	lost, gained func(was, is loop.Copy) string
}

// spillsMeasure is compared only on request.
const spillsMeasure = "spills"

var measures = []measure{
	{"vectorization", vectorScore,
		func(was, is loop.Copy) string {
			return "no longer " + cmp.Or(when(was.Has(loop.PassVectorize), "vectorized"), when(was.Has(loop.PassSIMD), "vector code"), "replaced by a call") + cause(is, loop.PassVectorize)
		},
		func(was, is loop.Copy) string {
			return "now " + phrases(is)[0].String() + formerCause(was, loop.PassVectorize)
		}},
	{"width", widthScore,
		func(was, is loop.Copy) string { return "narrower: " + width(is) + ", down from " + width(was) },
		func(was, is loop.Copy) string { return "wider: " + width(is) + ", up from " + width(was) }},
	{"guard", guardScore,
		func(_, is loop.Copy) string { return "the vector body now runs only if " + code(guard(is)) },
		func(was, is loop.Copy) string {
			return "the vector body no longer needs " + code(guard(was)) + when(guard(is) != "", ", only "+code(guard(is)))
		}},
	{"hardware-loop", backendScore(loop.PassHardwareLoop),
		func(_, is loop.Copy) string { return "no longer a hardware loop" + cause(is, loop.PassHardwareLoop) },
		func(was, _ loop.Copy) string { return "now a hardware loop" + formerCause(was, loop.PassHardwareLoop) }},
	{"pipeline", backendScore(loop.PassPipeline),
		func(_, is loop.Copy) string { return "no longer pipelined" + cause(is, loop.PassPipeline) },
		func(was, _ loop.Copy) string { return "now pipelined" + formerCause(was, loop.PassPipeline) }},
	{spillsMeasure, func(_ placed, c loop.Copy) (int, bool) { return -spillCount(c), c.Spills != nil }, spillWords, spillWords},
}

func score(has bool) int {
	if has {
		return 1
	}
	return 0
}

// vectorScore takes any vector code for as good as any other, and a library call too.
func vectorScore(l placed, c loop.Copy) (int, bool) {
	unrolled, _ := loop.Find[loop.Unrolled](c)
	good := isVectorCode(c) && !deadVector(l.Loop, c) || c.Has(loop.PassIdiom) && c.Block == "" || unrolled.Full && insideVectorLoop(l)
	return score(good), good || !c.Has(loop.PassDelete) && !notCompiled(c)
}

func insideVectorLoop(l placed) bool {
	return slices.ContainsFunc(l.unit.Loops, func(outer loop.Loop) bool {
		return outer.Depth < l.Depth && l.Line >= outer.Line && l.Line <= outer.End.Line && outer.Function == l.Function &&
			slices.ContainsFunc(outer.MainCopies(), isVectorCode)
	})
}

// widthScore counts a scalable vector at its least width.
func widthScore(_ placed, c loop.Copy) (int, bool) {
	v, ok := loop.Find[loop.Vectorized](c)
	return v.Width, ok
}

func width(c loop.Copy) string {
	v, _ := loop.Find[loop.Vectorized](c)
	return fmt.Sprintf("width %d", v.Width) + when(v.Scalable, " × vscale")
}

// guardScore counts conditions, since their text changes with a renamed variable.
func guardScore(_ placed, c loop.Copy) (int, bool) {
	return -score(guard(c) != "") - strings.Count(guard(c), " && "), c.Has(loop.PassVectorize)
}

func guard(c loop.Copy) string {
	v, _ := loop.Find[loop.Vectorized](c)
	return v.Guard.String()
}

// backendScore applies to the copies that Hexagon's backend saw as loops.
func backendScore(pass loop.Pass) func(placed, loop.Copy) (int, bool) {
	return func(_ placed, c loop.Copy) (int, bool) {
		return score(c.Has(pass)), c.Has(loop.PassHardwareLoop) || pass == loop.PassHardwareLoop && c.Refusal(pass) != nil && !notCompiled(c)
	}
}

func spillCount(c loop.Copy) int { return c.Spills.Value() + c.Reloads.Value() }

func spillWords(was, is loop.Copy) string {
	return fmt.Sprintf("spills and reloads went from %d to %d", spillCount(was), spillCount(is))
}

func cause(c loop.Copy, pass loop.Pass) string {
	if reason := c.Refusal(pass); reason != nil {
		return ": " + reason.Message
	}
	if pass == loop.PassVectorize && c.Has(pass) {
		return ": the vector body never runs"
	}
	return when(pass == loop.PassVectorize, ": it is now "+phrases(c)[0].String())
}

func formerCause(c loop.Copy, pass loop.Pass) string {
	if reason := c.Refusal(pass); reason != nil {
		return "; the cause was: " + reason.Message
	}
	return ""
}

func compareLoops(was, is placed, spills bool) []Change {
	var changes []Change
	pairs := pairCopies(was.MainCopies(), is.MainCopies())
	for _, m := range measures {
		for _, pair := range pairs {
			c, differs := m.compare(was, is, pair)
			if differs && (spills || m.what != spillsMeasure) {
				c.Message = when(len(pairs) > 1, "in "+join(" for ", code(pair[1][0].Function), pair[1][0].Variant)+", ") + c.Message
				changes = append(changes, c)
			}
		}
	}
	changes = append(changes, compareHints(was.Loop, is.Loop)...)
	if len(changes) == 0 && (Headline(was.Loop) != Headline(is.Loop) || !slices.Equal(Causes(was.Loop), Causes(is.Loop))) {
		changes = append(changes, Change{Direction: Changed, What: "summary", Message: Verdict(is.Loop)})
	}
	return changes
}

// pairCopies sets the copies in each function beside their earlier selves. A caller that was
// only added or only removed has no pair; if both happened, the code has moved between them.
func pairCopies(was, is []loop.Copy) [][2][]loop.Copy {
	home := func(c loop.Copy) [2]string { return [2]string{c.Function, c.Variant} }
	var pairs [][2][]loop.Copy
	var moved []loop.Copy
	for _, group := range groupBy(is, home) {
		here := func(c loop.Copy) bool { return home(c) == home(group[0]) }
		if earlier := slices.DeleteFunc(slices.Clone(was), func(c loop.Copy) bool { return !here(c) }); len(earlier) > 0 {
			pairs = append(pairs, [2][]loop.Copy{earlier, group})
			was = slices.DeleteFunc(was, here)
		} else {
			moved = append(moved, group...)
		}
	}
	if len(was) > 0 && len(moved) > 0 {
		pairs = append(pairs, [2][]loop.Copy{was, moved})
	}
	return pairs
}

// compare holds the worst copies against each other, and the best. A loss in either counts.
func (m measure) compare(was, is placed, pair [2][]loop.Copy) (Change, bool) {
	before, after := m.ranked(was, pair[0]), m.ranked(is, pair[1])
	if len(before) == 0 || len(after) == 0 {
		return Change{}, false
	}
	ends := [][2]scored{{before[0], after[0]}, {before[len(before)-1], after[len(after)-1]}}
	if callsChanged(was, is, pair) {
		// Any copy may be one that came or went, so only what holds for the rest in each case counts.
		n := min(len(before), len(after))
		ends = [][2]scored{{before[0], after[len(after)-n]}, {before[n-1], after[len(after)-1]}}
		ends = slices.DeleteFunc(ends, func(e [2]scored) bool {
			return e[1].score > e[0].score && after[0].score <= before[len(before)-1].score
		})
	}
	if i := slices.IndexFunc(ends, func(e [2]scored) bool { return e[1].score < e[0].score }); i >= 0 {
		return Change{Direction: Lost, What: m.what, Message: m.lost(ends[i][0].Copy, ends[i][1].Copy)}, true
	}
	if i := slices.IndexFunc(ends, func(e [2]scored) bool { return e[1].score > e[0].score }); i >= 0 {
		return Change{Direction: Gained, What: m.what, Message: m.gained(ends[i][0].Copy, ends[i][1].Copy)}, true
	}
	return Change{}, false
}

// callsChanged reports an unedited loop that one caller inlines more or less often than before.
func callsChanged(was, is placed, pair [2][]loop.Copy) bool {
	return len(pair[0]) != len(pair[1]) && was.Sketch.Body == is.Sketch.Body && pair[1][0].Function != is.Function &&
		!slices.ContainsFunc(slices.Concat(pair[:]...), func(c loop.Copy) bool { return c.Has(loop.PassUnswitch) })
}

type scored struct {
	loop.Copy
	score int
}

func (m measure) ranked(l placed, copies []loop.Copy) []scored {
	var list []scored
	for _, c := range copies {
		if score, applies := m.score(l, c); applies {
			list = append(list, scored{c, score})
		}
	}
	slices.SortStableFunc(list, func(a, b scored) int { return a.score - b.score })
	return list
}

func compareHints(was, is loop.Loop) []Change {
	order := []loop.HintStatus{loop.Ignored, loop.Partly, loop.Honored}
	var changes []Change
	for _, h := range is.Hints {
		i := slices.IndexFunc(was.Hints, func(old loop.Hint) bool { return old.Option == h.Option })
		if i < 0 || was.Hints[i].Status == h.Status || neverCompiled(was) || neverCompiled(is) {
			continue
		}
		change := Change{Direction: Gained, What: "hint", Message: HintVerdict(h)}
		if slices.Index(order, h.Status) < slices.Index(order, was.Hints[i].Status) {
			change.Direction = Lost
		}
		changes = append(changes, change)
	}
	return append(changes, droppedHints(was, is)...)
}

// droppedHints lists the honored hints that are gone. Taking one out is a choice, but misspelling it is a loss.
func droppedHints(was, is loop.Loop) []Change {
	misspelled := func(w loop.Warning) bool { return w.Code == loop.UnknownHint }
	var changes []Change
	for _, h := range was.Hints {
		if h.Status != loop.Honored || slices.ContainsFunc(is.Hints, func(now loop.Hint) bool { return now.Option == h.Option }) {
			continue
		}
		change := Change{Direction: Changed, What: "hint", Message: "the hint " + code(h.Option) + " is gone"}
		if i := slices.IndexFunc(is.Warnings, misspelled); i >= 0 && !slices.ContainsFunc(was.Warnings, misspelled) {
			change.Direction, change.Message = Lost, change.Message+": "+is.Warnings[i].Message
		}
		changes = append(changes, change)
	}
	return changes
}
