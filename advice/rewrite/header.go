package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// A header is the first line of a counted loop: `for (i = start; i < bound; i += step)`.
// Only the header changes the counter, and nothing that the loop names assigns to a part of the bound.
type header struct {
	counter // Its name, type and variable.
	stmt    *ast.Loop

	start, bound ast.Node // Neither has an effect, or uses the counter.
	test         loop.Op  // With the counter on the left: <, <= or != for a positive step, and >, >= or != for a negative one.
	step         int

	declares bool // The first clause declares the counter.
	livesOn  bool // Something may read the value that the loop leaves in the counter.
	// sameType says that the test means the same with the bound converted to the counter's type.
	sameType bool
	// fixedStart and fixedBound say that the expression has one value throughout the loop, whatever its stores and calls do.
	// Otherwise it reads memory, or a variable that the loop changes.
	fixedStart, fixedBound bool

	// The other parts of the first and third clause, such as `p++` in `i++, p++`. A declared variable is an *ast.Var.
	otherInits, otherSteps []ast.Node
	follower               *ast.Assign // The step, if it is `previous = i++`.
}

func (h header) name() string { return h.variable.Name }

// typeText spells the counter's type. It is "" if that is not known.
func (h header) typeText() string { return strings.TrimSpace(h.typeName) }

// isPlain reports whether the header does nothing but count.
func (h header) isPlain() bool { return len(h.otherInits)+len(h.otherSteps) == 0 }

var mirrored = map[loop.Op]loop.Op{
	loop.OpLess: loop.OpGreater, loop.OpLessOrEqual: loop.OpGreaterOrEqual, loop.OpEqual: loop.OpEqual,
	loop.OpGreater: loop.OpLess, loop.OpGreaterOrEqual: loop.OpLessOrEqual, loop.OpNotEqual: loop.OpNotEqual,
}

// headerOf reads the header of any loop of the function. It reports false if that is no counted loop.
// The body may still leave early; see leaves.
func (s *Site) headerOf(l *ast.Loop) (header, bool) {
	h, ok := s.anyHeaderOf(l)
	return h, ok && h.follower == nil
}

// anyHeaderOf is headerOf, but allows a follower.
func (s *Site) anyHeaderOf(l *ast.Loop) (h header, ok bool) {
	if l == nil || l.Kind != frontend.For || l.Body == nil || l.Broken() {
		return h, false
	}
	test, ok := ast.Unparen(l.Cond).(*ast.Binary)
	if !ok || mirrored[test.Op] == 0 {
		return h, false
	}
	if h, ok = s.headerWith(l, test.X, test.Op, test.Y); !ok {
		h, ok = s.headerWith(l, test.Y, mirrored[test.Op], test.X)
	}
	return h, ok
}

func (s *Site) headerWith(l *ast.Loop, tested ast.Node, test loop.Op, bound ast.Node) (header, bool) {
	h := header{stmt: l, test: test, bound: bound}
	use, ok := ast.Unparen(tested).(*ast.Ident)
	if !ok || !s.isPrivate(use.Var) {
		return h, false
	}
	h.variable = use.Var
	reads := accessesOf(s.accessesIn(l.Cond), loop.Name(use.Name))
	if len(reads) == 0 || !reads[0].isInteger() || !h.readInit() || !h.readStep() {
		return h, false
	}
	h.access = reads[0]
	for _, limit := range []ast.Node{h.start, bound} {
		if !callsOnlySize(limit) || s.uses(limit, h.variable) {
			return h, false
		}
	}
	changesCounter := func(n ast.Node) bool { return s.assigns(n, h.object) }
	changesBound := func(read access) bool { return s.assigns(l.Body, read.object) || s.assigns(l.Step, read.object) }
	if changesCounter(l.Body) || slices.ContainsFunc(h.otherSteps, changesCounter) || slices.ContainsFunc(s.accessesIn(bound), changesBound) {
		return h, false
	}
	h.livesOn, h.sameType = s.livesOn(h.variable, l), s.comparesInOwnType(h)
	h.fixedStart, h.fixedBound = s.isFixed(h.start, l), s.isFixed(bound, l)
	return h, true
}

