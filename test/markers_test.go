package test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loopls/internal/lists"
	"loopls/loop"
)

// A marker is one word after `//@`.
type marker struct {
	text       string
	holds      check
	needsFixes bool
}

// A check reports whether a marker is true.
type check func(markedLine) bool

// A markedLine is the loops that start on one line of a case.
type markedLine struct {
	t     *testing.T
	loops []loop.Loop
	runs  *runner
}

// A markerKind is the markers that one pattern matches. parse gets the pattern's groups.
type markerKind struct {
	pattern    string
	needsFixes bool
	parse      func(groups []string) (check, error)
}

const passAndFunction = `([a-z-]+)(?:@(\w+))?`

var markerKinds = []markerKind{
	{`\+` + passAndFunction + `(?::(.+))?`, false, parseApplied},
	{`-` + passAndFunction + `:(.+)`, false, parseRefused},
	{`!` + passAndFunction, false, parseNotApplied},
	{`trip=\?`, false, plain(tripIsUnknown)},
	{`trip(<?=)([^?|][^|]*(?:\|[^|]+)*)`, false, parseTrip},
	{`loops=(\d+)`, false, withText(func(m markedLine, count string) bool { return count == strconv.Itoa(len(m.loops)) })},
	{`says:(.+)`, false, withText(func(m markedLine, text string) bool { return anyContains(m.causes(), text) })},
	{`shows:(.+)`, false, withText(markedLine.shows)},
	{`hides:(.+)`, false, withText(func(m markedLine, text string) bool { return !m.shows(text) })},
	{`lacks:(.+)`, false, withText(markedLine.lacks)},
	{`hint:none`, false, plain(func(m markedLine) bool { return len(m.hints()) == 0 })},
	{`hint:(\w+)=(\w+)`, false, parseHint},
	{`metadata:(.+)`, false, withText(markedLine.hasMetadata)},
	{`warn:none`, false, plain(func(m markedLine) bool { return len(m.warnings()) == 0 })},
	{`warn:(.+)`, false, parseWarning},
	{`fix:none`, true, plain(func(m markedLine) bool { return len(m.fixes()) == 0 })},
	{`fix:(.+)`, true, parseFix},
	{`offers:(.+)`, true, withText(markedLine.offers)},
	{`never:(.+)`, true, withText(func(m markedLine, text string) bool { return !m.offers(text) })},
	{`same`, true, plain(markedLine.allFixesKeepOutput)},
	{`bit-exact`, true, plain(markedLine.someFixKeepsRounding)},
}

func parseMarker(text string) (marker, error) {
	for _, kind := range markerKinds {
		if groups := regexp.MustCompile("^" + kind.pattern + "$").FindStringSubmatch(text); groups != nil {
			holds, err := kind.parse(groups[1:])
			return marker{text, holds, kind.needsFixes}, err
		}
	}
	return marker{}, errors.New("no marker has this form")
}

// plain makes the parser of a marker that has no argument.
func plain(holds check) func([]string) (check, error) {
	return func([]string) (check, error) { return holds, nil }
}

// withText makes the parser of a marker whose argument is free text.
func withText(holds func(markedLine, string) bool) func([]string) (check, error) {
	return func(groups []string) (check, error) {
		return func(m markedLine) bool { return holds(m, groups[0]) }, nil
	}
}

func parseApplied(groups []string) (check, error) {
	pass, function := groups[0], groups[1]
	fields, err := effectFields(loop.Pass(pass), groups[2])
	return func(m markedLine) bool {
		return slices.ContainsFunc(m.results(pass, function), func(r loop.Result) bool { return r.Applied() && hasFields(r, fields) })
	}, err
}

func parseRefused(groups []string) (check, error) {
	pass, function, codes := groups[0], groups[1], strings.Split(groups[2], "|")
	return func(m markedLine) bool {
		return slices.ContainsFunc(m.results(pass, function), func(r loop.Result) bool {
			return !r.Applied() && slices.Contains(codes, string(r.Reason.Code))
		})
	}, errors.Join(declared[loop.Pass](pass), declared[loop.Code](codes...))
}

func parseNotApplied(groups []string) (check, error) {
	pass, function := groups[0], groups[1]
	return func(m markedLine) bool {
		return len(m.copies(function)) > 0 && !slices.ContainsFunc(m.results(pass, function), loop.Result.Applied)
	}, declared[loop.Pass](pass)
}

func parseHint(groups []string) (check, error) {
	option, status := groups[0], groups[1]
	return func(m markedLine) bool {
		return slices.ContainsFunc(m.hints(), func(h loop.Hint) bool { return h.Option == option && string(h.Status) == status })
	}, errors.Join(oneOf("option", hintOptions(), option), declared[loop.HintStatus](status))
}

func parseWarning(groups []string) (check, error) {
	return func(m markedLine) bool {
		return slices.ContainsFunc(m.warnings(), func(w loop.Warning) bool { return string(w.Code) == groups[0] })
	}, declared[loop.WarningCode](groups[0])
}

// copies returns the main copies in a function, or in all if it is "".
func (m markedLine) copies(function string) []loop.Copy {
	return lists.Filter(collect(m.loops, loop.Loop.MainCopies), func(c loop.Copy) bool { return function == "" || c.Function == function })
}

// results returns those of one pass, or of all if it is "".
func (m markedLine) results(pass, function string) []loop.Result {
	all := collect(m.copies(function), func(c loop.Copy) []loop.Result { return c.Results })
	return lists.Filter(all, func(r loop.Result) bool { return pass == "" || string(r.Pass) == pass })
}

func (m markedLine) hints() []loop.Hint {
	return collect(m.loops, func(l loop.Loop) []loop.Hint { return l.Hints })
}

func (m markedLine) warnings() []loop.Warning {
	return collect(m.loops, func(l loop.Loop) []loop.Warning { return l.Warnings })
}

func (m markedLine) causes() []string {
	refusals := slices.DeleteFunc(m.results("", ""), loop.Result.Applied)
	return lists.Map(refusals, func(r loop.Result) string { return r.Reason.Message })
}

func (m markedLine) shows(text string) bool {
	return anyContains(lists.Map(m.loops, func(l loop.Loop) string { return l.Summary }), spaced(text))
}

func (m markedLine) lacks(text string) bool {
	texts := slices.Concat(
		collect(m.loops, func(l loop.Loop) []string { return []string{l.Summary, l.Trip.Expr.String()} }),
		lists.Map(m.warnings(), func(w loop.Warning) string { return w.Message }),
		m.causes())
	return !anyContains(lists.Map(texts, spaced), spaced(text))
}

func (m markedLine) hasMetadata(name string) bool {
	return anyContains(collect(m.hints(), func(h loop.Hint) []string { return h.Metadata }), name)
}

func spaced(text string) string { return strings.ReplaceAll(text, "_", " ") }

func anyContains(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

// hasFields takes a field that JSON leaves out for false.
func hasFields(r loop.Result, wanted map[string]string) bool {
	var fields map[string]any
	if text, err := json.Marshal(r); err != nil || json.Unmarshal(text, &fields) != nil {
		return false
	}
	for key, want := range wanted {
		if got, present := fields[key]; fmt.Sprint(got) != want && (present || want != "false") {
			return false
		}
	}
	return true
}
