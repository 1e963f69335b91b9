package report

import (
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// onlyBetterKnown reports a loss that is most likely in loopls, and not in the code: another version wrote the
// baseline, the loop and its build are as they were, the vectorizer decided the same, and only loopls's reading
// of the vector code differs.
func onlyBetterKnown(d loop.Difference, was, is loop.InUnit) bool {
	if d.Direction != loop.Lost || was.Unit.Writer == is.Unit.Writer || !isReading(d) {
		return false
	}
	sameBuild := buildOf(*was.Unit) == buildOf(*is.Unit) && slices.Equal(codeFlags(*was.Unit), codeFlags(*is.Unit))
	return sameBuild && sameText(was.Loop, is.Loop) && slices.EqualFunc(was.MainCopies(), is.MainCopies(), sameDecision)
}

// isReading reports a difference in what loopls works out from vector code, as opposed to what the compiler says.
func isReading(d loop.Difference) bool {
	switch d.Aspect {
	case loop.AspectWarning:
		return true
	case loop.AspectGuard:
		// A more exact limit is off by a few. A narrower type at least halves it.
		return !loop.HalvesALimit(d.Before.Guard(), d.After.Guard())
	case loop.AspectVectorization:
		return d.After.Has(loop.PassVectorize) // Its vector body was found never to run.
	default:
		return false
	}
}

func sameText(a, b loop.Loop) bool {
	return a.Sketch.Header == b.Sketch.Header && a.Sketch.Body == b.Sketch.Body
}

func sameDecision(a, b loop.Copy) bool {
	v, _ := loop.Find[loop.Vectorized](a)
	w, _ := loop.Find[loop.Vectorized](b)
	return a.Symbol == b.Symbol && v.Width == w.Width && v.Interleave == w.Interleave && v.Scalable == w.Scalable
}

// codeFlags leaves out paths, which differ between checkouts, and the order, which differs between versions.
func codeFlags(u loop.Unit) []string {
	flags := lists.Filter(u.Flags, func(flag string) bool {
		shapesCode := strings.HasPrefix(flag, "-f") || strings.HasPrefix(flag, "-m") || strings.HasPrefix(flag, "-D")
		return shapesCode && !strings.Contains(flag, "/")
	})
	return slices.Compact(slices.Sorted(slices.Values(flags)))
}
