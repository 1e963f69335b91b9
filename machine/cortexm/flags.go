package cortexm

import (
	"regexp"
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
	fpu, doubles         bool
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
	}
}

func (e explainer) computesFloats() bool {
	arithmetic := []string{"fadd", "fsub", "fmul", "fdiv", "fcmp", "sitofp", "uitofp", "call"}
	return e.find(func(in *ir.Instruction) bool {
		return slices.Contains(arithmetic, in.Op) && (laneType(in.Type()) == "float" || laneType(in.Type()) == "half")
	}) != nil
}

// chip returns the flag that names the CPU or the architecture, with extensions such as +nomve.
func (b Build) chip() flags.Flag { return b.Args.LastOf("-mcpu=", "-march=") }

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
	switch abi := b.Args.LastOf("-mfloat-abi="); {
	case abi.Value == "soft":
		return quote(abi.String())
	case abi.Value == "" && !strings.HasSuffix(b.Args.Triple(), "hf"):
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
func (b Build) blameFlags(results []loop.Result, u unit, computesFloats bool) []loop.Result {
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
		if flag := b.missingUnit(u, computesFloats && slices.Contains(followFromFloats, code)); flag != nil {
			flag.Clang = r.Reason.Clang
			results[i].Reason = flag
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
		if flag := code.build.missingUnit(e.function.unit, e.computesFloats()); flag != nil {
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

var (
	// Conversions from and to 64-bit integers, such as __aeabi_l2f, are calls with any FPU.
	floatHelper  = regexp.MustCompile(`^__aeabi_(f(add|r?sub|mul|div|cmp\w+|2u?iz)|u?i2f)$`)
	doubleHelper = regexp.MustCompile(`^__aeabi_(d(add|r?sub|mul|div|cmp\w+|2u?iz|2f)|(u?i|f)2d)$`)
)

// missingFPU completes the message on a helper that only the flags make necessary. It is "" for any other.
func (b Build) missingFPU(helper string) string {
	isDouble := doubleHelper.MatchString(helper)
	if !isDouble && !floatHelper.MatchString(helper) {
		return ""
	}
	noFPU, _ := b.removal("nofp")
	noDoubles, _ := b.removal("nofp.dp")
	switch fpu := b.Args.LastOf("-mfpu="); {
	case b.softFloat() != "":
		return ", since " + b.softFloat() + " leaves the FPU unused"
	case noFPU != "":
		return ", since " + quote(noFPU) + " has no FPU"
	case fpu.Value == "none":
		return ", since " + quote(fpu.String()) + " has no FPU"
	case isDouble && strings.Contains(fpu.Value, "-sp-"):
		return ", since " + quote(fpu.String()) + " has no doubles"
	case isDouble && noDoubles != "":
		return ", since " + quote(noDoubles) + " has no doubles"
	}
	return ""
}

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
