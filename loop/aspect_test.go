package loop

import "testing"

func TestSumThatFallsIntoOrderIsALoss(t *testing.T) {
	summing := func(ordered bool) InUnit {
		plan := Vectorized{Width: 4, Interleave: 2, Carried: []Carried{{Variable: Name("sum"), Ordered: ordered}}}
		return InUnit{Unit: &Unit{}, Loop: Loop{Copies: []Copy{{Function: "f", Role: Main, Results: []Result{Apply(plan)}}}}}
	}
	found := Compare(summing(false), summing(true), CompareOptions{})
	if len(found) != 1 || found[0].Aspect != AspectReduction || found[0].Direction != Lost {
		t.Errorf("got %+v", found)
	}
	if found := Compare(summing(true), summing(true), CompareOptions{}); len(found) != 0 {
		t.Errorf("the same loop differs: %+v", found)
	}
}
