package flags

import "strings"

// FusesAtWill reports whether the optimizer decides which multiplications to fuse with an addition, so that equal
// expressions may round differently in two places. Otherwise the text of each expression decides.
func (a Args) FusesAtWill() bool {
	if chosen := a.LastOf("-ffp-contract="); chosen.Value != "" {
		return strings.HasPrefix(chosen.Value, "fast")
	}
	// GCC does by default, but for a strict standard of C.
	standard := a.LastOf("-std=").Value
	isStrictC := strings.HasPrefix(standard, "c") && !strings.HasPrefix(standard, "c++")
	return a.isOn("-ffast-math") || a.dialect.Family == GCC && !isStrictC
}

// MayFuse reports whether the flags let any multiplication be fused with an addition.
func (a Args) MayFuse() bool {
	return a.FusesAtWill() || a.dialect.Family == Clang && a.LastOf("-ffp-contract=").Value != "off"
}
