package tripcount

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// A reach is the memory that an access touches, as far as its text shows.
type reach struct {
	base   string // The pointer under all address arithmetic.
	offset int64
	size   int64 // 0 if the offset or the size is not fixed.
	tags   []ir.Node
}

// definition also reads constant addresses.
func (f *function) definition(value string) *ir.Instruction {
	if in := f.Def(value); in != nil {
		return in
	}
	return names.ConstantAddress(f.Function, value)
}

func (f *function) reach(pointer string, size int64, tags ...ir.Node) reach {
	r := reach{pointer, 0, size, tags}
	for range maxDepth {
		in := f.definition(r.base)
		if in == nil || in.Op != "getelementptr" {
			break
		}
		offset, scaled := f.displacement(in)
		if r.base, r.offset = in.Operand(0).Value, r.offset+offset; len(scaled) > 0 {
			r.size = 0
		}
	}
	return r
}

type scaledIndex struct {
	ir.Operand
	stride int64
}

// displacement returns how far a getelementptr moves: a constant, and each variable index with its stride.
func (f *function) displacement(gep *ir.Instruction) (offset int64, scaled []scaledIndex) {
	kind := "[0 x " + gep.Type() + "]"
	for i, index := range gep.Operands() {
		if i > 0 {
			constant, known := index.Int()
			inner, bytes := f.Module.Member(kind, constant)
			if kind, offset = inner, offset+bytes; !known {
				scaled = append(scaled, scaledIndex{index, f.Module.Size(inner)})
			}
		}
	}
	return offset, scaled
}

func (f *function) isSlot(value string) bool {
	in := f.Def(value)
	return in != nil && in.Op == "alloca"
}

func (f *function) isLocal(pointer string) bool { return f.isSlot(f.reach(pointer, 0).base) }

// isPrivate reports whether a value is a local variable whose address is kept nowhere.
func (f *function) isPrivate(value string) bool {
	private, known := f.private[value]
	if !known {
		private = f.isSlot(value) && !f.escapes(value, 0)
		f.private[value] = private
	}
	return private
}

// escapes reports whether a pointer can be used other than by the instructions and calls that name it.
func (f *function) escapes(pointer string, depth int) bool {
	return depth >= maxDepth || slices.ContainsFunc(f.Users(pointer), func(user *ir.Instruction) bool {
		switch user.Op {
		case "load", "icmp":
			return false
		case "store":
			return user.Operand(0).Value == pointer
		case "getelementptr":
			return f.escapes(user.Name, depth+1)
		}
		if _, copies := written(user); copies || strings.HasPrefix(user.Callee(), "llvm.lifetime.") {
			return false
		}
		callee := f.body(user.Callee())
		for i, arg := range user.Operands() {
			if arg.Value == pointer && (callee == nil || callee.keeps(i)) {
				return true
			}
		}
		return callee == nil
	})
}

// keeps reports whether an argument can be used after the function returns. Accessors are taken to.
func (f *function) keeps(argument int) bool {
	kept, known := f.kept[argument]
	if known {
		return kept
	}
	f.kept[argument] = true // For recursion.
	params := f.Params()
	if argument >= len(params) || params[argument].Value == "%this" {
		return true
	}
	name := params[argument].Value
	kept = !f.isSlot(name+".addr") || len(f.Users(name)) != 1 || slices.ContainsFunc(f.Users(name+".addr"), func(user *ir.Instruction) bool {
		if user.Op == "load" {
			return f.escapes(user.Name, 0)
		}
		return user.Op != "store" || user.Operand(0).Value != name
	})
	f.kept[argument] = kept
	return kept
}

// source returns the variable, global or argument that a base pointer always points into, or "".
func (f *function) source(base string) string {
	in := f.Def(base)
	if in == nil || in.Op == "alloca" {
		if in == nil && !strings.HasPrefix(base, "%") && !strings.HasPrefix(base, "@") {
			return ""
		}
		return base
	}
	slot := in.Operand(0).Value
	if in.Op != "load" || !f.isPrivate(slot) {
		return ""
	}
	source, known := f.sources[slot]
	if !known {
		f.sources[slot] = ""
		source = f.storedSource(slot)
		f.sources[slot] = source
	}
	return source
}

