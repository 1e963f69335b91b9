package loop

import "slices"

// This file says what may keep a loop slow although no pass refused it.

// ScatteredAccesses returns the accesses that the main copies' vector code gathers, strides or makes lane by lane.
func (l Loop) ScatteredAccesses() []Access {
	var found []Access
	for _, c := range l.MainCopies() {
		vector, _ := Find[Vectorized](c)
		for _, a := range vector.Accesses {
			if a.Pattern != Contiguous && a.Pattern != Uniform && !slices.ContainsFunc(found, a.Equal) {
				found = append(found, a)
			}
		}
	}
	return found
}

// SumsInOrder reports vector code that adds floats one lane after another.
func (l Loop) SumsInOrder() bool {
	return slices.ContainsFunc(l.Warnings, func(w Warning) bool { return w.Detail == LanesInOrder }) ||
		slices.ContainsFunc(l.MainCopies(), func(c Copy) bool { return c.NoGain == SumInOrder })
}

// IsUnrolledToScalars reports a full unrolling that left no vector code.
func (c Copy) IsUnrolledToScalars() bool {
	unrolled, _ := Find[Unrolled](c)
	return unrolled.Full && unrolled.Code == AllScalar && !c.IsVectorCode()
}

// HasPacketsToSpare reports an innermost hardware loop without calls that takes more than one packet for each element.
func (c Copy) HasPacketsToSpare() bool {
	return c.Has(PassHardwareLoop) && c.Machine != nil && !c.Machine.Partial && c.Machine.PacketsPerElement() > 1
}
