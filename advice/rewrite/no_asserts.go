package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// noAsserts leaves out the assertions, each of which is a way out of its loop.
//
//	cc -O2   →   cc -O2 -DNDEBUG
type noAsserts struct{}

func (noAsserts) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.EarlyExit) && p.subject().Equal(loop.Name("assert"))
}

func (noAsserts) apply(*Site, Problem) []edit.Plan {
	return just(edit.AddFlags("the program must not need the file's assertions, their effects, or anything else that `NDEBUG` leaves out", "-DNDEBUG"))
}
