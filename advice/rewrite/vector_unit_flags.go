package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/loop"
)

// vectorUnitFlags adds the flags without which clang leaves Hexagon's vector unit idle.
//
//	cc -O2 -mv68   →   cc -O2 -mv68 -mhvx -fvectorize
type vectorUnitFlags struct{}

// unitPromises says what each flag that can be missing asks of the user.
var unitPromises = map[string]string{
	"-mhvx":             "the DSP must have HVX, and the thread must be allowed to use it",
	"-fvectorize":       "the thread must be allowed to use HVX",
	"-mv69":             "the DSP must be a v69 or later, whose HVX floats round differently from IEEE",
	"-ffp-contract=off": "`a * b + c` is rounded twice in all of the file",
}

func (vectorUnitFlags) applies(s *Site, p Problem) bool {
	missing := p.is(VectorCode, loop.Disabled) && s.Command.Target.VectorUnitFlag != "" && unitPromises[p.subject().Text] != ""
	return missing && !slices.ContainsFunc(s.Loop.Refusals(loop.PassHardwareLoop), liesInBody)
}

func (vectorUnitFlags) apply(_ *Site, p Problem) []edit.Plan {
	missing := lists.Map(p.Reason.Subjects, func(flag loop.Expr) string { return flag.Text })
	var plans []edit.Plan
	if missing[0] == "-mv69" { // A v68 has the instructions too, and clang can be told to use them.
		plans = just(edit.AddFlags("HVX floats round differently from IEEE", "-mllvm", "-force-hvx-float"))
	}
	return append(plans, edit.Plan{edit.AddFlags(unitPromises[missing[0]], missing...)})
}
