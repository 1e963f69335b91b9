package assembly

import (
	"cmp"
	"slices"
	"strconv"

	"loopls/loop"
)

// A Loop is a cycle of blocks in the final code.
type Loop struct {
	Label    string // Of its first block.
	Parent   *Loop
	Children []*Loop
	Own      []*Instruction // Without those of the loops inside it.
	Exits    []*Instruction // The branches that leave it.
	Branches []*Instruction // Those that choose between two ways inside it.
	Latches  []*Instruction // The last of each block that leads back to its start.
	Entries  int            // How many of its blocks can be reached from outside.
	Rare     bool           // GCC expects it to run so seldom that it keeps it small.

	blocks []*block // With those of the loops inside it, in the order of the code.
	header *block
}

// Forks reports whether some of its blocks do not run in each pass.
func (l *Loop) Forks() bool { return len(l.Branches) > 0 }

// Lines returns the loop's code with its labels, and with that of the loops inside it.
func (l *Loop) Lines() (lines []loop.Line) {
	for _, b := range l.blocks {
		if b.label != "" {
			lines = append(lines, loop.Line{Text: b.label + ":"})
		}
		for _, in := range b.code {
			text := "  " + in.Text
			if in.Spill {
				text += "  // spill"
			} else if in.Reload {
				text += "  // reload"
			}
			lines = append(lines, loop.Line{Text: text, Source: in.Position})
		}
	}
	return lines
}

// Code returns the loop's instructions, with those of the loops inside it.
func (l *Loop) Code() (code []*Instruction) {
	for _, b := range l.blocks {
		code = append(code, b.code...)
	}
	return code
}

// A graph holds the blocks of one function.
type graph struct {
	succs, preds map[*block][]*block
	entryCount   int64
	loops        []*Loop
}

// findLoops takes each set of blocks that can all reach each other for a loop, and looks for more inside it
// once the edges to its header are cut. Unlike dominators, that also finds a loop with two entries.
func findLoops(blocks []*block) []*Loop {
	g := graph{succs: map[*block][]*block{}, preds: map[*block][]*block{}}
	numbered := map[int]*block{}
	for _, b := range blocks {
		numbered[b.number] = b
	}
	for _, b := range blocks {
		for _, number := range b.succs {
			if next := numbered[number]; next != nil {
				g.succs[b], g.preds[next] = append(g.succs[b], next), append(g.preds[next], b)
			}
		}
	}
	if len(blocks) > 1 {
		g.entryCount = blocks[1].count
	}
	g.loopsAmong(blocks, nil)
	return g.loops
}

func (g *graph) loopsAmong(blocks []*block, header *block) (found []*Loop) {
	for _, cycle := range g.cycles(blocks, header) {
		found = append(found, g.newLoop(cycle))
	}
	return found
}

// rareShare is GCC's hot-bb-frequency-fraction: a block that runs this many times less often than its function is cold.
const rareShare = 1000

func (g *graph) newLoop(blocks []*block) *Loop {
	inside := setOf(blocks)
	outside := func(b *block) bool { return !inside[b] }
	entries := slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return !slices.ContainsFunc(g.preds[b], outside) })
	header := append(entries, blocks[0])[0]
	l := &Loop{Label: cmp.Or(blocks[0].label, "block "+strconv.Itoa(blocks[0].number)), Entries: len(entries), blocks: blocks, header: header}
	l.Rare = header.unlikely || header.count >= 0 && header.count < g.entryCount/rareShare
	l.Children = g.loopsAmong(blocks, header)
	nested := map[*block]bool{}
	for _, child := range l.Children {
		child.Parent = l
		for _, b := range child.blocks {
			nested[b] = true
		}
	}
	for _, b := range blocks {
		staying := slices.DeleteFunc(slices.Clone(g.succs[b]), outside)
		if len(staying) > 1 && len(b.code) > 0 {
			l.Branches = append(l.Branches, b.code[len(b.code)-1])
		}
		if len(staying) < len(g.succs[b]) && len(b.code) > 0 {
			l.Exits = append(l.Exits, b.code[len(b.code)-1])
		}
		if slices.Contains(staying, header) && len(b.code) > 0 {
			l.Latches = append(l.Latches, b.code[len(b.code)-1])
		}
		if !nested[b] {
			l.Own = append(l.Own, b.code...)
		}
	}
	g.loops = append(g.loops, l)
	return l
}

func setOf(blocks []*block) map[*block]bool {
	set := make(map[*block]bool, len(blocks))
	for _, b := range blocks {
		set[b] = true
	}
	return set
}

// cycles returns the strongly connected components among some blocks without one, by Kosaraju's two searches.
func (g *graph) cycles(blocks []*block, without *block) [][]*block {
	left := setOf(blocks)
	delete(left, without)
	var finished []*block
	seen := map[*block]bool{}
	var forward func(*block)
	forward = func(b *block) {
		if left[b] && !seen[b] {
			seen[b] = true
			for _, next := range g.succs[b] {
				forward(next)
			}
			finished = append(finished, b)
		}
	}
	for _, b := range blocks {
		forward(b)
	}
	roots := map[*block]*block{}
	var backward func(b, root *block)
	backward = func(b, root *block) {
		if left[b] && roots[b] == nil {
			roots[b] = root
			for _, before := range g.preds[b] {
				backward(before, root)
			}
		}
	}
	for _, b := range slices.Backward(finished) {
		backward(b, b)
	}
	var components [][]*block
	index := map[*block]int{}
	for _, b := range blocks {
		if root := roots[b]; root != nil {
			if _, known := index[root]; !known {
				index[root], components = len(components), append(components, nil)
			}
			components[index[root]] = append(components[index[root]], b)
		}
	}
	return slices.DeleteFunc(components, func(c []*block) bool { return len(c) == 1 && !slices.Contains(g.succs[c[0]], c[0]) })
}
