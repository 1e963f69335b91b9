package marks

import "strings"

// The values of clang's front end (CGExprScalar.cpp, CGCleanup.cpp, SemaStmt.cpp).
const (
	Increment      Prefix = "%inc"
	Decrement      Prefix = "%dec"
	Negation       Prefix = "%neg"
	ToBool         Prefix = "%tobool"
	ByteDifference Prefix = "%sub.ptr.sub" // Of two pointers.
	Difference     Prefix = "%sub.ptr.div" // The same, in elements.
	RangeObject    Prefix = "%__range"     // The hidden reference of a range-for.
	RangeIterator  Prefix = "%__begin"
	CleanupTarget  Prefix = "%cleanup.dest" // The number of the block to go to after a scope's cleanup.

	CleanupSlot = "%cleanup.dest.slot"
	This        = "%this"
)

// More blocks of clang's front end.
const (
	OpenMPBlock Prefix = "omp."
	ChoiceFalse Prefix = "cond.false" // The last operand of ?:.
)

// ParameterSlot ends the name of the stack slot that holds a parameter in lowered IR.
const ParameterSlot = ".addr"

// SlotOf returns the stack slot that mem2reg made a phi of: "%n.addr" for "%n.addr.07", and "%i" for "%i.0.i".
func SlotOf(phi string) (slot string, ok bool) {
	slot, _, _ = strings.Cut(phi, ".")
	if strings.HasPrefix(phi, slot+ParameterSlot+".") {
		slot += ParameterSlot
	}
	number := strings.TrimPrefix(phi[len(slot):], ".")
	return slot, number != "" && '0' <= number[0] && number[0] <= '9'
}

// Forwarded is the phi with which LoopLoadElimination replaces a load of what the last iteration stored.
const Forwarded Prefix = "%store_forwarded"

// Promoted is on the load that LICM puts before a loop, when it keeps a value in a register.
const Promoted Suffix = "promoted"

// UnrolledEntry is on the preheader that the unroller puts between a loop and its own test of the count.
const UnrolledEntry Suffix = "new"

// Inlinings returns how many times a block or a value was inlined. The inliner appends ".i" each time.
func Inlinings(name string) int {
	n := 0
	for _, suffix := range strings.Split(name, ".")[1:] {
		if withoutNumber(suffix) == "i" {
			n++
		}
	}
	return n
}

// CRCTable is the table that LoopIdiomRecognize makes for a bitwise CRC.
const CRCTable Prefix = "@.crctable"
