package rewrite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// straightenRing runs through a ring buffer in straight runs, each up to where an index wraps around.
// An index that does not behave as a ring's does, as under a mask with gaps, gets runs of one iteration.
//
//	for (i = 0; i < n; i++)              →   for (i = 0; i < n;) {
//	  out[i] = ring[(pos + i) & 255];          int at = (pos + i) & 255;
//	                                           int end = n;
//	                                           if (end - i > 256 - at) end = i + (256 - at);
//	                                           for (; i < end; i++, at++) out[i] = ring[at];
//	                                         }
//
// ring_position.go does the same for a position that a statement wraps: `if (++pos == size) pos = 0;`.
type straightenRing struct{}

const (
	// smallestRing fills a few vectors. Shorter runs cost more than they save.
	smallestRing = 32
	// mostRings allows for a writer and a few taps. Each one more makes the runs shorter.
	mostRings = 4
)

// fewElements are the usual names of a divisor that counts interleaved channels, and is no ring's size.
var fewElements = regexp.MustCompile(`(?i)chan|comp|\b(n_?)?ch\b`)

func (straightenRing) applies(s *Site, p Problem) bool { return maySplit(s, p) }

func (straightenRing) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok || t.step != 1 || t.follower != nil || ast.First[*ast.Loop](t.stmt.Body) != nil {
		return nil
	}
	r := &rings{traversal: t, end: s.unusedName(nil, "end", "stop")}
	positions := t.positions()
	for _, p := range positions {
		r.addPosition(p)
	}
	t.startingFrom(positions).walk(func(e *evaluator, n ast.Node) {
		if index, ok := n.(*ast.Binary); ok && (index.Op == loop.OpBitAnd || index.Op == loop.OpRemainder) {
			r.addFormula(e, index, positions)
		}
	})
	if len(r.subjects) == 0 || len(r.subjects) > mostRings {
		return nil
	}
	return []edit.Plan{r.plan()}
}

// rings gathers what all ring indices of a loop ask of a run.
type rings struct {
	*traversal
	end      string // The name of the run's end.
	subjects []string

	formulas     []formula
	declarations []edit.Code
	before       []edit.Code // Statements before the run's end is known.
	limits       []edit.Code // Those that draw the end in.
	irregular    []string    // Conditions under which a run is one iteration.
	steps        []string    // More for the third clause.
	after        []edit.Code
	edits        []edit.Edit
}

// A formula is an index such as `(pos + i) & mask`, with the variable that takes its place.
type formula struct {
	op      loop.Op
	sum, by affine
	typ     cType
	name    string
}

func (r *rings) plan() edit.Plan {
	s := r.site
	comment := s.Comment("A run ends where " + edit.Enumerate(r.subjects, "or") + " wraps around.")
	lines := slices.Concat([]edit.Code{comment}, r.declarations, []edit.Code{r.declaration(r.end, r.traversal.end.String())}, r.before, r.limits)
	if len(r.irregular) > 0 {
		lines = append(lines, r.when(strings.Join(lists.Distinct(r.irregular), " || "), r.end+" = "+r.name()+" + 1;"))
	}
	run := stretch{
		before: edit.Lines(lines...), test: r.name() + " < " + r.end, body: s.CopyBody(r.stmt.Body, r.edits...),
		step: strings.Join(slices.Insert(r.steps, 0, s.Edited(r.stmt.Step.Span(), r.edits...)), ", "),
	}
	return r.inRuns(edit.Step{Action: "go through the ring in straight runs, each up to where %s wraps around", Subject: r.subjects[0]}, run, edit.Lines(r.after...))
}

