package ir_test

import (
	"testing"

	"loopls/llvm/ir"
)

func TestLayout(t *testing.T) {
	m, err := ir.Parse("%struct.s = type { i8, [3 x i16], double, <{ i8, i32 }> }\n%struct.self = type { %struct.self }\n")
	if err != nil {
		t.Fatal(err)
	}
	sizes := map[string]int64{"i1": 1, "i24": 4, "ptr": 8, "<3 x float>": 16, "[2 x [5 x i32]]": 40, "%struct.s": 24,
		"%struct.self": 0, "<vscale x 4 x i32>": 0}
	for kind, want := range sizes {
		if got := m.Size(kind); got != want {
			t.Errorf("Size(%s) = %d, want %d", kind, got, want)
		}
	}
	for index, want := range []int64{0, 2, 8, 16} {
		if _, got := m.Member("%struct.s", int64(index)); got != want {
			t.Errorf("field %d is at %d, want %d", index, got, want)
		}
	}
}
