package cortexm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/gcc/assembly"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/hwloop"
)

// GCC gives the verdicts on GCC's code of one file.
type GCC struct {
	build      Build
	unit       unit
	predicates bool // It can write `dlstp` and `letp`.
}

// ReadGCC takes the assembly that a GCC of this major version wrote. Its head lists the extensions in use:
//
//	.arch_extension mve
//	.arch_extension mve.fp
func ReadGCC(text string, major int, build Build) *GCC {
	has := func(extension string) bool { return strings.Contains(text, "\t.arch_extension "+extension+"\n") }
	predicates := major >= firstPredicatingGCC || predicatingBackport.MatchString(text)
	return &GCC{build: build, predicates: predicates, unit: unit{helium: has("mve"), heliumFloats: has("mve.fp")}}
}

// firstPredicatingGCC is the first major version that writes `dlstp` and `letp`.
const firstPredicatingGCC = 15

// predicatingBackport matches the signature of Arm's own builds of GCC 14, whose branch took that over for 14.3.
var predicatingBackport = regexp.MustCompile(`\t\.ident\t"GCC: \(Arm GNU Toolchain 14\.[3-9]`)

// Describe returns a loop's copies with those verdicts. codeOf returns nil for a copy that is no loop.
func (g *GCC) Describe(l loop.Loop, codeOf func(loop.Copy) *assembly.Loop) []loop.Copy {
	copies := slices.Clone(l.Copies)
	for i, c := range copies {
		if code := codeOf(c); code != nil {
			e := gccExplainer{GCC: g, code: code, copy: c, trip: l.Trip}
			if c.Trip != nil {
				e.trip = *c.Trip
			}
			copies[i].Results = inManual(slices.Concat(g.build.blameFlags(c.Results, g.unit, arithmetic{floats: e.computesFloats()}), e.results()))
		}
	}
	hwloop.NoteRemainders(copies)
	return copies
}

// A gccExplainer puts GCC's work on one copy in source terms.
type gccExplainer struct {
	*GCC
	code *assembly.Loop
	copy loop.Copy
	trip loop.Trip
}

func linesOf(code []*assembly.Instruction) []loop.Line {
	return lists.Map(code, func(in *assembly.Instruction) loop.Line { return loop.Line{Text: in.Text, Source: in.Position} })
}

var floatArithmetic = regexp.MustCompile(`^(v\w+\.f(16|32) |bl __aeabi_f)`)

func (e gccExplainer) computesFloats() bool {
	return slices.ContainsFunc(e.code.Own, func(in *assembly.Instruction) bool { return floatArithmetic.MatchString(in.Text) })
}

func (e gccExplainer) results() []loop.Result {
	if effect, ok := hardwareLoop(linesOf(e.code.Own)); ok {
		return verdict(effect, e.tailRefusal)
	}
	return []loop.Result{loop.Refuse(loop.PassHardwareLoop, *e.refusal())}
}

func (e gccExplainer) tailRefusal() *loop.Reason {
	own := linesOf(e.code.Own)
	isMasked := slices.ContainsFunc(own, func(line loop.Line) bool { return asm.Mnemonic(line.Text) == "vctp" })
	plan, _ := loop.Find[loop.Vectorized](e.copy)
	switch {
	case !isMasked && plan.Tail == loop.RemainderTail:
		return &loop.Reason{Code: loop.ScalarTail, Message: "GCC's vectorizer makes no masks for Helium, so a remainder takes the tail"}
	case !isMasked:
		return nil
	case !e.predicates:
		return &loop.Reason{Code: loop.Disabled, Message: fmt.Sprintf("GCC does that from version %d on", firstPredicatingGCC)}
	}
	if reason := firstUnfit(own, neverPredicated); reason != nil {
		return reason
	}
	return &loop.Reason{Code: loop.Other, Message: "GCC kept its masks, for a reason that its code does not show"}
}

// gccReach is how far GCC lets `le` jump back, in bytes: a quarter of what the instruction can.
const gccReach = 1024

// farLoopEnd is what GCC writes in place of `le` beyond that reach.
const farLoopEnd = "subs lr, #1;bne"

// countDown is what it writes for a loop that it counts, but that had more than one block at the time.
var countDown = regexp.MustCompile(`^subs \w+, (?:\w+, )?#1$`)

var (
	registerCopy = regexp.MustCompile(`^mov \w+, (r\d+|ip|lr|fp)$`)
	conditional  = regexp.MustCompile(`^it[te]* `)
)

