package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

// Summary is the text of a loop's lens, without backticks. It reads the loop's hints and warnings too.
func Summary(l loop.Loop) string {
	return plain(join(separator, append(lens(l, firstClause), alarms(l)...)...))
}

// Headline is the summary without causes and alarms, as in "(was: not vectorized)".
func Headline(l loop.Loop) string { return plain(join(separator, lens(l, nil)...)) }

// Verdict is the summary with each cause in full, and without alarms.
func Verdict(l loop.Loop) string {
	return Printable(join(separator, lens(l, func(cause string) string { return cause })...))
}

// lens leaves out the causes if shorten is nil.
func lens(l loop.Loop, shorten func(cause string) string) []string {
	words := func(copies []loop.Copy) []string {
		return mapped(statements(l, copies), func(s statement) string {
			if s.refusal() == nil || shorten == nil {
				return s.head()
			}
			return s.head() + ": " + shorten(s.refusal().Message)
		})
	}
	variants := groupBy(l.MainCopies(), func(c loop.Copy) string { return c.Variant })
	texts := mapped(variants, func(copies []loop.Copy) string { return strings.Join(words(copies), ", ") })
	if len(distinct(texts)) < 2 {
		return words(l.MainCopies())
	}
	for i, copies := range variants {
		texts[i] = cmp.Or(copies[0].Variant, "default") + ": " + texts[i]
	}
	return texts
}

var warningAlarms = map[loop.WarningCode]string{
	loop.WrongCode:      "wrong code",
	loop.Scalarized:     "vector in name only",
	loop.DeadVectorLoop: "the vector body never runs",
	loop.ReordersFloats: "reorders floats",
	loop.UnknownHint:    "unknown hint",
}

// alarms keep a lens from showing a plain success where the user has reason to look closer.
func alarms(l loop.Loop) []string {
	var list []string
	for _, w := range l.Warnings {
		list = append(list, warningAlarms[w.Code])
	}
	for _, h := range l.Hints {
		list = append(list, when(h.Status == loop.Ignored, "hint ignored"), when(h.Status == loop.Partly, "hint partly honored"))
	}
	return distinct(list)
}

// A statement is one verb, with the copies of which it is true.
type statement struct {
	phrases []phrase
	copies  []loop.Copy
	scope   string // Empty if it is true of all copies.
}

func (s statement) refusal() *loop.Reason {
	i := slices.IndexFunc(s.phrases, func(p phrase) bool { return p.refusal != nil && actionable(p.refusal.Code) })
	return s.phrases[max(i, 0)].refusal
}

// head is the statement without its cause.
func (s statement) head() string {
	verb := s.phrases[0].verb
	details := distinct(mapped(s.phrases, func(p phrase) string { return p.detail }))
	detail := join(" or ", details...)
	if len(details) > 2 && !strings.Contains(detail, " only if ") {
		detail = ""
	}
	if s.scope != "" && !strings.HasPrefix(detail, "by ") {
		if !strings.HasPrefix(detail, "(") {
			detail = parenthesized(detail)
		}
		return join(" ", verb, s.scope, detail)
	}
	return join(" ", verb, detail, s.scope)
}

// statements merges the phrases of copies. Where they disagree, successes come first.
func statements(l loop.Loop, copies []loop.Copy) []statement {
	var list []statement
	for _, c := range copies {
		for _, p := range phrases(c) {
			i := slices.IndexFunc(list, func(s statement) bool { return s.phrases[0].verb == p.verb })
			if i < 0 {
				i, list = len(list), append(list, statement{})
			}
			list[i].phrases = append(list[i].phrases, p)
			list[i].copies = append(list[i].copies, c)
		}
	}
	everywhere := func(s statement) bool { return len(s.copies) >= len(copies) }
	minor := func(s statement) bool {
		return !slices.ContainsFunc(s.phrases, func(p phrase) bool { return !p.minor })
	}
	list = slices.DeleteFunc(list, func(s statement) bool { return minor(s) && !everywhere(s) })
	if !slices.ContainsFunc(list, func(s statement) bool { return !everywhere(s) }) {
		return list
	}
	rank := func(s statement) int {
		return slices.Index([]bool{s.phrases[0].verb == "vectorized", !minor(s) && s.refusal() == nil, !minor(s), true}, true)
	}
	slices.SortStableFunc(list, func(a, b statement) int { return cmp.Compare(rank(a), rank(b)) })
	byCaller := callersAgreeWithin(l, copies, list)
	for i, s := range list {
		callers := functions(s.copies)
		switch {
		case everywhere(s):
		case !byCaller:
			list[i].scope = fmt.Sprintf("in %d of %d copies", len(s.copies), len(copies))
		case len(callers) == 1 && i > 0:
			list[i].scope = "in " + code(callers[0])
		default:
			list[i].scope = fmt.Sprintf("in %d of %d callers", len(callers), len(functions(copies)))
		}
	}
	return list
}

// callersAgreeWithin reports whether counting callers tells the truth: every copy
// was inlined, and no caller holds copies that disagree.
func callersAgreeWithin(l loop.Loop, copies []loop.Copy, list []statement) bool {
	total := map[string]int{}
	for _, c := range copies {
		total[c.Function]++
	}
	for _, s := range list {
		for _, group := range groupBy(s.copies, func(c loop.Copy) string { return c.Function }) {
			if len(group) < total[group[0].Function] {
				return false
			}
		}
	}
	return total[l.Function] == 0
}

func functions(copies []loop.Copy) []string {
	return distinct(mapped(copies, func(c loop.Copy) string { return c.Function }))
}

// Brief is the shortest form, for several targets side by side: "8×4", "loop0", "scalar (hint ignored)".
func Brief(l loop.Loop) string {
	forms := distinct(mapped(l.MainCopies(), briefCopy))
	if len(forms) > 2 {
		forms = []string{"varies"}
	}
	return join(" ", strings.Join(forms, "/"), parenthesized(alarms(l)...))
}

func briefCopy(c loop.Copy) string {
	v, vectorized := loop.Find[loop.Vectorized](c)
	simd, _ := loop.Find[loop.SIMD](c)
	hardware, _ := loop.Find[loop.HardwareLoop](c)
	idiom, _ := loop.Find[loop.Idiom](c)
	unrolled, _ := loop.Find[loop.Unrolled](c)
	refusal := c.Refusal(loop.PassVectorize)
	vector := cmp.Or(
		when(vectorized, shape(v)+when(v.Guard.Known(), " guarded")),
		when(isVectorCode(c) && simd.By == loop.BySLP, "SLP"),
		when(isVectorCode(c), "SIMD"))
	return cmp.Or(
		join(" ", vector, hardware.Register),
		when(c.Block == "", idiom.Call),
		when(c.Has(loop.PassDelete), "deleted"),
		when(unrolled.Full, "unrolled"),
		when(c.Has(loop.PassPolly), "Polly"),
		when(refusal != nil && refusal.Code == loop.NotCompiled, "not compiled"),
		when(c.Refusal(loop.PassHardwareLoop) != nil, "no hardware loop"),
		"scalar")
}
