package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file tells whether a search's tests may run for the elements beyond its match.

// promiseToReadAhead says what must hold for the tests to run beyond the match. It reports false if nothing would do.
func (w sweep) promiseToReadAhead(temporaries, tests []ast.Node) (promise string, ok bool) {
	var doubtful exprSet
	overflows, readsElements := false, false
	for _, n := range slices.Concat(temporaries, tests) {
		if !w.computesPlainly(n) || w.mayBeStringEnd(n) || slices.Contains(tests, n) && !lists.All(w.in(n), (*operation).onlyReads) {
			return "", false
		}
		for _, o := range w.in(n) {
			switch {
			case o.variable != nil:
				// The old loop must set a temporary again, or it would keep a value from beyond the match.
				if o.store && o.variable.liveAfter && !o.alwaysRuns() {
					return "", false
				}
			case o.isCall():
				if !isContainerAccess(o.in) {
					return "", false
				}
			case w.isAtFixedPlace(o):
				if !o.alwaysRuns() && !w.site.readableBeforeLoop(o.object) && !w.leadsToElement(o) {
					return "", false
				}
			case !w.isAtCounter(o.object):
				return "", false
			default:
				readsElements = true
				if !w.isInBounds(o) {
					doubtful = doubtful.with(o.object)
				}
			}
		}
		overflows = overflows || w.mayOverflow(n)
	}
	var parts []string
	if len(doubtful) > 0 {
		elements := edit.Enumerate(lists.Map(doubtful, quote), "and")
		parts = append(parts, elements+" must be readable wherever "+edit.Quote(w.site.File.Code(w.test.Span()))+", even beyond the match")
	}
	if overflows {
		parts = append(parts, "the test must not overflow for an element beyond the match")
	}
	return edit.Enumerate(parts, "and"), readsElements
}

// instructionsIn returns all that a part of the loop is lowered to.
func (f *flow) instructionsIn(n ast.Node) (found []*ir.Instruction) {
	for in := range f.instances[0].loop.Instructions() {
		if in.Location != nil && in.Location.File == f.site.Loop.File && n.Span().Contains(f.site.File.Offset(in.Location.Position)) {
			found = append(found, in)
		}
	}
	return found
}

// computesPlainly rules out what is undefined for some operands however the caller means them: a division or a shift by data.
func (w sweep) computesPlainly(n ast.Node) bool {
	return !slices.ContainsFunc(w.instructionsIn(n), func(in *ir.Instruction) bool {
		if !slices.Contains([]string{"sdiv", "udiv", "srem", "urem", "shl", "lshr", "ashr"}, in.Op) {
			return false
		}
		by, isConstant := in.Operand(1).Int()
		return !isConstant || by < 0
	})
}

// mayOverflow reports arithmetic on elements that C leaves undefined for some values.
func (w sweep) mayOverflow(n ast.Node) bool {
	i := w.instances[0]
	isSmall := func(o ir.Operand) bool {
		value, isConstant := o.Int()
		def := i.Def(o.Value)
		return isConstant && -1<<15 <= value && value < 1<<15 || def != nil && (def.Op == "sext" || def.Op == "zext" && def.Operand(0).Type == "i8")
	}
	isIndex := func(in *ir.Instruction) bool {
		at := w.site.File.Offset(in.Location.Position)
		return ast.Any(n, func(element *ast.Index) bool { return element.Subscript.Span().Contains(at) })
	}
	return slices.ContainsFunc(w.instructionsIn(n), func(in *ir.Instruction) bool {
		isSigned := in.Has("nsw") || in.Op == "shl" || strings.HasPrefix(in.Callee(), "llvm.abs.")
		return in.Op == "fptosi" || in.Op == "fptoui" || isSigned && !isIndex(in) && !lists.All(in.Operands(), isSmall)
	})
}

// mayBeStringEnd reports a test of a character against zero. The bound of such a search is often beyond the string.
func (w sweep) mayBeStringEnd(n ast.Node) bool {
	i := w.instances[0]
	return slices.ContainsFunc(w.instructionsIn(n), func(in *ir.Instruction) bool {
		if in.Op != "icmp" || in.Predicate() != "eq" && in.Predicate() != "ne" || in.Operand(0).Value != "0" && in.Operand(1).Value != "0" {
			return false
		}
		return slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool {
			def := i.Def(o.Value)
			if def != nil && def.IsCast() {
				def = i.Def(def.Operand(0).Value)
			}
			return def != nil && def.Op == "load" && strings.Contains(i.names.Object(def).TypeName(), "char") &&
				!strings.Contains(i.names.Object(def).TypeName(), "signed")
		})
	})
}

