package report

import (
	"bytes"
	"os"
	"testing"

	"loopls/loop"
)

func TestSpillsAreComparedOnRequest(t *testing.T) {
	spilling := func(n *loop.Tally) []loop.Unit {
		c := copyIn("f", vector8x4)
		c.Spills, c.Reloads = n, n
		return []loop.Unit{{File: "f.c", Loops: []loop.Loop{loopOf(c)}}}
	}
	for request, want := range map[bool]int{true: 1, false: 0} {
		if c, err := Compare(spilling(new(loop.Tally(0))), spilling(new(loop.Tally(3))), request); err != nil || c.Count(loop.Lost) != want {
			t.Errorf("on request %t: got %+v, %v", request, c, err)
		}
	}
	if _, err := Compare(spilling(nil), spilling(new(loop.Tally(3))), true); err == nil {
		t.Error("a baseline without counts passed")
	}
}

func TestDeadVectorLoopIsALoss(t *testing.T) {
	alive := loopOf(copyIn("f", vector8x4))
	dead := alive
	dead.Warnings = []loop.Warning{{Code: loop.DeadVectorLoop}}
	c, err := Compare([]loop.Unit{{Loops: []loop.Loop{alive}}}, []loop.Unit{{Loops: []loop.Loop{dead}}}, false)
	if err != nil || c.Count(loop.Lost) != 1 || dead.Grade() != loop.GradeRefused {
		t.Errorf("got %+v, %v, %s", c, err, dead.Grade())
	}
}

func TestHeaderLoopIsMeasuredOverAllUnits(t *testing.T) {
	var units []loop.Unit
	for _, p := range []loop.Profile{{Hotness: 1000, AverageTrip: 100}, {Hotness: 1000, AverageTrip: 100}, {Hotness: 20, AverageTrip: 2}} {
		l := loopOf(copyIn("f", vector8x4))
		l.Profile = &p
		units = append(units, loop.Unit{Loops: []loop.Loop{l}})
	}
	if got := *NewView(units, nil, Filter{}).Entries[0].Profile; got != (loop.Profile{Hotness: 1020, AverageTrip: 51}) {
		t.Errorf("got %+v", got)
	}
}

// Whatever is accepted as a report can be told, compared and written again.
func FuzzReport(f *testing.F) {
	baseline, err := os.ReadFile("../testdata/baseline-schema-1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(baseline)
	f.Fuzz(func(t *testing.T, data []byte) {
		units, err := decodeReport(data)
		if err != nil {
			return
		}
		comparison, _ := Compare(units, units, true)
		view := NewView(units, comparison, Filter{})
		for _, e := range view.Entries {
			Story(*e.Unit, *e.Loop, nil)
			Findings(*e.Loop)
		}
		var out bytes.Buffer
		if err := WriteJSON(&out, view); err != nil {
			t.Fatal(err)
		}
		if again, err := decodeReport(out.Bytes()); err != nil || len(again) != len(units) {
			t.Fatalf("what was written cannot be read: %v", err)
		}
	})
}
