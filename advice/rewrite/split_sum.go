package rewrite

import (
	"fmt"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// splitSum adds a 64-bit sum's terms in 32 bits, for a vector unit that has no wider lanes.
// The halves of a term are summed apart, over blocks too short for either sum to overflow, so the result is exact.
//
//	for (i = 0; i < n; i++)   →   int start = 0;
//	  sum += a[i] * b[i];         while (start < n) {
//	                                int end = n - start >= 32768 ? start + 32768 : n;
//	                                int high = 0, low = 0;
//	                                for (i = start; i < end; i++) {
//	                                  int term = a[i] * b[i];
//	                                  high += term >> 16;
//	                                  low += term & 0xffff;
//	                                }
//	                                start = end;
//	                                sum += high * 65536LL + low;
//	                              }
type splitSum struct{}

// termsPerBlock halves of 16 bits fit in an int.
const termsPerBlock = 1 << 15

func (splitSum) applies(s *Site, p Problem) bool {
	isPoor := p.Goal == RealVectors || p.is(VectorCode, loop.NotProfitable, loop.UnsupportedOperation)
	return isPoor && s.Command.Target.VectorUnitFlag != ""
}

func (splitSum) apply(s *Site, _ Problem) []edit.Plan {
	w, ok := s.readSweep()
	if !ok || w.leavesEarly || len(w.further) > 0 || !w.boundStays() {
		return nil
	}
	taken := []string{s.unusedName(nil, "start", "from", "block")}
	name := func(wishes ...string) string {
		taken = append(taken, s.unusedName(taken, wishes...))
		return taken[len(taken)-1]
	}
	var before, after []edit.Code
	var edits []edit.Edit
	var sums []string
	for statement := range ast.All[*ast.ExprStmt](s.Stmt.Body) {
		sum, term := w.wideSum(statement)
		if sum == nil || !s.Func.MacrosAreWhole(statement) {
			continue
		}
		text, own, ok := s.narrowTerm(term)
		if !ok {
			continue
		}
		sums = append(sums, edit.Quote(sum.Name))
		if own.bits <= 16 {
			part := name("part", sum.Name+"_part")
			before, after = append(before, edit.Code("int "+part+" = 0;")), append(after, edit.Code(sum.Name+" += "+part+";"))
			edits = append(edits, edit.Replace(statement.Span(), part+" += "+text+";"))
			continue
		}
		value, high, low := name("term", sum.Name+"_term"), name("high", sum.Name+"_high"), name("low", sum.Name+"_low")
		typeName := map[bool]string{false: "int", true: "unsigned"}[own.unsigned]
		before = append(before, edit.Code(fmt.Sprintf("%s %s = 0, %s = 0;", typeName, high, low)))
		after = append(after, edit.Code(fmt.Sprintf("%s += %s * 65536LL + %s;", sum.Name, high, low)))
		halves := fmt.Sprintf("%s %s = %s;\n%s += %[2]s >> 16;\n%[5]s += %[2]s & 0xffff;", typeName, value, text, high, low)
		edits = append(edits, s.Instead(statement, edit.Lines(s.CommentsIn(s.OwnSpan(statement)), edit.Code(halves)))...)
	}
	if sums == nil {
		return nil
	}
	code := w.inBlocks(taken[0], termsPerBlock, edits, edit.Lines(before...), edit.Lines(after...))
	step := edit.Step{Action: "add up " + edit.Enumerate(sums, "and") + " in 32-bit parts", Shares: []float64{1}}
	return just(w.inPlaceOfLoop(step, code, taken[0])...)
}

// wideSum takes apart `sum += term` or `sum = sum + term`, if that is the loop's only use of a 64-bit integer. Otherwise sum is nil.
func (w sweep) wideSum(statement *ast.ExprStmt) (sum *ast.Var, term ast.Node) {
	s := w.site
	assign, ok := statement.X.(*ast.Assign)
	if !ok {
		return nil, nil
	}
	target, ok := assign.Target.(*ast.Ident)
	if !ok || w.variable(target.Var) == nil || ast.Within(target.Var, w.stmt) || !w.onlyIn(w.variable(target.Var), statement) {
		return nil, nil
	}
	if addition, ok := ast.Unparen(assign.Value).(*ast.Binary); ok && assign.Op == 0 && addition.Op == loop.OpAdd && isUseOf(addition.X, target.Var) {
		term = addition.Y
	} else if assign.Op == loop.OpAdd {
		term = assign.Value
	}
	if own := s.typeOf(target); term == nil || !own.isInteger() || own.bits != 64 || s.uses(term, target.Var) {
		return nil, nil
	}
	return target.Var, term
}

// narrowTerm writes a term with the same value in at most 32 bits. It drops the casts of `(int64_t)a * b` for 16-bit factors.
func (s *Site) narrowTerm(term ast.Node) (text string, own cType, ok bool) {
	term = s.withoutWidening(term)
	if own = s.typeOf(term); own.isInteger() && own.bits <= intBits {
		return s.Source(term), own, true
	}
	product, ok := term.(*ast.Binary)
	if !ok || product.Op != loop.OpMultiply || !own.isInteger() {
		return "", own, false
	}
	factors := []ast.Node{s.withoutWidening(product.X), s.withoutWidening(product.Y)}
	types := lists.Map(factors, s.typeOf)
	if !lists.All(types, func(t cType) bool { return t.isInteger() && t.bits <= 16 }) {
		return "", own, false
	}
	text = s.operand(factors[0], loop.OpMultiply) + " * " + s.operand(factors[1], loop.OpMultiply)
	if fullUnsigned := (cType{bits: 16, unsigned: true}); types[0] == fullUnsigned && types[1] == fullUnsigned {
		return "(unsigned)" + text, unsignedType, true
	}
	return text, intType, true
}

// withoutWidening looks through parentheses, and through a cast of an integer to 64 bits.
func (s *Site) withoutWidening(n ast.Node) ast.Node {
	n = ast.Unparen(n)
	if cast, ok := n.(*ast.Cast); ok && s.typeOf(cast).isInteger() && s.typeOf(cast).bits == 64 && s.typeOf(cast.X).isInteger() {
		return s.withoutWidening(cast.X)
	}
	return n
}
