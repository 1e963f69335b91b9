package asm_test

import (
	"slices"
	"testing"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
)

const nest = `define void @f(i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %done
done:
  ret void
}
`

// listing has its latch before its header, and '#' in an operand.
const listing = `	.globl	f                               // -- Begin function f
	.file	1 "src" "a b.c"
// %bb.0:                               // %entry
	b	.LBB0_2
.LBB0_1:                                // %latch
                                        //   in Loop: Header=BB0_2 Depth=1
	ldr	x8, [sp, #8]                    // 8-byte Folded Reload
	cbz	x8, .LBB0_4
.LBB0_2:                                // %outer
                                        // =>This Loop Header: Depth=1
                                        //     Child Loop BB0_3 Depth 2
	str	x8, [sp, #8]                    // 8-byte Folded Spill
.LBB0_3:                                // %inner
                                        //   Parent Loop BB0_2 Depth=1
                                        // =>  This Inner Loop Header: Depth=2
	.loc	1 4 7 is_stmt 0                 // a b.c:4:7
	bl	g
.Ltmp0:
	cbnz	w0, .LBB0_3
	b	.LBB0_1
.LBB0_4:                                // %done
	ret
                                        // -- End function
`

func loopsOfNest(t testing.TB) []*ir.Loop {
	t.Helper()
	m, err := ir.Parse(nest)
	if err != nil {
		t.Fatal(err)
	}
	return m.Functions[0].Loops
}

func TestFind(t *testing.T) {
	f, loops := asm.Read(listing, "/project")["f"], loopsOfNest(t)
	outer, _ := f.Find(loops[0])
	if len(outer.Instructions) != 6 || outer.Spills != 1 || outer.Reloads != 1 || !outer.Nested {
		t.Errorf("outer loop: %+v", outer)
	}
	inner, _ := f.Find(loops[1])
	if !slices.Equal(inner.Instructions, []string{"bl g", "cbnz w0, .LBB0_3", "b .LBB0_1"}) || inner.Nested || !inner.Calls {
		t.Fatalf("inner loop: %+v", inner)
	}
	if got, want := inner.Lines[1].Source, (loop.Position{File: "/project/src/a b.c", Line: 4, Column: 7}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(listing)
	f.Add(`{"CodeRegions":[{"SummaryView":{"Iterations":100,"DispatchWidth":4}}],"TargetInfo":{"Resources":["P0"]}}`)
	loops := loopsOfNest(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = asm.ReadEstimates(text)
		for _, function := range asm.Read(text, "/") {
			if l, _ := function.Find(loops[0]); l.Spills+l.Reloads > len(l.Instructions) {
				t.Errorf("more spills than instructions: %+v", l)
			}
		}
	})
}
