package report

import (
	"cmp"
	"slices"

	"loopls/docs"
	"loopls/internal/lists"
	"loopls/loop"
)

// A Severity says how loudly a Finding is shown.
type Severity string

// The severities.
const (
	Warning     Severity = "warning"     // An ignored hint, or a warning code.
	Information Severity = "information" // A refusal that the user can act on.
	Hint        Severity = "hint"        // Successes and the rest.
)

// The codes of findings that are neither a refusal nor a warning.
const (
	CodeOptimized   = "optimized"
	CodeHintIgnored = "hint-ignored"
)

// A Finding is one diagnostic, shown at its loop's keyword.
type Finding struct {
	Severity Severity
	Code     string
	Pass     loop.Pass // The pass that refused; empty for other findings.
	Message  string    // One line.
	Related  []Related

	manual string // The page that its reason names, if any.
}

// Related is another place that takes part in a finding.
type Related struct {
	loop.Related
	Repeats bool // Its message is the one with which the finding's ends.
}

// Title names the finding's kind, whatever its loop.
func (f Finding) Title() string {
	if verb := refusalVerbs[f.Pass]; verb != "" {
		return "Loop " + when(f.Pass == loop.PassHardwareLoop, "is ") + verb + ": " + f.Code
	}
	return "Loop warning: " + cmp.Or(alarmText(loop.Alarm{Warning: loop.WarningCode(f.Code)}), "hint not honored")
}

// Page names the page under docs/ that explains the finding's code.
func (f Finding) Page() string {
	switch {
	case f.manual != "":
		return f.manual
	case f.Code == CodeHintIgnored:
		return "hints.md"
	case f.Pass == loop.PassHardwareLoop || f.Pass == loop.PassPipeline:
		return "hexagon.md"
	}
	return "reasons.md"
}

// Explanation returns the manual's section on the finding's code, as Markdown, or "".
func (f Finding) Explanation() string {
	return cmp.Or(docs.Section(f.Page(), f.Code), docs.Section("reasons.md", f.Code), docs.Section("hints.md", f.Code))
}

// Findings returns a loop's diagnostics, one for each subject, loudest first.
func Findings(l loop.Loop) []Finding {
	var list []Finding
	for _, w := range l.Warnings {
		list = append(list, Finding{Severity: Warning, Code: string(w.Code), Message: w.Message, Related: at(w.Position, "the cause")})
	}
	for _, h := range l.Hints {
		if h.Status != loop.Honored {
			list = append(list, Finding{Severity: Warning, Code: CodeHintIgnored, Message: HintVerdict(h), Related: at(h.Position, "the hint")})
		}
	}
	var applied []string
	for _, s := range shownStatements(l.Outcome().Statements) {
		if s.Reason() == nil {
			applied = append(applied, statementPhrase(s))
		} else {
			list = append(list, refusalFinding(s))
		}
	}
	if len(applied) > 0 {
		list = append(list, Finding{Severity: Hint, Code: CodeOptimized, Message: join(separator, applied...)})
	}
	for i := range list {
		list[i].Message = whose(l) + Printable(list[i].Message)
	}
	order := []Severity{Warning, Information, Hint}
	slices.SortStableFunc(list, func(a, b Finding) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
	return list
}

func refusalFinding(s loop.Statement) Finding {
	reason := s.Reason()
	f := Finding{Severity: Hint, Code: string(reason.Code), Pass: s.Verdicts[0].Pass, Message: statementPhrase(s) + ": " + reason.Message}
	f.manual = reason.Manual
	// Those details are limits which a flag lifts, and no estimates.
	if reason.Code.Actionable() || reason.Detail == loop.NoRemainder || reason.Detail == loop.UnitOff {
		f.Severity = Information
	}
	for _, v := range s.Verdicts {
		f.Related = append(f.Related, at(v.Reason.Position, v.Reason.Message)...)
		for _, other := range v.Reason.Related {
			f.Related = append(f.Related, Related{Related: other})
		}
	}
	f.Related = lists.Distinct(f.Related)
	for i, r := range f.Related {
		f.Related[i].Repeats = r.Message == reason.Message
	}
	return f
}

func at(p loop.Position, message string) []Related {
	if p.Line == 0 {
		return nil
	}
	return []Related{{Related: loop.Related{Position: p, Message: message}}}
}

var hintStates = map[loop.HintStatus]string{loop.Honored: "honored", loop.Partly: "partly honored", loop.Ignored: "ignored"}

// HintVerdict says whether a hint was obeyed, and why not.
func HintVerdict(h loop.Hint) string {
	return join(": ", hintText(h)+" "+hintStates[h.Status], h.Why)
}

func hintText(h loop.Hint) string { return code(h.Option + parenthesized(h.Value)) }
