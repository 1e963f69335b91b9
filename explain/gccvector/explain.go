// Package gccvector says what GCC's vectorizers made of a loop, or why they made nothing.
//
// GCC names the check that failed, in terms of its own code: "control flow in loop" stands for a call, a `break`,
// an inner loop or a conditional store. So [Explain] takes the check only as the kind of cause to look for. The final
// code shows the loops, calls and exits that are really there, and the loop as written, which package vector reads,
// gives the names. Without that, a cause is told with the text at its place. One that nothing bears out is `other`.
package gccvector

import (
	"cmp"
	"regexp"
	"slices"

	"loopls/explain/vector"
	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/gcc/trace"
	"loopls/loop"
	"loopls/toolchain/flags"
)

// An Input is one copy of a source loop, with all that is known of it.
type Input struct {
	*trace.Copy
	Written *vector.Written // Nil if clang did not read the loop.
	Trip    loop.Trip
	Flags   flags.Summary
	Text    vector.Text

	FloatsMayTrap bool
	FastMath      bool
	// SwitchedOff is the pragma or attribute that keeps the vectorizer from the loop, or "".
	SwitchedOff string
	Demangle    func(symbol string) string
	// WhyNotInlined says why a call stayed one.
	WhyNotInlined func(symbol string, at loop.Position) loop.CallObstacle
	// Inner are the copies of the loops that lie inside it, or were inlined into it. They may have been unrolled.
	Inner       []*trace.Copy
	Irreducible bool // As written, it can be entered in the middle.
}

type explainer struct {
	Input
	dump.Symptom
}

// obstacles are asked in turn. The first few are plain from the code, whatever GCC stopped at.
var obstacles = []func(explainer) *loop.Reason{
	explainer.disabled,
	explainer.innerLoop,
	explainer.call,
	explainer.special,
	explainer.exits,
	explainer.branches,
	explainer.carried,
	explainer.memory,
	explainer.operation,
	explainer.cost,
}

// Explain returns the one cause for which a copy that still repeats was not vectorized.
func Explain(c Input) loop.Reason {
	c.Copy = cmp.Or(c.Original, c.Copy)
	e := explainer{Input: c}
	if c.Attempt != nil {
		e.Symptom = c.Attempt.Symptom
	}
	var reason *loop.Reason
	for i := 0; reason == nil && i < len(obstacles); i++ {
		reason = obstacles[i](e)
	}
	if reason == nil {
		reason = &loop.Reason{Code: loop.Other, Message: "GCC gave no reason"}
		if e.Words != "" && e.Check != dump.NoVectorType {
			reason.Message = "GCC says: " + e.Words
		}
	}
	e.blameIndex(reason)
	if e.Check != dump.NoVectorType { // That speaks only of the last size that it tried.
		reason.Clang = e.Words
	}
	return *reason
}

func (e explainer) failed(checks ...dump.Check) bool { return slices.Contains(checks, e.Check) }

// stoppedAtShape reports whether GCC looked no further than the loop's blocks, or did not look at all.
func (e explainer) stoppedAtShape() bool { return e.Attempt == nil || e.Check.IsOfShape() }

// inLoop returns a position if it lies in the loop's text, and else none.
func (e explainer) inLoop(p loop.Position) loop.Position {
	if p.Within(e.Source.First, e.Source.Last) {
		return p
	}
	return loop.Position{}
}

// frame returns the part of an instruction's place that lies in the loop's own function, and the function that was inlined there.
func (e explainer) frame(in *assembly.Instruction) (at loop.Position, through string) {
	at = in.Position
	for scope := in.Scope; scope != nil && scope != e.Scope; scope = scope.Parent {
		at, through = scope.Call, plain(scope)
	}
	return e.inLoop(at), through
}

// plain returns the name of an inlined function without its template arguments.
func plain(scope *assembly.Scope) string {
	if name := dump.LastName(scope.Name); name != "operator" {
		return name
	}
	return scope.Name
}

// blame returns a reason at an instruction. If that was inlined, the first clause says from where.
func (e explainer) blame(in *assembly.Instruction, code loop.Code, clause, rest string, subjects ...loop.Expr) *loop.Reason {
	at, through := e.frame(in)
	r := reason(code, clause+rest, at, subjects...)
	if through != "" && at.Line > 0 {
		r.Message = clause + " (in " + quote(through) + ")" + rest
		r.Related = []loop.Related{{Position: in.Position, Message: "here, in " + quote(plain(in.Scope))}}
	}
	return r
}

