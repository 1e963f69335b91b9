package main

import (
	"regexp"
	"slices"
	"strings"
)

// Terms say which inputs a fix gets, and how it may differ. c/driver.h has the same bits.
type terms int

const (
	overlapAB terms = 1 << iota
	overlapAC
	overlapBC
	overlapState // The structure s, or what it points to, may lie in a.
	narrowRows   // The stride w may be less than a row's length.
	oddValues    // NaNs, infinities, negative zeros and the limits of the type.
	oddSizes     // Those that are negative, or too large for a narrow counter.
	lateStarts   // A counter may start beyond its bound.
	sameBits
	sameReads  // It reads only within what the old loop touched.
	sameWrites // It writes only what the old loop wrote.

	overlaps = overlapAB | overlapAC | overlapBC | overlapState
	allTerms = sameWrites<<1 - 1
)

// waivers lists what a promise gives up if it has one of some words. A promise in other words gives up
// less, so a change of wording can raise a false alarm, but cannot hide a fault.
var waivers = []struct {
	words  *regexp.Regexp
	waived terms
}{
	{regexp.MustCompile(`\bround\b|\bdiffer\b`), sameBits | oddValues},
	{regexp.MustCompile(`NaN|overflow|\bfit\b`), oddValues},
	{regexp.MustCompile(`either sign|sign of`), sameBits},
	{regexp.MustCompile(`\bwrap|\bfit\b`), oddSizes},
	{regexp.MustCompile(`\brows\b`), narrowRows},
	{regexp.MustCompile(`readable`), sameReads},
	{regexp.MustCompile(`writable`), sameReads | sameWrites},
	{regexp.MustCompile(`\belse\b|not change while|another|aligned`), overlaps},
}

// flagsOf returns the flags with which the old and the new loop must agree, where a promise names any.
func flagsOf(promise string) []string {
	const noFusing = "-ffp-contract=off"
	if strings.Contains(promise, noFusing) {
		return []string{noFusing}
	}
	return nil
}

var quotedName = regexp.MustCompile("`[*&(]*(\\w*)[^`]*`")

// termsOf returns the terms for a fix of a kernel. With no promise, only the kernel's own `restrict` limits them.
func termsOf(k kernel, promise string) terms {
	t := allTerms
	if head, _, _ := strings.Cut(k.source, "\n"); strings.Contains(head, "restrict") {
		t &^= overlaps
	}
	for _, w := range waivers {
		if w.words.MatchString(promise) {
			t &^= w.waived
		}
	}
	if strings.Contains(promise, "wrap") && strings.Contains(k.source, "i != ") {
		t &^= lateStarts
	}
	if strings.Contains(promise, "overlap") {
		t &^= namedOverlaps(promise)
	}
	return t
}

// namedOverlaps returns the pairs of arrays of which a promise names both. Any other name may stand for any array.
func namedOverlaps(promise string) terms {
	var names []string
	for _, quoted := range quotedName.FindAllStringSubmatch(promise, -1) {
		if !slices.Contains([]string{"a", "b", "c"}, quoted[1]) {
			return overlaps
		}
		names = append(names, quoted[1])
	}
	var named terms
	for pair, overlap := range map[[2]string]terms{{"a", "b"}: overlapAB, {"a", "c"}: overlapAC, {"b", "c"}: overlapBC} {
		if slices.Contains(names, pair[0]) && slices.Contains(names, pair[1]) {
			named |= overlap
		}
	}
	return named
}
