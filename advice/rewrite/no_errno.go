package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// noErrno lets clang use an instruction for a math function such as sqrtf, which C otherwise wants to set errno.
//
//	cc -O2   →   cc -O2 -fno-math-errno
type noErrno struct{}

var withoutErrno = edit.AddFlags("no code in the file may read `errno` after a math function", "-fno-math-errno")

func (noErrno) applies(_ *Site, p Problem) bool { return p.has(loop.SetsErrno) }

func (noErrno) apply(s *Site, _ Problem) []edit.Plan {
	if s.checksErrno() {
		return nil
	}
	return just(withoutErrno)
}

// checksErrno reports whether the loop's function may want to hear of a math function's error.
func (s *Site) checksErrno() bool { return s.Func != nil && s.Func.Mentions("errno") }
