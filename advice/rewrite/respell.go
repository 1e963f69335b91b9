package rewrite

import (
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

func (respell) applies(s *Site, p Problem) bool { return p.Pragma != nil && s.Can.LoopOptions }

func (respell) apply(s *Site, p Problem) []edit.Plan {
	var plans []edit.Plan
	if !assumesSafety(p.Pragma.Meant()) || !s.Loop.HasProvenDependence() {
		plans = just(Correction(s.File.File, *p.Pragma))
	}
	if p.Pragma.Foreign == "" {
		plans = append(plans, edit.Plan{edit.RemovePragma(*p.Pragma)})
	}
	return plans
}

// Correction writes a pragma as it was likely meant.
func Correction(file *frontend.File, p frontend.Pragma) edit.Step {
	step := rewording(file, p, p.Likely)
	step.Action = "correct the hint to %s"
	if p.Foreign != "" {
		step.Action = "replace " + p.Foreign + "'s hint by %s"
	}
	if assumesSafety(p.Meant()) {
		step.Promise = independentPromise
	}
	return step
}

// rewording returns a step, without its action, that gives a pragma other words.
func rewording(file *frontend.File, p frontend.Pragma, words string) edit.Step {
	text := "#pragma " + words
	if file.Text[p.Start] != '#' {
		text = "_Pragma(" + strconv.Quote(words) + ")"
	}
	return edit.Step{Subject: "#pragma " + words, Edits: []edit.Edit{edit.Replace(p.Span, text)}}
}
