package hints

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// A GCCSubject is a loop that GCC compiled. No metadata shows what GCC made of a hint, so only the results can.
type GCCSubject struct {
	Subject
	Major int
	// Attribute is the `optimize` attribute or pragma of the loop's function, or nil.
	Attribute *loop.Hint
}

const firstWithNovector = 14

// AuditGCC returns the loop's hints, and a warning for each pragma that no compiler knows.
func AuditGCC(s GCCSubject) (hints []loop.Hint, warnings []loop.Warning) {
	a := &audit{Subject: s.Subject}
	for _, p := range s.Pragmas {
		switch own := gccOption(p.Pragma); {
		case own == "ivdep":
			hints = append(hints, a.judgeByResults(loop.Hint{Option: own, Position: p.At}, ivdep))
		case own == "novector" && s.Major < firstWithNovector:
			why := fmt.Sprintf("GCC knows it since version %d, and this is %d", firstWithNovector, s.Major)
			hints = append(hints, loop.Hint{Option: own, Position: p.At, Status: loop.Ignored, Why: why})
		case own == "novector":
			hints = append(hints, a.judgeByResults(loop.Hint{Option: own, Position: p.At}, novector))
		case p.Form == nil:
			warnings = append(warnings, unknownToGCC(p))
		default:
			hints = append(hints, a.judgeOptions(p, own == "unroll")...)
		}
	}
	if s.Attribute != nil {
		hints = append(hints, a.judgeByResults(*s.Attribute, optimizeRequest(s.Attribute.Value)))
	}
	return hints, warnings
}

// gccOption returns "ivdep" for `#pragma GCC ivdep`, and "" for a pragma that is not GCC's.
func gccOption(p frontend.Pragma) string {
	if words := strings.FieldsFunc(p.Text, func(r rune) bool { return r == ' ' || r == '(' }); len(words) > 1 && words[0] == "GCC" {
		return words[1]
	}
	return ""
}

// SwitchesOffGCC returns the pragma or attribute that keeps GCC's vectorizer from a loop, or "".
func (s GCCSubject) SwitchesOffGCC() string {
	if s.Major >= firstWithNovector && slices.ContainsFunc(s.Pragmas, func(p Pragma) bool { return gccOption(p.Pragma) == "novector" }) {
		return "#pragma GCC novector"
	}
	if s.Attribute != nil && forbidsVectors.MatchString(s.Attribute.Value) {
		return "optimize(" + s.Attribute.Value + ")"
	}
	return ""
}

func unknownToGCC(p Pragma) loop.Warning {
	message := fmt.Sprintf("GCC ignores `#pragma %s`", p.Text)
	if p.Foreign != "" {
		message += ", which is for " + p.Foreign
	}
	if meant := p.Meant(); len(meant.Options) > 0 {
		message += after("; ", equalInGCC(meant.Options[0]))
	}
	return loop.Warning{Code: loop.UnknownHint, Message: message, Position: p.At}
}

func (a *audit) judgeOptions(p Pragma, isGCCs bool) (hints []loop.Hint) {
	isOpenMP := strings.HasPrefix(p.Text, "omp ")
	for i, option := range p.Options {
		if _, isHint := requestOf(option, p.Options); !isHint {
			continue
		}
		hint := loop.Hint{Option: option.Name, Value: option.Value, Position: p.Places[i], Status: loop.Ignored}
		switch {
		case isOpenMP && !a.Flags.OpenMPSIMD:
			hint.Why = "GCC reads `omp simd` only with `-fopenmp-simd` or `-fopenmp`"
		case isOpenMP || isGCCs:
			hint = a.judgeByResults(hint, gccRequests[option.Name])
		default:
			hint.Why = "GCC ignores clang's pragmas; " + cmp.Or(equalInGCC(option), "it has none for this")
		}
		hints = append(hints, hint)
	}
	return hints
}

// equalInGCC says how GCC spells one of clang's options, or "".
func equalInGCC(o frontend.Option) string {
	var pragma string
	switch {
	case o.Name == "simd" || o.Name == "vectorize" && o.Value == "enable":
		pragma = "`#pragma omp simd`, with `-fopenmp-simd`, which also promises that iterations are independent"
	case o.Value == "assume_safety":
		pragma = "`#pragma GCC ivdep`"
	case o.Name == "vectorize", o.Name == "vectorize_width" && o.Value == "1":
		pragma = fmt.Sprintf("`#pragma GCC novector`, since GCC %d", firstWithNovector)
	case o.Name == "vectorize_width":
		width, _, _ := strings.Cut(o.Value, ",")
		pragma = "`#pragma omp simd simdlen(" + width + ")`, with `-fopenmp-simd`"
	case o.Name == "nounroll", o.Name == "unroll" && o.Value == "disable":
		pragma = "`#pragma GCC unroll 1`"
	case o.Name == "unroll" && slices.Contains([]string{"", "enable", "full"}, o.Value):
		pragma = "`#pragma GCC unroll` with a count"
	case o.Name == "unroll", o.Name == "unroll_count":
		pragma = "`#pragma GCC unroll " + o.Value + "`"
	}
	return after("its nearest equal is ", pragma)
}

