package ir

import (
	"testing"

	"loopls/internal/testkit"
)

func TestAnExtractMaySkipUnnamedGlobals(t *testing.T) {
	testkit.Slow(t)
	m, err := Parse(`@0 = private constant i8 1
@1 = private constant i8 2

define ptr @second() {
entry:
  ret ptr @1
}
`)
	if err != nil {
		t.Fatal(err)
	}
	part := testkit.Write(t, t.TempDir(), "part.ll", m.Extract(m.Functions))
	for _, clang := range testkit.Clangs {
		testkit.Output(t, clang, "-w", "-S", "-o", "-", part)
	}
}
