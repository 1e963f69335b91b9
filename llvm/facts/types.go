package facts

import (
	"strconv"

	"loopls/llvm/ir"
)

// TypesMayAlias reports whether C's rule on effective types lets two loads or stores reach the same memory.
func TypesMayAlias(a, b *ir.Instruction) bool {
	return tagsMayAlias(a.Attachment("tbaa"), b.Attachment("tbaa"))
}

// tagsMayAlias mirrors LLVM's matchAccessTags. A missing tag stands for any type.
//
//	!7 = !{!8, !9, i64 4}                    a tag: an int, 4 bytes into a struct point
//	!8 = !{!"point", !9, i64 0, !9, i64 4}   a struct: its members and their offsets
//	!9 = !{!"int", !5, i64 0}                a scalar: its parent, which is char
func tagsMayAlias(a, b ir.Node) bool {
	if a.ID == b.ID {
		return true
	}
	x, xKnown := readTag(a)
	y, yKnown := readTag(b)
	return !xKnown || !yKnown || x.encloses(y) || y.encloses(x)
}

// tagsMayAlias keeps the answers, since tracing memory asks for the same few pairs many times.
func (m *Module) tagsMayAlias(a, b ir.Node) bool {
	if !a.Exists() || !b.Exists() {
		return true
	}
	key := [2]int{a.ID, b.ID}
	may, known := m.tagsAlias[key]
	if !known {
		may = tagsMayAlias(a, b)
		m.tagsAlias[key] = may
	}
	return may
}

// A tag says which type an access moves, and where that lies in the outermost struct that the source names.
type tag struct {
	base, accessed ir.Node
	offset         int
}

func readTag(node ir.Node) (tag, bool) {
	fields := node.Elements()
	if len(fields) < 3 {
		return tag{}, false
	}
	return tag{base: fields[0], accessed: fields[1], offset: number(fields[2])}, true
}

// encloses walks from t's base type through the member accessed, and on to ever
// more general types. It reports whether that way passes what inner accesses.
func (t tag) encloses(inner tag) bool {
	kind, offset := t.base, t.offset
	for range maxDepth {
		if kind.ID == inner.base.ID {
			return offset == inner.offset || inner.base.ID == inner.accessed.ID
		}
		fields, member := kind.Elements(), 0
		for i := 1; i+1 < len(fields) && number(fields[i+1]) <= offset; i += 2 {
			member = i
		}
		if member == 0 {
			return false
		}
		kind, offset = fields[member], offset-number(fields[member+1])
	}
	return true
}

func number(n ir.Node) int {
	value, _ := strconv.Atoi(n.Value())
	return value
}
