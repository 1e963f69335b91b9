package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// fastMath allows all of fast math in the body. clang takes a sum under a condition for a reduction only then.
//
//	for (i = 0; i < n; i++)        →   for (i = 0; i < n; i++) {
//	  if (a[i] > 1) sum += a[i];         #pragma float_control(precise, off)
//	                                     if (a[i] > 1) sum += a[i];
//	                                   }
type fastMath struct{}

var imprecise = edit.AddToBody("float_control(precise, off)", "the loop must meet no NaN or infinity, and its arithmetic may round differently").Rounding()

func (fastMath) applies(_ *Site, p Problem) bool { return p.is(VectorCode, loop.FPReorder) }

func (fastMath) apply(s *Site, _ Problem) []edit.Plan {
	if !s.code.floats.allowsFastMath() {
		return nil
	}
	return just(imprecise)
}
