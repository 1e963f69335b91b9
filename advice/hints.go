package advice

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

const independent = "no iteration may read or write what another one writes"

// correction writes a pragma as it was likely meant.
func (s *site) correction(p frontend.Pragma) step {
	correct := step{action: "correct the hint to %s", subjects: []string{"#pragma " + p.Likely}, edits: []edit{{p.Span, "#pragma " + p.Likely}}}
	if s.file.Text[p.Start] != '#' {
		correct.edits[0].text = "_Pragma(" + strconv.Quote(p.Likely) + ")"
	}
	if p.Foreign != "" {
		correct.action = "replace " + p.Foreign + "'s hint by %s"
	}
	if strings.Contains(p.Likely, "assume_safety") || strings.HasPrefix(p.Likely, "omp ") {
		correct.promise = independent
	}
	return correct
}

// respell corrects a pragma that clang does not know, or else removes it. Another compiler's pragma stays for that compiler.
func (s *site) respell(p frontend.Pragma) ladder {
	correct := s.correction(p)
	rungs := only(plan{correct}, correct.promise == "" || !hasProvenDependence(s.loop))
	if p.Foreign != "" {
		return rungs
	}
	return append(rungs, plan{{action: "remove %s", subjects: []string{"#pragma " + p.Text}, dropped: []frontend.Span{p.Span}}})
}

// drop removes the loop's options that match. A pragma that is one hint goes as a whole.
func (s *site) drop(matches func(frontend.Option) bool) plan {
	var p plan
	for _, pragma := range s.pragmas {
		for _, o := range pragma.Options {
			switch {
			case !s.editable(pragma) || !matches(o):
			case o.Spec != nil && o.Spec == pragma.Form.Own && len(pragma.Form.Options) > 0 && !strings.HasPrefix(pragma.Text, "omp simd"):
				return nil // It also shares the loop among threads.
			case o.Spec != nil && o.Spec == pragma.Form.Own:
				p = append(p, step{action: "remove %s", subjects: []string{"#pragma " + pragma.Text}, dropped: []frontend.Span{pragma.Span}})
			default:
				p = append(p, step{action: "remove %s", subjects: []string{s.file.Code(o.Span)}, dropped: []frontend.Span{o.Span}})
			}
		}
	}
	return p
}

// forces reports whether an option makes clang do what it might not have chosen.
func forces(o frontend.Option) bool {
	return o.Value != "disable" && o.Value != "1" && !strings.HasPrefix(o.Name, "no") && !strings.HasPrefix(o.Name, "pipeline")
}

func assumesSafety(o frontend.Option) bool { return o.Value == "assume_safety" || o.Name == "simd" }

// enablers are the flags without which clang skips a hint.
var enablers = map[string]step{
	"simd":           addFlags("in every `omp simd` loop of the file, "+independent, "-fopenmp-simd"),
	"unroll_and_jam": addFlags("", "-mllvm", "-enable-unroll-and-jam"),
}

// revive makes ignored hints count, by a flag or by a number that clang accepts.
func (s *site) revive() ladder {
	var rungs ladder
	for _, h := range s.ignored() {
		if enabler, ok := enablers[h.Option]; ok && !s.hasFlag(enabler.flags[len(enabler.flags)-1]) && (h.Option != "simd" || !hasProvenDependence(s.loop)) {
			rungs = append(rungs, plan{enabler})
		}
		limit := map[string]uint64{"vectorize_width": 64, "interleave_count": 16}[h.Option]
		if n, err := strconv.ParseUint(h.Value, 10, 32); err == nil && limit > 0 && n > 2 {
			if usable := min(uint64(1)<<(bits.Len64(n)-1), limit); usable != n {
				correct := addOptions(fmt.Sprintf("%s(%d)", h.Option, usable))
				correct.action = "correct the hint to %s"
				rungs = append(rungs, plan{correct})
			}
		}
	}
	return rungs
}

func (s *site) ignored() []loop.Hint {
	return slices.DeleteFunc(slices.Clone(s.loop.Hints), func(h loop.Hint) bool { return h.Status != loop.Ignored })
}

// hintQuests mend the hints that clang does not know, or that do harm.
func (s *site) hintQuests() []quest {
	var quests []quest
	for _, p := range s.pragmas {
		if p.Form == nil && s.editable(p) && warns(s.loop, loop.UnknownHint) {
			quests = append(quests, quest{goal: &meantHints, ladder: s.respell(p)})
		}
	}
	switch forcing := s.drop(forces); {
	case forcing == nil:
	case warns(s.loop, loop.WrongCode):
		interleaves := func(o frontend.Option) bool { return o.Name == "interleave_count" }
		quests = append(quests, quest{goal: &rightCode, ladder: ladder{s.drop(assumesSafety), s.drop(interleaves), forcing}})
	case warns(s.loop, loop.Scalarized, loop.DeadVectorLoop):
		quests = append(quests, quest{goal: &workingHints, ladder: ladder{forcing}})
	case len(s.ignored()) == 0:
		quests = append(quests, quest{goal: &fewerSpills, ladder: ladder{forcing}})
	}
	if ignored := s.ignored(); len(ignored) > 0 {
		// One hint that fails can take others with it, so as few go as will do.
		var removals ladder
		for n := range ignored {
			removals = append(removals, s.drop(func(o frontend.Option) bool {
				return slices.ContainsFunc(ignored[:n+1], func(h loop.Hint) bool { return h.Option == o.Name })
			}))
		}
		quests = append(quests, quest{goal: &meantHints, ladder: s.revive()}, quest{goal: &workingHints, ladder: removals, lastResort: true})
	}
	return quests
}

func warns(l loop.Loop, codes ...loop.WarningCode) bool {
	return slices.ContainsFunc(l.Warnings, func(w loop.Warning) bool { return slices.Contains(codes, w.Code) })
}
