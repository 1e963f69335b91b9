package loop

// LinkRegister is where a Cortex-M's one hardware loop counts.
const LinkRegister = "lr"

// TooLong is the code of a body that a hardware loop's end cannot jump back over.
const TooLong Code = "too-long"

// Codes of tail predication, beside ControlFlow and UnsupportedOperation.
const (
	ScalarTail Code = "scalar-tail" // The vectorizer left the last iterations to scalar code.
	NoMask     Code = "no-mask"     // The source is vector code, and masks no lanes.
	MaskCount  Code = "mask-count"  // The masks are not those that the hardware would make.
	Unmasked   Code = "unmasked"    // An operation needs the lanes that the hardware would switch off.
)

// UnitOff is the detail of a disabled vectorizer whose one subject is the flag that switches the vector unit on.
const UnitOff Detail = "unit-off"

// Instruction returns the name by which the loop is found in the assembly.
func (h HardwareLoop) Instruction() string {
	switch {
	case h.TailPredicated:
		return "letp"
	case h.Register == LinkRegister:
		return "le"
	}
	return h.Register
}

func (h HardwareLoop) verdict() Verdict {
	switch {
	case h.TailPredicated:
		return Verdict{Kind: PredicateTail, Pass: PassHardwareLoop}
	case h.Register == LinkRegister: // There is no other to tell it from.
		return Verdict{Kind: UseHardwareLoop, Pass: PassHardwareLoop}
	}
	return Verdict{Kind: UseHardwareLoop, Pass: PassHardwareLoop, Form: Form{Register: h.Register}}
}

// IsTailPredicated reports whether the copy is a hardware loop that switches off the lanes past its end.
func (c Copy) IsTailPredicated() bool {
	hardware, _ := Find[HardwareLoop](c)
	return hardware.TailPredicated
}

// tailPredicationScore applies to hardware loops that have a tail, so that losing the loop or its vectors is not counted twice.
func tailPredicationScore(_ InUnit, c Copy) (int, bool) {
	return point(c.IsTailPredicated()), c.IsTailPredicated() || c.Refusal(PassTailPredication) != nil
}
