package names

import (
	"strings"

	"loopls/llvm/ir"
)

// maxDepth ends every walk over types and values, which damaged input can make circular.
const maxDepth = 24

// A sourceType is a type of the debug information, without typedefs and qualifiers.
type sourceType struct {
	node ir.Node
	tag  string
	rank int // How many of an array's dimensions are indexed already.

	declared ir.Node // With its typedefs and qualifiers.

	lowered string // The IR type instead, of a variable that has no debug information.
}

func typeOf(node ir.Node) sourceType {
	declared := node
	for range maxDepth {
		switch tag := strings.TrimPrefix(node.Field("tag"), "DW_TAG_"); tag {
		case "typedef", "const_type", "volatile_type", "restrict_type", "atomic_type", "enumeration_type":
			node = node.Ref("baseType")
		default:
			return sourceType{node: node, tag: tag, declared: declared}
		}
	}
	return sourceType{}
}

func (t sourceType) isArray() bool     { return t.tag == "array_type" || strings.HasPrefix(t.lowered, "[") }
func (t sourceType) isReference() bool { return strings.HasSuffix(t.tag, "reference_type") }
func (t sourceType) isPointer() bool   { return t.tag == "pointer_type" || t.isReference() }

func (t sourceType) isRecord() bool {
	return t.tag == "structure_type" || t.tag == "class_type" || t.tag == "union_type"
}

// element returns what a pointer points to or an array holds.
func (t sourceType) element() sourceType {
	if _, element, ok := strings.Cut(t.lowered, " x "); ok {
		return sourceType{lowered: strings.TrimSuffix(element, "]")}
	}
	if t.isArray() && t.rank+1 < len(t.node.Ref("elements").Elements()) {
		t.rank++
		return t
	}
	if t.isArray() || t.isPointer() {
		return typeOf(t.node.Ref("baseType"))
	}
	return sourceType{}
}

// size is in bytes, and 0 where it is not fixed.
func (t sourceType) size() int64 {
	if t.rank == 0 {
		return int64(t.node.IntField("size") / 8)
	}
	size := int64(typeOf(t.node.Ref("baseType")).node.IntField("size") / 8)
	for _, dimension := range t.node.Ref("elements").Elements()[t.rank:] {
		size *= int64(max(dimension.IntField("count"), 0))
	}
	return size
}

// A Class says how a value's bits are read.
type Class int

// The classes of value.
const (
	Other Class = iota
	Signed
	Unsigned
	Pointer
	floating
)

var encodings = map[string]Class{
	"DW_ATE_signed": Signed, "DW_ATE_signed_char": Signed,
	"DW_ATE_unsigned": Unsigned, "DW_ATE_unsigned_char": Unsigned, "DW_ATE_boolean": Unsigned, "DW_ATE_UTF": Unsigned,
	"DW_ATE_float": floating,
}

func (t sourceType) class() Class {
	if t.isPointer() {
		return Pointer
	}
	return encodings[t.node.Field("encoding")]
}

// is reports whether clang lowers the type to kind.
func (t sourceType) is(m *ir.Module, kind string) bool {
	switch class := t.class(); {
	case t.lowered != "":
		return t.lowered == kind
	case kind == "" || kind == "ptr":
		return class == Pointer
	case kind[0] == '[':
		return t.isArray() && t.size() == m.Size(kind)
	case t.size() != m.Size(kind):
		return false
	case kind[0] == '%' || kind[0] == '{':
		return t.isRecord() || t.node.Field("encoding") == "DW_ATE_complex_float"
	case kind[0] == '<':
		return t.isArray()
	case kind[0] == 'i':
		return class == Signed || class == Unsigned
	default:
		return class == floating
	}
}

// A member is a field or a base class.
type member struct {
	name   string // Empty for a base class and for an anonymous struct or union.
	offset int64
	kind   sourceType

	inherited bool
	internal  bool           // Only a library's own code names it.
	uses      map[string]int // For a base class: how many members of the derived one have each name.
}

func (m member) isBase() bool { return m.inherited }

func (n *Names) members(record sourceType) []member {
	members, known := n.records[record.node.ID]
	if known {
		return members
	}
	for _, node := range record.node.Ref("elements").Elements() {
		tag, flags := node.Field("tag"), node.Field("flags")
		if (tag == "DW_TAG_member" || tag == "DW_TAG_inheritance") &&
			!strings.Contains(flags, "BitField") && !strings.Contains(flags, "Static") && !strings.Contains(flags, "Virtual") {
			members = append(members, member{
				name: node.Field("name"), offset: int64(node.IntField("offset") / 8), kind: typeOf(node.Ref("baseType")),
				inherited: tag == "DW_TAG_inheritance", internal: n.isInternal(record, node),
			})
		}
	}
	n.records[record.node.ID] = members
	n.qualifyRepeats(members)
	return members
}
