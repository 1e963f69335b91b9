package cortexm

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain/flags"
)

// A unit is the arithmetic that a compile may use. It is read from the compiler's output, since
// releases differ on what a flag such as -mfpu takes away. The flags only say whom to blame.
type unit struct {
	helium, heliumFloats bool
	fpu, doubles, halves bool
}

func unitOf(f *ir.Function) unit {
	features := strings.Split(f.Attribute("target-features"), ",")
	has := func(feature string) bool { return slices.Contains(features, feature) }
	return unit{
		helium: has("+mve"),
		// Before 22, clang lists +mve.fp even where -mfpu takes away the half-precision floats that it needs.
		heliumFloats: has("+mve.fp") && has("+fullfp16"),
		fpu:          has("+vfp2sp"),
		doubles:      has("+fp64"),
		halves:       has("+fullfp16"),
	}
}

// arithmetic tells the floating-point types that a loop computes with.
type arithmetic struct {
	floats  bool // Of single or half precision.
	doubles bool
}

var floatOpcodes = []string{"fadd", "fsub", "fmul", "fdiv", "fneg", "fcmp", "sitofp", "uitofp", "fptosi", "fptoui", "call"}

func (e explainer) arithmetic() arithmetic {
	uses := func(types ...string) bool {
		return e.find(func(in *ir.Instruction) bool {
			hasType := slices.Contains(types, laneType(in.Type())) || in.IsCast() && slices.Contains(types, laneType(in.Operand(0).Type))
			return hasType && slices.Contains(floatOpcodes, in.Op)
		}) != nil
	}
	return arithmetic{floats: uses("float", "half"), doubles: uses("double")}
}

// chip returns the flag that chooses the instructions, with extensions such as +nomve.
// Given both, in either order, clang goes by -mcpu and GCC by -march.
func (b Build) chip() flags.Flag {
	cpu, architecture := b.Args.LastOf("-mcpu="), b.Args.LastOf("-march=")
	if b.Args.Dialect().Family == flags.GCC {
		return cmp.Or(architecture, cpu)
	}
	return cmp.Or(cpu, architecture)
}

// removal returns the flag whose extensions take one of these away, and the same flag without that.
func (b Build) removal(extensions ...string) (culprit, cure string) {
	parts := strings.Split(b.chip().String(), "+")
	kept := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return slices.Contains(extensions, part) })
	if len(kept) == len(parts) {
		return "", ""
	}
	return b.chip().String(), strings.Join(kept, "+")
}

// softFloat says what keeps the compiler from all floating-point and vector registers, or returns "".
func (b Build) softFloat() string {
	switch abi := b.Args.LastOf("-mfloat-abi=", "-msoft-float", "-mhard-float"); {
	case abi.Value == "soft", abi.Name == "-msoft-float":
		return quote(abi.String())
	case abi.Name == "" && !strings.HasSuffix(b.Args.Triple(), "hf"):
		return "the default, `-mfloat-abi=soft`,"
	}
	return ""
}

func quote(flag string) string { return "`" + flag + "`" }

// unitOff blames flags. cure is the one to add, or "".
func unitOff(message, cure string) *loop.Reason {
	reason := &loop.Reason{Code: loop.Disabled, Message: message}
	if cure != "" {
		reason.Detail, reason.Subjects = loop.UnitOff, []loop.Expr{loop.Verbatim(cure)}
	}
	return reason
}

// noHelium returns the flag that leaves a compile without Helium, or nil.
func (b Build) noHelium() *loop.Reason {
	if culprit, cure := b.removal("nomve", "nodsp"); culprit != "" {
		return unitOff(quote(culprit)+" switches Helium off", cure)
	}
	if chip := b.chip(); chip.Name == "-march=" && !strings.Contains(chip.Value, "+mve") {
		return unitOff(quote(chip.String())+" has no Helium without `+mve` or `+mve.fp`", chip.String()+"+mve.fp")
	}
	if soft := b.softFloat(); soft != "" {
		// softfp passes arguments as soft does, so it links with the same libraries.
		return unitOff(soft+" switches Helium off", "-mfloat-abi=softfp")
	}
	return nil
}

