package gcc

import (
	"cmp"
	"slices"

	"loopls/analysis/clang"
	"loopls/gcc/trace"
	"loopls/internal/lists"
	"loopls/loop"
)

// One call of a library can run many loops. The call gets one answer, from those that were inlined.

// A kernel is the copies that a library's loop has at one call in the user's code.
type kernel struct {
	head   loop.Loop
	source *source
	copies []*trace.Copy
}

func (e evidence) kernelsOf(s *source, copies []*trace.Copy) (kernels []kernel) {
	for _, c := range copies {
		call := c.Scope
		for call != nil && e.job.Command.SystemHeader(call.Call.File) {
			call = call.Parent
		}
		if call == nil || slices.ContainsFunc(c.Effects, func(effect loop.Effect) bool { return effect.Pass() == loop.PassDelete }) {
			continue
		}
		i := slices.IndexFunc(kernels, func(k kernel) bool { return k.head.Position == call.Call })
		if i < 0 {
			caller := clang.PlainName(symbolOf(c.Function, call.Parent))
			head := loop.Loop{Position: call.Call, Function: caller, Origin: loop.FromLibrary, Depth: s.Depth, Trip: s.Trip}
			i, kernels = len(kernels), append(kernels, kernel{head: head, source: s})
		}
		kernels[i].copies = append(kernels[i].copies, c)
	}
	return kernels
}

// mainKernels guesses which does most of each call's work: the deepest, and of those the longest.
func mainKernels(all []kernel) []kernel {
	byCall := lists.GroupBy(all, func(k kernel) loop.Position { return k.head.Position })
	return lists.Map(byCall, func(kernels []kernel) kernel {
		return slices.MaxFunc(kernels, func(a, b kernel) int {
			return cmp.Or(a.depth()-b.depth(), len(a.copies[0].Code)-len(b.copies[0].Code))
		})
	})
}

func (k kernel) depth() (depth int) {
	for site := k.copies[0].Parent; site != nil; site = site.Parent {
		depth++
	}
	return depth
}
