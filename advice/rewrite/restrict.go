package rewrite

import (
	"math/bits"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// addRestrict tells the compiler that a parameter overlaps no other pointer.
//
//	void f(int *out, const int *in, int n)   →   void f(int *restrict out, const int *in, int n)
type addRestrict struct{}

func (addRestrict) applies(_ *Site, p Problem) bool {
	return p.Goal == NoChecks || p.Goal == FewerPackets || p.Goal == UnrolledVectors ||
		p.has(loop.ReloadedBound, loop.ReloadedValue, loop.KeptInMemory, loop.Overlap, loop.NoOverlapCheck, loop.FewIterations)
}

func (addRestrict) apply(s *Site, p Problem) []edit.Plan {
	var pairs []pair
	switch subjects := p.Reason.Subjects; {
	case p.Goal == NoChecks:
		pairs = lists.Map(p.Loop.Overlaps(), func(checked pair) pair {
			return pair{p.Earlier.Original(checked[0]), p.Earlier.Original(checked[1])}
		})
	case p.has(loop.Overlap, loop.NoOverlapCheck):
		pairs = s.code.conflicts(subjects)
	case p.has(loop.FewIterations): // Too few to pay for the overlap checks.
		pairs = s.code.conflicts(s.code.arrays())
	case p.Goal == FewerPackets, p.Goal == UnrolledVectors: // Each load waits for the stores before it.
		pairs = s.unparted()
	case len(subjects) >= 2: // An object in memory, and the pointer that may reach it too.
		if found := accessesOf(s.code.inLoop(), subjects[0]); len(found) > 0 {
			pairs = []pair{{found[0].base, subjects[1]}}
		}
	}
	return just(s.restrict(pairs)...)
}

// unparted pairs the parameters that the loop reaches memory through, if it writes through one and neither is `restrict`.
func (s *Site) unparted() []pair {
	if s.Func == nil {
		return nil
	}
	var used []loop.Expr
	for _, p := range s.Func.Parameters {
		name := loop.Name(p.Name)
		_, isRead := s.code.load(name)
		if !p.Restrict && (s.code.anyThrough(s.code.inLoop(), name) || p.Reference && isRead) {
			used = append(used, name)
		}
	}
	return lists.Filter(s.code.conflicts(used), func(p pair) bool { return s.code.writesThrough(p[0]) || s.code.writesThrough(p[1]) })
}

// mostRestricted bounds the search, which tries every subset of the parameters.
const mostRestricted = 10

// restrict qualifies the fewest parameters that part each pair of pointers. Of two that would do, it takes the one written through.
func (s *Site) restrict(pairs []pair) edit.Plan {
	if s.Func == nil || len(pairs) == 0 || s.Loop.HasProvenDependence() {
		return nil
	}
	allowed := s.restrictable()
	allowed = allowed[:min(len(allowed), mostRestricted)]
	var parting []uint // For each pair, the set of parameters that part it, as bits.
	for _, pointers := range pairs {
		var set uint
		for i, parameter := range allowed {
			name := loop.Name(parameter.Name)
			if s.code.pointers.derives(pointers[0], name) != s.code.pointers.derives(pointers[1], name) {
				set |= 1 << i
			}
		}
		if set == 0 || s.code.pointers.related(pointers[0], pointers[1]) {
			return nil
		}
		parting = append(parting, set)
	}
	best := uint(1)<<len(allowed) - 1
	for set := range best {
		enough := lists.All(parting, func(parts uint) bool { return parts&set != 0 })
		if enough && bits.OnesCount(set) < bits.OnesCount(best) {
			best = set
		}
	}
	var plan edit.Plan
	for i, parameter := range allowed {
		if best&(1<<i) != 0 {
			plan = append(plan, s.restrictStep(parameter, pairs))
		}
	}
	return plan
}

// restrictable returns the pointer parameters that neither the function nor its callers in the file alias, those written through first.
func (s *Site) restrictable() []frontend.Parameter {
	pointers := exprSet(lists.Filter(s.pointerParameters(), loop.Expr.Known))
	aliased := s.aliasedByCallers()
	if s.Command.CXX {
		aliased = aliased.with(s.code.selfPointing...)
	}
	for _, pointer := range pointers {
		if sources := s.code.pointers.sources(pointer); len(sources) > 1 {
			aliased = aliased.with(sources...)
		}
	}
	// A function that compares two of its buffers expects them to meet. An end pointer is no buffer.
	buffers := lists.Filter(pointers, s.code.isBuffer)
	for _, compared := range s.code.pointers.compared {
		for _, p := range lists.Filter(buffers, s.code.pointers.sources(compared[0]).has) {
			for _, q := range lists.Filter(buffers, s.code.pointers.sources(compared[1]).has) {
				if !p.Equal(q) {
					aliased = aliased.with(p, q)
				}
			}
		}
	}
	var written, read []frontend.Parameter
	for _, p := range s.Func.Parameters {
		switch name := loop.Name(p.Name); {
		case !pointers.has(name) || p.Restrict || aliased.has(name):
		case s.code.writesThrough(name):
			written = append(written, p)
		default:
			read = append(read, p)
		}
	}
	return append(written, read...)
}

func (s *Site) restrictStep(p frontend.Parameter, pairs []pair) edit.Step {
	keyword := "restrict"
	if s.Command.CXX || s.C89 {
		keyword = "__restrict"
	}
	text := keyword + " "
	if s.File.Text[p.Qualifier] == ']' {
		text = keyword
	}
	name := loop.Name(p.Name)
	var others exprSet
	for _, pointers := range pairs {
		for i, pointer := range pointers {
			// An inlined copy can name a pointer as its caller does, which would mean nothing here.
			other := pointers[1-i]
			visible := root(other) == this.Text || s.Func.Mentions(root(other)) || s.code.arrays().has(other)
			if visible && s.code.pointers.derives(pointer, name) {
				others = others.with(other)
			}
		}
	}
	rest := "anything else that " + edit.Quote(s.Func.Name) + " writes"
	if s.code.writesThrough(name) {
		rest = "anything else that " + edit.Quote(s.Func.Name) + " uses"
	}
	return edit.Step{
		Action: "add " + edit.Quote(keyword) + " to %s", Subject: p.Name, Edits: []edit.Edit{edit.Insert(p.Qualifier, text)},
		Promise: quote(name) + " must not overlap " + edit.Enumerate(append(lists.Map(others, quote), rest), "or"),
	}
}
