// Package cortexm says whether each loop became one of Armv8.1-M's hardware loops, and whether Helium predicates its tail.
//
// The verdict is read from the final instructions: `le lr, …` ends a hardware loop, and `letp lr, …` a tail-predicated one.
// clang gives no cause worth the name, so causes come from applying its passes' conditions to the optimized IR and to
// those instructions. One dump tells a loop that was never converted from one that a late pass turned back.
// Where no condition fails, the cause is `other`. gcc.go does the same for GCC's code.
package cortexm

import (
	"fmt"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/hwloop"
	"loopls/toolchain/flags"
)

// MayLoop reports whether a function can hold a hardware loop. The backend makes none of its own.
func MayLoop(f *ir.Function) bool { return len(f.Loops) > 0 }

// A Build is the user's side of a compile.
type Build struct {
	hwloop.Source
	Args  flags.Args
	Flags flags.Summary
	File  func(path string) *frontend.File // As it is written.
}

// Code is clang's machine code of some functions.
type Code struct {
	build     Build
	functions map[string]*compiled
}

// compiled is all that is known of one function's machine loops.
type compiled struct {
	*facts.Function
	decisions
	unit     unit
	byOrigin map[*ir.Loop][]asm.Loop
}

// Read takes the assembly and the standard error of backend runs over the given functions, made with Flags.
func Read(functions []*ir.Function, assembly map[string]*asm.Function, dump string, build Build) (*Code, error) {
	decided := readDump(dump)
	code := &Code{build: build, functions: map[string]*compiled{}}
	for _, f := range functions {
		// A leading \01 asks for a symbol as it is written.
		listing := assembly[strings.TrimPrefix(f.Name, "\x01")]
		if listing == nil {
			return nil, fmt.Errorf("the compiler printed no machine code for %s", f.Name)
		}
		function := &compiled{
			Function: facts.New(f.Module).Function(f), unit: unitOf(f), byOrigin: listing.ByOrigin(f), decisions: decided[f.Name],
		}
		for _, l := range f.Loops {
			function.reclaim(l, listing)
		}
		code.functions[f.Name] = function
	}
	return code, nil
}

func (c *compiled) wasConverted(l *ir.Loop) bool { return slices.Contains(c.converted, l.Header.Name) }

// reclaim gives a loop its code where its body starts with an inner loop, such as a wait for a device.
// Both then jump back to one label, so the listing has one loop, under the inner one's name. An `le` or a helper in it is the outer one's.
func (c *compiled) reclaim(outer *ir.Loop, listing *asm.Function) {
	if len(outer.Children) == 0 || len(c.byOrigin[outer]) > 0 {
		return
	}
	shared, ok := listing.Find(outer)
	if !ok {
		return
	}
	isShared := func(machine asm.Loop) bool {
		return machine.Lines[0] == shared.Lines[0] && len(machine.Lines) == len(shared.Lines)
	}
	for inner, machine := range c.byOrigin {
		// A converted loop is set up before its label, and so never shares that.
		mayShare := inner != nil && outer.Contains(inner.Header) && !c.wasConverted(inner)
		if mayShare && slices.ContainsFunc(machine, isShared) {
			c.byOrigin[inner], c.byOrigin[outer] = slices.DeleteFunc(machine, isShared), []asm.Loop{shared}
			return
		}
	}
}

// Describe returns a loop's copies with the backend's results.
func (code *Code) Describe(l loop.Loop) []loop.Copy {
	copies := slices.Clone(l.Copies)
	for i, c := range copies {
		if e, ok := code.explainer(l, c); ok {
			copies[i].Results = inManual(slices.Concat(code.build.blameFlags(c.Results, e.function.unit, e.arithmetic()), e.results()))
		}
	}
	hwloop.NoteRemainders(copies)
	return copies
}

// explainer reports false for a copy that is no loop any more.
func (code *Code) explainer(l loop.Loop, c loop.Copy) (e explainer, ok bool) {
	f := code.functions[c.Symbol]
	if f == nil || c.Block == "" || f.Block(c.Block) == nil || f.Block(c.Block).Loop == nil {
		return e, false
	}
	origin := f.Block(c.Block).Loop
	e = explainer{function: f, build: code.build, source: l, copy: c, machine: f.byOrigin[origin]}
	e.Loop = hwloop.Loop{Loop: f.Nominal(origin), Names: code.build.Names}
	return e, true
}

// An explainer puts clang's work on one copy in source terms.
type explainer struct {
	hwloop.Loop
	function *compiled
	build    Build
	source   loop.Loop
	copy     loop.Copy
	machine  []asm.Loop // What the copy became. The backend splits a loop with several ways back into a nest.
}

func (e explainer) results() []loop.Result {
	for _, machine := range e.machine {
		if effect, ok := hardwareLoop(machine.Own); ok {
			return verdict(effect, func() *loop.Reason { return e.tailRefusal(machine) })
		}
	}
	return []loop.Result{loop.Refuse(loop.PassHardwareLoop, e.refusal())}
}

// hardwareLoop reads the verdict from a loop's own instructions. An `le` without `lr` counts nothing: the test stays.
func hardwareLoop(own []loop.Line) (effect loop.HardwareLoop, ok bool) {
	for _, line := range own {
		if predicated := strings.HasPrefix(line.Text, "letp lr,"); predicated || strings.HasPrefix(line.Text, "le lr,") {
			return loop.HardwareLoop{Register: loop.LinkRegister, Count: "register", TailPredicated: predicated}, true
		}
	}
	return effect, false
}

// verdict returns the results of a hardware loop. whyNoTail returns nil for a loop that has no tail to predicate.
func verdict(effect loop.HardwareLoop, whyNoTail func() *loop.Reason) []loop.Result {
	results := []loop.Result{loop.Apply(effect)}
	if !effect.TailPredicated {
		if reason := whyNoTail(); reason != nil {
			results = append(results, loop.Refuse(loop.PassTailPredication, *reason))
		}
	}
	return results
}

// inManual sends the reader of each hardware-loop refusal to this machine's page. Hexagon's has some of the same codes.
func inManual(results []loop.Result) []loop.Result {
	for _, r := range results {
		if r.Reason != nil && (r.Pass == loop.PassHardwareLoop || r.Pass == loop.PassTailPredication) {
			r.Reason.Manual = "cortex-m.md"
		}
	}
	return results
}

// find returns the loop's first instruction that passes a test, or nil.
func (e explainer) find(wanted func(*ir.Instruction) bool) *ir.Instruction {
	for in := range e.IR.Instructions() {
		if wanted(in) {
			return in
		}
	}
	return nil
}

// shown returns the place of an instruction in the loop's own file, or else the place where it is written.
func (e explainer) shown(in *ir.Instruction) loop.Position {
	if in == nil {
		return loop.Position{}
	}
	for frame := in.Location; frame != nil; frame = frame.InlinedAt {
		if frame.File == e.source.File && frame.Line > 0 {
			return frame.Position
		}
	}
	return hwloop.PlaceOf(in)
}

// shownAt is shown for the place of a machine instruction.
func (e explainer) shownAt(written loop.Position) loop.Position {
	if in := e.find(func(in *ir.Instruction) bool { return hwloop.PlaceOf(in) == written }); in != nil && written.Line > 0 {
		return e.shown(in)
	}
	return written
}