// blameStatement is blame for the statement that GCC named.
func (e explainer) blameStatement(code loop.Code, clause, rest string, subjects ...loop.Expr) *loop.Reason {
	for _, in := range e.Code {
		if in.File == e.File && in.Line == e.Line && e.inLoop(e.Position).Line == 0 {
			return e.blame(in, code, clause, rest, subjects...)
		}
	}
	return reason(code, clause+rest, e.inLoop(e.Position), subjects...)
}

func reason(code loop.Code, message string, at loop.Position, subjects ...loop.Expr) *loop.Reason {
	return &loop.Reason{Code: code, Message: message, Position: at, Subjects: slices.DeleteFunc(subjects, loop.Expr.IsZero)}
}

func (e explainer) disabled() *loop.Reason {
	off := func(message, setting string) *loop.Reason {
		return reason(loop.Disabled, message, loop.Position{}, loop.Verbatim(setting))
	}
	flag := e.Flags.Vectorizer.Off
	switch {
	case e.Attempt != nil:
		return nil
	case e.SwitchedOff != "":
		return off("switched off by "+quote(e.SwitchedOff), e.SwitchedOff)
	case flag == e.Flags.Level:
		return off(quote(flag)+" does not run the vectorizer", flag)
	case flag != "":
		return off("switched off by "+quote(flag), flag)
	case e.Flags.Level == "-Os" || e.Flags.Level == "-Oz":
		return off(quote(e.Flags.Level)+" does not run the vectorizer", e.Flags.Level)
	case e.Loop != nil && e.Loop.Rare:
		return off("GCC expects it to run rarely, and keeps such code small", "cold")
	case e.Source.Origin == loop.FromCompiler && len(e.Loop.Children) == 0 && !e.Loop.Forks():
		return off("GCC made it after its vectorizer had run, as it does to copy or clear memory", "")
	}
	return nil
}

func (e explainer) innerLoop() *loop.Reason {
	const onlyInnermost = "; GCC vectorizes only innermost loops, and the simplest nests"
	nested := e.Loop != nil && len(e.Loop.Children) > 0
	repeating := slices.DeleteFunc(slices.Clone(e.Inner), func(c *trace.Copy) bool { return !c.Repeats })
	// An inner loop may share this one's cycle, or have been unrolled only after the vectorizer had passed this one by.
	seen := e.Check == dump.Nest || e.Attempt != nil && e.Attempt.Nested || e.stoppedAtShape() && (e.Loop == nil || len(repeating) > 0)
	hasInner := len(e.Inner) > 0 || e.Source.Group > 0
	switch {
	case e.Check == dump.Nest && !hasInner:
		return reason(loop.OuterLoop, "GCC split its paths into an outer and an inner loop"+onlyInnermost, loop.Position{})
	case !hasInner || !nested && !seen:
		return nil
	case len(repeating) > 0 && !slices.ContainsFunc(e.Inner, func(c *trace.Copy) bool { return c.Scope == e.Scope }):
		start := &assembly.Instruction{Position: repeating[0].Source.Position, Scope: repeating[0].Scope}
		if at, through := e.frame(start); through != "" && at.Line > 0 {
			return reason(loop.OuterLoop, "contains a loop of "+quote(through)+onlyInnermost, at, loop.Name(through))
		}
	}
	return reason(loop.OuterLoop, "contains a loop"+onlyInnermost, loop.Position{})
}

func (e explainer) special() *loop.Reason {
	if !e.stoppedAtShape() && !e.failed(dump.Special, dump.Clobber, dump.NoVectorType, dump.Operation) {
		return nil
	}
	if r := e.Written.Special(); r != nil {
		return r
	}
	if e.usesVectors() {
		return reason(loop.UnsupportedOperation, "already uses vector types or intrinsics", loop.Position{})
	}
	return nil
}

