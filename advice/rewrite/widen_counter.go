package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/llvm/names"
	"loopls/loop"
)

// widenCounter gives a counter that may wrap around a type in which it cannot.
//
//	for (unsigned char i = first; i < n; i++)   →   for (int i = (unsigned char)first; i < n; i++)
type widenCounter struct{}

func (widenCounter) applies(_ *Site, p Problem) bool {
	return p.has(loop.CounterMayWrap, loop.IndexMayWrap) || p.is(HardwareLoop, loop.NoCounter, loop.MayWrap) || p.Goal == NoGuard && p.Earlier == nil
}

func (widenCounter) apply(s *Site, p Problem) []edit.Plan {
	name := p.subject()
	if !p.has(loop.CounterMayWrap) {
		name = s.advanced()
	}
	c, ok := s.counterNamed(name)
	// One that counts down often ends by wrapping around.
	if !ok || c.bits > intBits || countsDown(s.Stmt) {
		return nil
	}
	if c.bits < intBits {
		// C promotes it to int wherever it is read, so no expression changes. C++ may pick another overload.
		return just(s.retype(c, "int", quote(name)+" must not be meant to wrap around", s.Command.CXX)...)
	}
	cannotWrap := c.class == names.Signed && !s.Command.Summary.SignedWraps
	if p.has(loop.IndexMayWrap) {
		// An int becomes unsigned beside an unsigned value. From a start below zero, its test could then have counted on that.
		start, isNumber := ast.Expr(s.startOf(c)).Int()
		cannotWrap = cannotWrap && (!isNumber || start < 0)
	}
	if limit := s.Command.Target.LoopCounterBits; cannotWrap || limit > 0 && limit <= intBits {
		return nil
	}
	wide := "long long"
	if c.class == names.Unsigned {
		wide = "unsigned long long"
		if s.knowsSizeT() {
			wide = "size_t"
		}
	}
	return just(s.retype(c, wide, "neither "+quote(name)+" nor a subscript made from it may be meant to wrap around", true)...)
}

func countsDown(stmt *ast.Loop) bool {
	return ast.Any(stmt.Step, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Unary:
			return n.Op == loop.OpDecrement || n.Op == loop.OpNegate
		case *ast.Assign:
			return n.Op == loop.OpSubtract
		case *ast.Binary:
			return n.Op == loop.OpSubtract
		case *ast.Literal:
			return strings.HasPrefix(n.Number, "-")
		}
		return false
	})
}

var sizeTHeaders = []string{"<stddef.h>", "<stdlib.h>", "<stdio.h>", "<string.h>"}

// knowsSizeT reports whether the text before the loop uses size_t, or includes a header that declares it.
func (s *Site) knowsSizeT() bool {
	before := frontend.Span{End: s.Start}
	return slices.Contains(s.File.Names(before), "size_t") || slices.ContainsFunc(s.File.Directives(before), func(d frontend.Directive) bool {
		return slices.Contains(sizeTHeaders, s.File.Header(d))
	})
}