var (
	ivdep = request{
		obeyed: func(t hintOnCopy) bool { plan, ok := t.plan(); return ok && !plan.OverlapChecks },
		why: func(t hintOnCopy) string {
			if t.vectorized() {
				return "GCC still checks at run time that the pointers do not overlap"
			}
			return t.whyScalar()
		},
	}
	novector = request{
		obeyed: func(t hintOnCopy) bool { return !t.vectorized() }, note: hintOnCopy.noteSLP,
		why: func(hintOnCopy) string { return "GCC vectorized the loop anyway" },
	}
	gccRequests = map[string]request{
		"unroll":  {obeyed: hintOnCopy.unrolledByGCC, why: hintOnCopy.whyGCCDidNotUnroll},
		"simd":    {obeyed: hintOnCopy.vectorized, why: hintOnCopy.whyScalar},
		"simdlen": {obeyed: hintOnCopy.hasWidth, why: hintOnCopy.whyGCCsWidth},
		"safelen": {obeyed: func(t hintOnCopy) bool { return t.count < 0 || t.withinWidth() }, why: hintOnCopy.whyGCCsWidth},
	}

	forbidsVectors = regexp.MustCompile(`no-tree-(loop-)?vectorize|(^|[", ])-?O?[01sgz]($|[", ])`)
	asksForVectors = regexp.MustCompile(`tree-(loop-)?vectorize|vect-cost-model|(^|[", ])-?O?(3|fast)($|[", ])`)
)

// optimizeRequest audits what an `optimize` attribute says of loops. Its other options are not seen in the results.
func optimizeRequest(options string) request {
	switch {
	case forbidsVectors.MatchString(options):
		return novector
	case asksForVectors.MatchString(options):
		// It asks only that the vectorizer be free to try.
		free := func(t hintOnCopy) bool {
			r := t.copy.Refusal(loop.PassVectorize)
			return r == nil || r.Code != loop.Disabled && r.Detail != loop.NoRemainder && r.Detail != loop.NoOverlapCheck
		}
		return request{obeyed: free, why: hintOnCopy.whyScalar}
	}
	return request{obeyed: func(hintOnCopy) bool { return true }}
}

func (t hintOnCopy) unrolledByGCC() bool {
	// Since version 16, the vectorizer unrolls its own loop.
	return t.count < 0 && t.unrolled() || t.count >= 0 && t.hasUnrollCount() || t.count > 1 && t.interleaving() == t.count
}

func (t hintOnCopy) whyGCCDidNotUnroll() string {
	if unrolled, ok := loop.Find[loop.Unrolled](t.copy); ok {
		return fmt.Sprintf("GCC unrolled by %d instead", unrolled.Factor)
	}
	if r := t.copy.Refusal(loop.PassVectorize); r != nil && r.Code == loop.OuterLoop {
		return "GCC unrolls an outer loop only fully, which needs a constant trip count no larger than the hint"
	}
	return "the loop is not unrolled, and GCC gives no reason"
}

func (t hintOnCopy) whyGCCsWidth() string {
	if plan, ok := t.plan(); ok {
		return fmt.Sprintf("GCC chose a width of %d", plan.Width)
	}
	return t.whyScalar()
}

// judgeByResults holds a hint against each main copy.
func (a *audit) judgeByResults(hint loop.Hint, want request) loop.Hint {
	count, err := strconv.Atoi(hint.Value)
	if err != nil && hint.Option != "simdlen" {
		count = -1 // It is a constant's name, so any number may be meant.
	}
	copies := a.Loop.MainCopies()
	var failed []loop.Copy
	var why, note string
	for _, c := range copies {
		if t := (hintOnCopy{audit: a, copy: c, count: count}); !want.obeyed(t) {
			failed, why = append(failed, c), cmp.Or(why, t.whyGone(), want.why(t))
		} else if want.note != nil {
			note = cmp.Or(note, want.note(t))
		}
	}
	switch hint.Status, hint.Why = loop.Ignored, why; {
	case len(failed) == 0:
		hint.Status, hint.Why = loop.Honored, note
	case len(failed) < len(copies):
		hint.Status = loop.Partly
		hint.Why = fmt.Sprintf("%d of %d copies obey it; in `%s`, %s", len(copies)-len(failed), len(copies), failed[0].Function, why)
	}
	return hint
}
