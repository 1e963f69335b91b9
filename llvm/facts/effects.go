package facts

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// effects is what a call can do, apart from work on its own variables.
type effects struct {
	reads, writes []ir.Node // The type tags of its accesses. A missing tag stands for any type.
	opaque        bool      // It may do input or output, or synchronize with another thread.
}

var (
	anyType  = []ir.Node{{}}
	anything = effects{reads: anyType, writes: anyType, opaque: true}

	// The math library writes nothing but errno.
	mathFunction = regexp.MustCompile(`^(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|fmod|ldexp|erfc?|l?l?(rint|round))[fl]?$`)
	readsOnly    = regexp.MustCompile(`\b(readnone|readonly|inaccessiblememonly)\b|memory\(((\w+: )?(none|read)(, )?|inaccessiblemem: \w+(, )?)+\)`)
	bookkeeping  = []string{"llvm.lifetime.", "llvm.stack", "llvm.prefetch", "llvm.invariant.", "llvm.assume", "llvm.experimental.noalias"}
	blockWrites  = []string{"llvm.memcpy", "llvm.memmove", "llvm.memset"}
)

func hasAnyPrefix(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func (m *Module) effectsOf(call *ir.Instruction) effects {
	name := call.Callee()
	known, ok := m.effects[name]
	if !ok {
		m.effects[name] = anything // The answer for a function that calls itself.
		known = m.calleeEffects(call)
		m.effects[name] = known
	}
	return known
}

func (m *Module) calleeEffects(call *ir.Instruction) effects {
	name := call.Callee()
	if callee := m.Callee(call); callee != nil {
		return callee.effects()
	}
	switch attributes := m.IR.Attributes(m.IR.Global(name)); {
	case name == "":
		return anything
	case mathFunction.MatchString(name), hasAnyPrefix(name, bookkeeping), readsNothing(attributes):
		return effects{}
	case readsOnly.MatchString(attributes):
		return effects{reads: anyType}
	}
	return anything
}

func (f *Function) effects() effects {
	var total effects
	add := func(list *[]ir.Node, tags ...ir.Node) {
		for _, tag := range tags {
			if !slices.Contains(*list, tag) {
				*list = append(*list, tag)
			}
		}
	}
	isLocal := func(pointer string) bool { return f.IsSlot(pointer) || all(f.Origins(pointer), f.IsSlot) }
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			pointer, writes := written(in)
			switch {
			case f.IsOpaque(in):
				return anything
			case in.Op == "load" && !isLocal(in.Pointer()), writes && in.IsCall():
				add(&total.reads, in.Attachment("tbaa"))
			case in.IsCall():
				add(&total.reads, f.module.effectsOf(in).reads...)
				add(&total.writes, f.module.effectsOf(in).writes...)
			}
			if writes && !isLocal(pointer) {
				add(&total.writes, in.Attachment("tbaa"))
			}
		}
	}
	return total
}

// written returns the address of an instruction that writes to one place only.
func written(in *ir.Instruction) (pointer string, ok bool) {
	if in.Op == "store" {
		return in.Pointer(), true
	}
	if name := in.Callee(); name != "" && hasAnyPrefix(name, blockWrites) {
		return in.Operand(0).Value, true
	}
	return "", false
}

// IsOpaque reports whether the world outside the thread can see the instruction, or act through it.
func (f *Function) IsOpaque(in *ir.Instruction) bool {
	switch in.Op {
	case "load", "store":
		return isVolatileOrAtomic(in)
	case "atomicrmw", "cmpxchg", "fence", "va_arg":
		return true
	}
	_, plain := written(in)
	return in.IsCall() && !plain && f.module.effectsOf(in).opaque
}

// MayWrite reports whether a call may change memory other than the callee's own variables, or is opaque.
func (f *Function) MayWrite(call *ir.Instruction) bool {
	return len(f.module.effectsOf(call).writes) > 0
}

// IsAccessor reports a call of a C++ method with no arguments that only reads, such as v.size().
func (f *Function) IsAccessor(call *ir.Instruction) bool {
	callee := f.Module.Function(call.Callee())
	if callee == nil || len(callee.Params()) != 1 || callee.Params()[0].Value != marks.This {
		return false
	}
	return !f.MayWrite(call)
}

// MustFinish reports whether C lets the compiler assume that a loop ends.
func (f *Function) MustFinish(l *ir.Loop) bool {
	if _, marked := l.Metadata().Property(marks.MustProgress); !marked {
		return false
	}
	for in := range l.Instructions() {
		if f.IsOpaque(in) {
			return false
		}
	}
	return true
}

// TouchesNoMemory reports whether the compiler knows a call to be free of effects, errno included.
func TouchesNoMemory(call *ir.Instruction) bool {
	m := call.Block.Function.Module
	return readsNothing(m.Attributes(call.Args)) || readsNothing(m.Attributes(m.Global(call.Callee())))
}

func readsNothing(attributes string) bool {
	return strings.Contains(attributes, "readnone") || strings.Contains(attributes, "memory(none)")
}

// IsPureIntrinsic reports a call that is only arithmetic.
func IsPureIntrinsic(in *ir.Instruction) bool {
	return strings.HasPrefix(in.Callee(), "llvm.") && TouchesNoMemory(in)
}
