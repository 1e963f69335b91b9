package rewrite

import (
	"slices"
	"strconv"

	"loopls/advice/edit"
	"loopls/frontend"
)

// respell corrects a pragma that clang does not know, or else removes it. Another compiler's pragma is not removed.
//
//	#pragma unrol 2     →   #pragma unroll 2
//	#pragma GCC ivdep   →   #pragma clang loop vectorize(assume_safety)
type respell struct{}

const independentPromise = "no iteration may read or write what another one writes"

func (respell) applies(_ *Site, p Problem) bool { return p.Pragma != nil }

func (respell) apply(s *Site, p Problem) []edit.Plan {
	var plans []edit.Plan
	if !slices.ContainsFunc(p.Pragma.Meant().Options, frontend.Option.AssumesSafety) || !s.Loop.HasProvenDependence() {
		plans = just(Correction(s.File.File, *p.Pragma))
	}
	if p.Pragma.Foreign == "" {
		plans = append(plans, edit.Plan{edit.RemovePragma(*p.Pragma)})
	}
	return plans
}

// Correction writes a pragma as it was likely meant.
func Correction(file *frontend.File, p frontend.Pragma) edit.Step {
	text := "#pragma " + p.Likely
	step := edit.Step{Action: "correct the hint to %s", Subject: text}
	if file.Text[p.Start] != '#' {
		text = "_Pragma(" + strconv.Quote(p.Likely) + ")"
	}
	step.Edits = []edit.Edit{edit.Replace(p.Span, text)}
	if p.Foreign != "" {
		step.Action = "replace " + p.Foreign + "'s hint by %s"
	}
	if slices.ContainsFunc(p.Meant().Options, frontend.Option.AssumesSafety) {
		step.Promise = independentPromise
	}
	return step
}
