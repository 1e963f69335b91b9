package vector

import (
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// objects returns the pointers that a pointer is derived from.
func (l *locals) objects(pointer string) []string {
	var found []string
	seen := map[string]bool{}
	for work := []string{pointer}; len(work) > 0; work = work[1:] {
		value := l.resolve(work[0])
		if seen[value] {
			continue
		}
		seen[value] = true
		in := l.def(value)
		if in == nil {
			in = names.ConstantAddress(l.function, value)
		}
		switch {
		case in != nil && (in.Op == "getelementptr" || in.Op == "freeze"):
			work = append(work, operand(in, 0))
		case in != nil && in.Op == "select":
			work = append(work, operand(in, 1), operand(in, 2))
		case in != nil && in.Op == "phi":
			for _, o := range in.Operands() {
				work = append(work, o.Value)
			}
		case value != "null" && value != "undef" && value != "poison":
			found = append(found, value)
		}
	}
	return found
}

// sameObject reports whether two pointers can be derived from the same one.
func (l *locals) sameObject(p, q string) bool {
	others := l.objects(q)
	return slices.ContainsFunc(l.objects(p), func(object string) bool { return slices.Contains(others, object) })
}

// mayOverlap reports whether the compiler has to assume that two accesses meet, by the rules of its alias analysis.
func (l *locals) mayOverlap(a, b access) bool {
	if excludes(a.Instruction, b.Instruction, false) || typesDiffer(a.Attachment("tbaa"), b.Attachment("tbaa")) {
		return false
	}
	if gap, ok := b.address.minus(a.address).constant(); ok && a.isUniform() {
		return -b.size() < gap && gap < a.size()
	}
	for _, p := range l.objects(a.pointer) {
		for _, q := range l.objects(b.pointer) {
			if p == q || !l.keptApart(p, q) && !l.keptApart(q, p) {
				return true
			}
		}
	}
	return false
}

// keptApart reports whether object p is known to differ from another object q.
func (l *locals) keptApart(p, q string) bool {
	if strings.HasPrefix(p, "@") {
		return strings.HasPrefix(q, "@") || strings.Contains(l.function.Module.Global(ir.Unquote(p[1:])), " constant ")
	}
	// A pointer that was read from memory may be one that escaped to there.
	return l.isOwn(p) && (l.def(q) == nil || l.isOwn(q) || !l.escapes(p))
}

// isOwn reports whether only this function can know an object: it is on the stack, freshly allocated or restrict.
func (l *locals) isOwn(object string) bool {
	if in := l.def(object); in != nil {
		return in.Op == "alloca" || in.IsCall() && in.Has("noalias")
	}
	return slices.ContainsFunc(l.function.Params(), func(o ir.Operand) bool {
		return o.Value == object && strings.Contains(o.Text, " noalias ")
	})
}

func (l *locals) escapes(object string) bool {
	derived := []string{object}
	for i := 0; i < len(derived); i++ {
		for _, user := range l.function.Users(derived[i]) {
			switch callee := user.Callee(); {
			case user.Op == "store" && operand(user, 0) == derived[i], user.IsCall() && !strings.HasPrefix(callee, "llvm.") && callee != "free":
				return true
			case slices.Contains([]string{"getelementptr", "phi", "select"}, user.Op) && !slices.Contains(derived, user.Name):
				derived = append(derived, user.Name)
			}
		}
	}
	return false
}

// excludes reports whether scopes keep two accesses apart: those that the vectorizer
// adds after its checks, or else those that inlining makes of restrict.
func excludes(a, b *ir.Instruction, checked bool) bool {
	outside := func(in, other *ir.Instruction) bool {
		excluded := other.Attachment("noalias").Elements()
		return slices.ContainsFunc(in.Attachment("alias.scope").Elements(), func(scope ir.Node) bool {
			fields := scope.Elements()
			return slices.Contains(excluded, scope) && len(fields) > 1 && strings.Contains(fields[1].Text, "LVerDomain") == checked
		})
	}
	return outside(a, b) || outside(b, a)
}

// typesDiffer applies C's rule on effective types to two !tbaa tags.
func typesDiffer(a, b ir.Node) bool {
	const tagFields = 3 // Base type, access type, offset.
	x, y := a.Elements(), b.Elements()
	if len(x) < tagFields || len(y) < tagFields {
		return false
	}
	return !typeHolds(x, y) && !typeHolds(y, x)
}

// typeHolds follows the path of one tag through fields and parents, and reports whether it meets the other.
func typeHolds(outer, inner []ir.Node) bool {
	const maxDepth = 64
	kind, offset := outer[0], number(outer[2])
	for range maxDepth {
		if kind.ID == inner[0].ID {
			return offset == number(inner[2]) || inner[0].ID == inner[1].ID
		}
		fields := kind.Elements()
		if len(fields) < 3 {
			return false
		}
		at := 1
		for at+3 < len(fields) && number(fields[at+3]) <= offset {
			at += 2
		}
		kind, offset = fields[at], offset-number(fields[at+1])
	}
	return true
}

func number(n ir.Node) int {
	value, _ := strconv.Atoi(n.Value())
	return value
}
