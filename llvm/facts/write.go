package facts

import (
	"slices"

	"loopls/llvm/ir"
)

// A region is the memory that an access touches, as far as its text shows.
type region struct {
	base     string // The pointer under all address arithmetic. "" for whatever a callee can reach.
	offset   int64
	size     int64 // 0 if the offset or the size is not fixed.
	tags     []ir.Node
	variable bool     // It is a plain variable, which nothing else overlaps.
	objects  []string // Those that base may point into.
}

func (f *Function) region(pointer string, size int64, tags ...ir.Node) region {
	r := region{base: pointer, size: size, tags: tags, variable: f.IsVariable(pointer)}
	if r.variable {
		return r
	}
	for range maxDepth {
		in := f.Definition(r.base)
		if in == nil || in.Op != "getelementptr" {
			break
		}
		offset, scaled, ok := f.Module.Displacement(in)
		if r.base, r.offset = in.Operand(0).Value, r.offset+offset; !ok || len(scaled) > 0 {
			r.size = 0
		}
	}
	r.objects = f.Objects(r.base)
	return r
}

// isPrivate reports whether an object is on the stack, and a callee can reach it only through its arguments.
func (f *Function) isPrivate(object string) bool { return f.IsSlot(object) && !f.escapes(object) }

// A write is an instruction that may change memory.
type write struct {
	in     *ir.Instruction
	index  int // In its block.
	region region
}

func (f *Function) writesOf(b *ir.Block) []write {
	writes, known := f.writes[b]
	if !known {
		for i, in := range b.Instructions {
			for _, r := range f.writtenBy(in) {
				writes = append(writes, write{in, i, r})
			}
		}
		f.writes[b] = writes
	}
	return writes
}

func (f *Function) writtenBy(in *ir.Instruction) []region {
	pointer, single := written(in)
	switch {
	case in.Op == "store" && in.Has("atomic"):
		return []region{{tags: anyType}, f.region(pointer, 0, anyType...)}
	case in.Op == "store":
		return []region{f.region(pointer, f.Module.Size(in.Type()), in.Attachment("tbaa"))}
	case single:
		return []region{f.region(pointer, 0, anyType...)}
	case in.IsCall():
		return f.writtenByCall(in)
	case f.IsOpaque(in) && (in.Op != "load" || in.Has("atomic")):
		return []region{{tags: anyType}} // Another thread's writes become visible.
	}
	return nil
}

func (f *Function) writtenByCall(call *ir.Instruction) []region {
	tags := f.module.effectsOf(call).writes
	if len(tags) == 0 {
		return nil
	}
	regions := []region{{tags: tags}}
	for _, arg := range call.Operands() {
		if arg.Type != "ptr" {
			continue
		}
		for _, object := range f.Objects(arg.Value) {
			if f.isPrivate(object) {
				regions = append(regions, f.region(object, 0, anyType...))
			}
		}
	}
	return regions
}

// An overlap says how a write relates to a read.
type overlap int

const (
	disjoint overlap = iota
	partial          // They may share some bytes.
	identical
)

func (f *Function) overlap(write, read region) overlap {
	if write.base != read.base && f.lieApart(write, read) {
		return disjoint
	}
	if write.size > 0 && read.size > 0 && f.sameBase(write.base, read.base) {
		switch {
		case write.offset == read.offset && write.size == read.size:
			return identical
		case write.offset+write.size <= read.offset || read.offset+read.size <= write.offset:
			return disjoint
		}
		return partial
	}
	for _, a := range write.tags {
		if slices.ContainsFunc(read.tags, func(b ir.Node) bool { return f.module.tagsMayAlias(a, b) }) {
			return partial
		}
	}
	return disjoint
}

// lieApart reports whether two regions with different bases are in different objects.
func (f *Function) lieApart(a, b region) bool {
	switch {
	case a.variable || b.variable:
		return true
	case a.base == "":
		return all(b.objects, f.isPrivate)
	case b.base == "":
		return all(a.objects, f.isPrivate)
	}
	return !f.mayShareObject(a.objects, b.objects)
}

// sameBase compares only pointers that variables hold. To trace other memory for it would be circular.
func (f *Function) sameBase(a, b string) bool {
	if a == b {
		return true
	}
	variable := f.variableRead(a)
	return variable != "" && variable == f.variableRead(b) && f.versionRead(f.Def(a)) == f.versionRead(f.Def(b))
}
