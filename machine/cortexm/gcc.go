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
	build Build
	major int
	unit  unit
}

// ReadGCC takes the assembly that a GCC of this major version wrote. Its head lists the extensions in use:
//
//	.arch_extension mve
//	.arch_extension mve.fp
func ReadGCC(text string, major int, build Build) *GCC {
	has := func(extension string) bool { return strings.Contains(text, "\t.arch_extension "+extension+"\n") }
	return &GCC{build: build, major: major, unit: unit{helium: has("mve"), heliumFloats: has("mve.fp")}}
}

// Describe returns a loop's copies with those verdicts. codeOf returns nil for a copy that is no loop.
func (g *GCC) Describe(l loop.Loop, codeOf func(loop.Copy) *assembly.Loop) []loop.Copy {
	copies := slices.Clone(l.Copies)
	for i, c := range copies {
		if code := codeOf(c); code != nil {
			e := gccExplainer{GCC: g, code: code, copy: c, trip: l.Trip}
			if c.Trip != nil {
				e.trip = *c.Trip
			}
			copies[i].Results = inManual(slices.Concat(g.build.blameFlags(c.Results, g.unit, e.computesFloats()), e.results()))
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

// firstPredicatingGCC is the first major version that writes `dlstp` and `letp`.
const firstPredicatingGCC = 15

func (e gccExplainer) tailRefusal() *loop.Reason {
	own := linesOf(e.code.Own)
	isMasked := slices.ContainsFunc(own, func(line loop.Line) bool { return asm.Mnemonic(line.Text) == "vctp" })
	plan, _ := loop.Find[loop.Vectorized](e.copy)
	switch {
	case !isMasked && plan.Tail == loop.RemainderTail:
		return &loop.Reason{Code: loop.ScalarTail, Message: "GCC's vectorizer makes no masks for Helium, so a remainder takes the tail"}
	case !isMasked:
		return nil
	case e.major < firstPredicatingGCC:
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

// countDown is what it writes for a converted loop whose counter did not get `lr`.
var countDown = regexp.MustCompile(`^subs (\w+), (?:\w+, )?#1$`)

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
	if register := e.counter(); register != "" && register != loop.LinkRegister {
		return &loop.Reason{Code: loop.Layout, Message: fmt.Sprintf("GCC counts it down in `%s`, and `le` needs `lr`", register)}
	}
	return &loop.Reason{Code: loop.Other, Message: hwloop.Unexplained}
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
	if e.build.Names != nil && e.copy.Role == loop.Main && !e.trip.Known() && e.counter() == "" {
		return &loop.Reason{Code: loop.NoCounter, Message: "its count is not known before it starts", Position: e.code.Exits[0].Position}
	}
	return nil
}

// counter returns the register that the loop counts down to zero, or "".
func (e gccExplainer) counter() string {
	register := ""
	for _, in := range e.code.Own {
		if m := countDown.FindStringSubmatch(in.Text); m != nil {
			register = m[1]
		} else if asm.Mnemonic(in.Text) == "cmp" {
			register = ""
		}
	}
	if asm.Mnemonic(e.code.Exits[0].Text) != "bne" {
		return ""
	}
	return register
}
