package cortexm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/hwloop"
)

// obstacles mirror LLVM's HardwareLoops::TryConvertLoop and ARMTTIImpl::isHardwareLoopProfitable. The first that answers wins.
// Calls come before the count, since a call is often why a bound must be loaded again.
var obstacles = []func(explainer) *loop.Reason{
	explainer.switchedOff,
	explainer.innerHardwareLoop,
	explainer.calls,
	explainer.turnedBack,
	explainer.inlineAssembly,
	explainer.uncounted,
	explainer.expectedCall,
	explainer.misplacedTest,
	explainer.passedOver,
	explainer.keepsLastIterations,
	explainer.lostToUnrolling,
	explainer.mayWrap,
	explainer.unalignedCopy,
}

func (e explainer) refusal() loop.Reason {
	for _, obstacle := range obstacles {
		if reason := obstacle(e); reason != nil {
			return *reason
		}
	}
	return loop.Reason{Code: loop.Other, Message: hwloop.Unexplained}
}

func (e explainer) switchedOff() *loop.Reason {
	if off := e.build.noHardwareLoops(); off != nil {
		return off
	}
	if hwloop.HasAttribute(e.IR.Function(), "optnone") {
		return &loop.Reason{Code: loop.Disabled, Message: hwloop.OptNone}
	}
	return nil
}

// innerHardwareLoop finds that the pass, which starts from the inside, gave the counter away.
func (e explainer) innerHardwareLoop() *loop.Reason {
	isHardware := func(l asm.Loop) bool { _, ok := hardwareLoop(l.Own); return ok }
	var reason *loop.Reason
	for _, inner := range e.IR.Function().Loops {
		switch {
		case inner == e.IR || !e.IR.Contains(inner.Header):
		case slices.ContainsFunc(e.function.byOrigin[inner], isHardware):
			return &loop.Reason{Code: loop.NestDepth, Message: "a loop inside it is one, and there is only one loop counter"}
		case e.function.wasConverted(inner):
			reason = &loop.Reason{Code: loop.NestDepth, Message: "a loop inside it was given the one loop counter, and lost it later"}
		}
	}
	return reason
}

// passedOver finds a loop that the pass never looked at. It stops at an inner loop that it found worth converting, even if that then failed.
func (e explainer) passedOver() *loop.Reason {
	if len(e.IR.Children) == 0 || !slices.Contains(e.function.passedOver, e.source.Line) {
		return nil
	}
	return &loop.Reason{Code: loop.NestDepth, Message: "clang kept the one loop counter for a loop inside it, which then did not get it"}
}

var directCall = regexp.MustCompile(`^bl(?:[a-z]{2})? ([^\s(]+)`)

// calls takes written calls from the IR, which names the callee even where the code loads its address, and helpers from the code.
func (e explainer) calls() *loop.Reason {
	var calls []hwloop.Call
	for in := range e.IR.Instructions() {
		if !in.IsCall() || in.CalledValue() == "asm" || strings.HasPrefix(in.Callee(), "llvm.") {
			continue
		}
		call := hwloop.Call{Symbol: in.Callee(), Written: hwloop.PlaceOf(in), Shown: e.shown(in)}
		if call.Symbol == "" {
			call.Pointer = e.Variable(in.CalledValue())
		}
		calls = append(calls, call)
	}
	written := slices.Clone(calls)
	for _, machine := range e.machine {
		for _, line := range machine.Lines {
			m := directCall.FindStringSubmatch(strings.TrimSpace(line.Text))
			// The outliner runs after hardware loops are chosen, and blt and the like are branches to a local label.
			if m == nil || strings.HasPrefix(m[1], "OUTLINED_FUNCTION") || strings.HasPrefix(m[1], ".L") {
				continue
			}
			if !slices.ContainsFunc(written, func(c hwloop.Call) bool { return c.Symbol == m[1] }) {
				calls = append(calls, hwloop.Call{Symbol: m[1], IsHelper: true, Written: line.Source, Shown: e.shownAt(line.Source)})
			}
		}
	}
	return e.build.blameCalls(calls)
}

// blameCalls returns nil if there are none.
func (b Build) blameCalls(calls []hwloop.Call) *loop.Reason {
	if len(calls) == 0 {
		return nil
	}
	reason := b.Calls(calls)
	if reason.Code == loop.HelperCall {
		reason.Message += b.missingFPU(reason.Subjects[0].Text)
	}
	return &reason
}

const (
	// longestJump is how many bytes `le` can jump back.
	longestJump = 4094
	// longestInstruction is in bytes. Others have 2.
	longestInstruction = 4
)

// turnedBack explains a loop that the pass took, and that MVETPAndVPTOptimisations or ARMLowOverheadLoops gave back.
// The commonest cause, a helper call that the pass did not foresee, is told as such.
func (e explainer) turnedBack() *loop.Reason {
	const undone = "it became one, but a late pass turned it back"
	switch {
	case !e.function.wasConverted(e.IR):
		return nil
	case len(e.machine) == 0:
		return &loop.Reason{Code: loop.Layout, Message: hwloop.NoLoopLeft}
	}
	switch machine := e.machine[0]; {
	case machine.Calls:
		return &loop.Reason{Code: loop.HelperCall, Message: undone + ", since an operation in it calls a helper"}
	case !machine.StartsFirst:
		return &loop.Reason{Code: loop.Layout, Message: "its body branches, and a late pass turned it back: its end was placed before its start"}
	case len(machine.Instructions)*longestInstruction > longestJump:
		return tooLong(len(machine.Instructions), longestJump, e.copy)
	}
	return &loop.Reason{Code: loop.Layout, Message: undone}
}

func tooLong(instructions, reach int, c loop.Copy) *loop.Reason {
	message := fmt.Sprintf("its body of %d instructions is too long: `le` jumps back at most %d bytes", instructions, reach)
	if unrolled, _ := loop.Find[loop.Unrolled](c); unrolled.Factor > 1 && !unrolled.Full {
		return &loop.Reason{Code: loop.TooLong, Message: fmt.Sprintf("unrolled ×%d, %s", unrolled.Factor, message), BlamesUnrolling: true}
	}
	return &loop.Reason{Code: loop.TooLong, Message: message}
}

func (e explainer) inlineAssembly() *loop.Reason {
	in := e.find(func(in *ir.Instruction) bool { return in.IsCall() && in.CalledValue() == "asm" })
	if in == nil {
		return nil
	}
	return &loop.Reason{Code: loop.RegisterClobber, Message: "holds inline assembly, which clang takes for a call", Position: e.shown(in)}
}
