package polly

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// Work is what Polly did in one module.
type Work struct {
	regions map[string][]region
	done    map[home]*loop.Polly
}

// A home is a source loop in one function of the optimized module.
type home struct {
	source   *loopmeta.Source
	function *ir.Function
}

// Adopt returns a lineage that allows for Polly: the loops that it generated are
// the main copies of the source loops that they replace, and the originals are fallbacks.
func Adopt(traced loopmeta.Lineage, lowered, optimized *ir.Module, record []remarks.Remark) (loopmeta.Lineage, *Work) {
	w := &Work{regions: regions(record), done: map[home]*loop.Polly{}}
	if len(w.regions) == 0 {
		return traced, w
	}
	lineage := traced.Clone()
	for _, f := range optimized.Functions {
		if w.regions[f.Name] != nil && f.Subprogram != nil && strings.Contains(optimized.Attributes(f.Header), marks.PollyOptimized) {
			a := adoption{Work: w, Lineage: lineage, function: f, nests: nestsOf(f), copies: map[*ir.Loop]*loopmeta.Descendant{}}
			a.run(inlinedInto(f, lowered), record)
		}
	}
	return lineage, w
}

// An adoption is the work on one function.
type adoption struct {
	*Work
	loopmeta.Lineage
	function *ir.Function
	nests    []nest
	copies   map[*ir.Loop]*loopmeta.Descendant // Of the generated loops.
	taken    []*takenLoop                      // In source order.
}

type takenLoop struct {
	loopmeta.Site
	parent  *takenLoop
	isOuter bool
	hasMain bool
	nests   []nest // Those that stand in for its fallback, if it has one.
	bodies  int    // The innermost generated loops that it has been given.
}

func (a *adoption) run(inlined map[string]bool, record []remarks.Remark) {
	gone := map[loop.Position]bool{}
	for _, r := range record {
		if r.Effect() != nil && r.Name != "PartialUnrolled" {
			gone[r.Position] = true
		}
	}
	for _, s := range a.All {
		if s.Kind != loopmeta.Generated && a.modeled(s, inlined) {
			a.take(s, gone[s.Start])
		}
	}
	if len(a.taken) == 0 {
		return
	}
	for _, s := range a.All { // Tracing could only guess at the generated loops.
		a.Descendants[s] = slices.DeleteFunc(a.Descendants[s], func(c *loopmeta.Descendant) bool {
			return c.Loop != nil && slices.ContainsFunc(a.nests, func(n nest) bool { return n.top.Function() == c.Function && n.top.Contains(c.Loop.Header) })
		})
	}
	var bodies []*ir.Loop // The remainder of an outermost loop is a nest of its own.
	for _, n := range a.nests {
		bodies = append(bodies, innermost(n.top)...)
	}
	for _, n := range a.nests {
		for _, body := range innermost(n.top) {
			if mainOf(body, bodies) == nil {
				a.give(n, body, bodies)
			}
		}
	}
	for _, t := range a.taken {
		if !t.hasMain { // It was fused with another, or unrolled.
			a.Descendants[t.Source] = slices.Insert(a.Descendants[t.Source], 0, &loopmeta.Descendant{Site: t.Site, Role: loop.Main, Regenerated: true})
		}
	}
}

// modeled reports whether s lies in one of the function's SCoPs. Inlining stretches
// those over the text of unrelated functions, so s must also be in one of the inlined.
func (a *adoption) modeled(s *loopmeta.Source, inlined map[string]bool) bool {
	return slices.ContainsFunc(s.Instances, func(i loopmeta.Instance) bool { return inlined[i.Function.Name] }) &&
		slices.ContainsFunc(a.regions[a.function.Name], func(r region) bool { return r.modeled && r.covers(s.Start) })
}

// inlinedInto returns the symbol of f, and those of the functions that it called as written and calls no more.
func inlinedInto(f *ir.Function, lowered *ir.Module) map[string]bool {
	inlined, stillCalled := map[string]bool{f.Name: true}, callees(f)
	for pending := []string{f.Name}; len(pending) > 0; pending = pending[1:] {
		for _, name := range callees(lowered.Function(pending[0])) {
			if !inlined[name] && !slices.Contains(stillCalled, name) {
				inlined[name], pending = true, append(pending, name)
			}
		}
	}
	return inlined
}

