package report

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// Match finds the loops of one report in an earlier one. For each loop of
// after it returns the index of the same loop in before, or -1 if it is new.
// Both lists are in source order, and name their files in the same way.
func Match(before, after []loop.Loop) []int {
	m := matcher{before: before, after: after, was: slices.Repeat([]int{-1}, len(after)), taken: make([]bool, len(before))}
	sameText := func(l loop.Loop) (matchKey, bool) {
		return matchKey{homeOf(l), l.Sketch.Header, l.Sketch.Body}, sketched(l)
	}
	// Of loops with the same text, one whose outcome is unchanged is the likelier survivor.
	m.pairEqual(sameText, m.sameOutcome())
	m.pairEqual(sameText, anyPair)
	m.pairAlike()
	m.pairInOrder()
	m.pairMoved()
	m.followRenames()
	m.pairAlike()
	m.pairExtracted()
	return m.was
}

type matcher struct {
	before, after []loop.Loop
	was           []int  // By index in after.
	taken         []bool // By index in before.
}

// A home is the function that a loop is written in.
type home struct {
	file, function string
	origin         loop.Origin
}

type matchKey struct {
	home
	header, body uint32
}

func homeOf(l loop.Loop) home { return home{l.File, l.Function, l.Origin} }

func sketched(l loop.Loop) bool { return l.Sketch.Header != 0 }

func (m *matcher) pair(old, now int) { m.was[now], m.taken[old] = old, true }

// pairEqual pairs, in order, the loops still free that have the same key and that fit.
func (m *matcher) pairEqual(key func(loop.Loop) (matchKey, bool), fits func(old, now int) bool) {
	free := map[matchKey][]int{}
	for i, l := range m.before {
		if k, ok := key(l); ok && !m.taken[i] {
			free[k] = append(free[k], i)
		}
	}
	for now, l := range m.after {
		k, ok := key(l)
		if !ok || m.was[now] >= 0 {
			continue
		}
		if i := slices.IndexFunc(free[k], func(old int) bool { return fits(old, now) }); i >= 0 {
			m.pair(free[k][i], now)
			free[k] = slices.Delete(free[k], i, i+1)
		}
	}
}

func anyPair(_, _ int) bool { return true }

func (m *matcher) sameOutcome() func(old, now int) bool {
	outcome := func(l loop.Loop) loop.Outcome { return asStored(l).Outcome() }
	before, after := lists.Map(m.before, outcome), lists.Map(m.after, outcome)
	return func(old, now int) bool {
		was, is := before[old], after[now]
		return was.SameResults(is) && slices.Equal(was.Causes, is.Causes) && slices.Equal(was.Alarms, is.Alarms)
	}
}

// free groups the loops that have no pair yet.
func (m *matcher) free(group func(loop.Loop) home) (olds, nows map[home][]int) {
	olds, nows = map[home][]int{}, map[home][]int{}
	for i, l := range m.before {
		if !m.taken[i] {
			olds[group(l)] = append(olds[group(l)], i)
		}
	}
	for i, l := range m.after {
		if m.was[i] < 0 {
			nows[group(l)] = append(nows[group(l)], i)
		}
	}
	return olds, nows
}

// pairInOrder serves records whose source was not at hand. Without text, loops
// are known only by their order, in a function that has as many as before.
func (m *matcher) pairInOrder() {
	olds, nows := m.free(homeOf)
	for h, group := range nows {
		if len(group) == len(olds[h]) && (!sketched(m.before[olds[h][0]]) || !sketched(m.after[group[0]])) {
			for i, now := range group {
				m.pair(olds[h][i], now)
			}
		}
	}
}

// The shares of features at which two bodies count as alike.
const (
	alike      = 0.5  // They have more in common than not.
	alikeAlone = 0.25 // Less will do for the only edited loops of a function, which no other can be taken for.
	mostlyKept = 0.75 // Of the old body. A loop that has grown has little in common with it, but still holds it.
)

// pairAlike pairs edited loops within each function, the most alike first.
func (m *matcher) pairAlike() {
	olds, nows := m.free(homeOf)
	for h := range nows {
		alone := len(olds[h]) == 1 && len(nows[h]) == 1
		m.pairBest(olds[h], nows[h], func(old, now loop.Loop) bool {
			common, kept := old.Sketch.Likeness(now.Sketch)
			return old.Sketch.Header == now.Sketch.Header || common >= alike || common >= alikeAlone && (alone || kept >= mostlyKept)
		})
	}
}