// refusal mirrors GCC's doloop_valid_p, arm_invalid_within_doloop and arm_target_insn_ok_for_lob.
func (e gccExplainer) refusal() *loop.Reason {
	if off := e.build.noHardwareLoops(); off != nil {
		return off
	}
	if len(e.code.Children) > 0 {
		return &loop.Reason{Code: loop.NestDepth, Message: "GCC makes hardware loops of innermost loops only"}
	}
	if reason := e.build.blameCalls(e.calls()); reason != nil {
		return reason
	}
	switch {
	case len(e.code.Exits) == 0:
		return &loop.Reason{Code: loop.Exits, Message: hwloop.NeverExits}
	case len(e.code.Exits) > 1:
		reason := &loop.Reason{Code: loop.Exits, Message: "it has several exits, and GCC allows one"}
		for _, exit := range e.code.Exits {
			reason.Related = hwloop.WithRelated(reason.Related, exit.Position, "exits here")
		}
		return reason
	}
	if strings.HasPrefix(e.code.Exits[0].Text, farLoopEnd) {
		return tooLong(len(e.code.Own), gccReach, e.copy)
	}
	if reason := e.uncounted(); reason != nil {
		return reason
	}
	if e.code.Forks() {
		return &loop.Reason{Code: loop.ControlFlow, Message: "its body branches, and GCC allows a single block", Position: e.code.Branches[0].Position}
	}
	if exit := e.code.Exits[0]; exit != e.code.Own[len(e.code.Own)-1] {
		return &loop.Reason{Code: loop.Exits, Message: testNotLast, Position: exit.Position}
	}
	if e.countsDown() {
		return e.secondBlock()
	}
	return &loop.Reason{Code: loop.Other, Message: hwloop.Unexplained}
}

// secondBlock looks for what is left of a block that was merged into the body after GCC had decided.
func (e gccExplainer) secondBlock() *loop.Reason {
	for _, in := range e.code.Own {
		if conditional.MatchString(in.Text) {
			return &loop.Reason{Code: loop.ControlFlow, Message: "its body had a branch when GCC decided, and GCC allows a single block", Position: in.Position}
		}
	}
	message := "GCC counts it down with `subs` and a branch"
	if slices.ContainsFunc(e.code.Own, func(in *assembly.Instruction) bool { return registerCopy.MatchString(in.Text) }) {
		message += ", as it does where a variable must be copied between iterations"
	}
	return &loop.Reason{Code: loop.Layout, Message: message}
}

// gccHelper matches what GCC calls without being asked to. A written call of one of these is told by the source's text.
var gccHelper = regexp.MustCompile(`^(__aeabi_|__\w+[sd][if]\d$|mem(cpy|set|move)$)`)

func (e gccExplainer) calls() []hwloop.Call {
	var calls []hwloop.Call
	for _, in := range e.code.Own {
		if symbol, isCall := in.Callee(); isCall {
			symbol, _, _ = strings.Cut(symbol, ".") // A clone has a suffix, as in f.constprop.0.
			calls = append(calls, hwloop.Call{Symbol: symbol, IsHelper: gccHelper.MatchString(symbol), Written: in.Position, Shown: in.Position})
		}
	}
	return calls
}

// uncounted goes by the vectorizer, which needs a count too, and whose causes are already in the source's names.
// Where that gave another cause first, it goes by the source's own trip count.
func (e gccExplainer) uncounted() *loop.Reason {
	switch said := e.copy.Refusal(loop.PassVectorize); {
	case said == nil:
	case said.Detail == loop.ReloadedBound:
		bound := loop.FirstKnown(said.Subjects...)
		message := hwloop.Quoted("the bound ", bound, "its bound") + " is loaded again in every iteration"
		return &loop.Reason{Code: loop.BoundVaries, Message: message, Position: said.Position, Subjects: hwloop.Known(bound)}
	case said.Detail == loop.CounterMayWrap:
		return &loop.Reason{Code: loop.MayWrap, Message: said.Message, Position: said.Position, Subjects: said.Subjects}
	case said.Code == loop.Uncountable || said.Code == loop.EarlyExit:
		return &loop.Reason{Code: loop.NoCounter, Message: said.Message, Position: said.Position, Subjects: said.Subjects}
	}
	if e.build.Names != nil && e.copy.Role == loop.Main && !e.trip.Known() && !e.countsDown() {
		return &loop.Reason{Code: loop.NoCounter, Message: "its count is not known before it starts", Position: e.code.Exits[0].Position}
	}
	return nil
}

// countsDown reports whether the loop ends when a register has been counted down to zero.
func (e gccExplainer) countsDown() bool {
	counts := false
	for _, in := range e.code.Own {
		counts = countDown.MatchString(in.Text) || counts && asm.Mnemonic(in.Text) != "cmp"
	}
	return counts && asm.Mnemonic(e.code.Exits[0].Text) == "bne"
}
