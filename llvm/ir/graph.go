package ir

import "slices"

// A Graph lists the successors of each node. Node 0 is the entry.
type Graph [][]int

func (g Graph) predecessors() Graph {
	preds := make(Graph, len(g))
	for from, succs := range g {
		for _, to := range succs {
			preds[to] = append(preds[to], from)
		}
	}
	return preds
}

// Postorder lists the nodes that the entry reaches, each after its descendants.
func (g Graph) Postorder() []int {
	order, seen := make([]int, 0, len(g)), make([]bool, len(g))
	var visit func(int)
	visit = func(n int) {
		seen[n] = true
		for _, next := range g[n] {
			if !seen[next] {
				visit(next)
			}
		}
		order = append(order, n)
	}
	if len(g) > 0 {
		visit(0)
	}
	return order
}

// Dominators is the dominator tree of a Graph.
type Dominators struct {
	preds  Graph
	order  []int // Reachable nodes, each after those that it dominates.
	parent []int // -1 for the entry and for unreachable nodes.
	first  []int // Each node's subtree is the numbers from first up to first+size.
	size   []int // 0 for unreachable nodes.
}

// Dominators computes the tree by Cooper, Harvey and Kennedy's iteration.
func (g Graph) Dominators() *Dominators {
	d := &Dominators{preds: g.predecessors(), order: g.Postorder(), parent: slices.Repeat([]int{-1}, len(g))}
	rank := make([]int, len(g))
	for i, n := range d.order {
		rank[n] = i
	}
	common := func(a, b int) int {
		for a != b {
			if rank[a] > rank[b] {
				a, b = b, a
			}
			a = d.parent[a]
		}
		return a
	}
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(d.order) {
			parent := -1
			for _, pred := range d.preds[n] {
				switch {
				case n == 0 || pred != 0 && d.parent[pred] < 0:
				case parent < 0:
					parent = pred
				default:
					parent = common(parent, pred)
				}
			}
			changed = changed || parent != d.parent[n]
			d.parent[n] = parent
		}
	}
	d.number()
	return d
}

func (d *Dominators) number() {
	d.first, d.size = make([]int, len(d.parent)), make([]int, len(d.parent))
	for _, n := range d.order {
		d.size[n]++
		if n != 0 {
			d.size[d.parent[n]] += d.size[n]
		}
	}
	used := make([]int, len(d.parent))
	for _, n := range slices.Backward(d.order) {
		if parent := d.parent[n]; parent >= 0 {
			d.first[n] = d.first[parent] + 1 + used[parent]
			used[parent] += d.size[n]
		}
	}
}

// Parent returns a node's immediate dominator, or -1.
func (d *Dominators) Parent(n int) int { return d.parent[n] }

// Dominates reports whether b is reachable, and only through a.
func (d *Dominators) Dominates(a, b int) bool {
	return d.size[b] > 0 && d.first[a] <= d.first[b] && d.first[b] < d.first[a]+d.size[a]
}

// A NaturalLoop is a set of nodes that is entered only at its header.
type NaturalLoop struct {
	Header   int
	Latches  []int // The nodes that jump back to the header.
	Nodes    []int // Ascending, inner loops' included.
	Parent   *NaturalLoop
	Children []*NaturalLoop
}

// Loops returns all natural loops, each before those inside it.
func (d *Dominators) Loops() []*NaturalLoop {
	var loops []*NaturalLoop
	innermost := make([]*NaturalLoop, len(d.parent))
	for _, header := range d.order {
		var latches []int
		for _, pred := range d.preds[header] {
			if d.Dominates(header, pred) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			l := &NaturalLoop{Header: header, Latches: latches}
			d.claim(l, innermost)
			loops = append(loops, l)
		}
	}
	for n, l := range innermost {
		for ; l != nil; l = l.Parent {
			l.Nodes = append(l.Nodes, n)
		}
	}
	slices.Reverse(loops)
	for _, l := range loops {
		if l.Parent != nil {
			l.Parent.Children = append(l.Parent.Children, l)
		}
	}
	return loops
}

// claim walks back from the latches, taking free nodes and adopting the loops found before.
func (d *Dominators) claim(l *NaturalLoop, innermost []*NaturalLoop) {
	innermost[l.Header] = l
	for work := slices.Clone(l.Latches); len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		owner := innermost[n]
		for owner != nil && owner.Parent != nil {
			owner = owner.Parent
		}
		switch {
		case d.size[n] == 0 || owner == l:
		case owner == nil:
			innermost[n] = l
			work = append(work, d.preds[n]...)
		default:
			owner.Parent = l
			work = append(work, d.preds[owner.Header]...)
		}
	}
}
