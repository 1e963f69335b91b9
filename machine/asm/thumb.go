package asm

import (
	"regexp"
	"strings"

	"loopls/machine/target"
)

var (
	loopEnd = regexp.MustCompile(`^le(tp)? `)
	// ifThen makes the next instructions conditional, one for each letter after the i: `ite eq`.
	ifThen    = regexp.MustCompile(`^i(t[te]{0,3}) [a-z]{2}$`)
	condition = regexp.MustCompile(`^(\w+)[a-z]{2}([. ]|$)`)
)

// ForModel returns a loop's instructions as llvm-mca is to see them. Its Cortex-M models refuse three kinds:
//   - A hardware loop's end, which the core skips after the first pass. It is left out.
//   - `it`, which issues together with a neighbor. The instructions under it then count as if they always ran.
//   - The move of a floating-point comparison's result into the flags. A `nop` takes its place.
func ForModel(instructions []string, machine target.Target) []string {
	if machine.Family != "arm" || !machine.HardwareLoops {
		return instructions
	}
	var kept []string
	conditional := 0
	for _, text := range instructions {
		if m := ifThen.FindStringSubmatch(text); m != nil {
			conditional = len(m[1])
			continue
		}
		if conditional > 0 {
			conditional--
			text = condition.ReplaceAllString(text, "$1$2")
		}
		if strings.HasPrefix(text, "vmrs APSR_nzcv") {
			text = "nop"
		}
		if !loopEnd.MatchString(text) {
			kept = append(kept, text)
		}
	}
	return kept
}

// Mnemonic returns an Arm instruction's name without its data type: "vldrw" for `vldrw.u32 q0, [r1]`.
func Mnemonic(instruction string) string {
	name, _, _ := strings.Cut(instruction, " ")
	name, _, _ = strings.Cut(name, ".")
	return name
}