func (e explainer) exits() *loop.Reason {
	if e.Attempt == nil && e.Loop != nil && len(e.Loop.Exits) == 0 && !e.Loop.Forks() {
		return reason(loop.Uncountable, "it has no test that ends it", loop.Position{})
	}
	several := e.Loop == nil || len(e.Loop.Exits) > 1 || e.Attempt != nil && e.Attempt.Exits > 1
	// Since version 14 GCC tries such a loop, and its later objections mostly come from the second exit.
	uncounted := e.failed(dump.Uncountable, dump.EarlyExit) || e.Attempt != nil && e.Attempt.Uncounted
	blamed := e.stoppedAtShape() || uncounted || e.Attempt.Exits > 1 && !e.failed(dump.Carried, dump.Clobber, dump.Short, dump.NoRemainder, dump.Cost)
	if !blamed {
		return nil
	}
	if r := e.Written.DataExit(); r != nil && (several || uncounted || r.Code != loop.EarlyExit) {
		return r
	}
	if uncounted {
		if r := e.Written.Uncounted(); r != nil {
			return r
		}
	}
	if r := e.Written.SecondExit(); r != nil && several {
		return r
	}
	if several && e.Loop != nil {
		if exit := e.secondExit(); exit != nil {
			test := e.testAt(exit.Position)
			return e.blame(exit, loop.EarlyExit, either("the test ", test, "a test")+" can end it early", "", test)
		}
	}
	if e.failed(dump.Uncountable) || uncounted && e.Attempt.Uncounted {
		test := e.testAt(e.Attempt.Position)
		return reason(loop.Uncountable, "GCC cannot work out a count from "+either("the test ", test, "its test"), e.inLoop(e.Attempt.Position), test)
	}
	return nil
}

// testAt returns the condition that GCC places at p: at its operator, or at the parenthesis before it.
func (e explainer) testAt(p loop.Position) loop.Expr {
	const longestOperand = 40
	for at := p; at.Column < p.Column+longestOperand; at.Column++ {
		if text := e.Text.ExpressionAt(at); comparison.MatchString(text) || at == p && text != "" {
			return loop.Verbatim(text)
		}
	}
	return loop.Expr{}
}

var comparison = regexp.MustCompile(`[=!]=|<|[^-]>`)

// secondExit returns an exit that is not a repeat of the first in the text, or nil.
func (e explainer) secondExit() *assembly.Instruction {
	exits := slices.Clone(e.Loop.Exits)
	slices.SortStableFunc(exits, func(a, b *assembly.Instruction) int {
		p, _ := e.frame(a)
		q, _ := e.frame(b)
		return p.Compare(q)
	})
	if len(exits) < 2 || e.Written != nil && exits[len(exits)-1].Scope == e.Scope || exits[0].Line == exits[len(exits)-1].Line {
		return nil
	}
	return exits[len(exits)-1]
}

func (e explainer) branches() *loop.Reason {
	if !e.stoppedAtShape() {
		return nil
	}
	if e.Attempt == nil && e.Irreducible {
		return reason(loop.ControlFlow, "a `goto` or `case` enters it in the middle", loop.Position{})
	}
	if e.Attempt == nil && e.Loop != nil && e.Loop.Entries > 1 {
		return reason(loop.ControlFlow, "its jumps form a cycle with several entries", loop.Position{})
	}
	if e.Attempt == nil && e.Loop == nil {
		return reason(loop.ControlFlow, "GCC merged it with the loop around it", loop.Position{})
	}
	if e.Attempt == nil && !e.Loop.Forks() {
		return nil
	}
	// A certain dependence or a wandering index would outlast any cure for the branch.
	if r := cmp.Or(e.Written.Dependence(1), e.Written.WanderingIndex(), e.Written.Branch(e.FloatsMayTrap)); r != nil {
		return r
	}
	if e.Loop != nil && e.Loop.Forks() {
		for _, in := range e.Loop.Branches {
			if _, through := e.frame(in); through != "" {
				return e.blame(in, loop.ControlFlow, "has a branch", " that GCC could not turn into a choice between lanes")
			}
		}
	}
	if e.Attempt == nil {
		return nil
	}
	return reason(loop.ControlFlow, "has a branch that GCC could not turn into a choice between lanes", loop.Position{})
}

func quote(text string) string { return "`" + text + "`" }

// either returns a noun with an expression in backticks, or plain words where that is not known.
func either(noun string, expr loop.Expr, words string) string {
	if expr.IsZero() {
		return words
	}
	return noun + quote(expr.String())
}