// isContainerAccess reports `v[i]` or `v.size()` of one of the C++ library's sequences.
func isContainerAccess(call *ir.Instruction) bool { return containerAccess.MatchString(call.Callee()) }

var containerAccess = regexp.MustCompile(`^_ZNK?St(3__1|7__cxx11)?(6vector|5array|4span|12basic_string|17basic_string_view)I.*E(ix|4size|6length|4data)(B\w+)?E[mjvy]$`)

// moves reports whether an expression names a variable that the loop assigns.
func (f *flow) moves(e loop.Expr) bool {
	return holds(e, func(part loop.Expr) bool {
		return part.Op == loop.OpName && slices.ContainsFunc(f.variables, func(v *variable) bool { return v.assigned && v.name == part.Text })
	})
}

func (w sweep) isAtFixedPlace(o *operation) bool { return o.object.Known() && !w.moves(o.object) }

// leadsToElement reports a load of the pointer through which an element is read, and of which the promise speaks too.
func (w sweep) leadsToElement(pointer *operation) bool {
	return slices.ContainsFunc(w.operations, func(o *operation) bool { return o.object.Known() && leadsTo(pointer.object, o.object) })
}

// isAtCounter reports an object whose place follows from the counter alone: `a[i + 1].x`, `*p`, but not `table[a[i]]`.
func (w sweep) isAtCounter(object loop.Expr) bool {
	counter := w.access.object
	isLinear := func(e loop.Expr) bool {
		return !holds(e, func(part loop.Expr) bool {
			isSum := part.Op == loop.OpAdd || part.Op == loop.OpSubtract || part.Op == loop.OpMultiply
			return w.moves(part) && !isSum && !part.Equal(counter)
		})
	}
	for object.Op == loop.OpMember {
		object = object.Operands[0]
	}
	isIndirect := object.Op == loop.OpIndex || object.Op == loop.OpDereference || object.Op == loop.OpArrow
	return isIndirect && lists.All(object.Operands, isLinear)
}

// isInBounds reports `a[i]` where the loop starts at a constant, and ends at the size of the array or container or below it.
func (w sweep) isInBounds(o *operation) bool {
	element := o.object
	for element.Op == loop.OpMember {
		element = element.Operands[0]
	}
	start, isNumber := literalValue(w.start)
	if element.Op != loop.OpIndex || !element.Operands[1].Equal(w.access.object) || !isNumber || start < 0 || w.test.Op != loop.OpLess {
		return false
	}
	if call, ok := ast.Unparen(w.test.Y).(*ast.Call); ok {
		method, ok := call.Func.(*ast.Member)
		isOwnSize := ok && method.Op == loop.OpMember && ast.Expr(method.X).Equal(element.Operands[0])
		return isOwnSize && lists.All(w.in(call), func(o *operation) bool { return !o.isCall() || isContainerAccess(o.in) })
	}
	bound, isConstant := w.constantBound()
	return isConstant && element.Operands[0].Op == loop.OpName && bound <= declaredLength(o)
}

func (w sweep) constantBound() (int, bool) {
	for _, test := range w.site.code.comparisons {
		if test.variable.Equal(w.access.object) && w.test.Span().Contains(w.site.File.Offset(test.at)) {
			bound, err := strconv.Atoi(test.bound)
			return bound, err == nil && bound >= 0
		}
	}
	return 0, false
}

// declaredLength returns the length of the array that an access indexes, or 0 if it goes through a pointer.
func declaredLength(o *operation) int {
	for step := o.instance.Def(o.in.Pointer()); step != nil && step.Op == "getelementptr"; step = o.instance.Def(step.Operand(0).Value) {
		if match := indexesArray.FindStringSubmatch(step.Args); match != nil {
			length, _ := strconv.Atoi(match[1])
			return length
		}
	}
	return 0
}

var indexesArray = regexp.MustCompile(`^[a-z ]*\[(\d+) x .*, i\d+ 0, i\d+ %`)
