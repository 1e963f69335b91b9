package toolchain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/flags"
)

// A Preset is a target with a short name.
type Preset struct {
	Name        string
	Label       string // For a column heading or a lens.
	Description string

	alias, triple, flags string
	// keeps matches the command's own CPU flags that still apply. It is nil if the preset replaces them all.
	keeps *regexp.Regexp
}

// Hexagon's presets name a family: a CPU that the command gives is the more exact.
var hexagonCPU = regexp.MustCompile(`^-m(v\d+t?$|(cpu|arch)=hexagon|(no-)?hvx)`)

// Presets lists the named targets.
func Presets() []Preset {
	const x86, arm, cortexM = "x86_64-linux-gnu", "aarch64-linux-gnu", "arm-none-eabi"
	return []Preset{
		{"sse2", "SSE2", "x86-64 with 128-bit vectors", "x86-64", x86, "-march=x86-64", nil},
		{"sse4", "SSE4.2", "x86-64-v2: 128-bit vectors with SSE4.2", "x86-64-v2", x86, "-march=x86-64-v2", nil},
		{"avx2", "AVX2", "x86-64-v3: 256-bit vectors and FMA", "x86-64-v3", x86, "-march=x86-64-v3", nil},
		{"avx512", "AVX-512", "x86-64-v4: masks, and 512-bit vectors where the compiler prefers them", "x86-64-v4", x86, "-march=x86-64-v4", nil},
		{"neon", "NEON", "AArch64 with 128-bit vectors", "aarch64", arm, "-march=armv8-a", nil},
		{"sve", "SVE", "AArch64 with scalable vectors", "", arm, "-march=armv8-a+sve", nil},
		{"rvv", "RVV", "RISC-V 64 with the vector extension", "", "riscv64-linux-gnu", "-march=rv64gcv", nil},
		{"hexagon", "Hexagon", "Hexagon's scalar core, with hardware loops", "", "hexagon", "", hexagonCPU},
		{"hexagon-hvx", "Hexagon HVX", "Hexagon v69 with 128-byte HVX vectors", "", "hexagon", "-mv69 -mhvx -fvectorize", hexagonCPU},
		{"cortex-m55", "Cortex-M55", "Armv8.1-M with Helium and hardware loops", "", cortexM, "-mcpu=cortex-m55 -mfloat-abi=hard", nil},
		{"cortex-m85", "Cortex-M85", "Armv8.1-M with Helium and hardware loops, on a wider core", "", cortexM, "-mcpu=cortex-m85 -mfloat-abi=hard", nil},
	}
}

// PresetNamed finds a preset by its name or its alias, such as x86-64-v3.
func PresetNamed(name string) (Preset, bool) {
	for _, preset := range Presets() {
		if name != "" && (name == preset.Name || name == preset.alias) {
			return preset, true
		}
	}
	return Preset{}, false
}

// retarget makes args, which were written for the triple own, compile for the named preset or triple.
// typed says that the user gave them along with that name.
func retarget(args flags.Args, own, name string, typed bool) (flags.Args, error) {
	// Flags that the user typed beside the name, with no target of their own, are meant for the named one.
	meant := typed && args.Triple() == ""
	if preset, ok := PresetNamed(name); ok {
		return preset.apply(args, own, meant), nil
	}
	if !flags.IsTriple(name) {
		var names []string
		for _, preset := range Presets() {
			names = append(names, preset.Name)
		}
		return flags.Args{}, fmt.Errorf("unknown target %q: give a triple such as aarch64-linux-gnu, or one of %s", name, strings.Join(names, ", "))
	}
	if target.Of(name).Family != target.Of(own).Family && !meant {
		args = args.Without(flags.Machine, flags.Platform)
	}
	return args.Without(flags.Triple).With(flags.Flag{Class: flags.Triple, Name: "--target=", Value: name}), nil
}

// apply puts the preset's flags in place of the command's target and CPU.
// It keeps the command's system, and so its headers, where it can.
func (p Preset) apply(args flags.Args, own string, meant bool) flags.Args {
	words := strings.Fields(p.flags)
	if !p.keepsTriple(own) {
		if !meant {
			args = args.Without(flags.Platform)
		}
		args = args.Without(flags.Triple)
		words = slices.Insert(words, 0, "--target="+p.triple)
	}
	args = args.Except(func(f flags.Flag) bool {
		return f.Class == flags.Machine && (p.keeps == nil || !p.keeps.MatchString(f.String()))
	})
	first, _ := args.Dialect().Parse(words, "")
	return first.Then(args)
}

// keepsTriple reports whether the preset's flags are enough to reach it from a triple.
func (p Preset) keepsTriple(triple string) bool {
	own, wanted := target.Of(triple), target.Of(p.triple)
	// A microcontroller's architecture follows from its CPU, but it runs no system whose headers could be kept.
	if isBareMetal(p.triple) {
		return own.Family == wanted.Family && isBareMetal(triple)
	}
	return own.Name == wanted.Name || own.Family == wanted.Family && own.MarchSetsWidth
}

func isBareMetal(triple string) bool { return strings.Contains(triple, "-none-eabi") }
