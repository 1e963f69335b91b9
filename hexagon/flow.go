package hexagon

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	leavesBlock  = regexp.MustCompile(`^(?:jump |jumpr |.*; jump |(?:r31:30 = )?dealloc_return)`)
	tableName    = regexp.MustCompile(`\.LJTI\d+_\d+`)
	endedNumbers = regexp.MustCompile(`:endloop([01]+)`)
)

// successors returns where control can go from the end of b.
func (f *listing) successors(b *listedBlock) []*listedBlock {
	var labels, tables []string
	fallsThrough := true
	for _, p := range b.packets {
		labels = append(labels, p.restarts...)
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

// reach returns the blocks that one step or more lead to.
func reach(from *listedBlock, step func(*listedBlock) []*listedBlock) map[*listedBlock]bool {
	reached := map[*listedBlock]bool{}
	for queue := []*listedBlock{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range step(queue[0]) {
			if !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached
}

// markEnds finds the packets that jump back to a set-up's target. They name only a register,
// and are the first of its ends that the body leads to.
func (f *listing) markEnds(s *setup) {
	start := f.labels[s.target]
	if start == nil {
		return
	}
	reach(start, func(b *listedBlock) []*listedBlock {
		if slices.ContainsFunc(f.setups, func(other *setup) bool { return other.block == b && other.register == s.register }) {
			return nil
		}
		for i, p := range b.packets {
			if m := endedNumbers.FindStringSubmatch(p.end); m != nil && strings.Contains(m[1], strings.TrimPrefix(s.register, "loop")) {
				b.packets[i].restarts = append(b.packets[i].restarts, s.target)
				return nil
			}
		}
		return f.successors(b)
	})
}

// addLoop makes a loop of the paths from header back to it that pass neither the header of the
// loop around it nor its own set-up, if it has one. It returns nil if there is no such path.
func (f *listing) addLoop(header *listedBlock, s *setup) *listedLoop {
	parent := header.loop
	preds := map[*listedBlock][]*listedBlock{}
	reach(header, func(b *listedBlock) []*listedBlock {
		next := slices.DeleteFunc(f.successors(b), func(to *listedBlock) bool {
			return parent != nil && (to == parent.header || !parent.encloses(to.loop)) || s != nil && to == s.block
		})
		for _, to := range next {
			preds[to] = append(preds[to], b)
		}
		return next
	})
	if len(preds[header]) == 0 {
		return nil
	}
	l := &listedLoop{header: header, parent: parent, setup: s}
	for b := range reach(header, func(b *listedBlock) []*listedBlock { return preds[b] }) {
		if b.loop == parent {
			b.loop = l
		} else if b.loop != l && b.loop.parent == parent {
			b.loop.parent = l
		}
	}
	l.body = slices.DeleteFunc(slices.Clone(f.blocks), func(b *listedBlock) bool { return !l.encloses(b.loop) })
	return l
}
