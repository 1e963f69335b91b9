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
	anywhere := m.indirectTargets(f)
	before := m.branches(f, func(int) []string { return anywhere }).reversed()
	next := m.branches(f, func(jump int) []string {
		if load, ok := before.nearest(jump, m.tableLoads(f, jump)); ok {
			return f.tables[tableLabel.FindString(f.steps[load].text())]
		}
		return anywhere
	})
	edges := hardwareEdges(f, next.reversed())
	for _, e := range edges {
		next[e.from] = append(next[e.from], e.to)
	}
	return next, edges
}

// branches returns the graph without hardware loops. indirect says where a jump through a register leads.
func (m machine) branches(f *function, indirect func(jump int) []string) graph {
	next := make(graph, len(f.steps))
	for i, s := range f.steps {
		goesOn := true
		for _, text := range s.instructions {
			var labels []string
			if m.indirect.MatchString(text) {
				labels = indirect(i)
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
	return next
}

// indirectTargets returns every label that a jump through a register may lead to.
func (m machine) indirectTargets(f *function) (labels []string) {
	for _, table := range slices.Sorted(maps.Keys(f.tables)) {
		labels = append(labels, f.tables[table]...)
	}
	if m.packets { // There, the taken addresses are the starts of hardware loops.
		return labels
	}
	return append(labels, f.taken...)
}

var generalRegister = regexp.MustCompile(`\b(r[a-d]x|r[sd]i|rbp|[rx]\d+)\b`)

// tableLoads returns the steps that put a jump table's address in a register that is used just before the jump.
func (m machine) tableLoads(f *function, jump int) (loads []int) {
	used := generalRegister.FindAllString(f.steps[jump].text(), -1)
	for i := jump - 1; i >= 0 && !slices.ContainsFunc(f.steps[i].instructions, m.branch.MatchString); i-- {
		used = append(used, generalRegister.FindAllString(f.steps[i].text(), -1)...)
	}
	isLoad := func(text string) bool {
		return strings.Contains(text, ".LJTI") && slices.Contains(used, generalRegister.FindString(text))
	}
	for i, s := range f.steps {
		if slices.ContainsFunc(s.instructions, isLoad) {
			loads = append(loads, i)
		}
	}
	return loads
}

func (g graph) reversed() graph {
	before := make(graph, len(g))
	for from, targets := range g {
		for _, to := range targets {
			before[to] = append(before[to], from)
		}
	}
	return before
}

var loopSetup = regexp.MustCompile(`loop([01])\(#*(\.L\w+)`)

// hardwareEdges pairs each endloop with its start: the nearest one on the way back from it.
func hardwareEdges(f *function, before graph) (edges []backEdge) {
	starts := map[string][]int{}
	for _, s := range f.steps {
		for _, setup := range loopSetup.FindAllStringSubmatch(s.text(), -1) {
			starts[setup[1]] = append(starts[setup[1]], f.labels[setup[2]])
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
