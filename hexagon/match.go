package hexagon

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/machine/asm"
)

// inIR returns the IR loop that a machine loop came from, or nil for one that the backend made.
func (l *machineLoop) inIR(f *ir.Function) *ir.Loop {
	return asm.Origin(f, lists.Map(l.blocks, func(b *block) string { return b.name }))
}

// match finds each machine loop in the assembly. The passes in between merge, copy and renumber
// blocks, so a loop goes to the free candidate of its kind that shares the most block names with it.
func (f *listing) match(loops []*machineLoop) map[*machineLoop]*listedLoop {
	holders := map[string][]*listedLoop{}
	for _, b := range f.blocks {
		if b.loop != nil && b.loop.header != nil && b.name != "" && !slices.Contains(holders[b.name], b.loop) {
			holders[b.name] = append(holders[b.name], b.loop)
		}
	}
	matches, taken := map[*machineLoop]*listedLoop{}, map[*listedLoop]bool{}
	for _, l := range loops {
		var best *listedLoop
		votes := map[*listedLoop]int{}
		for _, b := range l.own {
			for _, candidate := range holders[b.name] {
				if taken[candidate] || candidate.register() != l.register {
					continue
				}
				if votes[candidate]++; candidate.header.name == b.name {
					votes[candidate] += len(l.own)
				}
				if votes[candidate] > votes[best] {
					best = candidate
				}
			}
		}
		if best != nil {
			matches[l], taken[best] = best, true
		}
	}
	// Outer loops go first, since each is sought within the one around it.
	for _, l := range slices.Backward(loops) {
		if matches[l] == nil {
			matches[l] = f.withSecondEntry(l)
		}
	}
	return matches
}

// withSecondEntry finds a loop that no comment names, because tail duplication gave it a second entry. It may return nil.
func (f *listing) withSecondEntry(l *machineLoop) *listedLoop {
	if l.register != "" {
		if s := f.setupOf(l, nil); s != nil {
			return f.addLoop(f.labels[s.target], s)
		}
		return nil
	}
	// Every pass goes through the header and a latch, but the header may have been copied into the blocks before it.
	for _, start := range append([]*block{l.header}, l.latches...) {
		for _, b := range f.blocks {
			if b.name == "" || b.name != start.name {
				continue
			}
			if found := f.addLoop(b, nil); found != nil {
				return found
			}
		}
	}
	return nil
}

func (l *listedLoop) register() string {
	if l.setup == nil {
		return ""
	}
	return l.setup.register
}

// setupOf returns the instruction that starts a hardware loop, or nil if none is left.
func (f *listing) setupOf(l *machineLoop, listed *listedLoop) *setup {
	if listed != nil {
		return listed.setup
	}
	for _, s := range f.setups {
		if target := f.labels[s.target]; target != nil && s.register == l.register && target.name == l.start.name {
			return s
		}
	}
	return nil
}
