package names

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// qualifiers returns the namespaces and classes that a declaration lies in, outermost first.
// It leaves out those that nobody writes, and stops at a function.
func qualifiers(declaration ir.Node) []string {
	var found []string
	scope := declaration.Ref("scope")
	for range maxDepth {
		if kind := scope.Kind(); kind != "DINamespace" && kind != "DICompositeType" {
			break
		}
		if name := scope.Field("name"); name != "" && scope.Field("exportSymbols") != "true" {
			found = append(found, Instance(name))
		}
		scope = scope.Ref("scope")
	}
	slices.Reverse(found)
	return found
}

// qualifiedName returns a global variable's name with all its qualifiers.
func qualifiedName(global ir.Node) string {
	declaration := global
	if member := global.Ref("declaration"); member.Exists() {
		declaration = member // A static member is defined outside its class.
	}
	return strings.Join(append(qualifiers(declaration), global.Field("name")), "::")
}

// seenFrom drops the qualifiers that a function shares with a name: inside `audio`, `audio::low::mark` is `low::mark`.
func (n *Names) seenFrom(f *ir.Function, name string) string {
	written := n.lowered.Function(f.Name)
	if written == nil || written.Subprogram == nil || !strings.Contains(name, "::") {
		return name
	}
	for _, qualifier := range qualifiers(written.Subprogram.Node) {
		rest, shared := strings.CutPrefix(name, qualifier+"::")
		if !shared {
			break
		}
		name = rest
	}
	return name
}

// qualifyRepeats tells apart the members of a record's bases that have one name, as `A::n` and `B::n`.
func (n *Names) qualifyRepeats(members []member) {
	if !slices.ContainsFunc(members, member.isBase) {
		return
	}
	uses := map[string]int{}
	n.countNames(members, uses, 0)
	for i, m := range members {
		if m.isBase() {
			members[i].uses = uses
		}
	}
}

func (n *Names) countNames(members []member, uses map[string]int, depth int) {
	for _, m := range members {
		if uses[m.name]++; m.isBase() && depth < maxDepth {
			n.countNames(n.members(m.kind), uses, depth+1)
		}
	}
}
