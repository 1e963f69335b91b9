package main

import "slices"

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
