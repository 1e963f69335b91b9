package test

import (
	"encoding/json"
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loopls/loop"
)

var (
	passMarker = regexp.MustCompile(`^([-+!])([a-z-]+)(?:@(\w+))?(?::(.*))?$`)
	tripMarker = regexp.MustCompile(`^trip(<?=)(.*)$`)
)

// holds reports whether a marker is true of the loops that start on its line.
func (c markedCase) holds(t *testing.T, marker string, loops []loop.Loop) bool {
	t.Helper()
	if m := passMarker.FindStringSubmatch(marker); m != nil {
		return passHolds(m[1], m[4], results(loops, loop.Pass(m[2]), m[3]))
	}
	if m := tripMarker.FindStringSubmatch(marker); m != nil {
		return tripHolds(m[1], m[2], loops)
	}
	if count, ok := strings.CutPrefix(marker, "loops="); ok {
		return count == strconv.Itoa(len(loops))
	}
	kind, value, _ := strings.Cut(marker, ":")
	hints := collect(loops, func(l loop.Loop) []loop.Hint { return l.Hints })
	warnings := collect(loops, func(l loop.Loop) []loop.Warning { return l.Warnings })
	fixes := collect(loops, func(l loop.Loop) []loop.Fix { return l.Fixes })
	if count, counted := map[string]int{"hint": len(hints), "warn": len(warnings), "fix": len(fixes)}[kind]; counted && value == "none" {
		return count == 0
	}
	switch kind {
	case "says":
		return slices.ContainsFunc(results(loops, "", ""), func(r loop.Result) bool { return !r.Applied() && strings.Contains(r.Reason.Message, value) })
	case "shows", "hides":
		text := strings.ReplaceAll(value, "_", " ")
		return slices.ContainsFunc(loops, func(l loop.Loop) bool { return strings.Contains(l.Summary, text) }) == (kind == "shows")
	case "hint":
		return slices.ContainsFunc(hints, func(h loop.Hint) bool { return h.Option+"="+string(h.Status) == value })
	case "metadata":
		return slices.ContainsFunc(hints, func(h loop.Hint) bool { return strings.Contains(strings.Join(h.Metadata, " "), value) })
	case "warn":
		return slices.ContainsFunc(warnings, func(w loop.Warning) bool { return string(w.Code) == value })
	case "offers":
		return slices.ContainsFunc(fixes, func(f loop.Fix) bool { return strings.Contains(fmt.Sprint(f.Edits, f.Flags), value) })
	case "fix":
		return len(fixes) > 0 && !slices.ContainsFunc(loops, func(l loop.Loop) bool {
			return slices.ContainsFunc(l.Fixes, func(f loop.Fix) bool { return !c.fixWorks(t, l, f, loop.Pass(value)) })
		})
	}
	t.Fatalf("unknown marker %s", marker)
	return false
}

// results returns those of the main copies. An empty pass or function stands for any.
func results(loops []loop.Loop, pass loop.Pass, function string) []loop.Result {
	copies := slices.DeleteFunc(collect(loops, loop.Loop.MainCopies), func(c loop.Copy) bool { return function != "" && c.Function != function })
	all := collect(copies, func(c loop.Copy) []loop.Result { return c.Results })
	return slices.DeleteFunc(all, func(r loop.Result) bool { return pass != "" && r.Pass != pass })
}

func passHolds(sign, detail string, results []loop.Result) bool {
	switch sign {
	case "!":
		return !slices.ContainsFunc(results, loop.Result.Applied)
	case "-":
		return slices.ContainsFunc(results, func(r loop.Result) bool {
			return !r.Applied() && slices.Contains(strings.Split(detail, "|"), string(r.Reason.Code))
		})
	}
	return slices.ContainsFunc(results, func(r loop.Result) bool { return r.Applied() && hasFields(r, detail) })
}

func hasFields(r loop.Result, wanted string) bool {
	var fields map[string]any
	if text, err := json.Marshal(r); err != nil || json.Unmarshal(text, &fields) != nil {
		return false
	}
	for pair := range strings.FieldsFuncSeq(wanted, func(r rune) bool { return r == ',' }) {
		key, want, _ := strings.Cut(pair, "=")
		if got, present := fields[key]; fmt.Sprint(got) != want && (present || want != "false") {
			return false
		}
	}
	return true
}

func tripHolds(relation, wanted string, loops []loop.Loop) bool {
	if wanted == "?" {
		return !slices.ContainsFunc(loops, func(l loop.Loop) bool { return l.Trip.Kind != loop.Unknown })
	}
	kind := map[string]loop.TripKind{"=": loop.Exact, "<=": loop.AtMost}[relation]
	return slices.ContainsFunc(loops, func(l loop.Loop) bool {
		return l.Trip.Kind == kind && slices.ContainsFunc(strings.Split(wanted, "|"), func(want string) bool { return sameValue(l.Trip.Expr.String(), want) })
	})
}

var variable = regexp.MustCompile(`[A-Za-z_]\w*(?:(?:->|\.)\w+|\[\w+\])*`)

// sameValue compares two trip expressions on sample values. Go's constant expressions have the same form.
func sameValue(got, want string) bool {
	samples := []int{0, 1, 2, 3, 7, 48, 49, 100}
	if strings.Contains(want, "max(") {
		samples = append(samples, -5, -1)
	}
	same := fmt.Sprintf("(%s) == (%s)", got, want)
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := map[string]string{"min": "min", "max": "max"}
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, variable.ReplaceAllStringFunc(same, func(name string) string {
			if values[name] == "" {
				values[name] = fmt.Sprintf("(%d)", samples[random.IntN(len(samples))])
			}
			return values[name]
		}))
		if err != nil || result.Value.String() != "true" {
			return strings.ReplaceAll(got, " ", "") == want
		}
	}
	return true
}
