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
	certain  bool
	nested   bool // It holds other cycles.
	part     bool // It lies in another cycle of the same source loop, as a `continue` can make it.
}

func (l *machineLoop) String() string {
	return fmt.Sprintf("%s %s%+v", l.label, l.register, l.work)
}

// evidence is what the final instructions of one file show.
type evidence struct {
	loops    map[string][]*machineLoop // By symbol.
	code     map[instance]*work        // All that lies in an instance, in a cycle or not.
	whole    map[string]*work          // By symbol.
	sites    sites
	machine  machine
	function *function // The one being read, with its graph and the path of each step.
	next     graph
	paths    []path
}

func gather(functions []*function, all sites, m machine) *evidence {
	e := &evidence{loops: map[string][]*machineLoop{}, code: map[instance]*work{}, whole: map[string]*work{}, sites: all, machine: m}
	for _, f := range functions {
		e.function, e.paths, e.whole[f.name] = f, nil, &work{}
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
	e.machine.count(e.whole[e.function.name], s)
	for depth, l := range p {
		if l.site != nil {
			at := p.instanceAt(depth, e.function.name)
			if e.code[at] == nil {
				e.code[at] = &work{}
			}
			e.machine.count(e.code[at], s)
		}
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
	var depths []int // Of the sites that it may be.
	for depth := len(p.shared(outer)); depth < len(p); depth++ {
		if p[depth].site != nil {
			depths = append(depths, depth)
		}
	}
	last := len(p) - 1
	switch {
	case exact && last >= 0 && p[last].site == nil && !p.endsInLibrary():
		depths = nil // An inlined function repeats by other means than a listed loop.
	case len(depths) == 0 && len(outer) > 0 && len(p) >= len(outer) && len(p.shared(outer)) == len(outer):
		depths, l.part = []int{len(outer) - 1}, true
	case exact && len(depths) > 0:
		depths = depths[len(depths)-1:]
	}
	for _, depth := range depths {
		l.owners = append(l.owners, p.instanceAt(depth, l.symbol))
	}
	if l.certain = len(depths) == 1; len(depths) > 0 {
		outer = p[:depths[0]+1]
	}
	for _, inner := range c.inner {
		e.addCycle(inner, outer)
	}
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
	if e.machine.packets {
		return p, false
	}
	for _, control := range controls {
		p = p.shared(control)
	}
	return p, len(controls) > 0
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
		case owned && l.certain:
			certain = append(certain, l)
		case owned || len(l.owners) == 0 || at.site == nil:
			possible = append(possible, l)
		}
	}
	return certain, possible
}
