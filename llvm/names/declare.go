package names

import (
	"strings"

	"loopls/llvm/ir"
)

var tagKeywords = map[string]string{"structure_type": "struct ", "union_type": "union ", "enumeration_type": "enum "}

// TypeName returns the term's type as C spells it before a variable's name: "int " or "const float *".
// It is "" for a type that has no such spelling, as an array or a pointer to a function.
func (t Term) TypeName() string {
	if t.kind.isArray() {
		return ""
	}
	node := t.kind.declared
	for node.Field("tag") == "DW_TAG_const_type" || node.Field("tag") == "DW_TAG_restrict_type" {
		node = node.Ref("baseType")
	}
	if !node.Exists() {
		return ""
	}
	return typeName(node, 0)
}

func typeName(node ir.Node, depth int) string {
	tag, name := strings.TrimPrefix(node.Field("tag"), "DW_TAG_"), node.Field("name")
	switch {
	case !node.Exists():
		return "void "
	case name != "":
		return tagKeywords[tag] + name + " "
	case depth > maxDepth || tag != "pointer_type" && tag != "const_type":
		return ""
	}
	switch inner := typeName(node.Ref("baseType"), depth+1); {
	case inner == "":
		return ""
	case tag == "pointer_type":
		return inner + "*"
	case strings.HasSuffix(inner, "*"):
		return inner + "const "
	default:
		return "const " + inner
	}
}
