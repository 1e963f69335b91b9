package cortexm

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// Conversions from and to 64-bit integers, such as __aeabi_l2f, are calls with any FPU.
	floatHelper  = regexp.MustCompile(`^__(aeabi_(f(add|r?sub|mul|div|cmp\w+|2u?iz|2h)|(u?i|h)2f)|gnu_(h2f|f2h)_ieee)$`)
	doubleHelper = regexp.MustCompile(`^__aeabi_(d(add|r?sub|mul|div|cmp\w+|2u?iz|2f)|(u?i|f)2d)$`)
)

// missingFPU completes the message on a helper that only the flags make necessary. It is "" for any other.
func (b Build) missingFPU(helper string) string {
	switch {
	case floatHelper.MatchString(helper):
		return b.withoutFPU()
	case doubleHelper.MatchString(helper):
		return cmp.Or(b.withoutFPU(), b.withoutDoubles())
	}
	return ""
}

// withoutFPU returns a clause that blames a flag, or "". So do withoutDoubles and withoutHalves.
func (b Build) withoutFPU() string {
	noFPU, _ := b.removal("nofp")
	switch fpu := b.Args.LastOf("-mfpu="); {
	case b.softFloat() != "":
		return ", since " + b.softFloat() + " leaves the FPU unused"
	case noFPU != "":
		return lacks(noFPU, "FPU")
	case fpu.Value == "none":
		return lacks(fpu.String(), "FPU")
	}
	return ""
}

func (b Build) withoutDoubles() string {
	noDoubles, _ := b.removal("nofp.dp")
	switch fpu, chip := b.Args.LastOf("-mfpu="), b.chip(); {
	case strings.Contains(fpu.Value, "-sp-"):
		return lacks(fpu.String(), "doubles")
	case noDoubles != "":
		return lacks(noDoubles, "doubles")
	case chip.Name == "-march=" && !strings.Contains(chip.Value, "+fp.dp"):
		return lacks(chip.String(), "doubles without `+fp.dp`")
	}
	return ""
}

func (b Build) withoutHalves() string {
	fpu := b.Args.LastOf("-mfpu=")
	if fpu.Value == "" || strings.Contains(fpu.Value, "fullfp16") {
		return ""
	}
	return lacks(fpu.String(), "arithmetic for those")
}

func lacks(flag, what string) string { return ", since " + quote(flag) + " has no " + what }
