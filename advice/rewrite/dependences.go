package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file tells whether a new order of a loop's operations keeps its results, and what the user must promise for that.

// A dependence says that two operations may reach the same memory, and that one of them writes it.
// Plain variables have none: see variable.carried and variable.liveAfter.
type dependence struct {
	from, to *operation // from stands no later in the code. They may be one.
	// Levels and Vectors have an entry for each loop around both, from the flow's own inward.
	// facts.Later says that `to` gets there in a later iteration than `from`.
	facts.Dependence
	// ifOverlapping says that they meet only if two pointers overlap, which the file gives no reason to expect.
	ifOverlapping bool
}

// mostAccesses bounds the proofs, of which there is one for each pair. A longer loop is also more than a reader can check.
const mostAccesses = 96

// dependences returns those through memory and of calls. It reports false if there are too many to work out.
func (f *flow) dependences() ([]dependence, bool) {
	if len(lists.Filter(f.operations, (*operation).inMemory)) > mostAccesses*len(f.instances) {
		return nil, false
	}
	operations := map[*ir.Instruction]*operation{}
	for _, o := range f.operations {
		operations[o.in] = o
	}
	aliased := f.site.aliasedByCallers()
	var found []dependence
	for _, i := range f.instances {
		for _, d := range append(i.Dependences(i.loop), f.apartOnlyByType(i)...) {
			from, to := operations[d.From], operations[d.To]
			if from == nil || to == nil {
				return nil, false
			}
			if from.variable == nil && to.variable == nil {
				found = append(found, dependence{from, to, d, f.mayPromiseApart(from, to, aliased)})
			}
		}
	}
	return found, true
}

// apartOnlyByType returns the dependences that a template would have if its pointers were of one type.
func (f *flow) apartOnlyByType(i instance) []facts.Dependence {
	if !f.site.Func.Template {
		return nil
	}
	var found []facts.Dependence
	elements := lists.Filter(f.operations, func(o *operation) bool { return o.instance == i && o.inMemory() && o.object.Op == loop.OpIndex })
	for n, from := range elements {
		for _, to := range elements[n+1:] {
			if (from.store || to.store) && !facts.TypesMayAlias(from.in, to.in) && i.MayShareObject(from.in, to.in) {
				found = append(found, i.AnyDependence(i.loop, from.in, to.in))
			}
		}
	}
	return found
}

// mayPromiseApart reports whether two accesses go through different pointers, which nothing in the file lets meet.
func (f *flow) mayPromiseApart(a, b *operation, aliasedByCallers exprSet) bool {
	if !a.inMemory() || !b.inMemory() || a.opaque || b.opaque || !a.base.Known() || !b.base.Known() {
		return false
	}
	pointers := &f.site.code.pointers
	these, those := f.arraysBehind(a.base), f.arraysBehind(b.base)
	// A write to `rows[y][x]` does not change `rows[y]`, if the user says so. It may well change `rows[y - 1][x]`.
	isWayToOther := leadsTo(a.object, b.object) && !a.store || leadsTo(b.object, a.object) && !b.store
	if isWayToOther {
		return true
	}
	if these.meets(those) || a.instance.SameObject(a.in.Pointer(), b.in.Pointer()) {
		return false
	}
	callersAlias := aliasedByCallers.meets(these) && (aliasedByCallers.meets(those) || b.global) || aliasedByCallers.meets(those) && a.global
	return !callersAlias && !slices.ContainsFunc(pointers.compared, func(compared pair) bool {
		sides := append(pointers.sources(compared[0]), pointers.sources(compared[1])...)
		return sides.meets(these) && sides.meets(those)
	})
}

// arraysBehind returns a pointer, all that it is derived from, and the tables that those are taken out of: `rows` for `rows[y]`.
func (f *flow) arraysBehind(pointer loop.Expr) exprSet {
	var found exprSet
	for _, source := range f.site.code.pointers.sources(pointer) {
		for source.Op == loop.OpIndex {
			source = source.Operands[0]
		}
		found = found.with(f.site.code.pointers.sources(source)...)
	}
	return found
}

// given works out a dependence anew under a premise. It reports false if none is left.
func (d dependence) given(premise facts.Premise) (dependence, bool) {
	i := d.from.instance
	d.Dependence = i.DependenceGiven(i.loop, d.Dependence, premise)
	return d, d.Certainty != facts.None
}

