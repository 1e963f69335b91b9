package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file reads the exits, branches and carried variables of a loop as written, where each variable is still in memory.

// exitTests returns the comparisons that can end the loop, in the order of the text.
func (w *Written) exitTests() (all []test) {
	e := w.e
	var add func(value string, branch *ir.Instruction, depth int)
	add = func(value string, branch *ir.Instruction, depth int) {
		const maxDepth = 16 // Damaged input can close conditions into a circle.
		for _, leaf := range e.leaves(value, 0) {
			switch in := e.facts.Inside(leaf); {
			case in == nil || depth > maxDepth:
			case in.Op == "phi": // && and || join their tests here.
				for _, edge := range in.Incoming() {
					add(edge.Value, branch, depth+1)
					if edge.From != nil && len(edge.From.Succs) > 1 {
						add(operand(edge.From.Terminator(), 0), edge.From.Terminator(), depth+1)
					}
				}
			default:
				t := test{Instruction: in, branch: branch, gap: e.facts.Evolution(leaf)}
				if in.Op == "icmp" || in.Op == "fcmp" {
					t.gap = e.facts.Evolution(operand(in, 0)).Sub(e.facts.Evolution(operand(in, 1)))
				}
				t.change = e.facts.Change(t.gap)
				all = append(all, t)
			}
		}
	}
	for _, b := range e.Loop.Exiting() {
		if branch := b.Terminator(); !branch.IsCall() && place(branch).Line > 0 {
			add(operand(branch, 0), branch, 0)
		}
	}
	slices.SortStableFunc(all, func(a, b test) int { return place(a.placed()).Compare(place(b.placed())) })
	return all
}

// accessorIn returns the C++ call that gives a test its bound, as in `i < v.size()` or `it != end`, or nil.
func (w *Written) accessorIn(t test) *ir.Instruction {
	f := w.e.facts
	for _, in := range f.Inputs(t.Name) {
		if in.IsCall() && (f.IsAccessor(in) && in.Type() != "ptr" || strings.HasSuffix(w.e.Demangle(in.Callee()), "operator!=")) {
			return in
		}
	}
	return nil
}

func (w *Written) counts(t test) bool { return t.change <= facts.Stepping || w.accessorIn(t) != nil }

// DataExit finds a way out that depends on what the loop reads or computes.
func (w *Written) DataExit() *loop.Reason {
	if w == nil {
		return nil
	}
	e, tests := w.e, w.exitTests()
	i := slices.IndexFunc(tests, func(t test) bool { return !w.counts(t) })
	if i < 0 {
		return nil
	}
	t, counted := tests[i], slices.ContainsFunc(tests, func(t test) bool { return t.change > facts.Reloaded && w.counts(t) })
	condition := e.expression(t.Instruction)
	subject := "the test" + apposition(condition)
	if condition.IsZero() {
		subject = "a test of its data"
	}
	var variables []*ir.Instruction
	readsData := false
	for _, in := range e.facts.Inputs(t.Name) {
		if a, inMemory := e.facts.Access(in); inMemory && a.IsUniform() && e.facts.StoresTo(a.Target) && !counted {
			if r := e.keptInMemory(a); r != nil && w.onlyAdvances(a) {
				return r
			}
		}
		if in.Op == "load" && e.facts.IsVariable(in.Pointer()) && e.facts.Carry(in.Pointer()) == facts.Recurrent {
			variables = append(variables, in)
		}
		readsData = readsData || in.IsCall() || in.Op == "load" && !e.facts.IsVariable(in.Pointer()) && !e.facts.IsReloaded(in)
	}
	switch {
	case counted && e.fails(t.branch):
		return e.blame(t.placed(), loop.EarlyExit, "an `assert` can end it early", loop.Name("assert"))
	case counted:
		return e.blame(t.placed(), loop.EarlyExit, subject+" can end it early", condition)
	case !readsData && len(variables) > 0 && isFloat(variables[0].Type()):
		counter := e.spell(variables[0])
		return e.blame(t.placed(), loop.Uncountable, "its counter"+apposition(counter)+" is a floating-point number", counter)
	case !readsData && len(variables) > 0:
		counter := e.spell(variables[0])
		clause := either(counter, "its counter") + " does not move by a fixed step"
		return e.blameClause(t.placed(), loop.Uncountable, clause, ", so the count is not known in advance", counter)
	}
	return e.blameClause(t.placed(), loop.Uncountable, "its count depends on "+subject, ", so it is not known in advance", condition)
}

// storedTo returns the last value that the loop stores to the address of an access, or "".
func (w *Written) storedTo(a facts.Access) (value string) {
	for _, b := range w.e.accessed() {
		if b.Store && b.Address.Equal(a.Address) {
			value = operand(b.Instruction, 0)
		}
	}
	return value
}

