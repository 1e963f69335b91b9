package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A graph lists, for each step of a function, those that can follow it.
type graph [][]int

// A backEdge is where a hardware loop repeats.
type backEdge struct {
	from, to int
	register string // "loop0" or "loop1".
}

func (m machine) flow(f *function) (graph, []backEdge) {
	next := make(graph, len(f.steps))
	for i, s := range f.steps {
		goesOn := true
		for _, text := range s.instructions {
			var labels []string
			if m.indirect.MatchString(text) {
				labels = m.indirectTargets(f, i)
			} else if m.branch.MatchString(text) {
				labels = localLabel.FindAllString(text, 1)
			}
			for _, label := range labels {
				if to, ok := f.labels[label]; ok && to < len(f.steps) {
					next[i] = append(next[i], to)
				}
			}
			neverReturns := m.call.MatchString(text) && noReturn.MatchString(text) && !strings.HasPrefix(text, "if ")
			goesOn = goesOn && !m.final.MatchString(text) && !neverReturns
		}
		if goesOn && i+1 < len(f.steps) {
			next[i] = append(next[i], i+1)
		}
	}
	edges := hardwareEdges(f, next)
	for _, e := range edges {
		next[e.from] = append(next[e.from], e.to)
	}
	return next, edges
}

// indirectTargets takes the jump table that is named since the last branch. If its address was loaded earlier, it may be any.
func (m machine) indirectTargets(f *function, jump int) (labels []string) {
	for i := jump; i >= 0; i-- {
		text := strings.Join(f.steps[i].instructions, "\n")
		if table := tableLabel.FindString(text); table != "" {
			return f.tables[table]
		}
		if i < jump && slices.ContainsFunc(f.steps[i].instructions, m.branch.MatchString) {
			break
		}
	}
	for _, table := range slices.Sorted(maps.Keys(f.tables)) {
		labels = append(labels, f.tables[table]...)
	}
	if m.packets { // There, the taken addresses are the starts of hardware loops.
		return labels
	}
	return append(labels, f.taken...)
}

var loopSetup = regexp.MustCompile(`loop([01])\(#*(\.L\w+)`)

// hardwareEdges pairs each endloop with its start: the nearest one on the way back from it.
func hardwareEdges(f *function, next graph) (edges []backEdge) {
	starts := map[string][]int{}
	before := make(graph, len(next))
	for i, s := range f.steps {
		for _, setup := range loopSetup.FindAllStringSubmatch(strings.Join(s.instructions, "\n"), -1) {
			starts[setup[1]] = append(starts[setup[1]], f.labels[setup[2]])
		}
		for _, to := range next[i] {
			before[to] = append(before[to], i)
		}
	}
	for i, s := range f.steps {
		for _, digit := range []string{"0", "1"} {
			if !strings.Contains(s.endsLoops, digit) {
				continue
			}
			if start, ok := before.nearest(i, starts[digit]); ok {
				edges = append(edges, backEdge{i, start, "loop" + digit})
			}
		}
	}
	return edges
}

func (g graph) nearest(from int, goals []int) (int, bool) {
	seen := map[int]bool{from: true}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		if slices.Contains(goals, queue[0]) {
			return queue[0], true
		}
		for _, to := range g[queue[0]] {
			if !seen[to] {
				seen[to], queue = true, append(queue, to)
			}
		}
	}
	return 0, false
}

// A cycle is a loop of the machine code: steps that can all reach each other.
type cycle struct {
	steps    []int // Sorted, with those of inner cycles.
	entries  []int // The steps that are reached from outside.
	inner    []*cycle
	register string // Of a hardware loop, or "".
}

func (c *cycle) holds(step int) bool {
	_, found := slices.BinarySearch(c.steps, step)
	return found
}

func (m machine) cycles(f *function) (graph, []*cycle) {
	next, hardware := m.flow(f)
	whole := &cycle{}
	for i := range next {
		whole.steps = append(whole.steps, i)
	}
	next.nest(whole, hardware)
	return next, whole.inner
}

// nest finds the cycles inside one: those that are left once the edges back to its entries are cut.
func (g graph) nest(outer *cycle, hardware []backEdge) {
	for _, steps := range g.components(outer) {
		c := &cycle{steps: steps}
		for from, targets := range g {
			for _, to := range targets {
				if c.holds(to) && !c.holds(from) && !slices.Contains(c.entries, to) {
					c.entries = append(c.entries, to)
				}
			}
		}
		if len(c.entries) == 0 { // It starts the function, or only an exception leads there.
			c.entries = steps[:1]
		}
		for _, e := range hardware {
			if c.holds(e.from) && slices.Contains(c.entries, e.to) {
				c.register = e.register
			}
		}
		g.nest(c, hardware)
		outer.inner = append(outer.inner, c)
	}
}

// components returns the strongly connected parts of a cycle that hold an edge, by Tarjan's algorithm.
func (g graph) components(within *cycle) (found [][]int) {
	follows := func(to int) bool { return within.holds(to) && !slices.Contains(within.entries, to) }
	order, done := map[int]int{}, map[int]bool{}
	var stack []int
	var visit func(int) int
	visit = func(at int) (lowest int) {
		order[at] = len(order) + 1
		depth, lowest := len(stack), order[at]
		stack = append(stack, at)
		for _, to := range g[at] {
			switch {
			case !follows(to) || done[to]:
			case order[to] == 0:
				lowest = min(lowest, visit(to))
			default:
				lowest = min(lowest, order[to])
			}
		}
		if lowest < order[at] {
			return lowest
		}
		part := slices.Sorted(slices.Values(stack[depth:]))
		stack = stack[:depth]
		for _, member := range part {
			done[member] = true
		}
		if len(part) > 1 || follows(at) && slices.Contains(g[at], at) {
			found = append(found, part)
		}
		return lowest
	}
	for _, at := range within.steps {
		if order[at] == 0 {
			visit(at)
		}
	}
	return found
}
