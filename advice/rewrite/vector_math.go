package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// vectorMath names a library that has vector forms of functions such as logf.
// Package advice checks that the routines which clang then calls fit the CPU.
//
//	cc -O2   →   cc -O2 -fno-math-errno -fveclib=libmvec
type vectorMath struct{}

func (vectorMath) applies(s *Site, p Problem) bool {
	return s.Can.vectorLibraries && p.has(loop.NoVectorMath)
}

func (vectorMath) apply(s *Site, _ Problem) []edit.Plan {
	var first edit.Plan
	if !s.Command.Summary.NoMathErrno {
		if s.checksErrno() {
			return nil
		}
		first = edit.Plan{withoutErrno}
	}
	var plans []edit.Plan
	for _, library := range s.Command.Target.VectorMath {
		if s.Command.Compiler.Major >= library.SinceClang {
			promise := "link with " + library.Link + "; its results may differ in the last bits"
			plans = append(plans, first.With(edit.AddFlags(promise, "-fveclib="+library.Name).Rounding()))
		}
	}
	return plans
}
