package rewrite

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// A short std::string keeps its characters inside itself, and so does a small vector. What is reached
// through their pointer is then part of the object, so no promise can make `restrict` on it true.

// mayPointIntoItself reports whether a parameter points to a class that holds both a pointer and an array, or whose members are not known.
func mayPointIntoItself(parameter ir.Node) bool {
	pointer := underlying(parameter.Ref("type"))
	if tag := tagOf(pointer); tag != "pointer_type" && tag != "reference_type" && tag != "rvalue_reference_type" {
		return false
	}
	var found classParts
	found.read(pointer.Ref("baseType"))
	return found.unknown || found.pointer && found.array
}

// classParts says what an object holds by value, at any depth.
type classParts struct{ pointer, array, unknown bool }

func (c *classParts) read(debugType ir.Node) {
	debugType = underlying(debugType)
	switch tagOf(debugType) {
	case "pointer_type":
		c.pointer = true
	case "array_type":
		c.array = true
		c.read(debugType.Ref("baseType"))
	case "class_type", "structure_type", "union_type":
		// A class of the library that is instantiated elsewhere, as std::string is, has only a declaration.
		c.unknown = c.unknown || strings.Contains(debugType.Field("flags"), "DIFlagFwdDecl")
		for _, member := range debugType.Ref("elements").Elements() {
			isStatic := strings.Contains(member.Field("flags"), "DIFlagStaticMember")
			if tag := tagOf(member); tag == "inheritance" || tag == "member" && !isStatic {
				c.read(member.Ref("baseType"))
			}
		}
	}
}

func tagOf(debugType ir.Node) string { return strings.TrimPrefix(debugType.Field("tag"), "DW_TAG_") }

// underlying looks through typedefs and qualifiers.
func underlying(debugType ir.Node) ir.Node {
	for slices.Contains([]string{"typedef", "const_type", "volatile_type", "restrict_type"}, tagOf(debugType)) {
		debugType = debugType.Ref("baseType")
	}
	return debugType
}
