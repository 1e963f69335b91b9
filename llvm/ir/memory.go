package ir

import "strings"

// An Addressing says how the lanes of a load or store lie in memory.
type Addressing int

// The forms of addressing.
const (
	Adjacent  Addressing = iota // One after the other, as in every plain load and store.
	Strided                     // A fixed distance apart.
	Scattered                   // Each at its own address.
)

// A Transfer is a load or a store, be it an instruction or a vector intrinsic.
type Transfer struct {
	Store      bool
	Target     string // The address.
	Moved      string // The type.
	Addressing Addressing
}

// transferIntrinsics are the vector forms of load and store, by the start of their names.
var transferIntrinsics = []struct {
	prefix     string
	store      bool
	addressing Addressing
}{
	{"llvm.masked.load.", false, Adjacent},
	{"llvm.masked.store.", true, Adjacent},
	{"llvm.masked.gather.", false, Scattered},
	{"llvm.masked.scatter.", true, Scattered},
	{"llvm.vp.load.", false, Adjacent},
	{"llvm.vp.store.", true, Adjacent},
	{"llvm.vp.gather.", false, Scattered},
	{"llvm.vp.scatter.", true, Scattered},
	{"llvm.experimental.vp.strided.load.", false, Strided},
	{"llvm.experimental.vp.strided.store.", true, Strided},
}

// Transfer describes the instruction, if it is a load or a store in any form.
func (in *Instruction) Transfer() (t Transfer, ok bool) {
	t.Store, ok = in.Op == "store", in.Op == "load" || in.Op == "store"
	if callee := in.Callee(); strings.HasPrefix(callee, "llvm.") {
		for _, form := range transferIntrinsics {
			if strings.HasPrefix(callee, form.prefix) {
				t.Store, t.Addressing, ok = form.store, form.addressing, true
			}
		}
	}
	switch {
	case t.Store:
		t.Target, t.Moved = in.Operand(1).Value, in.Operand(0).Type
	case ok:
		t.Target, t.Moved = in.Operand(0).Value, in.Type()
	}
	return t, ok
}

// Pointer returns the address of a plain load or store, or "".
func (in *Instruction) Pointer() string {
	switch in.Op {
	case "load":
		return in.Operand(0).Value
	case "store":
		return in.Operand(1).Value
	}
	return ""
}

// Definition is Def, but also reads a constant getelementptr as if it were an instruction of f.
func (f *Function) Definition(value string) *Instruction {
	if !strings.HasPrefix(value, "getelementptr") {
		return f.Def(value)
	}
	_, list, _ := strings.Cut(value, "(")
	return &Instruction{Op: "getelementptr", Args: strings.TrimSuffix(list, ")"), Block: f.Blocks[0]}
}
