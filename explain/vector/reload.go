package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// clobber returns the store of the loop that may change what a reads.
func (e *explainer) clobber(a facts.Access) (culprit facts.Access, found bool) {
	stores := slices.DeleteFunc(slices.Clone(e.accessed()), func(b facts.Access) bool {
		return !b.Store || b.Address.Equal(a.Address) || !facts.TypesMayAlias(a.Instruction, b.Instruction)
	})
	at := slices.IndexFunc(stores, func(b facts.Access) bool { return e.facts.MayOverlap(a, b) })
	// Only a store keeps an unconditional load in the loop, even where clang could have ruled it out.
	if at < 0 && len(stores) > 0 && a.Block == e.Loop.Header {
		at = 0
	}
	if at < 0 {
		return facts.Access{}, false
	}
	return stores[at], true
}

// reloaded blames the store for which the loop reads one of these values anew in each iteration.
func (e *explainer) reloaded(loads []*ir.Instruction, role string, detail loop.Detail) *loop.Reason {
	for _, load := range loads {
		a, _ := e.facts.Access(load)
		if store, found := e.clobber(a); found {
			message := e.mentionStore(store)
			if readsEndOfShare(load) {
				clause, rest := message+" may change the end of the thread's share", ", which OpenMP keeps in memory"
				return detailed(e.blameClause(store.Instruction, loop.MayAlias, clause, rest, e.base(store)), loop.OpenMPRuntime)
			}
			what, value := e.describeReload(load, role)
			message += " may change " + what
			r := e.blame(store.Instruction, loop.MayAlias, message, value, e.base(store))
			return relate(detailed(r, detail), load, "read anew in each iteration")
		}
	}
	return nil
}

func (e *explainer) mentionStore(store facts.Access) string {
	if stored := e.spell(store.Instruction); stored.Known() {
		return "the store to" + apposition(stored)
	}
	return e.mention(store, "a store")
}

// describeReload names a value that is read anew. role is "" if it is only known to be part of an address.
func (e *explainer) describeReload(load *ir.Instruction, role string) (words string, value loop.Expr) {
	if role == "" && load.Type() == "ptr" && e.isLibrarys(load) {
		return dataPointerOf(e.containerOf(load))
	}
	value = e.spell(load)
	return cmp.Or(strings.TrimSpace(role+apposition(value)), "a pointer or index"), value
}

func dataPointerOf(container loop.Expr) (words string, value loop.Expr) {
	return "the data pointer of " + either(container, "a container"), loop.Compose(loop.OpCall, loop.Select(loop.OpMember, container, "data"))
}

// conditionalRead finds a bound or pointer that no store changes, but that clang dare not read before the loop.
func (e *explainer) conditionalRead() *loop.Reason {
	var loads []*ir.Instruction
	if e.symptom(loop.Uncountable, loop.EarlyExit) != nil {
		for _, t := range e.tests() {
			loads = append(loads, e.facts.Reloads(t.gap)...)
		}
	}
	if e.symptom(loop.MayAlias, loop.Dependence, loop.Recurrence) != nil {
		for _, a := range e.accessed() {
			if a.IsRegular() {
				loads = append(loads, e.facts.Reloads(a.Address)...)
			}
		}
	}
	if len(loads) == 0 || loads[0].Block == e.Loop.Header {
		return nil
	}
	value := e.spell(loads[0])
	clause := either(value, "a bound or pointer") + " is read only under a condition"
	r := e.blameClause(loads[0], loop.ControlFlow, clause, ", so clang cannot read it once before the loop", value)
	return detailed(r, loop.ReloadedValue)
}

// reloadedAddress finds an access whose pointer or stride is itself in memory that the loop may change.
func (e *explainer) reloadedAddress() *loop.Reason {
	if e.symptom(loop.MayAlias, loop.Dependence, loop.Recurrence) == nil {
		return nil
	}
	for _, a := range e.accessed() {
		if !a.IsRegular() {
			continue
		}
		if r := e.reloaded(e.facts.Reloads(a.Address), "", loop.ReloadedValue); r != nil {
			return r
		}
	}
	return nil
}

// keptInMemory explains a variable that the loop reads and writes in memory, for it may be reached another way.
func (e *explainer) keptInMemory(a facts.Access) *loop.Reason {
	text := e.spell(a.Instruction)
	others := slices.DeleteFunc(slices.Clone(e.accessed()), func(b facts.Access) bool { return b.Address.Equal(a.Address) || !e.facts.MayOverlap(a, b) })
	if len(others) == 0 {
		return nil
	}
	other := others[max(0, slices.IndexFunc(others, func(b facts.Access) bool { return b.Store }))]
	message := either(text, "a value") + " must stay in memory, since " + e.mention(other, "another access") + " may overlap it"
	r := e.blame(a.Instruction, loop.MayAlias, message, text, e.base(other))
	return relate(detailed(r, loop.KeptInMemory), other.Instruction, "may overlap it")
}
