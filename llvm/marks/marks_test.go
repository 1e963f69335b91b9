package marks

import "testing"

func TestSuffixIsAWholePart(t *testing.T) {
	for name, want := range map[string]string{
		"for.body.epil":         "for.body",
		"for.body4.i.epil12.us": "for.body4.i",
		"for.body.epil.epil":    "for.body.epil",
		"vec.epilog.ph":         "",
		"vec.epilog.ph.epil":    "vec.epilog.ph",
		"epil":                  "",
	} {
		if got, found := UnrollEpilogue.Before(name); got != want || found != (want != "") {
			t.Errorf("%s: got %q, %v; want %q", name, got, found, want)
		}
	}
}

func TestPrefix(t *testing.T) {
	if !ForCondition.Is("for.cond12") || ForCondition.Is("for.cond.cleanup") || !ForCondition.Starts("for.cond.cleanup") {
		t.Error("Is must allow only a number after the name, and Starts anything")
	}
}
