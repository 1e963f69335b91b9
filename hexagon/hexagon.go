// Package hexagon reads what LLVM's Hexagon backend did to each loop. The verdicts come from one dump
// of the machine IR, the causes from applying the passes' own checks to it, and the packets from the assembly.
package hexagon

import (
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/machine/hwloop"
	"loopls/toolchain/flags"
)

// Flags make the backend print what Read needs. The dump is taken just after the hardware-loop pass
// and the pipeliner, by the name of the next pass, which also runs at levels where the pipeliner does not.
func Flags() []string {
	const passes = "=hwloops|pipeliner"
	return []string{"-mllvm", "-print-before=detect-dead-lanes", "-Rpass" + passes, "-Rpass-missed" + passes, "-Rpass-analysis" + passes}
}

// MayLoop reports whether a function's machine code can hold a loop. Atomic operations become loops.
func MayLoop(f *ir.Function) bool {
	return len(f.Loops) > 0 || slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Op == "atomicrmw" || in.Op == "cmpxchg" })
	})
}

// A Build is the user's side of a backend run.
type Build struct {
	Flags flags.Summary
	// ExpressionAt returns the source text of the expression at a place, or "".
	ExpressionAt func(loop.Position) string
}

// noHardwareLoops returns why the hardware-loop pass does not run on f, or "".
func (b Build) noHardwareLoops(f *ir.Function) string {
	switch {
	case hwloop.HasAttribute(f, "optnone"):
		return hwloop.OptNone
	case b.Flags.LLVM["disable-hexagon-hwloops"]:
		return "`-mllvm -disable-hexagon-hwloops` turns it off"
	}
	return ""
}

// noPipelining says why the pipeliner did not run on f.
func (b Build) noPipelining(f *ir.Function) string {
	switch {
	case slices.Contains([]string{"-O1", "-O", "-Og", "-Os", "-Oz"}, b.Flags.Level):
		return "`" + b.Flags.Level + "` turns it off; it needs `-O2`"
	case hwloop.HasAttribute(f, "optsize"):
		return "the function is optimized for size"
	}
	return "a flag turns it off"
}

// Code is the machine code of some functions.
type Code struct {
	build     Build
	functions map[string]*compiled
}

// compiled is all that is known of one function's machine loops.
type compiled struct {
	*source
	listing   *listing
	byOrigin  map[*ir.Loop][]*machineLoop // Inner ones first. The key is nil for loops that the backend made.
	listed    map[*machineLoop]*listedLoop
	obstacles map[*machineLoop]obstacle
	refusals  map[*machineLoop]string
	schedules map[*machineLoop]schedule
	flattened []schedule // Of the loops that the pipeliner left nothing of.
	// noPipelining is why the pipeliner did not run, or "". Where it runs, it remarks on every loop.
	noPipelining string
}

// Read reads the assembly and the standard error of backend runs over the given functions, made with Flags.
func Read(functions []*ir.Function, assembly, dump string, build Build, n *names.Names) (*Code, error) {
	listings, dumped := readAssembly(assembly), map[string]*function{}
	for _, f := range readDump(dump) {
		dumped[f.name] = f
	}
	code := &Code{build: build, functions: map[string]*compiled{}}
	for _, f := range functions {
		c := &compiled{source: newSource(f, n), byOrigin: map[*ir.Loop][]*machineLoop{}, obstacles: map[*machineLoop]obstacle{}}
		code.functions[f.Name] = c
		if hwloop.HasAttribute(f, "optnone") {
			continue
		}
		// A leading \01 asks for a symbol as it is written.
		machine := dumped[f.Name]
		if c.listing = listings[strings.TrimPrefix(f.Name, "\x01")]; machine == nil || c.listing == nil {
			return nil, fmt.Errorf("the compiler printed no machine code for %s", f.Name)
		}
		if !slices.ContainsFunc(machine.remarks, func(r remark) bool { return r.pass == "pipeliner" }) {
			c.noPipelining = build.noPipelining(f)
		}
		loops, nests := machine.loops()
		for _, nest := range nests {
			obstacles(nest, c.obstacles)
		}
		for _, l := range loops {
			origin := l.inIR(f)
			c.byOrigin[origin] = append(c.byOrigin[origin], l)
		}
		c.listed, c.refusals = c.listing.match(loops), machine.refusals(loops, c.obstacles)
		c.schedules, c.flattened = c.assign(loops, machine.schedules())
	}
	return code, nil
}

// Describe returns a loop's copies with the backend's results. Where the backend made several loops of
// one, the copy stands for the innermost, and the others follow all the given copies.
func (code *Code) Describe(l loop.Loop) []loop.Copy {
	copies := slices.Clone(l.Copies)
	for i, c := range l.Copies {
		described := code.describeCopy(c, l.File)
		copies[i] = described[0]
		copies = append(copies, described[1:]...)
	}
	hwloop.NoteRemainders(copies)
	return copies
}

func (code *Code) describeCopy(c loop.Copy, file string) []loop.Copy {
	f, origin := code.find(c)
	if origin == nil {
		return []loop.Copy{c}
	}
	e := explainer{source: f.source, origin: origin, file: file, copy: c, build: code.build}
	e.code = hwloop.Loop{Loop: f.facts.Nominal(origin), Names: f.names}
	var copies []loop.Copy
	for _, l := range f.byOrigin[origin] {
		copies = append(copies, e.describe(f, l))
		// The other loops share none of the first one's results.
		e.copy.Results, e.copy.Trip = nil, &loop.Trip{Kind: loop.Unknown}
	}
	if len(copies) == 0 {
		c.Results = append(slices.Clip(c.Results), e.absence(f.flattened)...)
		copies = append(copies, c)
	}
	return copies
}

// Made returns a copy for each loop that the backend made in a function.
func (code *Code) Made(symbol, name string) []loop.Copy {
	var copies []loop.Copy
	f := code.functions[symbol]
	for _, l := range slices.Backward(f.byOrigin[nil]) {
		e := explainer{source: f.source, copy: loop.Copy{Role: loop.Main, Function: name, Symbol: symbol, Block: l.header.name}, build: code.build}
		copies = append(copies, e.describe(f, l))
	}
	return copies
}

// Assembly returns the packets of a copy's loop, with those of its inner loops.
func (code *Code) Assembly(c loop.Copy, file string) []loop.Line {
	f, origin := code.find(c)
	if origin == nil || len(f.byOrigin[origin]) == 0 {
		return nil
	}
	listed := f.listed[f.byOrigin[origin][len(f.byOrigin[origin])-1]]
	if listed == nil {
		return nil
	}
	return f.listing.lines(listed, func(location string) loop.Position { return f.place(location, file) })
}

func (code *Code) find(c loop.Copy) (*compiled, *ir.Loop) {
	if f := code.functions[c.Symbol]; f != nil && c.Block != "" && f.Block(c.Block) != nil {
		return f, f.Block(c.Block).Loop
	}
	return nil, nil
}
