package main

import (
	"fmt"
	"slices"
)

// A machineLoop is a cycle, with what it does and which source loop it may be.
type machineLoop struct {
	symbol   string
	label    string
	register string
	work     work       // Without inner cycles.
	owners   []instance // With one, it is certain. With none, nothing is known.
	nested   bool       // It holds other cycles.
	part     bool       // It lies in another cycle of the same source loop, as a `continue` can make it.
}

func (l *machineLoop) String() string {
	return fmt.Sprintf("%s %s%+v", l.label, l.register, l.work)
}

// evidence is what the final instructions of one file show.
type evidence struct {
	loops    map[string][]*machineLoop // By symbol.
	code     map[instance]*work        // All that lies in an instance, in a cycle or not.
	unplaced map[string]*work          // The code that has no position of its own, by symbol.
	sites    sites
	machine  machine
	function *function // The one being read, with its graph and the path of each step.
	next     graph
	paths    []path
}

func gather(functions []*function, all sites, m machine) *evidence {
	e := &evidence{loops: map[string][]*machineLoop{}, code: map[instance]*work{}, unplaced: map[string]*work{}, sites: all, machine: m}
	for _, f := range functions {
		e.function, e.paths, e.unplaced[f.name] = f, nil, &work{}
		for _, s := range f.steps {
			e.addStep(s)
		}
		var cycles []*cycle
		e.next, cycles = m.cycles(f)
		for _, c := range cycles {
			e.addCycle(c, nil)
		}
	}
	return e
}

func (e *evidence) addStep(s step) {
	p := e.sites.around(s.frames)
	e.paths = append(e.paths, p)
	if s.frames == nil || len(s.instructions) > 1 {
		e.machine.count(e.unplaced[e.function.name], s)
	}
	for _, depth := range p.sitesBelow(nil) {
		at := p.instanceAt(depth, e.function.name)
		if e.code[at] == nil {
			e.code[at] = &work{}
		}
		e.machine.count(e.code[at], s)
	}
}

// addCycle records a cycle and those inside it. outer is the path to the source loop of the cycle around it.
func (e *evidence) addCycle(c *cycle, outer path) {
	l := &machineLoop{symbol: e.function.name, label: e.labelOf(c), register: c.register, nested: len(c.inner) > 0}
	for _, i := range c.steps {
		if !slices.ContainsFunc(c.inner, func(inner *cycle) bool { return inner.holds(i) }) {
			e.machine.count(&l.work, e.function.steps[i])
		}
	}
	e.loops[l.symbol] = append(e.loops[l.symbol], l)

	p, exact := e.pathOf(c)
	depths := p.sitesBelow(outer)
	switch {
	case exact && len(p) > 0 && p[len(p)-1].site == nil && !p.endsInLibrary():
		depths = nil // An inlined function repeats by other means than a listed loop.
	case len(depths) == 0 && len(outer) > 0 && len(p.shared(outer)) == len(outer):
		depths, l.part = []int{len(outer) - 1}, true
	case exact && len(depths) > 0:
		depths = depths[len(depths)-1:]
	}
	for _, depth := range depths {
		l.owners = append(l.owners, p.instanceAt(depth, l.symbol))
	}
	if len(c.entries) > 1 { // After a jump into a nest, one cycle stands for several of its loops.
		e.addOwners(l, c)
	}
	if len(depths) > 0 {
		outer = p[:depths[0]+1]
	}
	for _, inner := range c.inner {
		e.addCycle(inner, outer)
	}
}

// addOwners adds each source loop that has code in the cycle.
func (e *evidence) addOwners(l *machineLoop, c *cycle) {
	for _, i := range c.steps {
		for _, depth := range e.paths[i].sitesBelow(nil) {
			if at := e.paths[i].instanceAt(depth, l.symbol); !slices.Contains(l.owners, at) {
				l.owners = append(l.owners, at)
			}
		}
	}
}

// sitesBelow returns the depths of the path's sites, after the levels that it shares with another.
func (p path) sitesBelow(outer path) (depths []int) {
	for depth := len(p.shared(outer)); depth < len(p); depth++ {
		if p[depth].site != nil {
			depths = append(depths, depth)
		}
	}
	return depths
}

// endsInLibrary reports whether the innermost site of the path is a call into a system header.
func (p path) endsInLibrary() bool {
	for _, l := range slices.Backward(p) {
		if l.site != nil {
			return l.site.isLibraryCall()
		}
	}
	return false
}

// pathOf returns the levels that hold most of a cycle's code, and all of the branches that leave or repeat it.
// Without the positions of those branches it is not exact: the cycle may be a loop around an unrolled one.
func (e *evidence) pathOf(c *cycle) (p path, exact bool) {
	var placed, controls []path
	for _, i := range c.steps {
		s := e.function.steps[i]
		if s.frames == nil {
			continue
		}
		placed = append(placed, e.paths[i])
		decides := slices.ContainsFunc(e.next[i], func(to int) bool { return !c.holds(to) })
		if decides && (s.endsLoops != "" || slices.ContainsFunc(s.instructions, e.machine.branch.MatchString)) {
			controls = append(controls, e.paths[i])
		}
	}
	p = majority(placed)
	for _, control := range controls {
		p = p.shared(control)
	}
	return p, len(controls) > 0 && !e.machine.packets
}

func (e *evidence) labelOf(c *cycle) (name string) {
	for label, at := range e.function.labels {
		if at == c.entries[0] && (name == "" || label < name) {
			name = label
		}
	}
	return name
}

// cyclesOf returns the machine loops that certainly are an instance, and those that may be.
func (e *evidence) cyclesOf(at instance) (certain, possible []*machineLoop) {
	for _, l := range e.loops[at.symbol] {
		switch owned := slices.Contains(l.owners, at); {
		case owned && len(l.owners) == 1:
			certain = append(certain, l)
		case owned || len(l.owners) == 0 || at.site == nil:
			possible = append(possible, l)
		}
	}
	return certain, possible
}