// onlyAdvances reports whether the loop adds a constant to what an access reads, as it would to a counter.
func (w *Written) onlyAdvances(a facts.Access) bool {
	step := w.e.facts.Inside(w.storedTo(a))
	return step != nil && slices.Contains([]string{"add", "sub", "getelementptr"}, step.Op) && len(w.e.facts.Inputs(step.Name)) == 1
}

// SecondExit finds a loop that only counts, but in two ways.
func (w *Written) SecondExit() *loop.Reason {
	if w == nil {
		return nil
	}
	tests := w.exitTests()
	if len(tests) < 2 {
		return nil
	}
	t := tests[len(tests)-1]
	condition := w.e.expression(t.Instruction)
	return w.e.blame(t.placed(), loop.EarlyExit, "the test"+apposition(condition)+" can end it early", condition)
}

// Uncounted explains a loop that only counts, but whose count is not known on entry.
func (w *Written) Uncounted() *loop.Reason {
	if w == nil {
		return nil
	}
	e := w.e
	for _, t := range w.exitTests() {
		if call := w.accessorIn(t); call != nil {
			return w.changedAccessor(call)
		}
		bound, step := e.facts.Split(t.gap)
		if r := w.reloaded(e.facts.Reloads(step), "the step", loop.ReloadedValue); r != nil {
			return r
		}
		if r := w.reloaded(e.facts.Reloads(bound), "the bound", loop.ReloadedBound); r != nil {
			return r
		}
		inputs := e.facts.Inputs(t.Name)
		at := slices.IndexFunc(inputs, func(in *ir.Instruction) bool { return e.facts.ChangeOf(in.Name) == facts.Stepping })
		if at < 0 || t.change != facts.Stepping {
			continue
		}
		counter := e.spell(inputs[at])
		if !step.IsConstant() {
			return e.stride(t.placed(), step, "the step", either(counter, "its counter"))
		}
		if stride, _ := step.Int64(); w.mayWrap(t, inputs[at], max(stride, -stride)) {
			message := "its counter" + apposition(counter) + " may wrap around before " + either(e.expression(t.Instruction), "its test") + " ends it"
			return detailed(e.blame(t.placed(), loop.Uncountable, message, counter), loop.CounterMayWrap)
		}
	}
	return nil
}

// mayWrap reports a counter that is narrower than its bound, or that can pass it without the test seeing that.
func (w *Written) mayWrap(t test, counter *ir.Instruction, stride int64) bool {
	bits := w.e.Function.Module.Bits
	test := t.Predicate()
	unsigned := strings.HasPrefix(test, "u")
	return bits(counter.Type()) < bits(t.Type()) || stride > 1 && (unsigned || test == "ne") || unsigned && strings.HasSuffix(test, "e")
}

// changedAccessor blames a store of bytes or pointers, which may reach the members that an accessor reads.
func (w *Written) changedAccessor(call *ir.Instruction) *loop.Reason {
	e := w.e
	for _, a := range e.accessed() {
		if a.Store && (a.Size == 1 || a.Moved == "ptr" || a.Moved == call.Type()) {
			bound := e.Names.Expr(call)
			message := "the store to" + apposition(e.spell(a.Instruction)) + " may change the bound" + apposition(bound)
			if e.spell(a.Instruction).IsZero() {
				message = "a store may change the bound" + apposition(bound)
			}
			return detailed(e.blame(a.Instruction, loop.MayAlias, message, bound, e.base(a)), loop.ReloadedBound)
		}
	}
	return nil
}

// Branch finds what keeps a compiler from running all of the loop's branches in every lane.
func (w *Written) Branch(floatsMayTrap bool) *loop.Reason {
	if w == nil {
		return nil
	}
	e := w.e
	if in := e.find(func(in *ir.Instruction) bool { return in.Op == "switch" && place(in).Line > 0 }); in != nil {
		text := loop.FirstKnown(e.Names.Expr(in), e.expression(e.Function.Def(operand(in, 0))))
		return e.blame(in, loop.ControlFlow, "branches many ways on "+either(text, "a value")+", as a `switch` does", text)
	}
	conditional := func(matches func(*ir.Instruction) bool) *ir.Instruction {
		return e.find(func(in *ir.Instruction) bool { return !e.Loop.AlwaysRuns(in.Block) && matches(in) })
	}
	const onlySometimes = " only under a condition"
	if in := conditional(e.isScalarDivision); in != nil {
		text := e.expression(in)
		return e.blameClause(in, loop.ControlFlow, either(text, "a division")+" is computed"+onlySometimes, ", and may trap in the other lanes", text)
	}
	traps := func(in *ir.Instruction) bool {
		return slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv", "fmuladd", "fcmp", "fptosi", "fptoui"}, opcode(in))
	}
	if in := conditional(traps); in != nil && floatsMayTrap {
		text := e.expression(in)
		clause := either(text, "a floating-point operation") + " is computed" + onlySometimes
		return detailed(e.blameClause(in, loop.ControlFlow, clause, ", and may trap in the other lanes; `-fno-trapping-math` allows that", text), loop.MayTrap)
	}
	// An access that every iteration makes anyway is safe in all lanes.
	always := func(a facts.Access) bool {
		return slices.ContainsFunc(e.accessed(), func(b facts.Access) bool {
			return e.Loop.AlwaysRuns(b.Block) && b.Address.Equal(a.Address) && (b.Store || !a.Store)
		})
	}
	for _, verb := range []string{"stored", "read"} {
		for _, a := range e.accessed() {
			if a.Store == (verb == "stored") && !always(a) {
				clause := e.mention(a, "memory") + " is " + verb + onlySometimes
				return e.blameClause(a.Instruction, loop.ControlFlow, clause, ", and GCC could not turn that branch into a mask", e.spell(a.Instruction))
			}
		}
	}
	return nil
}

