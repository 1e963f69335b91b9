package tripcount

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// effects is what a call can do, apart from work on its own variables.
type effects struct {
	reads, writes []ir.Node // The type tags of its accesses. A missing tag stands for any type.
	opaque        bool      // It may do input or output, or synchronize with another thread.
}

var (
	anything = effects{reads: []ir.Node{{}}, writes: []ir.Node{{}}, opaque: true}

	// The math library writes nothing but errno.
	mathFunction = regexp.MustCompile(`^(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|fmod|ldexp|erfc?|l?l?(rint|round))[fl]?$`)
	readsOnly    = regexp.MustCompile(`\b(readnone|readonly|inaccessiblememonly)\b|memory\(((\w+: )?(none|read)(, )?|inaccessiblemem: \w+(, )?)+\)`)
	bookkeeping  = []string{"llvm.lifetime.", "llvm.stack", "llvm.prefetch", "llvm.invariant.", "llvm.assume", "llvm.experimental.noalias"}
)

func (c *Counter) effectsOf(call *ir.Instruction) effects {
	name := call.Callee()
	known, ok := c.effects[name]
	if !ok {
		c.effects[name] = anything // For recursion, and for indirect calls.
		known = c.calleeEffects(name)
		c.effects[name] = known
	}
	return known
}

func (c *Counter) calleeEffects(name string) effects {
	f := c.body(name)
	switch {
	case name == "":
		return anything
	case f != nil:
		return f.effects()
	case mathFunction.MatchString(name), slices.ContainsFunc(bookkeeping, func(p string) bool { return strings.HasPrefix(name, p) }):
		return effects{}
	case readsOnly.MatchString(c.module.Attributes(c.module.Global(name))):
		return effects{reads: anything.reads}
	}
	return anything
}

// body returns a function's definition, unless the linker may put another in its place.
func (c *Counter) body(name string) *function {
	if f := c.module.Function(name); f != nil && !strings.Contains(f.Header, " weak ") {
		return c.function(f)
	}
	return nil
}

func (f *function) effects() effects {
	var total effects
	add := func(list *[]ir.Node, tags ...ir.Node) {
		for _, tag := range tags {
			if !slices.Contains(*list, tag) {
				*list = append(*list, tag)
			}
		}
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			switch pointer, writes := written(in); {
			case f.isOpaque(in):
				return anything
			case writes && !f.isLocal(pointer):
				add(&total.writes, in.Attachment("tbaa"))
			case writes && in.IsCall(), in.Op == "load" && !f.isLocal(in.Operand(0).Value):
				add(&total.reads, in.Attachment("tbaa"))
			case in.IsCall():
				add(&total.reads, f.effectsOf(in).reads...)
				add(&total.writes, f.effectsOf(in).writes...)
			}
		}
	}
	return total
}

var blockWrites = []string{"llvm.memcpy", "llvm.memmove", "llvm.memset"}

// written returns the address of an instruction that writes to one place only.
func written(in *ir.Instruction) (pointer string, ok bool) {
	if in.Op == "store" {
		return in.Operand(1).Value, true
	}
	if name := in.Callee(); name != "" && slices.ContainsFunc(blockWrites, func(p string) bool { return strings.HasPrefix(name, p) }) {
		return in.Operand(0).Value, true
	}
	return "", false
}

// isOpaque reports whether the world outside the thread can see the instruction, or act through it.
func (f *function) isOpaque(in *ir.Instruction) bool {
	switch in.Op {
	case "load", "store":
		return in.Has("volatile") || in.Has("atomic")
	case "atomicrmw", "cmpxchg", "fence", "va_arg":
		return true
	}
	_, plain := written(in)
	return in.IsCall() && !plain && f.effectsOf(in).opaque
}

// mustFinish reports whether C lets the compiler assume that the loop ends.
func (f *function) mustFinish(l *ir.Loop) bool {
	if _, marked := l.Metadata().Property("llvm.loop.mustprogress"); !marked {
		return false
	}
	for in := range l.Instructions() {
		if f.isOpaque(in) {
			return false
		}
	}
	return true
}
