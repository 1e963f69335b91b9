package rewrite

import (
	"fmt"

	"loopls/advice/edit"
	"loopls/loop"
)

// assumeAligned declares the alignment of the pointers that vector code must otherwise realign.
//
//	for (i = 0; i < n; i++)   →   a = __builtin_assume_aligned(a, 128);
//	  a[i] += 1;                  for (i = 0; i < n; i++) ...
type assumeAligned struct{}

func (assumeAligned) applies(_ *Site, p Problem) bool { return p.Goal == Aligned }

func (assumeAligned) apply(s *Site, p Problem) []edit.Plan {
	var plan edit.Plan
	for _, c := range p.Loop.MainCopies() {
		if c.Machine == nil {
			continue
		}
		for _, unaligned := range c.Machine.Unaligned {
			pointer := root(unaligned.Expr)
			if value, read := s.code.load(loop.Name(pointer)); !read || value.global || holds(unaligned.Expr, isField) {
				continue
			}
			call := fmt.Sprintf("__builtin_assume_aligned(%s, %d)", pointer, c.Machine.HVXBytes)
			if s.Command.CXX {
				call = "static_cast<decltype(" + pointer + ")>(" + call + ")"
			}
			plan = plan.With(edit.Step{
				Action: "declare the alignment of %s", Subject: pointer, Statement: pointer + " = " + call + ";",
				Promise: fmt.Sprintf("%%s must be aligned to %d bytes when the loop starts", c.Machine.HVXBytes),
			})
		}
	}
	return just(plan...)
}
