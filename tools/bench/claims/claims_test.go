package main

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// One file for each compiler. `make figures` runs many more.
func TestClaimsHoldInRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds loopls and compiles 150 loops")
	}
	loopls := filepath.Join(t.TempDir(), "loopls")
	if out, err := exec.Command("go", "build", "-o", loopls, "loopls/cmd/loopls").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	total := newTally()
	for i, clang := range []string{"clang-15", "clang-19", "clang-22"} {
		found, err := trial{loopls: loopls, clang: clang, seed: uint64(i + 1)}.run()
		if err != nil {
			t.Fatal(err)
		}
		total.add(found)
	}
	for _, fault := range total.faults {
		t.Error(fault)
	}
	for _, kind := range []string{tripCount, ifNoWrap, smallestCount, guard, tripFigure, wrongCode, rightCode} {
		if total.checked[kind] == 0 {
			t.Errorf("no %s was checked", kind)
		}
	}
}
