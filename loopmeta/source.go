// Package loopmeta follows each source loop through the optimizer. Find reads
// the source loops from the lowered IR, where each still has an !llvm.loop node
// with its start and its end. Trace then gives every loop of the optimized IR to
// one of them. Passes clone loops and drop their metadata, so it goes by the
// metadata where that is left, else by the positions of the loop's code, and it
// tells a main loop from a remainder by the names of the blocks.
package loopmeta

import (
	"cmp"
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Kind says how a loop came to be.
type Kind int

// The kinds of source loop.
const (
	Statement Kind = iota // for, while or do.
	Goto                  // It starts at its label.
	Generated             // The compiler made it: atomics, array initializers, tail recursion.
	Sections              // It runs the parts of `omp sections`, and is no loop to the user.
)

// A Source is one loop as written.
type Source struct {
	Start, End loop.Position
	Kind       Kind
	Function   *ir.Subprogram // The one that holds its code. Sources.Host names the user's.
	Parent     *Source        // The loop around it in that function, or nil.
	Instances  []Instance     // One per template instance or clone. None if the optimizer made it.
	// Written is how many loops of one function it stands for. It is 1, unless a macro gives several the same position.
	Written int
	// IfClause is the lowered branch of `omp simd if`, which chooses between a vector and a scalar version. It is nil for other loops.
	IfClause *ir.Instruction

	first, last loop.Position // All its code lies between these; a goto loop's can precede its label.
	directive   loop.Position // Of a loop under OpenMP. Its metadata and its remarks are placed there.
	outside     *Source       // The loop around the OpenMP region that it is written in, or nil.
	header      *ir.Block     // Of its first instance.
	before      *Source       // The nearest earlier loop whose text reaches past its start.
}

// An Instance is a source loop in the lowered IR.
type Instance struct {
	Function *ir.Function
	Loop     *ir.Loop // Nil if it never repeats, or can be entered in the middle.
	Metadata ir.Node  // The !llvm.loop node, with its hints.
	// Irreducible is set if a goto or a case label jumps into it.
	Irreducible bool
}

// Depth counts the loops around s in its function.
func (s *Source) Depth() int {
	depth := 0
	for s = cmp.Or(s.Parent, s.outside); s != nil; s = cmp.Or(s.Parent, s.outside) {
		if s.Kind != Sections {
			depth++
		}
	}
	return depth
}

// Irreducible reports whether a goto or a case label jumps into the loop, so that no pass takes it for one.
func (s *Source) Irreducible() bool {
	return slices.ContainsFunc(s.Instances, func(i Instance) bool { return i.Irreducible })
}

// Holds reports whether a position lies in the loop's text.
func (s *Source) Holds(p loop.Position) bool { return p.Within(s.first, s.last) }

// Sources are the loops of a lowered module.
type Sources struct {
	All []*Source // In source order, outer loops first.

	byFunction map[functionKey][]*Source // Ordered by where their text begins.
	byLoop     map[*ir.Loop]*Source
	byStart    map[loop.Position][]*Source
	regions    regions
}

// Find reads the source loops from lowered IR.
func Find(lowered *ir.Module) *Sources {
	all := &Sources{byFunction: map[functionKey][]*Source{}, byLoop: map[*ir.Loop]*Source{}, byStart: map[loop.Position][]*Source{}}
	all.regions = findRegions(lowered)
	known := map[identity]*Source{}
	for _, f := range lowered.Functions {
		all.addLoopsOf(f, known)
	}
	all.index()
	return all
}

// identity is all that tells source loops apart. A macro gives its loops one start, so that only their nesting does.
type identity struct {
	function functionKey
	start    loop.Position
	kind     Kind
	level    int
}

// addLoopsOf adds the loops of one function, as new sources or as further instances of known ones.
func (all *Sources) addLoopsOf(f *ir.Function, known map[identity]*Source) {
	starts, written := map[*ir.Loop]loop.Position{}, map[*Source]int{}
	for _, found := range loopsOf(f) {
		instance := found.Instances[0]
		starts[instance.Loop] = found.Start
		id := identity{all.keyOf(found.Function), found.Start, found.Kind, levelAmongTwins(found, starts)}
		s, clause := known[id], ifClause(found.header)
		switch {
		case s == nil:
			s, known[id] = found, found
			all.All = append(all.All, s)
			written[s]++
		case clause == nil:
			s.Instances = append(s.Instances, instance)
			written[s]++
		case s.UnderDirective():
			s.IfClause = clause
		}
		s.Written = max(s.Written, written[s])
		if instance.Loop != nil {
			all.byLoop[instance.Loop] = s
		}
	}
}

func (all *Sources) index() {
	slices.SortStableFunc(all.All, func(a, b *Source) int { return a.Start.Compare(b.Start) })
	for _, s := range all.All {
		key := all.keyOf(s.Function)
		all.byFunction[key] = append(all.byFunction[key], s)
		all.byStart[s.Start] = append(all.byStart[s.Start], s)
		if s.UnderDirective() && s.directive != s.Start {
			all.byStart[s.directive] = append(all.byStart[s.directive], s)
		}
		if l := s.Instances[0].Loop; l != nil {
			s.Parent = all.sourceAround(l.Parent)
		}
		s.outside = all.loopAroundRegion(s.Instances[0].Function)
	}
	for _, sources := range all.byFunction {
		slices.SortStableFunc(sources, func(a, b *Source) int { return a.first.Compare(b.first) })
		for i, s := range sources[1:] {
			for s.before = sources[i]; s.before != nil && !s.before.Holds(s.first); {
				s.before = s.before.before
			}
		}
	}
}

// Of returns the source loop of a loop in the lowered IR, or nil.
func (all *Sources) Of(l *ir.Loop) *Source { return all.byLoop[l] }

// StartingAt returns the loops that start at p: several if a macro makes them.
func (all *Sources) StartingAt(p loop.Position) []*Source { return all.byStart[p] }

// At returns the loop that starts at p, or else the innermost one that holds it, or nil.
func (all *Sources) At(p loop.Position) *Source {
	if p.Line == 0 {
		return nil
	}
	if starting := all.StartingAt(p); len(starting) > 0 {
		return starting[len(starting)-1]
	}
	var innermost *Source
	for _, s := range all.All {
		if s.Holds(p) {
			innermost = s
		}
	}
	return innermost
}

// around returns the loops whose text holds one frame of a location, innermost first.
func (all *Sources) around(frame *ir.Location) []*Source {
	sources := all.byFunction[all.keyOf(frame.Function)]
	after, _ := slices.BinarySearchFunc(sources, frame.Position, func(s *Source, p loop.Position) int {
		if s.first.Compare(p) <= 0 {
			return -1
		}
		return 1
	})
	if after == 0 {
		return nil
	}
	var found []*Source
	for s := sources[after-1]; s != nil; s = s.before {
		if s.Holds(frame.Position) {
			found = append(found, s)
		}
	}
	return found
}
