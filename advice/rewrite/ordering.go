package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
)

// This file turns the dependences of a loop into an order among the statements of its body.

// A body is the statements of the site's loop, if they may change places.
type body struct {
	*flow
	statements  []ast.Node
	dependences []dependence
}

// readBody reports false for a body of one statement too.
func (s *Site) readBody() (*body, bool) {
	if s.Stmt == nil || len(ast.Statements(s.Stmt.Body)) < 2 {
		return nil, false
	}
	f, ok := s.movableFlow(s.Stmt)
	if !ok {
		return nil, false
	}
	b := &body{flow: f, statements: ast.Statements(s.Stmt.Body)}
	// A destructor runs at the closing brace.
	if !lists.All(f.in(s.Stmt.Body), func(o *operation) bool { return anyHolds(b.statements, o) }) {
		return nil, false
	}
	b.dependences, ok = f.dependences()
	return b, ok
}

// statementOf returns the index of an operation's statement, or -1 for one of the header.
func (b *body) statementOf(o *operation) int { return slices.IndexFunc(b.statements, o.within) }

// A precedence says that one operation reaches some memory before another does.
type precedence struct {
	first, second *operation
	carried       bool // The second does so in a later iteration.
	// backward says that it is carried against the order of the code, which vector code cannot do.
	backward bool
}

// precedences returns the orders in which the operations of a dependence may meet, by the iterations of the flow's loop.
func (d dependence) precedences() []precedence {
	var all []precedence
	direction := d.Levels[0].Direction
	if direction&facts.Same != 0 {
		all = append(all, precedence{first: d.from, second: d.to})
	}
	if direction&facts.Later != 0 {
		all = append(all, precedence{first: d.from, second: d.to, carried: true})
	}
	if direction&facts.Earlier != 0 {
		all = append(all, precedence{first: d.to, second: d.from, carried: true, backward: true})
	}
	return all
}

// precedences returns those that no promise can lift.
func (b *body) precedences() []precedence {
	var all []precedence
	for _, d := range b.dependences {
		if !d.ifOverlapping {
			all = append(all, d.precedences()...)
		}
	}
	return all
}

// A graph says, for each two of its nodes, whether the first must come before the second.
type graph [][]bool

func newGraph(size int) graph {
	g := make(graph, size)
	for i := range g {
		g[i] = make([]bool, size)
	}
	return g
}

// add leaves out what concerns the header, or only one node.
func (g graph) add(first, second int) {
	if first >= 0 && second >= 0 && first != second {
		g[first][second] = true
	}
}

// tie keeps two nodes in one cycle.
func (g graph) tie(a, b int) {
	g.add(a, b)
	g.add(b, a)
}

// closure adds what follows from chains, by Warshall's algorithm.
func (g graph) closure() graph {
	closed := graph(lists.Map(g, slices.Clone[[]bool]))
	for via := range closed {
		for from := range closed {
			for to := range closed {
				closed[from][to] = closed[from][to] || closed[from][via] && closed[via][to]
			}
		}
	}
	return closed
}

// isReady reports whether all that must come before a node is done, or is among its peers.
func (g graph) isReady(node int, done, peers []int) bool {
	for other := range g {
		if g[other][node] && !slices.Contains(done, other) && !slices.Contains(peers, other) {
			return false
		}
	}
	return true
}

// sorted returns the nodes in an order that the graph allows, the lower one first where it is free to choose.
// It reports false if there is a cycle.
func (g graph) sorted() (order []int, ok bool) {
	for node := 0; node < len(g); node++ {
		if !slices.Contains(order, node) && g.isReady(node, order, nil) {
			order, node = append(order, node), -1
		}
	}
	return order, len(order) == len(g)
}
