package hexagon

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
)

var (
	leavesBlock  = regexp.MustCompile(`^(?:jump |jumpr |.*; jump |(?:r31:30 = )?dealloc_return)`)
	tableName    = regexp.MustCompile(`\.LJTI\d+_\d+`)
	callPattern  = regexp.MustCompile(`^(?:if \(.*\) )?callr? `)
	stackStore   = regexp.MustCompile(`mem\w*\(r(?:29|30)\b[^)]*\)\S* = `)
	stackLoad    = regexp.MustCompile(` = v?mem\w*\(r(?:29|30)\b`)
	endedNumbers = regexp.MustCompile(`:endloop([01]+)`)
)

// successors returns where control can go from the end of b.
func (f *listing) successors(b *listedBlock) []*listedBlock {
	var labels, tables []string
	fallsThrough := true
	for _, p := range b.packets {
		labels = append(labels, p.restarts(b.loop)...)
		for _, text := range p.instructions {
			tables = append(tables, tableName.FindAllString(text, -1)...)
			if m := blockReference.FindStringSubmatch(text); m != nil && strings.Contains(text, "jump") {
				labels = append(labels, m[1])
			} else if strings.Contains(text, "jumpr") && !strings.HasSuffix(text, " r31") {
				labels = append(labels, f.tableTargets(tables)...)
			}
			fallsThrough = fallsThrough && !leavesBlock.MatchString(text)
		}
	}
	var blocks []*listedBlock
	for _, label := range labels {
		if target := f.labels[label]; target != nil {
			blocks = append(blocks, target)
		}
	}
	if fallsThrough && b.index+1 < len(f.blocks) {
		blocks = append(blocks, f.blocks[b.index+1])
	}
	return blocks
}

// restarts returns the starts of the hardware loops that end with this packet.
func (p packet) restarts(inner *listedLoop) []string {
	m := endedNumbers.FindStringSubmatch(p.end)
	var labels []string
	for l := inner; l != nil && m != nil; l = l.parent {
		if l.setup != nil && strings.Contains(m[1], strings.TrimPrefix(l.setup.register, "loop")) {
			labels = append(labels, l.setup.target)
		}
	}
	return labels
}

// tableTargets returns the entries of the named jump tables, or of all if the address was loaded elsewhere.
func (f *listing) tableTargets(tables []string) []string {
	if len(tables) == 0 {
		tables = slices.Sorted(maps.Keys(f.tables))
	}
	var labels []string
	for _, table := range tables {
		labels = append(labels, f.tables[table]...)
	}
	return labels
}

// A cost is what the paths from a block back to its loop's header take.
type cost struct {
	returns        bool // There is such a path.
	most, fewest   int
	slotsOnLongest int
}

// count counts one pass through a loop, without its inner loops.
func (f *listing) count(l *listedLoop) loop.Machine {
	// A block is entered with the zero cost, so the back edge of an inner loop is a dead end.
	costs := map[*listedBlock]cost{}
	var from func(*listedBlock) cost
	from = func(b *listedBlock) cost {
		if known, seen := costs[b]; seen || !l.encloses(b.loop) {
			return known
		}
		costs[b] = cost{}
		var best cost
		for _, next := range f.successors(b) {
			if next == l.header {
				best = best.or(cost{returns: true})
			} else {
				best = best.or(from(next))
			}
		}
		if b.loop == l {
			packets := f.packetsInLoop(b)
			best.most += len(packets)
			best.fewest += len(packets)
			best.slotsOnLongest += slots(packets)
		}
		costs[b] = best
		return best
	}
	pass := from(l.header)
	machine := loop.Machine{Packets: pass.most, Slots: pass.slotsOnLongest}
	if pass.fewest < pass.most {
		machine.FewestPackets = pass.fewest
	}
	for _, b := range f.body(l) {
		machine.Partial = machine.Partial || b.loop != l || b.calls()
	}
	return machine
}

func (c cost) or(other cost) cost {
	switch {
	case !other.returns:
		return c
	case !c.returns:
		return other
	case other.most > c.most:
		c.most, c.slotsOnLongest = other.most, other.slotsOnLongest
	}
	c.fewest = min(c.fewest, other.fewest)
	return c
}

// packetsInLoop leaves out the jump after a loop's last branch, which only runs on the way out.
func (f *listing) packetsInLoop(b *listedBlock) []packet {
	for i, p := range b.packets {
		if len(p.restarts(b.loop)) > 0 {
			return b.packets[:i+1]
		}
	}
	if len(b.packets) == 0 {
		return nil
	}
	if last := b.packets[len(b.packets)-1].instructions; len(last) == 1 && leavesBlock.MatchString(last[0]) {
		m := blockReference.FindStringSubmatch(last[0])
		if m != nil && f.labels[m[1]] != nil && !b.loop.encloses(f.labels[m[1]].loop) {
			return b.packets[:len(b.packets)-1]
		}
	}
	return b.packets
}

func slots(packets []packet) int {
	filled := 0
	for _, p := range packets {
		filled += countFunc(p.instructions, func(text string) bool { return text != "nop" })
	}
	return filled
}

func (b *listedBlock) calls() bool {
	return slices.ContainsFunc(b.packets, func(p packet) bool { return slices.ContainsFunc(p.instructions, callPattern.MatchString) })
}

func countFunc[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// body returns a loop's blocks, with those of its inner loops.
func (f *listing) body(l *listedLoop) []*listedBlock {
	return slices.DeleteFunc(slices.Clone(f.blocks), func(b *listedBlock) bool { return !l.encloses(b.loop) })
}

// spills counts the spills and reloads in a loop. A packet has one comment, however many it holds.
func (f *listing) spills(l *listedLoop) (spills, reloads int) {
	for _, b := range f.body(l) {
		for _, p := range b.packets {
			stores, loads := 0, 0
			switch {
			case strings.HasSuffix(p.comment, "Spill"):
				stores = 1
			case strings.HasSuffix(p.comment, "Reload"):
				loads = 1
			default:
				continue
			}
			spills += max(stores, countFunc(p.instructions, stackStore.MatchString))
			reloads += max(loads, countFunc(p.instructions, stackLoad.MatchString))
		}
	}
	return spills, reloads
}

// lines returns a loop's assembly, one packet to a line.
func (f *listing) lines(l *listedLoop, place func(location string) loop.Position) []loop.Line {
	var lines []loop.Line
	for _, b := range f.body(l) {
		if b.label != "" {
			lines = append(lines, loop.Line{Text: ".L" + b.label + ":"})
		}
		for _, p := range b.packets {
			text := strings.TrimRight("  { "+strings.Join(p.instructions, "; ")+" } "+p.end, " ")
			lines = append(lines, loop.Line{Text: text, Source: place(p.location)})
		}
	}
	return lines
}
