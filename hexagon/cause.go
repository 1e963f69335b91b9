package hexagon

import (
	"cmp"
	"fmt"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// A stage is a group of checks, by the words of the remark that clang 23 makes when one of them fails.
type stage string

const (
	silent           stage = ""
	instructionStage stage = "contains an instruction"
	exitStage        stage = "exit"
	counterStage     stage = "induction variable"
	countStage       stage = "trip count"
)

// causes gives each check its code, and the words to use when nothing in the source can be named.
var causes = map[check]struct {
	code    loop.Code
	stage   stage
	message string
}{
	unexplained:        {loop.Other, silent, hwloop.Unexplained},
	nestFull:           {loop.NestDepth, silent, "`loop0` and `loop1` are both in use inside it"},
	siblingTookLoop1:   {loop.NestDepth, silent, "an earlier loop of the nest took `loop1`; the backend gives it out once in each nest"},
	holdsCall:          {loop.Call, instructionStage, "it makes a call"},
	writesLoopRegister: {loop.RegisterClobber, instructionStage, "it writes a loop register"},
	severalLatches:     {loop.Exits, exitStage, hwloop.SeveralLatches},
	neverExits:         {loop.Exits, exitStage, hwloop.NeverExits},
	severalExits:       {loop.Exits, exitStage, "it has several exits, and none at the end of its body"},
	noCounter:          {loop.NoCounter, counterStage, hwloop.NoCounter},
	exitInMiddle:       {loop.Exits, counterStage, "its exit test is in the middle of its body"},
	exitsToOuterHeader: {loop.Layout, counterStage, "it exits straight to the start of the loop around it"},
	noPreheader:        {loop.Layout, silent, "no block before it can hold the set-up"},
	headerNotFirst:     {loop.Layout, countStage, "its blocks are laid out so that it is entered in the middle"},
	twoCounters:        {loop.BoundVaries, countStage, "both sides of its exit test change"},
	oddComparison:      {loop.NoCounter, countStage, "its exit test is not a comparison of whole words"},
	boundInLoop:        {loop.BoundVaries, countStage, "its bound is computed again in every iteration"},
	runsWhileEqual:     {loop.NoCounter, countStage, "it goes on only while its counter equals the bound"},
	symbolicBound:      {loop.NoCounter, countStage, "it counts from or to the address of a global, which only the linker knows"},
	countsAway:         {loop.MayWrap, countStage, "its counter moves away from the bound, so it must wrap around"},
	missesBound:        {loop.MayWrap, countStage, "its counter reaches the bound only by wrapping around"},
	oddStep:            {loop.Stride, countStage, "its step is no power of two, so the count would need a division"},
	wideCount:          {loop.WideCounter, countStage, "its count is 64 bits wide; a hardware loop counts in 32"},
	unguardedCount:     {loop.MayWrap, countStage, "its count may wrap around: the backend finds no test of its first value before the loop"},
}

// An explainer puts the backend's work on one loop in source terms.
type explainer struct {
	*source
	origin *ir.Loop // Nil if the backend made the loop.
	file   string   // Where the loop is written.
	copy   loop.Copy
	build  Build

	code hwloop.Loop // origin, if there is one.
}

// refusal explains an obstacle. clang is the compiler's own reason, if it gives one.
func (e explainer) refusal(o obstacle, clang string) loop.Reason {
	cause := causes[o.check]
	if clang != "" && (cause.stage == silent && o.check != nestFull || !strings.Contains(clang, string(cause.stage))) {
		return loop.Reason{Code: loop.Other, Message: clang, Clang: clang}
	}
	reason := loop.Reason{Code: cause.code, Message: cause.message}
	test := e.exitTest(o)
	if o.compare != nil {
		reason.Position = cmp.Or(hwloop.PlaceOf(test.Condition), e.place(o.compare.location, e.file))
	}
	switch o.check {
	case holdsCall:
		reason = e.calls(o.at)
	case writesLoopRegister:
		register := cmp.Or(o.at[0].loopRegisterWritten(true), o.at[0].loopRegisterWritten(false))
		reason.Message = fmt.Sprintf("inline assembly writes the loop register `%s`", strings.ReplaceAll(register, "_", ":"))
		reason.Position = e.place(o.at[0].location, e.file)
	case severalLatches:
		reason.Related = e.marks(o.at, "jumps back here")
	case severalExits:
		reason.Related = e.marks(o.at, "exits here")
	case noCounter:
		e.missingCounter(&reason, o, test)
	case boundInLoop:
		if test.Counter != nil {
			reason.Position = cmp.Or(e.place(o.at[0].location, e.file), reason.Position)
			e.code.BlameBound(&reason, test)
		}
	default:
		e.nameCounter(&reason, o, test)
	}
	reason.Clang = clang
	return reason
}

func (e explainer) marks(instructions []*instruction, message string) []loop.Related {
	var related []loop.Related
	for _, in := range instructions {
		related = hwloop.WithRelated(related, e.place(in.location, e.file), message)
	}
	return related
}

// nameCounter rewords the causes that lie in the counter, once its name is known.
func (e explainer) nameCounter(reason *loop.Reason, o obstacle, test hwloop.ExitTest) {
	name := test.Name
	if o.check == oddStep {
		e.blameOddStep(reason, max(o.step, -o.step), test)
	}
	// The source's counter may well run towards its bound.
	if unrolled, _ := loop.Find[loop.Unrolled](e.copy); o.check == countsAway && unrolled.Factor > 1 && !unrolled.Full {
		blameUnrolling(reason, unrolled.Factor, ", the backend takes its new exit test for one that wraps around")
		return
	}
	if name.IsZero() {
		return
	}
	reason.Subjects = hwloop.Known(name)
	switch o.check {
	case wideCount:
		reason.Message = fmt.Sprintf("the counter `%s` is 64 bits wide; a hardware loop counts in 32", name)
	case countsAway:
		reason.Message = fmt.Sprintf("`%s` moves away from the bound, so it must wrap around", name)
	case unguardedCount:
		reason.Message = fmt.Sprintf("`%s` may wrap around: the backend finds no test of its first value before the loop", name)
	default:
	}
}

// blameOddStep gives the step of one source iteration, unless it was unrolling that spoiled it.
func (e explainer) blameOddStep(reason *loop.Reason, step int64, test hwloop.ExitTest) {
	const words = "its step of %d%s is no power of two, so the count would need a division"
	unit := ""
	if test.Counter != nil && test.Counter.Type() == "ptr" {
		unit = " bytes"
	}
	if unrolled, _ := loop.Find[loop.Unrolled](e.copy); unrolled.Factor > 1 && !unrolled.Full {
		factor := int64(unrolled.Factor)
		if step%factor != 0 || powerOfTwo(step/factor) {
			blameUnrolling(reason, unrolled.Factor, ", "+fmt.Sprintf(words, step, unit))
			return
		}
		step /= factor
	}
	reason.Message = fmt.Sprintf(words, step, unit)
}

func blameUnrolling(reason *loop.Reason, factor int, rest string) {
	reason.Message, reason.BlamesUnrolling = fmt.Sprintf("unrolled ×%d%s", factor, rest), true
}
