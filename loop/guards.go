package loop

import (
	"slices"

	"loopls/internal/lists"
)

// compareGuards finds a vector body that runs in fewer cases than before, or in other ones.
func compareGuards(pair copyPair, options CompareOptions) (d Difference, differs bool) {
	vectorized := func(c Copy) bool { return c.Has(PassVectorize) }
	before, after := lists.Filter(pair.before.copies, vectorized), lists.Filter(pair.after.copies, vectorized)
	if len(before) == 0 || len(after) == 0 {
		return Difference{}, false
	}
	noWorse := func(was, is Copy) bool { return options.underSomeRenaming(was.Guard(), is.Guard(), Implies) }
	noBetter := func(was, is Copy) bool {
		return options.underSomeRenaming(was.Guard(), is.Guard(), func(old, now Expr) bool { return Implies(now, old) })
	}
	if was, is, found := exception(before, after, noWorse, pair.callsChanged()); found {
		return Difference{Aspect: AspectGuard, Direction: Lost, Before: was, After: is}, true
	}
	if was, is, found := exception(before, after, noBetter, pair.callsChanged()); found {
		return Difference{Aspect: AspectGuard, Direction: Gained, Before: was, After: is}, true
	}
	return Difference{}, false
}

// exception finds a copy, of either list, that fits no copy of the other. Where calls came or went, that many copies need not fit.
func exception(before, after []Copy, fits func(was, is Copy) bool, callsChanged bool) (was, is Copy, found bool) {
	added, removed := 0, 0
	if callsChanged {
		added, removed = max(len(after)-len(before), 0), max(len(before)-len(after), 0)
	}
	misfits := lists.Filter(after, func(is Copy) bool {
		return !slices.ContainsFunc(before, func(was Copy) bool { return fits(was, is) })
	})
	if len(misfits) > added {
		return before[0], misfits[0], true
	}
	misfits = lists.Filter(before, func(was Copy) bool {
		return !slices.ContainsFunc(after, func(is Copy) bool { return fits(was, is) })
	})
	if len(misfits) > removed {
		return misfits[0], after[0], true
	}
	return Copy{}, Copy{}, false
}

// mostRenamings bounds a search that is factorial in the number of variables. It covers all ways to rename five.
const mostRenamings = 2000

// underSomeRenaming reports whether two guards are related, once variables of the earlier one have been given new names of the later one.
func (o CompareOptions) underSomeRenaming(was, is Expr, related func(was, is Expr) bool) bool {
	olds := was.variables()
	fresh := lists.Filter(is.variables(), func(v Expr) bool { return !slices.ContainsFunc(olds, v.Equal) })
	tries := 0
	var search func(guard Expr, olds, fresh []Expr) bool
	search = func(guard Expr, olds, fresh []Expr) bool {
		if tries++; len(olds) == 0 || len(fresh) == 0 || tries > mostRenamings {
			return related(guard, is)
		}
		for i, name := range fresh {
			if o.mayBeRenamed(olds[0], name) && search(guard.replaced(olds[0], name), olds[1:], slices.Concat(fresh[:i], fresh[i+1:])) {
				return true
			}
		}
		return search(guard, olds[1:], fresh)
	}
	return related(was, is) || search(was, olds, fresh)
}

// mayBeRenamed reports whether a variable can be an earlier one under another name: `p->step` for `p->k`, unless k lives on.
func (o CompareOptions) mayBeRenamed(was, is Expr) bool {
	names := is.names()
	return o.LivesOn == nil || !slices.ContainsFunc(was.names(), func(name string) bool {
		return !slices.Contains(names, name) && o.LivesOn(name, names)
	})
}

func (e Expr) isVariable() bool {
	return slices.Contains([]Op{OpName, OpMember, OpArrow, OpIndex, OpDereference}, e.Op)
}

// variables returns the objects that a guard reads, such as n and p->step, each once.
func (e Expr) variables() []Expr {
	if e.isVariable() {
		return []Expr{e}
	}
	var list []Expr
	for _, v := range slices.Concat(lists.Map(e.Operands, Expr.variables)...) {
		if !slices.ContainsFunc(list, v.Equal) {
			list = append(list, v)
		}
	}
	return list
}

// names returns the identifiers of an expression, those of members too.
func (e Expr) names() []string {
	names := slices.Concat(lists.Map(e.Operands, Expr.names)...)
	if e.isVariable() && e.Text != "" {
		names = append(names, e.Text)
	}
	return names
}

// replaced returns the expression with one of its variables replaced by another.
func (e Expr) replaced(variable, by Expr) Expr {
	if e.Equal(variable) {
		return by
	}
	if !e.isVariable() {
		e.Operands = lists.Map(e.Operands, func(operand Expr) Expr { return operand.replaced(variable, by) })
	}
	return e
}
