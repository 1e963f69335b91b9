package report

import (
	"cmp"
	"slices"

	"loopls/loop"
)

// Match finds the loops of one report in an earlier one. For each loop of
// after it returns the index of the same loop in before, or -1 if it is new.
// Both lists are in source order, and name their files in the same way.
func Match(before, after []loop.Loop) []int {
	m := matcher{before: before, after: after, was: slices.Repeat([]int{-1}, len(after)), taken: make([]bool, len(before))}
	// Of loops with the same text, one whose verdict is unchanged is the likelier survivor.
	m.pairEqual(func(l loop.Loop) (matchKey, bool) {
		return matchKey{homeOf(l), l.Sketch.Header, l.Sketch.Body, l.Summary}, sketched(l)
	})
	m.pairEqual(func(l loop.Loop) (matchKey, bool) {
		return matchKey{home: homeOf(l), header: l.Sketch.Header, body: l.Sketch.Body}, sketched(l)
	})
	m.pairAlike()
	// A report made from records alone has no sketches.
	m.pairEqual(func(l loop.Loop) (matchKey, bool) {
		return matchKey{home: homeOf(l), text: l.Fingerprint}, true
	}, func(old, now loop.Loop) bool { return !sketched(old) || !sketched(now) })
	m.pairMoved()
	m.followRenames()
	m.pairAlike()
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
	text         string
}

func homeOf(l loop.Loop) home { return home{l.File, l.Function, l.Origin} }

func sketched(l loop.Loop) bool { return l.Sketch.Header != 0 }

func (m *matcher) pair(old, now int) { m.was[now], m.taken[old] = old, true }

// pairEqual pairs, in order, the loops still free that have the same key and pass the checks.
func (m *matcher) pairEqual(key func(loop.Loop) (matchKey, bool), checks ...func(old, now loop.Loop) bool) {
	free := map[matchKey][]int{}
	for i, l := range m.before {
		if k, ok := key(l); ok && !m.taken[i] {
			free[k] = append(free[k], i)
		}
	}
	for i, l := range m.after {
		k, ok := key(l)
		if !ok || m.was[i] >= 0 || len(free[k]) == 0 {
			continue
		}
		old := free[k][0]
		if !slices.ContainsFunc(checks, func(check func(old, now loop.Loop) bool) bool { return !check(m.before[old], l) }) {
			m.pair(old, i)
			free[k] = free[k][1:]
		}
	}
}

// pairAlike pairs edited loops within each function, the most alike first.
func (m *matcher) pairAlike() {
	olds, nows := map[home][]int{}, map[home][]int{}
	for i, l := range m.before {
		if !m.taken[i] && sketched(l) {
			olds[homeOf(l)] = append(olds[homeOf(l)], i)
		}
	}
	for i, l := range m.after {
		if m.was[i] < 0 && sketched(l) {
			nows[homeOf(l)] = append(nows[homeOf(l)], i)
		}
	}
	for h := range nows {
		m.pairBest(olds[h], nows[h])
	}
}

func (m *matcher) pairBest(olds, nows []int) {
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
			if score, ok := alike(m.before[olds[i]], m.after[now], len(olds) == 1 && len(nows) == 1); ok {
				candidates = append(candidates, candidate{olds[i], now, max(i-j, j-i), score})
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

// alike scores two loops of one function, and reports whether one can be an edit of the other.
// Less is asked if they are the only edited loops there.
func alike(old, now loop.Loop, alone bool) (score float64, ok bool) {
	const enough, enoughAlone, forHeader, forDepth = 0.5, 0.25, 0.25, 0.15
	score = old.Sketch.Likeness(now.Sketch)
	ok = score >= enough || alone && score >= enoughAlone
	if old.Sketch.Header == now.Sketch.Header {
		score, ok = score+forHeader, true
	}
	if old.Depth == now.Depth {
		score += forDepth
	}
	return score, ok
}

// pairMoved follows unchanged loops from a function that is gone to one that is new: a renamed function or file.
func (m *matcher) pairMoved() {
	homes := func(loops []loop.Loop) map[home]bool {
		set := map[home]bool{}
		for _, l := range loops {
			set[homeOf(l)] = true
		}
		return set
	}
	before, after := homes(m.before), homes(m.after)
	m.pairEqual(func(l loop.Loop) (matchKey, bool) {
		moved := !before[homeOf(l)] || !after[homeOf(l)]
		return matchKey{header: l.Sketch.Header, body: l.Sketch.Body}, moved && sketched(l) && l.Origin == loop.Written
	})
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
