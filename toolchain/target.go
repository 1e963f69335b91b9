package toolchain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Preset is a target with a short name.
type Preset struct {
	Name        string
	Label       string // For a column heading or a lens.
	Description string

	alias, triple, flags string
}

// Presets lists the named targets.
func Presets() []Preset {
	const x86, arm = "x86_64-linux-gnu", "aarch64-linux-gnu"
	return []Preset{
		{"sse2", "SSE2", "x86-64 with 128-bit vectors", "x86-64", x86, "-march=x86-64"},
		{"sse4", "SSE4.2", "x86-64-v2: 128-bit vectors with SSE4.2", "x86-64-v2", x86, "-march=x86-64-v2"},
		{"avx2", "AVX2", "x86-64-v3: 256-bit vectors and FMA", "x86-64-v3", x86, "-march=x86-64-v3"},
		{"avx512", "AVX-512", "x86-64-v4: masks, and 512-bit vectors where clang prefers them", "x86-64-v4", x86, "-march=x86-64-v4"},
		{"neon", "NEON", "AArch64 with 128-bit vectors", "aarch64", arm, "-march=armv8-a"},
		{"sve", "SVE", "AArch64 with scalable vectors", "", arm, "-march=armv8-a+sve"},
		{"rvv", "RVV", "RISC-V 64 with the vector extension", "", "riscv64-linux-gnu", "-march=rv64gcv"},
		{"hexagon", "Hexagon", "Hexagon's scalar core, with hardware loops", "", "hexagon", ""},
		{"hexagon-hvx", "Hexagon HVX", "Hexagon v69 with 128-byte HVX vectors", "", "hexagon", "-mv69 -mhvx -fvectorize"},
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

var (
	architecture = regexp.MustCompile(`^(x86_64|amd64|i[3-6]86|aarch64|arm64|arm|thumb|riscv|hexagon|powerpc|ppc|mips|s390x|sparc|wasm|loongarch|avr|msp430|xtensa|bpf|m68k)\w*(-|$)`)
	families     = map[string]string{"amd64": "x86_64", "i386": "x86_64", "i486": "x86_64", "i586": "x86_64", "i686": "x86_64", "arm64": "aarch64", "thumb": "arm", "ppc": "powerpc"}
	isHexagonCPU = regexp.MustCompile(`^-m(v\d+t?$|(cpu|arch)=hexagon|(no-)?hvx)`).MatchString
)

// family names the architectures that share flags and a C library's headers. It is "" for no triple.
func family(triple string) string {
	name := firstGroup(architecture, triple)
	if alias, ok := families[name]; ok {
		return alias
	}
	return name
}

// isTriple leaves out GPUs, for which the driver runs helper programs that --sysroot could supply.
func isTriple(name string) bool { return isWord(name) && family(name) != "" }

// retarget makes args, which were written for the triple own, compile for the named preset or triple.
// typed says that the user gave them along with that name.
func retarget(args Args, own, name string, typed bool) (Args, error) {
	preset, isPreset := PresetNamed(name)
	if !isPreset {
		if !isTriple(name) {
			var names []string
			for _, preset := range Presets() {
				names = append(names, preset.Name)
			}
			return Args{}, fmt.Errorf("unknown target %q: give a triple such as aarch64-linux-gnu, or one of %s", name, strings.Join(names, ", "))
		}
		if family(name) != family(own) && (!typed || args.last(target).value != "") {
			args = args.without(machine, platform)
		}
		return args.without(target).with(flag{target, "--target=", name}), nil
	}

	words := strings.Fields(preset.flags)
	// A preset keeps the command's system, and so its headers, where it can.
	sameArchitecture := family(own) == family(preset.triple) && !strings.HasPrefix(own, "i")
	if !sameArchitecture {
		if !typed || args.last(target).value != "" {
			args = args.without(platform)
		}
		args = args.without(target)
		words = slices.Insert(words, 0, "--target="+preset.triple)
	}
	// Hexagon's presets name a family: a CPU that the command gives is the more exact.
	args = args.except(func(f flag) bool {
		return f.class == machine && (preset.triple != "hexagon" || !isHexagonCPU(f.String()))
	})
	first, _ := filter(words, "")
	return first.with(args.flags...), nil
}
