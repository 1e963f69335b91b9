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

// ForModel returns a loop's instructions as llvm-mca is to see them. Its Cortex-M models refuse a hardware loop's end,
// or charge 100 cycles for it, though the core skips it after the first pass. One of them also refuses `it`,
// which issues together with a neighbor; the instructions under it then count as if they always ran.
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