// pairExtracted follows loops into the new functions of their file: a helper, or a function both renamed and edited.
func (m *matcher) pairExtracted() {
	known := homes(m.before)
	olds, nows := m.free(func(l loop.Loop) home { return home{file: l.File, origin: l.Origin} })
	for h := range nows {
		moved := slices.DeleteFunc(nows[h], func(now int) bool { return known[homeOf(m.after[now])] })
		m.pairBest(olds[h], moved, func(old, now loop.Loop) bool {
			common, kept := old.Sketch.Likeness(now.Sketch)
			return h.origin == loop.Written && common >= alike && kept >= mostlyKept
		})
	}
}

// pairBest pairs the loops that can be edits of each other, the best pair first.
func (m *matcher) pairBest(olds, nows []int, canBeEdit func(old, now loop.Loop) bool) {
	type candidate struct {
		old, now, apart int
		score           float64
	}
	// A loop is looked for among this many edited neighbors on each side, which keeps the work linear.
	const reach = 64
	var candidates []candidate
	for j, now := range nows {
		middle := j * len(olds) / len(nows)
		for i := max(middle-reach, 0); i < min(middle+reach, len(olds)); i++ {
			was, is := m.before[olds[i]], m.after[now]
			if sketched(was) && sketched(is) && canBeEdit(was, is) && !wraps(m.after, now, m.before, olds[i]) && !wraps(m.before, olds[i], m.after, now) {
				candidates = append(candidates, candidate{olds[i], now, max(i-j, j-i), resemblance(was, is)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.apart-b.apart) })
	for _, c := range candidates {
		if !m.taken[c.old] && m.was[c.now] < 0 {
			m.pair(c.old, c.now)
		}
	}
}

// resemblance weighs most what is left of the old body: a loop that has grown
// still holds all of it, and a sibling written after its pattern does not.
func resemblance(old, now loop.Loop) float64 {
	// These add up to less than half of what is kept, so they decide only between close candidates.
	const forCommon, forHeader, forDepth = 0.15, 0.2, 0.1
	common, kept := old.Sketch.Likeness(now.Sketch)
	score := kept + forCommon*common
	if old.Sketch.Header == now.Sketch.Header {
		score += forHeader
	}
	if old.Depth == now.Depth {
		score += forDepth
	}
	return score
}

// wraps reports whether loops[i] only stands around the innermost loop others[j], and so holds its text without being it.
func wraps(loops []loop.Loop, i int, others []loop.Loop, j int) bool {
	return len(inside(others, j)) == 0 && slices.ContainsFunc(inside(loops, i), func(inner loop.Loop) bool {
		common, _ := others[j].Sketch.Likeness(inner.Sketch)
		return common >= alike
	})
}

// inside returns the loops that are written within loops[i].
func inside(loops []loop.Loop, i int) []loop.Loop {
	end := i + 1
	for end < len(loops) && homeOf(loops[end]) == homeOf(loops[i]) && loops[end].Depth > loops[i].Depth {
		end++
	}
	return loops[i+1 : end]
}

func homes(loops []loop.Loop) map[home]bool {
	set := map[home]bool{}
	for _, l := range loops {
		set[homeOf(l)] = true
	}
	return set
}

// pairMoved follows unchanged loops from a function that is gone to one that is new: a renamed function or file.
func (m *matcher) pairMoved() {
	before, after := homes(m.before), homes(m.after)
	m.pairEqual(func(l loop.Loop) (matchKey, bool) {
		moved := !before[homeOf(l)] || !after[homeOf(l)]
		return matchKey{header: l.Sketch.Header, body: l.Sketch.Body}, moved && sketched(l) && l.Origin == loop.Written
	}, anyPair)
}

// followRenames gives a function's other loops its new name, once one of them has been found there.
func (m *matcher) followRenames() {
	renamed := map[home]home{}
	for now, old := range m.was {
		if old >= 0 && homeOf(m.before[old]) != homeOf(m.after[now]) {
			renamed[homeOf(m.before[old])] = homeOf(m.after[now])
		}
	}
	for now := range m.after {
		delete(renamed, homeOf(m.after[now])) // It is still there, so a loop has only moved out of it.
	}
	m.before = slices.Clone(m.before)
	for i, l := range m.before {
		if h, ok := renamed[homeOf(l)]; ok {
			m.before[i].File, m.before[i].Function = h.file, h.function
		}
	}
}