// callsOnlySize reports an expression that assigns nothing, and whose only calls are such as `v.size()`.
func callsOnlySize(n ast.Node) bool {
	return !ast.Any(n, func(part ast.Node) bool {
		if call, ok := part.(*ast.Call); ok {
			method, _ := call.Func.(*ast.Member)
			return method == nil || len(call.Args) > 0 || method.Name != "size" && method.Name != "length"
		}
		_, isBlock := part.(*ast.Block)
		return isBlock || ast.Target(part) != nil
	})
}

func (h *header) readInit() bool {
	if declaration, ok := h.stmt.Init.(*ast.Decl); ok {
		for _, v := range declaration.Vars {
			if v == h.variable {
				h.start, h.declares = v.Value, true
			} else {
				h.otherInits = append(h.otherInits, v)
			}
		}
	} else {
		for _, part := range ast.Split(h.stmt.Init) {
			if assign, ok := part.(*ast.Assign); ok && assign.Op == 0 && isUseOf(assign.Target, h.variable) && h.start == nil {
				h.start = assign.Value
			} else {
				h.otherInits = append(h.otherInits, part)
			}
		}
	}
	_, isList := h.start.(*ast.Other)
	return h.start != nil && !isList
}

func (h *header) readStep() bool {
	for _, part := range ast.Split(h.stmt.Step) {
		if step, ok := constantStep(part, h.variable); ok && h.step == 0 {
			h.step = step
		} else if assign, ok := part.(*ast.Assign); ok && h.step == 0 && h.follows(assign) {
			h.step, h.follower = 1, assign
		} else {
			h.otherSteps = append(h.otherSteps, part)
		}
	}
	switch h.test {
	case loop.OpLess, loop.OpLessOrEqual:
		return h.step > 0
	case loop.OpGreater, loop.OpGreaterOrEqual:
		return h.step < 0
	}
	return h.test == loop.OpNotEqual && (h.step == 1 || h.step == -1)
}

func (h *header) follows(assign *ast.Assign) bool {
	name, isName := assign.Target.(*ast.Ident)
	step, isStep := assign.Value.(*ast.Unary)
	isPlain := assign.Op == 0 && isName && name.Var != h.variable
	return isPlain && isStep && step.Op == loop.OpIncrement && isUseOf(step.X, h.variable) && step.X.Span().Start == step.Span().Start
}

// constantStep returns by how much `v++`, `v -= 2` or `v = v + 4` advances a variable.
func constantStep(n ast.Node, v *ast.Var) (step int, ok bool) {
	if !isUseOf(ast.Target(n), v) {
		return 0, false
	}
	signs := map[loop.Op]int{loop.OpIncrement: 1, loop.OpAdd: 1, loop.OpDecrement: -1, loop.OpSubtract: -1}
	assign, isAssign := n.(*ast.Assign)
	if !isAssign {
		return signs[n.(*ast.Unary).Op], true
	}
	op, amount := assign.Op, assign.Value
	if sum, ok := ast.Unparen(amount).(*ast.Binary); ok && op == 0 && isUseOf(sum.X, v) {
		op, amount = sum.Op, sum.Y
	}
	size, _ := literalValue(amount)
	return signs[op] * size, signs[op]*size != 0
}

// comparesInOwnType finds header.sameType.
func (s *Site) comparesInOwnType(h header) bool {
	tests := lists.Filter(s.code.comparisons, func(test comparison) bool {
		return test.variable.Equal(h.object) && h.stmt.Cond.Span().Contains(s.File.Offset(test.at))
	})
	start, isNumber := literalValue(h.start)
	neverNegative := isNumber && start >= 0 && h.step > 0
	return len(tests) > 0 && lists.All(tests, func(test comparison) bool { return test.keepsType(h.access, neverNegative) })
}
