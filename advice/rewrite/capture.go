package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/marks"
	"loopls/llvm/names"
	"loopls/loop"
)

// captureCopies gives a lambda its own copies of what it only reads. Through a reference or `this`, each store may change those.
//
//	std::transform(v, v + n, v,                 →   std::transform(v, v + n, v,
//	  [&](uint8_t x) { return table[x] ^ key; })      [&, table = table.data(), key = key](uint8_t x) { return table[x] ^ key; })
type captureCopies struct{}

func (captureCopies) applies(s *Site, p Problem) bool {
	return s.Command.CXX && (hoist{}.applies(s, p) || p.is(VectorCode, loop.MayAlias) || p.Goal == NoChecks)
}

func (captureCopies) apply(s *Site, _ Problem) []edit.Plan {
	lambdas := s.lambdas()
	if len(lambdas) == 0 || s.Func.Template || !s.callsOnlyAccessorsIn(lambdas[len(lambdas)-1].Body) {
		return nil
	}
	lambda := lambdas[len(lambdas)-1]
	list, captures, ok := s.capturesOf(lambda)
	if !ok {
		return nil
	}
	var plan edit.Plan
	var copied []string
	for use := range ast.All[*ast.Ident](lambda.Body) {
		isOwn := use.Var != nil && ast.Within(use.Var, lambda) || slices.Contains(captures, use.Name)
		if isOwn || use.Macro || strings.Contains(use.Name, ":") || slices.Contains(copied, use.Name) || use.Var != nil && slices.Contains(captures, "=") {
			continue
		}
		if capture, ok := s.copyFor(lambda, use); ok {
			copied = append(copied, use.Name)
			captures = append(slices.DeleteFunc(captures, func(old string) bool { return old == "&"+use.Name }), capture)
			// Of a container, only the data pointer is copied.
			subject := strings.TrimPrefix(capture, use.Name+" = ")
			plan = append(plan, edit.Step{Action: "capture %s by value", Subject: subject, Promise: "%s must not change while the algorithm runs"})
		}
	}
	if plan == nil {
		return nil
	}
	plan[0].Edits = []edit.Edit{edit.Replace(list, strings.Join(captures, ", "))}
	return []edit.Plan{plan}
}

// capturesOf returns the text between a lambda's brackets, and its items. It reports false unless all are plain names and defaults.
// With `*this`, the body names the members of a copy, and a new capture would name the original's.
func (s *Site) capturesOf(lambda *ast.Lambda) (list frontend.Span, items []string, ok bool) {
	text, _, _ := strings.Cut(s.Source(lambda)[len("["):], "]")
	list.Start = lambda.Span().Start + len("[")
	list.End = list.Start + len(text)
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.Join(strings.Fields(item), ""); item != "" {
			items = append(items, item)
		}
	}
	return list, items, lists.All(items, func(item string) bool { return item == "=" || !strings.ContainsAny(item, "=/(.*") })
}

// copyFor returns the capture that copies a number or a pointer, or the data pointer of a container that is only subscripted.
func (s *Site) copyFor(lambda *ast.Lambda, use *ast.Ident) (capture string, ok bool) {
	name := loop.Name(use.Name)
	uses := ast.Find(lambda.Body, name)
	isOneThing := lists.All(uses, func(other ast.Node) bool { return other.(*ast.Ident).Var == use.Var && !ast.IsAddressed(other) })
	// The algorithm itself writes through its other arguments, and another lambda may assign to it.
	if call := libraryCall(&s.Place); !isOneThing || s.assigns(call, name) || s.Func.Hides(lambda, use.Name) || s.isAddressedIn(call, name) {
		return "", false
	}
	isContainer := lists.All(uses, func(other ast.Node) bool {
		return isSubscripted(other) && slices.ContainsFunc(s.callsOf(other), func(c callSite) bool { return marks.IsContiguousSubscript(c.callee) })
	})
	if isContainer {
		return use.Name + " = " + use.Name + ".data()", true
	}
	own := lists.Filter(s.accessesIn(lambda.Body), func(a access) bool { return unqualified(a.object).Equal(name) })
	isScalar := len(own) > 0 && !slices.ContainsFunc(uses, isBoundToReference) && lists.All(own, func(a access) bool {
		return !a.store && !a.volatile && (a.isInteger() || a.float || a.class == names.Pointer)
	})
	if use.Var != nil {
		return use.Name, isScalar
	}
	return use.Name + " = " + use.Name, isScalar
}

func (s *Site) isAddressedIn(n ast.Node, name loop.Expr) bool {
	return slices.ContainsFunc(ast.Find(n, name), ast.IsAddressed)
}

func isBoundToReference(use ast.Node) bool {
	v, ok := ast.User(use).(*ast.Var)
	return ok && v.Derived
}
