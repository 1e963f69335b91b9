package facts

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// MayAlias reports whether two loads or stores, of which one writes, can ever reach
// the same memory. It goes by their types and objects, and not by their subscripts.
func (f *Function) MayAlias(a, b *ir.Instruction) bool {
	return TypesMayAlias(a, b) && f.MayShareObject(a, b)
}

// MayShareObject is MayAlias for any types, which a template's next instance may choose.
func (f *Function) MayShareObject(a, b *ir.Instruction) bool {
	x, _ := a.Transfer()
	y, _ := b.Transfer()
	return f.mayShareObject(f.Objects(x.Target), f.Objects(y.Target))
}

func (f *Function) mayShareObject(these, those []string) bool {
	for _, p := range these {
		for _, q := range those {
			if p == q || !f.keptApart(p, q) && !f.keptApart(q, p) {
				return true
			}
		}
	}
	return false
}

// keptApart reports whether what is known of object p shows that a write cannot reach both it and another, q.
func (f *Function) keptApart(p, q string) bool {
	switch f.globalKind(p) {
	case "constant":
		return true
	case "global":
		return f.globalKind(q) == "global"
	}
	// A pointer that was read from memory or returned by a call may be one that escaped to there.
	fromCaller := f.Def(q) == nil
	return f.isOwn(p) && (fromCaller || f.isOwn(q) || !f.escapes(p))
}

// isOwn reports whether only this function can know an object: it is on the stack, freshly allocated or restrict.
func (f *Function) isOwn(object string) bool {
	if in := f.Def(object); in != nil {
		return in.Op == "alloca" || in.IsCall() && in.Has("noalias")
	}
	return f.restricted[object]
}

// globalKind returns "global", "constant" or "alias" for a value such as "@table", and "" for any other.
func (f *Function) globalKind(value string) string {
	name, isSymbol := strings.CutPrefix(value, "@")
	if !isSymbol {
		return ""
	}
	// The keyword stands before the initializer, which may be long and hold any word.
	for word := range strings.FieldsSeq(f.Module.Global(ir.Unquote(name))) {
		if word == "global" || word == "constant" || word == "alias" {
			return word
		}
	}
	return ""
}

func (f *Function) isConstant(object string) bool { return f.globalKind(object) == "constant" }

// CheckedApart reports whether the vectorizer has marked two accesses as kept apart by its run-time checks.
func CheckedApart(a, b *ir.Instruction) bool { return scopesExclude(a, b, true) }

// scopesExclude reads !alias.scope and !noalias: either the scopes that the
// vectorizer adds behind its checks, or those that inlining makes of restrict.
func scopesExclude(a, b *ir.Instruction, checked bool) bool {
	outside := func(in, other *ir.Instruction) bool {
		excluded := other.Attachment("noalias").Elements()
		return slices.ContainsFunc(in.Attachment("alias.scope").Elements(), func(scope ir.Node) bool {
			fields := scope.Elements()
			return slices.Contains(excluded, scope) && len(fields) > 1 && strings.Contains(fields[1].Text, marks.CheckedScopes) == checked
		})
	}
	return outside(a, b) || outside(b, a)
}