// Recurrence finds a value that each iteration needs from the one before. stuck names the variables of which the compiler said so.
func (w *Written) Recurrence(stuck []string) *loop.Reason {
	if w == nil {
		return nil
	}
	e := w.e
	stores := slices.Concat(e.carriedStores(facts.Recurrent), e.carriedStores(facts.Delayed))
	for _, store := range stores {
		if name := e.spell(store); name.Op == loop.OpName && slices.Contains(stuck, name.Text) {
			return w.describeCarried(store)
		}
	}
	if slices.ContainsFunc(stuck, func(name string) bool { return name != "" }) {
		return nil // It belongs to a function that was inlined.
	}
	if r := w.Dependence(1); r != nil {
		return r
	}
	for _, store := range stores {
		if a, inMemory := e.facts.Access(store); inMemory && slices.ContainsFunc(e.accessed(), func(b facts.Access) bool { return !b.Store && b.Address.Equal(a.Address) }) {
			return w.describeCarried(store)
		}
	}
	if len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ir.Instruction) bool { return store.Pointer() != stores[0].Pointer() }) {
		return w.describeCarried(stores[0])
	}
	return nil
}

// WanderingIndex finds an index or a pointer that is carried from one iteration to the next, but by no fixed step.
func (w *Written) WanderingIndex() *loop.Reason {
	if w == nil || len(w.e.Loop.Children) > 0 {
		return nil
	}
	for _, store := range w.e.carriedStores(facts.Recurrent) {
		reads := func(in *ir.Instruction) bool { return in.Op == "load" && in.Pointer() == store.Pointer() }
		if slices.ContainsFunc(w.e.accessed(), func(a facts.Access) bool { return slices.ContainsFunc(w.e.facts.Inputs(a.Target), reads) }) {
			return w.describeCarried(store)
		}
	}
	return nil
}

func (w *Written) describeCarried(store *ir.Instruction) *loop.Reason {
	e := w.e
	name := e.spell(store)
	subject := either(name, "a variable")
	isRead := func(in *ir.Instruction) bool {
		return in.Op == "load" && e.facts.Of(in.Pointer()).Equal(e.facts.Of(store.Pointer()))
	}
	value := e.facts.Inside(operand(store, 0))
	fromItself := slices.ContainsFunc(e.facts.Inputs(operand(store, 0)), isRead)
	compared := e.find(func(in *ir.Instruction) bool {
		return in.Op == "fcmp" && slices.ContainsFunc(e.facts.Inputs(in.Name), isRead)
	}) != nil
	sometimes := !e.Loop.AlwaysRuns(store.Block)
	chooses := value != nil && (value.Op == "phi" || value.Op == "select")
	switch {
	case isFloat(store.Type()) && compared && (sometimes && !fromItself || chooses):
		message := "the floating-point minimum or maximum" + apposition(name) + " depends on the order, given NaNs and signed zeros"
		return detailed(e.blame(store, loop.FPReorder, message, name), loop.FloatExtremum)
	case sometimes && fromItself && !isFloat(store.Type()):
		return e.blame(store, loop.Recurrence, subject+" advances only in some iterations, or by varying amounts", name)
	case sometimes:
		return e.blame(store, loop.Recurrence, subject+" changes only in some iterations, and later ones use it", name)
	case e.facts.IsVariable(store.Pointer()) && e.facts.Carry(store.Pointer()) == facts.Delayed:
		return e.blame(store, loop.Recurrence, "each iteration uses "+subject+" from the one before", name)
	}
	return e.blame(store, loop.Recurrence, "each iteration computes "+subject+" from its previous value", name)
}

// FloatSum returns the floating-point variable that the loop sums or multiplies up, and its statement.
func (w *Written) FloatSum() (name loop.Expr, at loop.Position) {
	if w == nil {
		return name, at
	}
	for _, store := range w.e.carriedStores(facts.Recurrent) {
		if isFloat(store.Type()) {
			return w.e.spell(store), place(store)
		}
	}
	return name, at
}
