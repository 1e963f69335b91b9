package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// A Goal is what a fix must gain. Package advice says how each is measured.
type Goal int

// The goals.
const (
	VectorCode      Goal = iota // The vectorizer refused the loop.
	HardwareLoop                // The backend refused it.
	TailPredicated              // It is a hardware loop whose vector code needs a remainder, or masks of its own.
	NoChecks                    // Its vector code runs only after overlap checks.
	NoGuard                     // Its vector code runs only under a condition.
	Aligned                     // Its vector accesses are not known to be aligned.
	Contiguous                  // Its vector code gathers, strides or goes lane by lane. The reason's subjects are those accesses.
	UnrolledVectors             // It is fully unrolled into scalar code.
	FewerPackets                // It is a hardware loop that takes more than one packet for each element.
	Speed                       // It is vector code, which a rewrite may see a way to make faster.
	HonoredHints                // A hint is unknown or ignored.
	RightResults                // A hint makes the code wrong.
	RealVectors                 // Its vector code never runs, works lane by lane, or is slower.
	FewerSpills                 // A hint may ask for more registers than there are.
	NoIgnoredHints              // Removing a hint is a gain too, if nothing makes it count.
)

// A Problem is one thing that keeps a loop from a goal.
type Problem struct {
	Goal Goal
	// Reason is the refusal, for VectorCode and HardwareLoop. Its subjects are spelled without the locals of Earlier.
	Reason loop.Reason
	Pragma *frontend.Pragma // Set if the problem is a pragma that clang does not know.
	// LastResort asks for the cures that are offered only if no other is.
	LastResort bool

	Earlier edit.Plan // The steps that cured the problems before this one.
	Loop    loop.Loop // As it is with those steps.
}

// is reports whether a pass refused the loop with one of the codes.
func (p Problem) is(goal Goal, codes ...loop.Code) bool {
	return p.Goal == goal && slices.Contains(codes, p.Reason.Code)
}

// has reports whether the vectorizer refused the loop with one of the details.
func (p Problem) has(details ...loop.Detail) bool {
	return p.Goal == VectorCode && slices.Contains(details, p.Reason.Detail)
}

// subject returns the first subject of the refusal, which is unknown if there is none.
func (p Problem) subject() loop.Expr { return loop.FirstKnown(p.Reason.Subjects...) }

// Problems returns all that the loop lacks as it is written.
func (s *Site) Problems() []Problem {
	problems := s.hintProblems()
	for _, goal := range []Goal{HardwareLoop, VectorCode, TailPredicated, NoChecks, NoGuard, Aligned, Contiguous, UnrolledVectors, FewerPackets, Speed} {
		problems = append(problems, Remaining(goal, nil, s.Loop)...)
	}
	return problems
}

// Remaining returns what still keeps a loop from a goal, once a plan has made it into l.
func Remaining(goal Goal, earlier edit.Plan, l loop.Loop) []Problem {
	var reasons []loop.Reason
	switch goal {
	case HardwareLoop:
		reasons = l.Refusals(loop.PassHardwareLoop)
	case TailPredicated:
		reasons = l.Refusals(loop.PassTailPredication)
	case VectorCode:
		reasons = l.Refusals(loop.PassVectorize)
		if slices.ContainsFunc(l.Warnings, func(w loop.Warning) bool { return w.Detail == loop.NoVectorMath }) {
			reasons = append(reasons, loop.Reason{Code: loop.Call, Detail: loop.NoVectorMath})
		}
		if l.SumsInOrder() {
			reasons = append(reasons, loop.Reason{Code: loop.FPReorder})
		}
	case Contiguous:
		if accesses := l.ScatteredAccesses(); len(accesses) > 0 {
			reasons = []loop.Reason{{Subjects: lists.Map(accesses, func(a loop.Access) loop.Expr { return a.Expr })}}
		}
	default:
		if lacks(goal, l) {
			return []Problem{{Goal: goal, Earlier: earlier, Loop: l}}
		}
	}
	return lists.Map(reasons, func(r loop.Reason) Problem {
		r.Subjects = lists.Map(r.Subjects, earlier.Original)
		return Problem{Goal: goal, Reason: r, Earlier: earlier, Loop: l}
	})
}

// lacks answers for the goals of a loop that no pass refused.
func lacks(goal Goal, l loop.Loop) bool {
	switch goal {
	case NoChecks:
		return len(l.Overlaps()) > 0 && !l.HasBadVectorCode()
	case NoGuard:
		return l.Guard().Known()
	case Aligned:
		return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool { return c.Machine != nil && len(c.Machine.Unaligned) > 0 })
	case Speed:
		return slices.ContainsFunc(l.MainCopies(), loop.Copy.IsVectorCode) && !l.HasBadVectorCode()
	case UnrolledVectors:
		return slices.ContainsFunc(l.MainCopies(), loop.Copy.IsUnrolledToScalars)
	case FewerPackets:
		return slices.ContainsFunc(l.MainCopies(), loop.Copy.HasPacketsToSpare)
	default:
		return false
	}
}

func (s *Site) hintProblems() []Problem {
	var problems []Problem
	add := func(goal Goal, pragma *frontend.Pragma) {
		problems = append(problems, Problem{Goal: goal, Pragma: pragma, Loop: s.Loop})
	}
	for _, pragma := range s.Pragmas {
		if pragma.Form == nil && edit.Editable(pragma) && s.Loop.Warns(loop.UnknownHint) {
			add(HonoredHints, &pragma)
		}
	}
	ignored := len(s.Loop.IgnoredHints()) > 0
	switch {
	case s.Loop.Warns(loop.WrongCode):
		add(RightResults, nil)
	case s.Loop.HasBadVectorCode():
		add(RealVectors, nil)
	case !ignored:
		add(FewerSpills, nil)
	}
	if ignored {
		add(HonoredHints, nil)
		add(NoIgnoredHints, nil)
	}
	return problems
}
