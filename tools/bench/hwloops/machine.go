package main

import (
	"regexp"
	"strings"

	"loopls/hexagon"
	"loopls/llvm/ir"
	"loopls/machine/cortexm"
)

// A machine says how to compile for one target, and how to read its assembly. The reading shares no code with what it checks.
type machine struct {
	flags   string
	comment string
	// One line of each hardware loop matches the pattern. Its group is not empty if that loop is tail-predicated.
	hardwareLoop *regexp.Regexp

	// These repeat an analysis's run of the backend.
	backendFlags []string
	mayLoop      func(*ir.Function) bool
}

var machines = map[string]machine{
	"hexagon":    {"--target=hexagon", "//", regexp.MustCompile(`(?m)^loop[01]\(()`), hexagon.Flags(), hexagon.MayLoop},
	"cortex-m55": cortexM("cortex-m55"),
	"cortex-m85": cortexM("cortex-m85"),
}

func cortexM(cpu string) machine {
	flags := "--target=arm-none-eabi -mfloat-abi=hard -mcpu=" + cpu
	return machine{flags, "@", regexp.MustCompile(`(?m)^le(tp)?\s+lr,`), cortexm.Flags(), cortexm.MayLoop}
}

func (m machine) count(code string) (found count) {
	for _, match := range m.hardwareLoop.FindAllStringSubmatch(code, -1) {
		if found.loops++; match[1] != "" {
			found.predicated++
		}
	}
	return found
}

// A local label holds the number of its function in the module.
var functionNumber = regexp.MustCompile(`(\.L(?:BB|CPI|JTI|PC|tmp))\d+`)

// instructions returns each function's code, without comments and directives.
func (m machine) instructions(assembly string) map[string]string {
	functions := map[string]string{}
	for _, text := range strings.Split(assembly, m.comment+" -- Begin function ")[1:] {
		symbol, text, _ := strings.Cut(text, "\n")
		text, _, _ = strings.Cut(text, m.comment+" -- End function")
		var code strings.Builder
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(line, m.comment)
			if strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, "\t.") && strings.TrimSpace(line) != "" {
				code.WriteString(functionNumber.ReplaceAllString(strings.TrimSpace(line), "$1") + "\n")
			}
		}
		functions[symbol] = code.String()
	}
	return functions
}
