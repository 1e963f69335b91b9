package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/loop"
)

// noUnrolling keeps a loop as it is, where the backend could not count the unrolled one.
//
//	for (i = 0; i < n; i++)   →   #pragma clang loop unroll(disable)
//	  a[i] += i;                  for (i = 0; i < n; i++) ...
type noUnrolling struct{}

func (noUnrolling) applies(_ *Site, p Problem) bool {
	return p.Goal == HardwareLoop && !liesInBody(p.Reason) && slices.ContainsFunc(p.Loop.MainCopies(), func(c loop.Copy) bool {
		return c.Has(loop.PassUnroll) && c.Refusal(loop.PassHardwareLoop) != nil
	})
}

func (noUnrolling) apply(s *Site, _ Problem) []edit.Plan {
	removal := s.RemoveOptions(func(o frontend.Option) bool { return o.Name == "unroll" || o.Name == "unroll_count" })
	return just(removal.With(edit.AddOption("unroll", "disable"))...)
}

// liesInBody reports a cause against a hardware loop that no hint or flag reaches.
func liesInBody(r loop.Reason) bool {
	return r.Code == loop.Call || r.Code == loop.HelperCall || r.Code == loop.RegisterClobber
}
