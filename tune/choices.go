package tune

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/toolchain"
	"loopls/toolchain/flags"
)

// noFusing keeps a multiplication and an addition apart. Fused, they round once, and results change.
const noFusing = "-ffp-contract=off"

// isBuildChoice reports whether a flag is one that buildChoices tries, for this machine.
func isBuildChoice(flag string) bool {
	return strings.HasPrefix(flag, "-march=") || strings.HasPrefix(flag, "-O")
}

// buildChoices returns the other compiler, and -O3 and the machine's instruction sets where the busiest file's command lacks them.
// The compiler comes first, since what a flag gains depends on it.
func (t *tuner) buildChoices(ctx context.Context, p *profile) []*Change {
	advisor := p.advisors[0]
	command := advisor.Input.Command
	if len(p.loops) > 0 {
		command = p.loops[0].advisor.Input.Command
	}
	var choices []*Change
	if other, err := otherCompiler(ctx, advisor.Analyzer, command); err != nil {
		t.note("the other compiler was not tried: %v", err)
	} else {
		choices = append(choices, other)
	}
	if level := command.Summary.Level; level != "-O3" && level != "-Ofast" || command.PreviewAt != "" {
		choices = append(choices, flagChoice("level", "", "-O3"))
	}
	return append(choices, t.instructionSets(command.Args)...)
}

// stillOpen returns the choices that lost to another variant than the best, or got no time, where no alternative to them was kept.
func stillOpen(choices []*Change, best *variant) []*Change {
	return lists.Filter(choices, func(c *Change) bool {
		settled := slices.ContainsFunc(choices, func(other *Change) bool { return other.Kept && other.excludes(c) })
		return !settled && (c.rival == nil || c.rival != best && c.Gain.Pairs > 0)
	})
}

func flagChoice(group, promise string, words ...string) *Change {
	return &Change{Action: "Compile with `" + strings.Join(words, " ") + "`", Promise: promise, Flags: words, group: group}
}

// instructionSets returns those that this machine runs beyond the build's, the likeliest winner first.
func (t *tuner) instructionSets(args flags.Args) (choices []*Change) {
	const group = "instructions"
	current := args.LastOf("-march=", "-mcpu=").Value
	if runtime.GOARCH == "arm64" && current == "" { // It fuses already.
		return []*Change{flagChoice(group, "the program runs only on processors like this one", "-mcpu=native")}
	}
	built, isLevel := map[string]int{"": 1, "x86-64": 1, "x86-64-v2": 2, "x86-64-v3": 3, "x86-64-v4": 4}[current]
	if runtime.GOARCH != "amd64" || !isLevel {
		return nil
	}
	const fusingLevel = 3
	for _, level := range []int{3, 4, 2} {
		if level <= built || level > cpuid.CPU.X64Level() {
			continue
		}
		march := fmt.Sprint("-march=x86-64-v", level)
		promise := fmt.Sprint("the program runs only on processors of level x86-64-v", level)
		startsFusing := level >= fusingLevel && built < fusingLevel && !args.Has("-mfma")
		if !startsFusing {
			choices = append(choices, flagChoice(group, promise, march))
			continue
		}
		if t.Tolerance > 0 || t.Check != "" {
			choices = append(choices, flagChoice(group, promise+", and sums of products may round differently", march))
		}
		choices = append(choices, flagChoice(group, promise, march, noFusing))
	}
	return choices
}

// otherCompiler returns the newest clang for a build with GCC, and the system's GCC for one with clang.
func otherCompiler(ctx context.Context, analyzer *analysis.Analyzer, command toolchain.Command) (*Change, error) {
	settings := toolchain.Settings{Flags: []string{"-O2"}} // Flags that name no compiler mean clang.
	if command.Compiler.Family == flags.Clang {
		settings.GCC = "gcc"
	}
	found, err := analyzer.Resolver.Resolve(ctx, command.File, "", settings)
	if err != nil {
		return nil, err
	}
	path := found.Compiler.Path
	folder, name := filepath.Split(path)
	cxx := []string{path, "--driver-mode=g++"}
	if found.Compiler.Family == flags.GCC {
		cxx = []string{folder + strings.Replace(name, "gcc", "g++", 1)}
	}
	action := fmt.Sprintf("Compile with %s, `%s`", found.Compiler.Name, path) // It need not be on PATH.
	return &Change{Action: action, group: "compiler", c: []string{path}, cxx: cxx}, nil
}