// limit ends the run in time for an index that can make some more steps. Those are counted in a type.
func (r *rings) limit(steps affine, typ cType) {
	length, own := steps.plus(1), r.index.typ
	// `mask - at + 1` may overflow where `mask - at` does not, but not if it is less than what is left.
	most := length
	if length.constant == 1 {
		most = steps
	}
	left, mostText := r.end+" - "+r.name(), most.beside(loop.OpGreater)
	switch {
	case typ.unsigned && !own.unsigned && typ.bits >= own.bits:
		left = "(" + r.spell(typ) + ")(" + left + ")"
	case own.unsigned && !typ.unsigned && own.bits >= typ.bits:
		mostText = "(" + r.spell(own) + ")(" + most.String() + ")"
	}
	r.limits = append(r.limits, r.when(left+" > "+mostText, r.end+" = "+r.name()+" + "+length.beside(loop.OpAdd)+";"))
}

// mayBeRing leaves out the sizes that are known to be small.
func mayBeRing(size affine) bool {
	value, isConstant := size.likely()
	return isConstant && value >= smallestRing-1 || !isConstant && !size.has(func(s *symbol) bool { return fewElements.MatchString(s.text) })
}

// gaps returns the conditions under which a mask is not one less than a power of two. It reports false if it is known not to be.
func gaps(mask affine, typ cType) ([]string, bool) {
	if _, isConstant := mask.likely(); isConstant {
		return nil, isLowBits(mask)
	}
	size := mask.plus(1).beside(loop.OpBitAnd)
	if !typ.unsigned && mask.constant == 0 {
		size = "(" + mask.String() + " + 1u)"
	}
	conditions := []string{"(" + mask.beside(loop.OpBitAnd) + " & " + size + ") != 0"}
	if !typ.unsigned {
		conditions = append(conditions, mask.negated().asTest())
	}
	return conditions, true
}

func (r *rings) addFormula(e *evaluator, index *ast.Binary, positions []position) {
	sumNode, byNode := index.X, index.Y
	if index.Op == loop.OpBitAnd && r.isInvariant(sumNode) {
		sumNode, byNode = byNode, sumNode
	}
	own, advance := e.number(sumNode), ""
	// In `ring[pos++ & mask]`, the step moves to the third clause.
	if step, ok := ast.Unparen(sumNode).(*ast.Unary); ok && ast.Target(step) != nil && step.X.Span().Start == step.Span().Start {
		i := slices.IndexFunc(positions, func(p position) bool { return p.at == e.placeAt(step.X) })
		if i >= 0 && r.site.Func.Same(step.X, positions[i].name) && e.mentions(r.stmt.Body, step.X)+e.mentions(r.stmt.Step, step.X) == 1 {
			own, advance = number{affine: positions[i].affine(), closeness: exact, typ: positions[i].typ}, r.site.Source(step)
		}
	}
	typ := commonType(own.typ, e.number(byNode).typ)
	sum := e.convert(own, typ)
	by, isFixed := e.fixed(byNode, typ)
	slope, isSteady := sum.slope()
	if sum.closeness < modular || !isFixed || !isSteady || slope != 1 && slope != -1 || !mayBeRing(by) || !r.mayReplace(index) {
		return
	}
	f := formula{op: index.Op, sum: sum.affine, by: by, typ: typ}
	i := slices.IndexFunc(r.formulas, func(other formula) bool {
		return other.op == f.op && other.sum.equal(f.sum) && other.by.equal(f.by) && other.typ == typ
	})
	if i >= 0 && advance == "" {
		r.edits = append(r.edits, phrase{r.formulas[i].name, loop.OpName}.instead(index))
		return
	}
	// The run begins before the body does, so the sum is written without what that computes.
	start := phrase{r.site.Source(ast.Unparen(sumNode)), ast.Outermost(ast.Unparen(sumNode))}
	if !r.readsUnchanged(sumNode, r.variable) {
		if start = own.phrase(); own.has(func(s *symbol) bool { return s.typ.promoted() != own.typ && !s.isConstant }) {
			return
		}
	}
	byText := phrase{r.site.Source(byNode), ast.Outermost(byNode)}
	if !r.isInvariant(byNode) {
		byText = by.phrase()
	}
	if f.name = r.site.unusedName(lists.Map(r.formulas, func(f formula) string { return f.name }), "at"); r.endRunFor(f, start, sum.closeness == exact && e.proves(sum.affine)) {
		operator := map[loop.Op]string{loop.OpBitAnd: " & ", loop.OpRemainder: " % "}[f.op]
		value := asOperand(start.text, start.outermost, f.op, false) + operator + asOperand(byText.text, byText.outermost, f.op, true)
		r.declarations = append(r.declarations, edit.Code(r.indexType(index, typ)+" "+f.name+" = "+value+";"))
		r.steps = append(r.steps, lists.Filter([]string{f.name + stepText(slope), advance}, func(step string) bool { return step != "" })...)
		r.formulas, r.subjects = append(r.formulas, f), append(r.subjects, value)
		r.edits = append(r.edits, phrase{f.name, loop.OpName}.instead(index))
	}
}