func callees(f *ir.Function) (names []string) {
	if f == nil { // Only declared.
		return nil
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			if name := in.Callee(); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// take records s as Polly's if what is left of it stands behind a run-time check, or if it vanished with no other pass to answer for that.
func (a *adoption) take(s *loopmeta.Source, explained bool) {
	t := &takenLoop{Site: loopmeta.Site{Source: s, Function: a.function}}
	survives := false
	for _, c := range a.Descendants[s] {
		if c.Function != a.function || c.Loop == nil || generated(c.Loop) {
			continue
		}
		survives = true
		for _, n := range a.nests {
			if n.replaces(c.Loop) {
				c.Role, c.Main = loop.Fallback, nil
				t.Site, t.nests = c.Site, append(t.nests, n)
			}
		}
	}
	if t.nests == nil && (survives || explained) {
		return
	}
	a.Descendants[s] = slices.DeleteFunc(a.Descendants[s], func(c *loopmeta.Descendant) bool { return c.Function == a.function && c.Loop == nil })
	if i := slices.IndexFunc(a.taken, func(other *takenLoop) bool { return other.Source == s.Parent }); i >= 0 {
		t.parent, a.taken[i].isOuter = a.taken[i], true
	}
	a.taken = append(a.taken, t)
	a.done[home{s, a.function}] = &loop.Polly{}
}

// origin returns the innermost source loop that a generated body most resembles.
func (a *adoption) origin(n nest, body *ir.Loop) (best *takenLoop) {
	own, bestScore := accesses(body), []int(nil)
	for _, t := range a.taken {
		if t.isOuter {
			continue
		}
		// The run-time check is proof, the arrays are evidence, and the order settles ties.
		score := []int{0, 0, -t.bodies}
		if slices.Contains(t.nests, n) {
			score[0] = 1
		} else if t.nests != nil {
			score[0] = -1
		}
		if source := t.Source.Instances[0].Loop; source != nil {
			score[1] = likeness(own, accesses(source))
		}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = t, score
		}
	}
	return best
}

// give hands a generated body to its origin, and the loops around it to those
// around the origin. The outermost source loop also gets the loops over tiles.
func (a *adoption) give(n nest, body *ir.Loop, all []*ir.Loop) {
	origin := a.origin(n, body)
	origin.bodies++
	extraDepth := 0
	if n.parallel {
		extraDepth-- // The loop that fetches work for a thread.
	}
	for t, l := origin, body; l != n.top.Parent; l = l.Parent {
		a.addCopy(t, l, nil)
		extraDepth++
		if t.parent != nil {
			t = t.parent
		}
	}
	for _, other := range all {
		if mainOf(other, all) == body {
			a.addCopy(origin, other, a.copies[body])
		}
	}
	for t := origin; t != nil; t = t.parent {
		extraDepth--
	}
	// Where the vector loop was unrolled away, only its remainder is a loop.
	vectorized := hasVectorCode(body) || loopmeta.WasVectorized(body) && body.Parent != nil && hasVectorCode(body.Parent)
	for t := origin; t != nil; t = t.parent {
		work := a.done[home{t.Source, a.function}]
		work.Tiled = work.Tiled || extraDepth > 0
		work.Vectorized = work.Vectorized || vectorized
		work.Parallel = work.Parallel || n.parallel
	}
}

// addCopy makes l a main copy of t, or else a remainder of main.
func (a *adoption) addCopy(t *takenLoop, l *ir.Loop, main *loopmeta.Descendant) {
	if a.copies[l] != nil {
		return
	}
	c := &loopmeta.Descendant{Site: t.Site, Loop: l, Role: loop.Main, Shape: loopmeta.ShapeOf(l), Main: main, Regenerated: true}
	if main != nil {
		c.Role = loop.Remainder
	}
	if l.Function() != a.function { // It runs in Polly's threads.
		c.Function, c.InlinedAt = l.Function(), nil
		a.done[home{t.Source, c.Function}] = a.done[home{t.Source, a.function}]
	}
	a.copies[l], t.hasMain = c, true
	a.Descendants[t.Source] = append(a.Descendants[t.Source], c)
}
