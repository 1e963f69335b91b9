package hexagon

import (
	"slices"
	"strings"
)

// A check is one of the conditions of LLVM's hardware-loop pass. They are listed in the pass's order.
type check int

const (
	unexplained check = iota // Every check that we know of passes.
	nestFull
	siblingTookLoop1
	holdsCall
	writesLoopRegister
	severalLatches
	neverExits
	severalExits
	noCounter
	exitInMiddle
	exitsToOuterHeader
	noPreheader
	headerNotFirst
	twoCounters
	oddComparison
	boundInLoop
	runsWhileEqual
	symbolicBound
	countsAway
	missesBound
	oddStep
	wideCount
	unguardedCount
)

// An obstacle is the first check that a refused loop fails.
type obstacle struct {
	check
	at      []*instruction // The calls, the inline assembly, the jumps or the bound's definition.
	control *block         // The block whose exit test would become the end of the hardware loop.
	compare *instruction
	step    int64
	// beforeStep is set if compare reads a counter before the step is added.
	beforeStep bool
	// unreported is set where the pass gives up before the checks that clang 23 makes a remark for.
	unreported bool
}

// obstacles finds the obstacle of each refused loop in a nest. The pass leaves those loops as they
// were, so its checks can be applied to the code that came out of it.
func obstacles(nest *machineLoop, found map[*machineLoop]obstacle) {
	// The pass keeps one pair of marks for a whole nest, so they carry over from a loop to its later siblings.
	used := map[string]bool{}
	var visit func(*machineLoop) (converted bool)
	visit = func(l *machineLoop) bool {
		inner := false
		for _, child := range l.children {
			inner = visit(child) || inner
		}
		switch {
		case l.register != "":
			used[l.register] = true
			return true
		case l.holds("loop1"):
			found[l] = obstacle{check: nestFull, unreported: inner}
			return inner
		case inner && used["loop1"]:
			found[l] = obstacle{check: siblingTookLoop1, unreported: true}
			return true
		}
		found[l] = l.obstacle(len(l.children) > 0 && used["loop0"])
		return false
	}
	visit(nest)
}

func (l *machineLoop) holds(register string) bool {
	return slices.ContainsFunc(l.children, func(c *machineLoop) bool { return c.register == register || c.holds(register) })
}

// obstacle applies the checks to a loop that would have become loop0, or else loop1 if it is outer.
func (l *machineLoop) obstacle(outer bool) obstacle {
	var calls, writes []*instruction
	for in := range instructionsOf(l.blocks) {
		if in.callsAndReturns() {
			calls = append(calls, in)
		} else if in.loopRegisterWritten(outer) != "" {
			writes = append(writes, in)
		}
	}
	exiting := l.exiting()
	switch {
	case len(calls) > 0:
		return obstacle{check: holdsCall, at: calls}
	case len(writes) > 0:
		return obstacle{check: writesLoopRegister, at: writes}
	case len(exiting) == 0:
		return obstacle{check: neverExits}
	case len(l.latches) != 1:
		return obstacle{check: severalLatches, at: lastInstructions(l.latches)}
	case slices.Contains(exiting, l.latches[0]):
		return l.controlObstacle(l.latches[0])
	case len(exiting) > 1:
		return obstacle{check: severalExits, at: lastInstructions(exiting)}
	}
	return l.controlObstacle(exiting[0])
}

func lastInstructions(blocks []*block) []*instruction {
	var list []*instruction
	for _, b := range blocks {
		if len(b.instructions) > 0 {
			list = append(list, b.instructions[len(b.instructions)-1])
		}
	}
	return list
}

func (in *instruction) callsAndReturns() bool {
	isCall := strings.HasPrefix(in.opcode, "J2_call") || strings.HasPrefix(in.opcode, "PS_call")
	return isCall && !strings.HasSuffix(in.opcode, "_nr")
}

// loopRegisters tells for each register of the hardware loops whether loop1 needs it.
var loopRegisters = map[string]bool{"lc0": false, "sa0": false, "c1_0": false, "lc1": true, "sa1": true, "c3_2": true}

func (in *instruction) loopRegisterWritten(outer bool) string {
	for _, register := range in.clobbers {
		if ofLoop1, ok := loopRegisters[register]; ok && (ofLoop1 || !outer) {
			return register
		}
	}
	return ""
}

// controlObstacle checks that the exit test in control compares a counter, and ends the body.
func (l *machineLoop) controlObstacle(control *block) obstacle {
	o := obstacle{control: control}
	exit, branches := control.branch()
	if branches {
		o.compare = l.function.defs[exit.jump.operand(0).register]
	}
	counters := l.counters()
	var compared []counter
	for _, c := range counters {
		o.beforeStep = o.beforeStep || o.compare.compares(c.value)
		if o.compare.compares(c.next) {
			compared = append(compared, c)
		}
	}
	leadsBack := func(b *block) bool { return b == l.header || b == l.latches[0] }
	switch {
	case len(counters) == 0 || !branches:
		o.check = noCounter
	case !leadsBack(exit.taken) && !leadsBack(exit.other):
		o.check = exitInMiddle
	case len(compared) == 0:
		o.check = noCounter
	case !leadsBack(exit.taken) && l.dominators.Dominates(exit.taken.index, l.header.index):
		o.check = exitsToOuterHeader
	case l.preheader() == nil:
		o.check = noPreheader
	case l.header.index > 0 && l.contains(l.function.blocks[l.header.index-1]):
		o.check = headerNotFirst
	case len(compared) > 1:
		o.check = twoCounters
	default:
		return l.countObstacle(o, compared[0], exit.negated == leadsBack(exit.taken))
	}
	return o
}
