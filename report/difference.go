package report

import (
	"fmt"

	"loopls/loop"
)

// DifferenceText says how a loop, which is given as it is now, differs from an earlier one.
func DifferenceText(d loop.Difference, l loop.Loop) string {
	switch d.Aspect {
	case loop.AspectOther:
		return Verdict(l)
	case loop.AspectHint:
		return hintDifference(d)
	case loop.AspectWarning:
		return "now " + alarmText(loop.Alarm{Warning: d.Warning.Code}) + ": " + d.Warning.Message
	case loop.AspectUnoptimized:
		return "no longer optimized: the build has `-O0`, or no `-O` flag"
	default:
	}
	tell := copyDifferences[d.Aspect].gained
	if d.Direction == loop.Lost {
		tell = copyDifferences[d.Aspect].lost
	}
	if d.Where == nil {
		return tell(d.Before, d.After)
	}
	return "in " + join(" for ", code(d.Where.Function), d.Where.Variant) + ", " + tell(d.Before, d.After)
}

func hintDifference(d loop.Difference) string {
	if !d.Gone {
		return HintVerdict(d.Hint)
	}
	text := "the hint " + code(d.Hint.Option) + " is gone"
	if d.Typo != nil {
		text += ": " + d.Typo.Message
	}
	return text
}

// copyDifferences has the words for each aspect of a copy.
var copyDifferences = map[loop.Aspect]struct {
	lost, gained func(was, is loop.Copy) string
}{
	loop.AspectVectorization: {
		lost: vectorsLost,
		gained: func(was, is loop.Copy) string {
			return "now " + fullPhrase(is.Verdicts()[0]) + formerCause(was, loop.PassVectorize)
		},
	},
	loop.AspectWidth: {
		lost:   func(was, is loop.Copy) string { return "narrower: " + width(is) + ", down from " + width(was) },
		gained: func(was, is loop.Copy) string { return "wider: " + width(is) + ", up from " + width(was) },
	},
	loop.AspectReduction: {
		lost:   func(_, _ loop.Copy) string { return "its sum is now added in order, one lane at a time" },
		gained: func(_, _ loop.Copy) string { return "its sum is no longer added one lane at a time" },
	},
	loop.AspectGuard: {
		lost: func(_, is loop.Copy) string { return "the vector body now runs only if " + guard(is) },
		gained: func(was, is loop.Copy) string {
			return "the vector body no longer needs " + guard(was) + when(is.Guard().Known(), ", only "+guard(is))
		},
	},
	loop.AspectHardwareLoop: {
		lost:   func(_, is loop.Copy) string { return "no longer a hardware loop" + cause(is, loop.PassHardwareLoop) },
		gained: func(was, _ loop.Copy) string { return "now a hardware loop" + formerCause(was, loop.PassHardwareLoop) },
	},
	loop.AspectTailPredication: {
		lost: func(_, is loop.Copy) string { return "no longer tail-predicated" + cause(is, loop.PassTailPredication) },
		gained: func(was, _ loop.Copy) string {
			return "now tail-predicated" + formerCause(was, loop.PassTailPredication)
		},
	},
	loop.AspectPipeline: {
		lost:   func(_, is loop.Copy) string { return "no longer pipelined" + cause(is, loop.PassPipeline) },
		gained: func(was, _ loop.Copy) string { return "now pipelined" + formerCause(was, loop.PassPipeline) },
	},
	loop.AspectSpills: {lost: spillsChanged, gained: spillsChanged},
}

func vectorsLost(was, is loop.Copy) string {
	lost := "no longer replaced by a call"
	if was.Has(loop.PassVectorize) {
		lost = "no longer vectorized"
	} else if was.Has(loop.PassSIMD) {
		lost = "no longer vector code"
	}
	switch {
	case is.Refusal(loop.PassVectorize) != nil:
		return lost + cause(is, loop.PassVectorize)
	case is.Has(loop.PassVectorize):
		return lost + ": the vector body never runs"
	}
	return lost + ": it is now " + fullPhrase(is.Verdicts()[0])
}

func width(c loop.Copy) string {
	v, _ := loop.Find[loop.Vectorized](c)
	return fmt.Sprintf("width %d", v.Width) + when(v.Scalable, " × vscale")
}

func guard(c loop.Copy) string { return code(c.Guard().String()) }

func spillsChanged(was, is loop.Copy) string {
	return fmt.Sprintf("spills and reloads went from %d to %d", was.SpillsAndReloads(), is.SpillsAndReloads())
}

func cause(c loop.Copy, pass loop.Pass) string {
	if reason := c.Refusal(pass); reason != nil {
		return ": " + reason.Message
	}
	return ""
}

func formerCause(c loop.Copy, pass loop.Pass) string {
	if reason := c.Refusal(pass); reason != nil {
		return "; the cause was: " + reason.Message
	}
	return ""
}