// noHeliumFloats returns the flag that leaves Helium only its integers, or nil.
func (b Build) noHeliumFloats() *loop.Reason {
	const off = " switches Helium's floats off"
	if culprit, cure := b.removal("nomve.fp", "nofp"); culprit != "" {
		return unitOff(quote(culprit)+off, cure)
	}
	if chip := b.chip(); chip.Name == "-march=" && !strings.Contains(chip.Value, "+mve.fp") {
		return unitOff(quote(chip.String())+" has no Helium floats without `+mve.fp`", chip.String()+"+mve.fp")
	}
	if fpu := b.Args.LastOf("-mfpu="); fpu.Value != "" && b.Args.Dialect().Family == flags.Clang {
		cure := "-mfpu=fp-armv8-fullfp16-d16"
		if strings.Contains(fpu.Value, "-sp-") {
			cure = "-mfpu=fp-armv8-fullfp16-sp-d16"
		}
		return unitOff(quote(fpu.String())+off+"; leave it out, since `-mcpu` chooses the FPU", cure)
	}
	return nil
}

// blameFlags returns a copy's results, with a flag in place of the vectorizer's own cause where that only follows from the flag.
func (b Build) blameFlags(results []loop.Result, u unit, computes arithmetic) []loop.Result {
	results = slices.Clone(results)
	for i, r := range results {
		if r.Pass != loop.PassVectorize || r.Applied() {
			continue
		}
		code := r.Reason.Code
		// A setting that the cause already names, or an outer loop, stands whatever the unit.
		if stands := code.Expected() && (code != loop.Disabled || len(r.Reason.Subjects) > 0); stands {
			continue
		}
		cause := b.missingUnit(u, computes.floats && slices.Contains(followFromFloats, code))
		// Without Helium's floats, clang blames IEEE rules for doubles too, which no flag would vectorize.
		if u.helium && !u.heliumFloats && computes.doubles && code == loop.FPReorder {
			cause = &loop.Reason{Code: loop.UnsupportedOperation, Message: "Helium has no arithmetic on doubles", Position: r.Reason.Position}
		}
		if cause != nil {
			cause.Clang = r.Reason.Clang
			results[i].Reason = cause
		}
	}
	return results
}

// Warnings returns a loop's warnings. One of vectors that the backend took apart also names the flag that is to blame.
func (code *Code) Warnings(l loop.Loop) []loop.Warning {
	warnings := slices.Clone(l.Warnings)
	at := slices.IndexFunc(warnings, func(w loop.Warning) bool { return w.Code == loop.Scalarized })
	if at < 0 || len(l.MainCopies()) == 0 {
		return warnings
	}
	if e, ok := code.explainer(l, l.MainCopies()[0]); ok {
		if flag := code.build.missingUnit(e.function.unit, e.arithmetic().floats); flag != nil {
			warnings[at].Message += "; " + flag.Message
		}
	}
	return warnings
}

// missingUnit returns the flag that takes away the part of Helium that a loop needs, or nil.
func (b Build) missingUnit(u unit, needsFloats bool) *loop.Reason {
	switch {
	case !u.helium:
		return b.noHelium()
	case !u.heliumFloats && needsFloats:
		return b.noHeliumFloats()
	}
	return nil
}

// followFromFloats are the vectorizers' complaints about floats that have no vector instructions.
var followFromFloats = []loop.Code{loop.FPReorder, loop.NotProfitable, loop.UnsupportedOperation, loop.Other}

// noHardwareLoops returns the flag that keeps the compiler from making any, or nil.
func (b Build) noHardwareLoops() *loop.Reason {
	off, _ := b.removal("nolob")
	isGCC := b.Args.Dialect().Family == flags.GCC
	switch {
	case b.Flags.Level == "-O0", isGCC && b.Flags.Level == "-Og":
		off = b.Flags.Level
	case b.Flags.LLVM["disable-arm-loloops"]:
		off = "-mllvm -disable-arm-loloops"
	case isGCC && b.Args.LastOf("-fbranch-count-reg", "-fno-branch-count-reg").Name == "-fno-branch-count-reg":
		off = "-fno-branch-count-reg"
	case off == "":
		return nil
	}
	return &loop.Reason{Code: loop.Disabled, Message: quote(off) + " turns it off"}
}
