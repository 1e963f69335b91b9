package advice

import (
	"fmt"
	"slices"
	"strconv"

	"loopls/loop"
)

// With `assume_safety` or `omp simd`, clang checks no dependence. A width or a count beside such a hint
// is then all that keeps iterations apart which depend on each other:
//
//	#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(1)
//	for (i = 0; i < n; i++) a[i + gap] += a[i];   // Right for any gap from 4 up.

// overreach says how a change of hints runs more iterations together than the old hints vouched for. It is "" if it does not.
func overreach(before, after loop.Loop) string {
	vouched, limited := vouchedFor(before)
	if !limited || !isVouchedFor(after) {
		return ""
	}
	// The new hints must hold a limit too: clang's own choice differs from one CPU to the next.
	_, stillLimited := vouchedFor(after)
	if stillLimited && slices.Max(together(after)) <= vouched && (isScalable(before) || !isScalable(after)) {
		return ""
	}
	return fmt.Sprintf("more iterations may run together than the %d that its hints vouch for", vouched)
}

func isVouchedFor(l loop.Loop) bool {
	return slices.ContainsFunc(l.Hints, func(h loop.Hint) bool { return h.Value == "assume_safety" || h.Option == "simd" || h.Option == "ivdep" })
}

// vouchedFor returns how many iterations the author says may run together, if the hints set a limit.
// It reads the hints that clang saw, so it counts those in macros and under `#if`.
func vouchedFor(l loop.Loop) (iterations int, limited bool) {
	if !isVouchedFor(l) {
		return 0, false
	}
	width, hasWidth := hintedCount(l, "safelen", "vectorize_width", "simdlen", "vectorize")
	count, hasCount := hintedCount(l, "interleave_count", "interleave")
	if width == 0 {
		// The hints do not give the number, so only what is compiled today is known to work.
		return slices.Min(together(l)), hasWidth || hasCount
	}
	return width * max(count, 1), true
}

// hintedCount returns the number that the first of the options gives, which is 0 if it cannot be read.
func hintedCount(l loop.Loop, options ...string) (count int, given bool) {
	for _, option := range options {
		for _, h := range l.Hints {
			switch {
			case h.Option != option || h.Value == "enable" || h.Value == "assume_safety":
			case h.Value == "disable":
				return 1, true
			default:
				count, _ = strconv.Atoi(h.Value)
				return count, true
			}
		}
	}
	return 0, false
}

// together returns, for each main copy, how many iterations the vectorizer runs side by side.
func together(l loop.Loop) []int {
	var counts []int
	for _, c := range l.MainCopies() {
		vector, _ := loop.Find[loop.Vectorized](c)
		scalar, _ := loop.Find[loop.Interleaved](c)
		counts = append(counts, max(vector.Width, 1)*max(vector.Interleave, scalar.Count, 1))
	}
	return counts
}

func isScalable(l loop.Loop) bool {
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		vector, _ := loop.Find[loop.Vectorized](c)
		return vector.Scalable
	})
}
