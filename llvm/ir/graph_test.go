package ir

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"loopls/internal/testkit"
)

// reaches is the definition that the fast algorithms are held against.
func reaches(g Graph, from, to, avoiding int) bool {
	seen := map[int]bool{avoiding: true}
	for work := []int{from}; len(work) > 0; work = work[1:] {
		if n := work[0]; !seen[n] {
			if n == to {
				return true
			}
			seen[n] = true
			work = append(work, g[n]...)
		}
	}
	return false
}

func TestDominatorsAndLoopsMatchTheirDefinitions(t *testing.T) {
	testkit.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 10).Draw(t, "size")
		g := Graph(rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.IntRange(0, size-1), 0, min(3, size), rapid.ID), size, size).Draw(t, "edges"))
		d := g.Dominators()
		found := map[int][]int{}
		for _, l := range d.Loops() {
			found[l.Header] = l.Nodes
		}
		for header := range g {
			var want []int
			for n := range g {
				dominated := reaches(g, 0, n, -1) && !reaches(g, 0, n, header)
				if d.Dominates(header, n) != dominated {
					t.Fatalf("%d dominates %d: want %v", header, n, dominated)
				}
				for latch := range g {
					back := slices.Contains(g[latch], header) && reaches(g, 0, latch, -1) && !reaches(g, 0, latch, header)
					if back && dominated && (n == header || reaches(g, n, latch, header)) {
						want = append(want, n)
					}
				}
			}
			if want = slices.Compact(want); !slices.Equal(found[header], want) {
				t.Fatalf("the loop at %d holds %v, want %v", header, found[header], want)
			}
		}
	})
}
