package cortexm

import (
	"cmp"
	"fmt"
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// An exit is one condition on which a loop ends. A branch on `a && b` has two.
type exit struct {
	hwloop.ExitTest
	branch *ir.Instruction
}

// exits returns each test once. Unrolling copies a test, and only some copies read the counter itself.
// A macro's tests all have one place, so that alone does not make two the same.
func (e explainer) exits() []exit {
	all := e.allExits()
	isCopy := func(x exit) bool {
		steps := func(o ir.Operand) bool { return e.ChangeOf(o.Value) == facts.Stepping }
		original := func(other exit) bool { return other.Counter != nil && e.writtenAt(other) == e.writtenAt(x) }
		return x.Counter == nil && x.Condition != nil && slices.ContainsFunc(x.Condition.Operands(), steps) && slices.ContainsFunc(all, original)
	}
	type identity struct {
		place   loop.Position
		counter *ir.Instruction
	}
	groups := lists.GroupBy(slices.DeleteFunc(slices.Clone(all), isCopy), func(x exit) identity {
		if !e.isCounted(x) {
			return identity{place: e.writtenAt(x)}
		}
		return identity{e.writtenAt(x), x.Counter}
	})
	return lists.Map(groups, func(copies []exit) exit {
		return copies[max(slices.IndexFunc(copies, func(x exit) bool { return x.Counter != nil }), 0)]
	})
}

func (e explainer) writtenAt(x exit) loop.Position {
	return cmp.Or(hwloop.PlaceOf(x.Condition), hwloop.PlaceOf(x.branch))
}

func (e explainer) allExits() []exit {
	var exits []exit
	var add func(branch, condition *ir.Instruction)
	add = func(branch, condition *ir.Instruction) {
		if condition == nil || !hwloop.IsCombination(condition) {
			exits = append(exits, exit{e.ExitTest(condition), branch})
			return
		}
		for _, part := range condition.Operands() {
			if part.Value != "true" && part.Value != "false" {
				add(branch, e.Inside(part.Value))
			}
		}
	}
	for _, b := range e.IR.Exiting() {
		if branch := b.Terminator(); branch.Op == "br" {
			add(branch, e.Inside(branch.Operand(0).Value))
		} else {
			add(branch, nil)
		}
	}
	return exits
}

func (e explainer) placeOfExit(x exit) loop.Position {
	return cmp.Or(e.shown(x.Condition), e.shown(x.branch))
}

// isCounted reports whether LLVM's scalar evolution can hope to say in which iteration an exit is taken.
func (e explainer) isCounted(x exit) bool {
	return x.Counter != nil && e.ConstantStep(x.Counter) != 0 && e.Inside(x.Bound.Value) == nil && e.IR.AlwaysRuns(x.branch.Block)
}

// uncounted finds why the count is not known before the loop starts. Unlike on Hexagon, every exit must be counted.
func (e explainer) uncounted() *loop.Reason {
	exits := e.exits()
	if len(exits) == 0 {
		return &loop.Reason{Code: loop.Exits, Message: hwloop.NeverExits}
	}
	open := lists.Filter(exits, func(x exit) bool { return !e.isCounted(x) })
	if len(open) > 0 && lists.All(open, e.comparesCounters) {
		return e.twoCounters(open[0])
	}
	if len(open) > 0 && len(exits) > 1 {
		return e.severalExits(open)
	}
	for _, x := range slices.Concat(open, exits) {
		reason := &loop.Reason{Code: loop.NoCounter, Message: hwloop.NoCounter, Position: e.placeOfExit(x)}
		switch {
		case x.branch.Op == "switch":
			reason.Message = "it ends on one of several values, and not on a count"
			return reason
		case e.BlameCounter(reason, x.ExitTest):
			return reason
		case e.Inside(x.Bound.Value) != nil:
			reason.Code = loop.BoundVaries
			e.BlameBound(reason, x.ExitTest)
			return reason
		case !e.isCounted(x):
			return &loop.Reason{Code: loop.Exits, Message: "some iterations skip its exit test", Position: reason.Position}
		}
	}
	return nil
}

// comparesCounters reports a test such as `i < j`, where both sides advance by constants.
func (e explainer) comparesCounters(x exit) bool {
	steps := func(side ir.Operand) bool {
		_, step := e.Split(e.Evolution(side.Value))
		by, isConstant := step.Int64()
		return e.ChangeOf(side.Value) == facts.Stepping && isConstant && by != 0
	}
	return x.Condition != nil && x.Condition.Op == "icmp" && lists.All(x.Condition.Operands(), steps)
}

// twoCounters blames such a test. clang can often count one, but not the copies that unrolling makes of it.
func (e explainer) twoCounters(x exit) *loop.Reason {
	reason := &loop.Reason{Code: loop.NoCounter, Position: e.placeOfExit(x)}
	reason.Message = "both sides of its exit test move, and clang finds no count for that"
	if unrolled, _ := loop.Find[loop.Unrolled](e.copy); unrolled.Factor > 1 && !unrolled.Full {
		reason.Message, reason.BlamesUnrolling = fmt.Sprintf("unrolled ×%d, %s", unrolled.Factor, reason.Message), true
	}
	return reason
}

// severalExits blames the exits that are not counted, the first that can be quoted before the others.
func (e explainer) severalExits(open []exit) *loop.Reason {
	reason := &loop.Reason{Code: loop.Exits, Position: e.placeOfExit(open[0]), Message: "it has several exits, and not all follow a count"}
	for _, x := range open {
		if x.Condition == nil {
			continue
		}
		if written := e.Names.Expr(x.Condition); written.Known() {
			reason.Position, reason.Subjects = e.placeOfExit(x), []loop.Expr{written}
			reason.Message = "it has several exits, and " + hwloop.Quoted("the test ", written, "") + " follows no count"
			break
		}
	}
	for _, x := range open {
		if at := e.placeOfExit(x); at != reason.Position {
			reason.Related = hwloop.WithRelated(reason.Related, at, "also exits here")
		}
	}
	return reason
}

const testNotLast = "as compiled, its exit test is not at the end of its body"

// misplacedTest mirrors HardwareLoopInfo::isHardwareLoopCandidate: `le` takes the place of the test that jumps back.
func (e explainer) misplacedTest() *loop.Reason {
	if len(e.IR.Latches) > 1 {
		return &loop.Reason{Code: loop.Exits, Message: hwloop.SeveralLatches}
	}
	if slices.Contains(e.IR.Exiting(), e.IR.Latches[0]) {
		return nil
	}
	message := testNotLast
	if hwloop.HasAttribute(e.IR.Function(), "minsize") {
		message = "`-Oz` leaves its exit test at the top of its body, and `le` tests at the end"
	}
	return &loop.Reason{Code: loop.Exits, Message: message, Position: e.placeOfExit(e.exits()[0])}
}

// keepsLastIterations finds a vector loop that must not run to the end, since a wide load could read past it.
// The vectorizer then computes `n - (n % 4 ?: 4)`, and scalar evolution does not see that as a multiple of the step.
func (e explainer) keepsLastIterations() *loop.Reason {
	f := e.IR.Function()
	for _, x := range e.exits() {
		bound := f.Def(x.Bound.Value)
		if !e.copy.Has(loop.PassVectorize) || bound == nil || bound.Op != "sub" {
			continue
		}
		if kept := f.Def(bound.Operand(1).Value); kept != nil && kept.Op == "select" {
			const message = "the vector loop must leave its last iterations to scalar code, and clang finds no count for that"
			return &loop.Reason{Code: loop.NoCounter, Message: message}
		}
	}
	return nil
}

// lostToUnrolling finds a count that the unroller knew, and that is gone. The test `n - 4 == 0` has a count only
// if n is a multiple of 4. The remainder sees to that, but scalar evolution does not always follow.
func (e explainer) lostToUnrolling() *loop.Reason {
	unrolled, _ := loop.Find[loop.Unrolled](e.copy)
	exits := e.allExits()
	if unrolled.Factor < 2 || unrolled.Full || len(exits) != 1 || !slices.Contains([]string{"eq", "ne"}, exits[0].Condition.Predicate()) {
		return nil
	}
	return &loop.Reason{Code: loop.NoCounter, Message: fmt.Sprintf("unrolled ×%d and lost its count", unrolled.Factor), BlamesUnrolling: true}
}

// mayWrap finds a counter that can step past its bound, or never reach it. Scalar evolution then gives no count.
func (e explainer) mayWrap() *loop.Reason {
	if e.copy.Has(loop.PassVectorize) {
		return nil // Its counter and its bound are the vectorizer's own.
	}
	for _, x := range e.exits() {
		step := e.ConstantStep(x.Counter)
		step = max(step, -step) / int64(e.copy.Elements())
		var message string
		switch {
		case x.Bits() < e.IR.Function().Module.Bits(x.Condition.Type()):
			message = fmt.Sprintf("%s has %d bits, so it may wrap around before it reaches the bound", x.CounterText(), x.Bits())
		case step > 1:
			unit := ""
			if x.Counter.Type() == "ptr" {
				unit = " bytes"
			}
			message = fmt.Sprintf("%s moves by %d%s, and clang cannot rule out that it steps past the bound and wraps around", x.CounterText(), step, unit)
		case e.goesOnAtBound(x):
			message = x.CounterText() + " may equal the bound and go on, so at the end of its range it would wrap around"
		default:
			continue
		}
		return &loop.Reason{Code: loop.MayWrap, Message: message, Position: e.placeOfExit(x), Subjects: hwloop.Known(x.Name)}
	}
	return nil
}

// goesOnAtBound reports a test such as `i <= n`, in whichever form the optimizer left it.
func (e explainer) goesOnAtBound(x exit) bool {
	staysIfTrue := e.IR.Contains(e.IR.Function().Block(x.branch.Labels()[0]))
	if staysIfTrue {
		return slices.Contains([]string{"ule", "uge", "sle", "sge"}, x.Condition.Predicate())
	}
	return slices.Contains([]string{"ult", "ugt", "slt", "sgt"}, x.Condition.Predicate())
}