func stepText(step int) string { return map[int]string{1: "++", -1: "--"}[step] }

// mayReplace reports an index that every iteration computes, and that no other edit has moved.
func (r *rings) mayReplace(index *ast.Binary) bool {
	element := ast.Enclosing[*ast.Index](index)
	_, isSet := ast.User(index).(*ast.Assign)
	mayBeSubscript := element != nil && ast.Within(index, element.Subscript) || isSet || isInitializer(index)
	isMoved := slices.ContainsFunc(r.edits, func(e edit.Edit) bool { return e.Contains(index.Span().Start) })
	readsOnlyVariables := index.Op == loop.OpBitAnd && !slices.ContainsFunc(r.flow.in(index), (*operation).inMemory) && macroCallAround(index) == nil
	isSafe := ast.AlwaysRuns(index, r.stmt.Body) && !r.site.Func.Hides(r.stmt.Body, "continue") || readsOnlyVariables && ast.IsPure(index)
	return mayBeSubscript && !isMoved && isSafe && r.site.Func.MacrosAreWhole(index)
}

// endRunFor adds what a formula asks of a run. It reports false if the formula is no ring's.
func (r *rings) endRunFor(f formula, sum phrase, neverNegative bool) bool {
	at := (&symbol{text: f.name, outermost: loop.OpName}).affine()
	slope, _ := f.sum.slope()
	last, sumText := f.by.plus(-1), asOperand(sum.text, sum.outermost, loop.OpLess, false)
	switch {
	case f.op == loop.OpBitAnd:
		conditions, ok := gaps(f.by, f.typ)
		if !ok {
			return false
		}
		last, r.irregular = f.by, append(r.irregular, conditions...)
	case !f.typ.unsigned:
		// A remainder has the sign of its dividend.
		if !neverNegative {
			r.irregular = append(r.irregular, sumText+" < 0")
		}
		if !f.by.isPlainlyPositive() && slope > 0 {
			r.irregular = append(r.irregular, f.by.negated().asTest())
		}
	case slope > 0 && !neverNegative && !isLowBits(last):
		// The sum itself wraps around at some point, which is not where its remainder would.
		r.irregular = append(r.irregular, sumText+" + "+f.by.beside(loop.OpAdd)+" < "+sumText)
	}
	if slope > 0 {
		r.limit(last.minus(at), f.typ)
	} else {
		r.limit(at, f.typ)
	}
	return true
}

// indexType widens an unsigned subscript. GCC does not see that it cannot wrap.
func (r *rings) indexType(index *ast.Binary, typ cType) string {
	onlySubscripts := true
	for other := range ast.All[*ast.Binary](r.stmt.Body) {
		element, ok := ast.User(other).(*ast.Index)
		isSameRing := other.Op == index.Op
		onlySubscripts = onlySubscripts && (!isSameRing || ok && ast.Within(other, element.Subscript))
	}
	if typ == unsignedType && onlySubscripts && r.site.Can.needsWideIndex {
		return cmp.Or(map[bool]string{true: "size_t"}[r.site.knowsSizeT()], "unsigned long")
	}
	return r.spell(typ)
}
