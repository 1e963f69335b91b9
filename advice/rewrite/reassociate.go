package rewrite

import (
	"loopls/advice/edit"
)

// reassociate lets clang reorder a sum. Unlike a loop hint, it says what it means, and so leaves no warning.
//
//	for (i = 0; i < n; i++)   →   for (i = 0; i < n; i++) {
//	  sum += a[i];                  #pragma clang fp reassociate(on)
//	                                sum += a[i];
//	                              }
type reassociate struct{}

func (reassociate) applies(_ *Site, p Problem) bool { return keepsSumOrder(p) }

func (reassociate) apply(s *Site, _ Problem) []edit.Plan {
	if s.code.floats.cancels() {
		return nil
	}
	return just(edit.AddToBody("clang fp reassociate(on)", "the sum, and other floating-point arithmetic in the loop, may round differently"))
}
