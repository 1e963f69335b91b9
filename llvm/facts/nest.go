package facts

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// Dependences returns every dependence of a loop nest that a change of order must respect: those through
// memory, through variables, and of calls. From stands no later in the code than To. It leaves out
// the counters in the loops' own tests, and says nothing of the ways out of the nest.
func (f *Function) Dependences(nest *ir.Loop) []Dependence {
	l := f.Loop(nest)
	var uses []use
	for in := range nest.Instructions() {
		if u, ok := l.use(in); ok {
			uses = append(uses, u)
		}
	}
	var found []Dependence
	for i, from := range uses {
		for _, to := range uses[i:] {
			if d := l.between(from, to); d.Certainty != None {
				found = append(found, d)
			}
		}
	}
	return found
}

// DependenceGiven works out one of a nest's dependences anew, with a premise taken for granted.
func (f *Function) DependenceGiven(nest *ir.Loop, d Dependence, premise Premise) Dependence {
	l := f.Loop(nest)
	from, _ := l.use(d.From)
	to, _ := l.use(d.To)
	if from.Target == "" || to.Target == "" || from.opaque || to.opaque {
		return d
	}
	return l.dependence(from.Access, to.Access, premise)
}

// A use is an instruction that reads or writes memory. Only a load or store has a Target.
type use struct {
	Access
	writes bool
	opaque bool // The world outside can see it.
}

func (l *Loop) use(in *ir.Instruction) (use, bool) {
	u := use{Access: Access{Instruction: in}, opaque: l.IsOpaque(in)}
	switch {
	case in.Pointer() != "":
		t, _ := in.Transfer()
		u.Access, u.writes = l.access(in, t), t.Store
		if in.Has("atomic") { // It orders the accesses around it too.
			u.Target, u.writes = "", true
		}
		return u, t.Target != marks.CleanupSlot && !l.controlsLoop(t.Target)
	case in.IsCall():
		does := l.module.effectsOf(in)
		u.writes = len(does.writes) > 0
		return u, u.writes || len(does.reads) > 0
	}
	u.writes = u.opaque
	return u, u.opaque
}

func (l *Loop) between(from, to use) Dependence {
	d := Dependence{From: from.Instruction, To: to.Instruction}
	switch bothOpaque := from.opaque && to.opaque; {
	case !from.writes && !to.writes && !bothOpaque:
		return d
	case from.Target != "" && to.Target != "" && !bothOpaque:
		return l.Dependence(from.Access, to.Access)
	case l.IsVariable(from.Target) || l.IsVariable(to.Target):
		return d
	case !bothOpaque && (l.outOfReach(from, to) || l.outOfReach(to, from)):
		return d
	}
	return l.AnyDependence(l.IR, from.Instruction, to.Instruction)
}

// AnyDependence returns the dependence of two instructions of a nest about which nothing is known.
func (f *Function) AnyDependence(nest *ir.Loop, from, to *ir.Instruction) Dependence {
	loops := f.Loop(nest).loopsAround(from.Block, to.Block)
	return Dependence{From: from, To: to}.possibleAt(loops, []vector{slices.Repeat([]span{anyDistance}, len(loops))})
}

// outOfReach reports whether a call cannot take part in a dependence with a load or store:
// the callee uses other types, the memory is constant, or only this function knows it and hands it to no call.
func (l *Loop) outOfReach(access, call use) bool {
	if access.Target == "" || !call.IsCall() {
		return false
	}
	does := l.module.effectsOf(call.Instruction)
	conflicting := does.writes
	if access.writes {
		conflicting = slices.Concat(does.writes, does.reads)
	}
	if !slices.ContainsFunc(conflicting, func(tag ir.Node) bool { return l.module.tagsMayAlias(tag, access.Attachment("tbaa")) }) {
		return true
	}
	isPassed := func(object string) bool {
		return slices.ContainsFunc(call.Operands(), func(argument ir.Operand) bool {
			return argument.Type == "ptr" && slices.Contains(l.Objects(argument.Value), object)
		})
	}
	return all(l.Objects(access.Target), func(object string) bool {
		return l.isConstant(object) || l.isOwn(object) && !l.escapes(object) && !isPassed(object)
	})
}

// controlsLoop reports whether a variable is the counter that a loop of the nest
// tests at its top, and the nest uses it only in that loop and to start it.
func (l *Loop) controlsLoop(variable string) bool {
	if !l.IsVariable(variable) {
		return false
	}
	return slices.ContainsFunc(l.Users(variable), func(read *ir.Instruction) bool {
		if read.Op != "load" || !isHeader(read.Block) || !l.contains(read.Block) {
			return false
		}
		inner := l.Loop(read.Block.Loop)
		counter, counts := inner.Counter(l.read(read).Symbol())
		return counts && inner.testsAtTop(counter) && (inner == l || l.onlyStarts(variable, inner.IR))
	})
}

func (l *Loop) testsAtTop(c Counter) bool {
	header := l.IR.Header
	tests, _ := l.Edge(header, header.Succs[0])
	return slices.Contains(l.IR.Exiting(), header) &&
		slices.ContainsFunc(tests, func(t Test) bool { return slices.Contains(t.Gap.Symbols(), c.Symbol) })
}

// onlyStarts reports whether each run of an inner loop sets a variable anew, and the rest of the nest does not read it.
func (l *Loop) onlyStarts(variable string, inner *ir.Loop) bool {
	entries, started := inner.Entries(), false
	for _, user := range l.Users(variable) {
		switch {
		case !l.contains(user.Block) || inner.Contains(user.Block) || isLifetimeMark(user):
		case user.Op == "store" && len(entries) == 1 && user.Block == entries[0]:
			started = true
		default:
			return false
		}
	}
	return started
}
