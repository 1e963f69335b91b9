package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/internal/lists"
)

// portHint writes another compiler's pragma in the words of the one that answers.
//
//	#pragma clang loop unroll_count(4)   →   #pragma GCC unroll 4
type portHint struct{}

func (portHint) applies(s *Site, p Problem) bool {
	return p.Goal == HonoredHints && s.Can.ownPragma != nil
}

func (portHint) apply(s *Site, _ Problem) []edit.Plan {
	var plans []edit.Plan
	for _, pragma := range lists.Filter(s.Pragmas, edit.Editable) {
		options := pragma.Options
		if pragma.Likely != "" {
			options = pragma.Meant().Options
		}
		own := lists.Map(options, s.Can.ownPragma)
		vouches := slices.ContainsFunc(options, frontend.Option.AssumesSafety)
		// A width beside `assume_safety` may be its limit, so a pragma is ported as a whole or not at all.
		if len(own) != 1 || own[0] == "" || own[0] == pragma.Text || vouches && (len(s.Pragmas) > 1 || s.Loop.HasProvenDependence()) {
			continue
		}
		step := rewording(s.File.File, pragma, own[0])
		if step.Action = "write the hint as %s"; vouches {
			step.Promise = independentPromise
		}
		plans = append(plans, edit.Plan{step})
	}
	return plans
}
