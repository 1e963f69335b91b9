package hints_test

import (
	"slices"
	"strings"
	"testing"

	"loopls/explain/hints"
	"loopls/frontend"
	"loopls/internal/recorded"
	"loopls/loop"
	"loopls/loopmeta"
)

// audit judges the pragma before a line of the recording, as if the loop had the given main copies.
func audit(t *testing.T, line int, copies ...loop.Copy) ([]loop.Hint, []loop.Warning) {
	t.Helper()
	p := recorded.Load(t, "hinted")
	start := loop.Position{File: p.Path, Line: line, Column: 3}
	subject := hints.Subject{Loop: loop.Loop{Position: start, Copies: copies}, Source: loopmeta.Find(p.Lowered).At(start)}
	file := frontend.Parse(p.Path, p.Text, false)
	for _, pragma := range file.PragmasOn(file.Offset(start)) {
		subject.Pragmas = append(subject.Pragmas, hints.Pragma{Pragma: pragma, Places: make([]loop.Position, len(pragma.Options))})
	}
	return hints.Audit(subject)
}

func copyWith(function string, results ...loop.Result) loop.Copy {
	return loop.Copy{Function: function, Role: loop.Main, Block: "body", Results: results}
}

func vectors(width int) loop.Result { return loop.Apply(loop.Vectorized{Width: width, Interleave: 1}) }

func TestHintsAreJudgedByTheCopies(t *testing.T) {
	const obeyed, waiting, lost = 4, 8, 12
	refused := loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.Call, Message: "calls `use`"})
	unrolled := loop.Apply(loop.Unrolled{Factor: 2})
	for name, c := range map[string]struct {
		line   int
		copies []loop.Copy
		option string
		status loop.HintStatus
		why    string
	}{
		"the width that was asked for": {obeyed, []loop.Copy{copyWith("f", vectors(2))}, "vectorize_width", loop.Honored, ""},
		"another width":                {obeyed, []loop.Copy{copyWith("f", vectors(4))}, "vectorize_width", loop.Ignored, "chose a width of 4"},
		"one copy of two":              {obeyed, []loop.Copy{copyWith("f", vectors(2)), copyWith("g", refused)}, "vectorize_width", loop.Partly, "in `g`"},
		"a refusal":                    {waiting, []loop.Copy{copyWith("f", refused)}, "vectorize", loop.Ignored, "calls `use`"},
		"a follow-up that never came":  {waiting, []loop.Copy{copyWith("f", refused)}, "unroll_count", loop.Ignored, "the vectorizer's new loop"},
		"a follow-up that came":        {waiting, []loop.Copy{copyWith("f", vectors(4), unrolled)}, "unroll_count", loop.Honored, ""},
		"no metadata":                  {lost, []loop.Copy{copyWith("f", unrolled)}, "pipeline", loop.Ignored, "beside a hint to unroll"},
	} {
		found, _ := audit(t, c.line, c.copies...)
		i := slices.IndexFunc(found, func(h loop.Hint) bool { return h.Option == c.option })
		if i < 0 || found[i].Status != c.status || !strings.Contains(found[i].Why, c.why) {
			t.Errorf("%s: got %+v, want %s to be %s: %q", name, found, c.option, c.status, c.why)
		}
	}
}

func TestHintNamesItsMetadata(t *testing.T) {
	found, _ := audit(t, 8, copyWith("f"))
	if want := []string{"llvm.loop.vectorize.followup_all", "llvm.loop.unroll.count"}; !slices.Equal(found[1].Metadata, want) {
		t.Errorf("got %q, want %q", found[1].Metadata, want)
	}
}

func TestMisspelledPragmaIsAWarning(t *testing.T) {
	found, warnings := audit(t, 16, copyWith("f"))
	if len(found) != 0 || len(warnings) != 1 || warnings[0].Code != loop.UnknownHint || !strings.Contains(warnings[0].Message, "`#pragma unroll 2`") {
		t.Errorf("got %+v and %+v", found, warnings)
	}
}
