package rewrite

import (
	"fmt"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// blocks run a counted loop in pieces, so that a local array can hold a value for each iteration of one piece.
//
//	for (int first = 0, end; first < n; first = end) {
//	  enum { BLOCK = 256 };
//	  float sum[BLOCK];
//	  end = n - first > BLOCK ? first + BLOCK : n;
//	  for (int i = first; i < end; i++) sum[i - first] = ...
//
// `first += BLOCK` could overflow where the old counter did not.
type blocks struct {
	site   *Site
	header header
	// first and end are the names of a block's limits. They are "" if the loop is short enough to be one block.
	first, end string
	size       string
}

// blockSize spreads the cost of entering a vector loop over several passes, while a few arrays still fit a small stack.
const blockSize = 256

// blocksOf reports false for a loop that does not count up by one.
func (f *flow) blocksOf(h header) (blocks, bool) {
	s := f.site
	b := blocks{site: s, header: h}
	start, isNumber := literalValue(h.start)
	keepsValues := h.sameType || isNumber && start >= 0 && f.instances[0].test() != nil
	if h.step != 1 || h.typeText() == "" || f.variable(h.variable).liveAfter || !keepsValues || !s.Func.MacrosAreWhole(h.bound) {
		return b, false
	}
	if isNumber && start == 0 && h.test == loop.OpLess && f.hasShortConstantBound(h) {
		b.size = s.Source(h.bound)
		return b, true
	}
	b.first, b.end = s.unusedName(nil, "first", "block_first"), s.unusedName(nil, "end", "block_end")
	b.size = s.unusedName(nil, "BLOCK", "BLOCK_LENGTH")
	return b, true
}

// test returns the comparison of integers that ends a counted loop, or nil.
func (i instance) test() *ir.Instruction {
	if test := i.Def(i.loop.Header.Terminator().Operand(0).Value); test != nil && test.Op == "icmp" {
		return test
	}
	return nil
}

// testsInCounterType finds header.sameType for any loop. The header knows it only of the site's own.
func (f *flow) testsInCounterType(h header) bool {
	start, isNumber := literalValue(h.start)
	neverNegative := isNumber && start >= 0 && h.step > 0
	return lists.All(f.instances, func(i instance) bool {
		return i.test() != nil && slices.ContainsFunc(i.comparisonsIn(i.test()), func(test comparison) bool {
			return test.variable.Equal(h.object) && test.keepsType(h.access, neverNegative)
		})
	})
}

// hasShortConstantBound reports a bound that can be the size of an array.
func (f *flow) hasShortConstantBound(h header) bool {
	// A `const int` is no constant expression in C.
	isVariable := ast.Any(h.bound, func(name *ast.Ident) bool { return name.Var != nil })
	test := f.instances[0].test()
	if test == nil || isVariable || f.site.Func.Template {
		return false
	}
	count, isConstant := test.Operand(1).Int()
	return isConstant && 0 < count && count <= blockSize
}

func (b blocks) isWhole() bool { return b.first == "" }

// element returns the place in an array for the current iteration.
func (b blocks) element(array string) string {
	if b.isWhole() {
		return array + "[" + b.header.name() + "]"
	}
	return array + "[" + b.header.name() + " - " + b.first + "]"
}

// declare returns the declaration of an array with an element for each iteration of a block.
func (b blocks) declare(typeText, array string) edit.Code {
	return edit.Code(typeText + " " + array + "[" + b.size + "];")
}

// headerEdits make the loop's header run over one block.
func (b blocks) headerEdits() []edit.Edit {
	if b.isWhole() {
		return nil
	}
	h := b.header
	return []edit.Edit{edit.Replace(h.start.Span(), b.first), edit.Replace(h.stmt.Cond.Span(), h.name()+" < "+b.end)}
}

// replace returns the edit that runs some loops for each block, in the place of the whole loop.
// declared has the names that the declarations bring in.
func (b blocks) replace(declarations edit.Code, declared []string, loops ...edit.Code) (edit.Edit, bool) {
	s, h := b.site, b.header
	if b.isWhole() {
		return b.replaceWith(declarations, declared, loops...)
	}
	bound := s.Source(h.bound)
	if ast.OperandNeedsParentheses(ast.Outermost(h.bound), loop.OpSubtract, false) {
		bound = "(" + bound + ")"
	}
	test, exceeds, limit := "<", ">", bound
	switch h.test {
	case loop.OpLessOrEqual:
		test, exceeds, limit = "<=", ">=", s.addendsOf(h.bound).plusOne().String()
	case loop.OpNotEqual:
		test = "!="
	}
	body := edit.Lines(
		edit.Code(fmt.Sprintf("enum { %s = %d };", b.size, blockSize)), declarations,
		edit.Code(fmt.Sprintf("%s = %s - %s %s %s ? %[3]s + %[5]s : %[6]s;", b.end, bound, b.first, exceeds, b.size, limit)),
		edit.Lines(loops...),
	)
	start, rest := b.first+" = "+s.Source(h.start), fmt.Sprintf("%s %s %s; %[1]s = %[4]s", b.first, test, bound, b.end)
	if h.declares {
		return b.replaceWith("", nil, s.Braced("for ("+h.typeText()+" "+start+", "+b.end+"; "+rest+")", "", body))
	}
	limits := edit.Code(h.typeText() + " " + b.first + ", " + b.end + ";")
	return b.replaceWith(limits, []string{b.first, b.end}, s.Braced("for ("+start+"; "+rest+")", "", body))
}

// replaceWith declares only at the start of a block where the counter is declared apart from its loop, as in C89.
func (b blocks) replaceWith(declarations edit.Code, declared []string, loops ...edit.Code) (edit.Edit, bool) {
	s, stmt := b.site, b.header.stmt
	loops = lists.Filter(loops, func(code edit.Code) bool { return code != "" })
	code := edit.Lines(declarations, edit.Lines(loops...))
	if _, inBlock := stmt.Parent().(*ast.Block); declared != nil && !b.header.declares && inBlock && stmt.Parent().Children()[0] != ast.Node(stmt) {
		return s.ReplacingNest(stmt, s.Braced("", "", code), true)
	}
	return s.ReplacingNest(stmt, code, declared == nil && len(loops) == 1, declared...)
}
