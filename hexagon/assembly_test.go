package hexagon

import (
	"reflect"
	"testing"

	"loopls/loop"
)

// nestedListing has an :endloop1 before its label, an extended set-up, two arms of unequal length and a spill.
const nestedListing = `	.globl	f                               // -- Begin function f
// %bb.0:                               // %entry
	{
		loop1(##.LBB0_2,r1)
		jump .LBB0_2
	}
.LBB0_1:                                // %latch
                                        //   in Loop: Header=BB0_2 Depth=1
	{
		nop
		memw(r29+#4) = r3
	} :endloop1                             // 4-byte Folded Spill
	{
		jumpr r31
	}
.LBB0_2:                                // Block address taken
                                        // %outer
                                        // =>This Loop Header: Depth=1
                                        //     Child Loop BB0_3 Depth 2
	{
		loop0(.LBB0_3,#16)
	}
.LBB0_3:                                // %inner
                                        //   Parent Loop BB0_2 Depth=1
                                        // =>  This Inner Loop Header: Depth=2
	{
		r2 = memw(r0++#4)
		p0 = cmp.eq(r2,#0); if (p0.new) jump:nt .LBB0_5
	}
// %bb.4:                               // %then
                                        //   in Loop: Header=BB0_3 Depth=2
	{
		r3 = add(r3,r2)
	}
	{
		r3 = asl(r3,#1)
		r4 = #1 ; jump .LBB0_6
	}
.LBB0_5:                                // %else
                                        //   in Loop: Header=BB0_3 Depth=2
	{
		r3 = #0
	}
.LBB0_6:                                //   in Loop: Header=BB0_3 Depth=2
	{
		nop
	} :endloop0
// %bb.7:                               //   in Loop: Header=BB0_2 Depth=1
	{
		jump .LBB0_1
	}
                                        // -- End function
`

func TestPacketsAreCountedAlongPaths(t *testing.T) {
	f := readAssembly(nestedListing)["f"]
	outer, inner := f.loops[0], f.loops[1]
	if got, want := f.count(inner), (loop.Machine{Packets: 4, FewestPackets: 3, Slots: 5}); !reflect.DeepEqual(got, want) {
		t.Errorf("inner loop: got %+v, want %+v", got, want)
	}
	if got, want := f.count(outer), (loop.Machine{Packets: 3, Slots: 3, Partial: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("outer loop: got %+v, want %+v", got, want)
	}
	if !outer.setup.extended || outer.setup.immediate || inner.setup.extended || !inner.setup.immediate {
		t.Errorf("set-ups: got %+v and %+v", outer.setup, inner.setup)
	}
	if spills, reloads := f.spills(outer); spills != 1 || reloads != 0 {
		t.Errorf("got %d spills and %d reloads, want 1 and 0", spills, reloads)
	}
}

// sideEntryListing has a loop0 that is also entered in its middle, so that the comments name only the loop around it.
const sideEntryListing = `	.globl	f                               // -- Begin function f
.LBB0_1:                                // =>This Inner Loop Header: Depth=1
	{
		loop0(.LBB0_2,r1)
		if (p0) jump:nt .LBB0_3
	}
.LBB0_2:                                //   in Loop: Header=BB0_1 Depth=1
	{
		r3 = add(r3,r2)
	}
.LBB0_3:                                //   in Loop: Header=BB0_1 Depth=1
	{
		r2 = memw(r0++#4)
	}
	{
		nop
	} :endloop0
// %bb.4:                               //   in Loop: Header=BB0_1 Depth=1
	{
		if (p1) jump:nt .LBB0_1
	}
                                        // -- End function
`

func TestALoopWithASecondEntryIsCounted(t *testing.T) {
	f := readAssembly(sideEntryListing)["f"]
	inner := f.addLoop(f.labels["BB0_2"], f.setups[0])
	if got, want := f.count(inner), (loop.Machine{Packets: 3, Slots: 2}); !reflect.DeepEqual(got, want) {
		t.Errorf("inner loop: got %+v, want %+v", got, want)
	}
	if got, want := f.count(f.loops[0]), (loop.Machine{Packets: 2, Slots: 3, Partial: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("outer loop: got %+v, want %+v", got, want)
	}
}

func FuzzReadAssembly(f *testing.F) {
	f.Add(nestedListing)
	f.Add(sideEntryListing)
	f.Fuzz(func(t *testing.T, text string) {
		for _, function := range readAssembly(text) {
			for _, l := range function.loops {
				function.spills(l)
				if m := function.count(l); m.FewestPackets > m.Packets {
					t.Fatalf("the shortest path is longer than the longest: %+v", m)
				}
			}
		}
	})
}