func (f *function) storedSource(slot string) string {
	source := ""
	for _, user := range f.Users(slot) {
		if user.Op == "load" || strings.HasPrefix(user.Callee(), "llvm.lifetime.") {
			continue
		}
		if user.Op != "store" {
			return ""
		}
		base := f.reach(user.Operand(0).Value, 0).base
		if from := f.Def(base); from != nil && from.Op == "load" && from.Operand(0).Value == slot {
			continue // p++ stays in its object.
		}
		next := f.source(base)
		if next == "" || source != "" && next != source {
			return ""
		}
		source = next
	}
	return source
}

// apart reports whether two base pointers lead into different objects.
func (f *function) apart(a, b string) bool {
	a, b = f.source(a), f.source(b)
	if a == "" || b == "" || a == b {
		return false
	}
	isGlobal := func(s string) bool { return s[0] == '@' && !strings.Contains(f.Module.Global(s[1:]), " alias ") }
	return f.isSlot(a) || f.isSlot(b) || f.restricted[a] || f.restricted[b] || isGlobal(a) && isGlobal(b)
}

// sameBase looks only at pointers that it can compare without reading memory, which would be circular.
func (f *function) sameBase(a, b string) bool {
	held := func(base string) bool {
		in := f.Def(base)
		return in != nil && in.Op == "load" && f.isPrivate(f.reach(in.Operand(0).Value, 0).base) && f.isSlot(in.Operand(0).Value)
	}
	return a == b || held(a) && held(b) && f.Def(a).Operand(0).Value == f.Def(b).Operand(0).Value &&
		f.value(ir.Operand{Type: "ptr", Value: a}).Equal(f.value(ir.Operand{Type: "ptr", Value: b}))
}

// overlap says how a write relates to a read.
type overlap int

const (
	disjoint overlap = iota
	possible
	identical
)

func (f *function) overlap(write, read reach) overlap {
	if write.base != read.base && (f.isPrivate(write.base) || f.isPrivate(read.base) || f.apart(write.base, read.base)) {
		return disjoint
	}
	if write.size > 0 && read.size > 0 && f.sameBase(write.base, read.base) {
		switch {
		case write.offset == read.offset && write.size == read.size:
			return identical
		case write.offset+write.size <= read.offset || read.offset+read.size <= write.offset:
			return disjoint
		}
		return possible
	}
	for _, a := range write.tags {
		if slices.ContainsFunc(read.tags, func(b ir.Node) bool { return f.typesMayAlias(a, b) }) {
			return possible
		}
	}
	return disjoint
}

// typesMayAlias applies C's aliasing rules as clang encodes them in !tbaa tags.
func (c *Counter) typesMayAlias(a, b ir.Node) bool {
	if !a.Exists() || !b.Exists() || a.ID == b.ID {
		return true
	}
	key := [2]int{a.ID, b.ID}
	may, known := c.aliases[key]
	if !known {
		x, y := a.Elements(), b.Elements()
		may = len(x) < 3 || len(y) < 3 || encloses(x, y) || encloses(y, x)
		c.aliases[key] = may
	}
	return may
}

// encloses reports whether the way from outer's base type, through the member
// accessed and on to ever more general types, passes inner's base type at inner's offset.
func encloses(outer, inner []ir.Node) bool {
	number := func(n ir.Node) int64 {
		value, _ := ir.Operand{Value: n.Value()}.Int()
		return value
	}
	kind, offset := outer[0], number(outer[2])
	for range maxDepth {
		if kind.ID == inner[0].ID {
			return offset == number(inner[2])
		}
		fields, at := kind.Elements(), 0
		for i := 1; i+1 < len(fields) && number(fields[i+1]) <= offset; i += 2 {
			at = i
		}
		if at == 0 {
			return false
		}
		kind, offset = fields[at], offset-number(fields[at+1])
	}
	return true
}
