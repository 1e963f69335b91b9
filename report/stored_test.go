package report

import (
	"bytes"
	"os"
	"testing"

	"loopls/loop"
)

// Release 1 wrote both files, the second with `--baseline before.json --fail-on spills`. They must never be written again.
func TestReleasedReportsReadWriteAndGateAsBefore(t *testing.T) {
	var baseline []loop.Unit
	for _, path := range []string{"../testdata/schema-1/before.json", "../testdata/schema-1/after.json"} {
		stored, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		units, err := ReadJSON(path)
		if err != nil {
			t.Fatal(err)
		}
		var comparison *Comparison
		if baseline != nil {
			if comparison, err = Compare(baseline, units, true); err != nil {
				t.Fatal(err)
			}
		}
		var written bytes.Buffer
		if err := WriteJSON(&written, NewView(units, comparison, Filter{})); err != nil || !bytes.Equal(written.Bytes(), stored) {
			t.Errorf("%s was written back as (%v):\n%s", path, err, &written)
		}
		baseline = units
	}
}

func TestGuardEqualsItsStoredForm(t *testing.T) {
	guarded := func(guard loop.Expr) []loop.Unit {
		l := loopOf(copyIn("f", loop.Apply(loop.Vectorized{Width: 8, Guard: guard})))
		return []loop.Unit{{Loops: []loop.Loop{l}}}
	}
	isOne := func(name string) loop.Expr { return loop.Compose(loop.OpEqual, loop.Name(name), loop.Int(1)) }
	for _, name := range []string{"p->step", "traits<int>::step", "(*this).operator()"} {
		guard := loop.All(isOne(name), isOne("m"))
		var stored loop.Expr
		if err := stored.UnmarshalText([]byte(guard.String())); err != nil {
			t.Fatal(err)
		}
		if c, err := Compare(guarded(stored), guarded(guard), false); err != nil || len(c.Changes) > 0 {
			t.Errorf("%s differs from itself: %+v, %v", guard, c, err)
		}
		if c, err := Compare(guarded(stored), guarded(loop.All(guard, isOne("k"))), false); err != nil || c.Count(loop.Lost) != 1 {
			t.Errorf("a condition added to %s is no loss: %+v, %v", guard, c, err)
		}
	}
}

func TestBaselineNeedNotSayWhatUnrollingLeft(t *testing.T) {
	unrolled := func(code loop.CodeKind) []loop.Unit {
		l := loopOf(copyIn("f", loop.Apply(loop.Unrolled{Full: true, Factor: 4, Code: code})))
		return []loop.Unit{{Loops: []loop.Loop{l}}}
	}
	if comparison, err := Compare(unrolled(""), unrolled(loop.AllScalar), false); err != nil || len(comparison.Changes) > 0 {
		t.Errorf("got %+v, %v", comparison, err)
	}
}
