package rewrite

import (
	"loopls/advice/edit"
)

// reassociate lets the compiler reorder a sum. Unlike a loop hint, it says what it means, and so leaves no warning.
//
//	for (i = 0; i < n; i++)   →   for (i = 0; i < n; i++) {
//	  sum += a[i];                  #pragma clang fp reassociate(on)
//	                                sum += a[i];
//	                              }
type reassociate struct{}

func (reassociate) applies(_ *Site, p Problem) bool { return keepsSumOrder(p) }

func (reassociate) apply(s *Site, _ Problem) []edit.Plan {
	// A flag reaches every function, so then none may count on its rounding.
	if s.code.floats.cancels() || s.Can.reassociate.Flags != nil && cancelsAnywhere(s.code.module) {
		return nil
	}
	return just(s.Can.reassociate)
}