// A promise gathers what the user must vouch for, so that some dependences can be set aside.
type promise struct {
	apart    []pair  // A pointer that is written through, and one that must not overlap it.
	unbroken exprSet // Elements whose subscripts must not wrap.
	rows     exprSet // Elements whose rows must not overlap.
}

// keeps reports whether a new order respects every dependence that the user cannot promise away, and adds the others to p.
func (p *promise) keeps(dependences []dependence, respects func(dependence) bool) bool {
	return lists.All(dependences, func(d dependence) bool { return respects(d) || p.excuses(d, respects) })
}

func (p *promise) excuses(d dependence, respects func(dependence) bool) bool {
	written, other := d.from, d.to
	if !written.store {
		written, other = other, written
	}
	holdsGiven := func(premise facts.Premise) bool {
		rest, remains := d.given(premise)
		return written.object.Known() && (!remains || respects(rest))
	}
	switch {
	case d.ifOverlapping:
		p.apart = append(p.apart, pair{written.base, other.region()})
	case written.subscriptIsWide() && other.subscriptIsWide() && holdsGiven(facts.IndexesDoNotWrap):
		p.unbroken = p.unbroken.with(written.object)
	case written.subscriptIsWide() && other.subscriptIsWide() && holdsGiven(facts.RowsAreApart):
		p.rows = p.rows.with(written.object)
	default:
		return false
	}
	return true
}

// region names the memory that an access reaches: the array of an element, or else the object itself.
func (o *operation) region() loop.Expr {
	if withoutMembers(o.object).Op == loop.OpIndex || !o.object.Known() {
		return o.base
	}
	return o.object
}

// subscriptIsWide reports whether the loop does no integer arithmetic below the width of an int on the way to an
// access. A narrow index, as of a ring of 256 elements, may well be meant to wrap.
func (o *operation) subscriptIsWide() bool {
	if !o.inMemory() {
		return false
	}
	for in := range o.instance.loop.Instructions() {
		narrows := in.Op == "trunc" || in.Op == "store" && o.instance.IsVariable(in.Pointer())
		if narrows && in.Type()[0] == 'i' && o.instance.Module.Bits(in.Type()) < intBits && o.feedsOn(in) {
			return false
		}
	}
	return true
}

// feedsOn reports whether an access's address may be computed from an instruction's result, or from the variable that it assigns.
func (o *operation) feedsOn(source *ir.Instruction) bool {
	seen := map[string]bool{}
	for work := []string{o.in.Pointer()}; len(work) > 0; work = work[1:] {
		in := o.instance.Def(work[0])
		if in == nil || seen[in.Name] {
			continue
		}
		seen[in.Name] = true
		if in == source || in.Name == source.Pointer() {
			return true
		}
		for _, operand := range in.Operands() {
			work = append(work, operand.Value)
		}
		if o.instance.IsVariable(in.Name) {
			for _, store := range lists.Filter(o.instance.Users(in.Name), func(user *ir.Instruction) bool { return user.Op == "store" }) {
				work = append(work, store.Operand(0).Value)
			}
		}
	}
	return false
}

// String is "" if nothing needs to be promised.
func (p *promise) String() string {
	var parts []string
	var written exprSet
	for _, pointers := range p.apart {
		written = written.with(pointers[0])
	}
	for n, pointer := range written {
		var others exprSet
		for _, pointers := range p.apart {
			toldAlready := written[:n].has(pointers[1]) && slices.ContainsFunc(p.apart, func(q pair) bool { return q[0].Equal(pointers[1]) && q[1].Equal(pointer) })
			if pointers[0].Equal(pointer) && !toldAlready {
				others = others.with(pointers[1])
			}
		}
		if len(others) > 0 {
			parts = append(parts, quote(pointer)+" must not overlap "+edit.Enumerate(lists.Map(others, quote), "or"))
		}
	}
	for _, element := range p.unbroken {
		parts = append(parts, "the subscript of "+quote(element)+" must not wrap")
	}
	for _, element := range p.rows {
		parts = append(parts, "the rows of "+quote(element)+" must not overlap")
	}
	return joinPromises(parts...)
}
