package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// Summary is the text of a loop's lens, without backticks. It reads the loop's hints and warnings too.
func Summary(l loop.Loop) string {
	o := l.Outcome()
	parts := outcomeParts(o, func(r *loop.Reason) string { return ": " + firstClause(r.Message) })
	return whose(l) + when(l.Group > 0, fmt.Sprintf("among %d loops: ", l.Group)) + Plain(join(separator, append(parts, lists.Map(o.Alarms, alarmText)...)...))
}

// Headline is the summary without causes and alarms, as in "(was: not vectorized)".
func Headline(l loop.Loop) string {
	return Plain(join(separator, outcomeParts(l.Outcome(), func(*loop.Reason) string { return "" })...))
}

// Verdict is the summary with each cause in full, and without alarms.
func Verdict(l loop.Loop) string {
	// Without its alarm, a vector loop that never runs would read as a success.
	neverRuns := lists.All(l.MainCopies(), l.VectorBodyNeverRuns) && l.Warns(loop.DeadVectorLoop)
	return whose(l) + when(neverRuns, "runs as scalar code, though ") + Printable(join(separator, outcomeParts(l.Outcome(), func(r *loop.Reason) string { return ": " + r.Message })...))
}

// atLinkTime stands for a refusal that the build has yet to make.
const atLinkTime = "decided at link time"

// outcomeParts tells each statement, or each variant unless that would print the same line for all.
func outcomeParts(o loop.Outcome, cause func(*loop.Reason) string) []string {
	tell := func(statements []loop.Statement) []string {
		return lists.Map(shownStatements(statements), func(s loop.Statement) string {
			if s.Reason() == nil {
				return statementPhrase(s)
			}
			if s.Reason().AtLinkTime {
				return atLinkTime + cause(s.Reason())
			}
			return statementPhrase(s) + cause(s.Reason())
		})
	}
	lines := lists.Map(o.Variants, func(v loop.Variant) string { return strings.Join(tell(v.Statements), ", ") })
	if len(lists.Distinct(lines)) < 2 {
		return tell(o.Statements)
	}
	for i, v := range o.Variants {
		lines[i] = cmp.Or(v.Name, "default") + ": " + lines[i]
	}
	return lines
}

var alarmTexts = map[loop.Alarm]string{
	{Warning: loop.WrongCode}:      "wrong code",
	{Warning: loop.Scalarized}:     "vector in name only",
	{Warning: loop.Slower}:         "slower than scalar code",
	{Warning: loop.DeadVectorLoop}: "the vector body never runs",
	{Warning: loop.ReordersFloats}: "reorders floats",
	{Warning: loop.UnknownHint}:    "unknown hint",
	{Hint: loop.Ignored}:           "hint ignored",
	{Hint: loop.Partly}:            "hint partly honored",
}

func alarmText(a loop.Alarm) string { return alarmTexts[a] }

// mostBriefForms is how many forms fit beside those of other targets.
const mostBriefForms = 2

// Brief is the shortest form, for several targets side by side: "8×4", "loop0", "scalar (hint ignored)".
func Brief(l loop.Loop) string {
	forms := lists.Distinct(lists.Map(l.MainCopies(), briefCopy))
	if len(forms) > mostBriefForms {
		forms = []string{"varies"}
	}
	return join(" ", strings.Join(forms, "/"), parenthesized(append(lists.Map(l.Alarms(), alarmText), when(l.AnsweredBy != "", "by "+l.AnsweredBy), previewLevel(l))...))
}

func briefCopy(c loop.Copy) string {
	hardware, _ := loop.Find[loop.HardwareLoop](c)
	if text := join(" ", briefVectors(c), hardware.Instruction()); text != "" {
		return text
	}
	idiom, _ := loop.Find[loop.Idiom](c)
	unrolled, _ := loop.Find[loop.Unrolled](c)
	switch {
	case c.IsReplaced():
		return idiom.Call
	case c.Has(loop.PassDelete):
		return "deleted"
	case unrolled.Full:
		return join(" ", "unrolled", string(unrolled.Code))
	case c.Has(loop.PassPolly):
		return "Polly"
	case c.Verdicts()[0].Kind == loop.NotKnown:
		return "not known"
	case !c.IsCompiled():
		return "not compiled"
	case slices.ContainsFunc(c.Results, func(r loop.Result) bool { return r.Reason != nil && r.Reason.AtLinkTime }):
		return atLinkTime
	case c.Refusal(loop.PassHardwareLoop) != nil:
		return "no hardware loop"
	}
	return "scalar"
}

func briefVectors(c loop.Copy) string {
	for _, v := range c.Verdicts() {
		if v.Kind == loop.Vectorize {
			return shape(v.Form) + when(v.Guard.Known(), " guarded") + when(c.NoGain != "", " no gain")
		}
	}
	if simd, _ := loop.Find[loop.SIMD](c); simd.By == loop.BySLP {
		return when(c.IsVectorCode(), "SLP")
	}
	return when(c.IsVectorCode(), "SIMD")
}
