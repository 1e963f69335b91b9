package hexagon

import (
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
)

var (
	callPattern = regexp.MustCompile(`^(?:if \(.*\) )?callr? `)
	stackStore  = regexp.MustCompile(`mem\w*\(r(?:29|30)\b[^)]*\)\S* = `)
	stackLoad   = regexp.MustCompile(` = v?mem\w*\(r(?:29|30)\b`)
)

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
	for _, b := range l.body {
		machine.Partial = machine.Partial || b.loop != l || b.hidesWork()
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
		if len(p.restarts) > 0 {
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

// hidesWork reports a call, or a hardware loop in inline assembly.
func (b *listedBlock) hidesWork() bool {
	return slices.ContainsFunc(b.packets, func(p packet) bool {
		return slices.ContainsFunc(p.instructions, callPattern.MatchString) || len(p.restarts) == 0 && strings.Contains(p.end, "endloop")
	})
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

// spills counts the spills and reloads in a loop. A packet has one comment, however many it holds.
func (f *listing) spills(l *listedLoop) (spills, reloads int) {
	for _, b := range l.body {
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
	for _, b := range l.body {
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
