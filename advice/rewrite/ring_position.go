package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file takes the statement that wraps a position around out of the loop. It runs once for each straight run.
//
//	for (i = 0; i < n; i++) {       →   for (i = 0; i < n;) {
//	  out[i] = ring[pos];                 int end = n;
//	  if (++pos == size) pos = 0;         if (end - i > size - pos) end = i + (size - pos);
//	}                                     if (size <= pos) end = i + 1;
//	                                      for (; i < end; i++) { out[i] = ring[pos]; pos++; }
//	                                      if (pos == size) pos = 0;
//	                                    }

// A wrap is a statement that mostly advances a position by a constant, which may be 0.
type wrap struct {
	position
	stmt     ast.Node
	advances int
	isFirst  bool // It comes before all other uses of the position in an iteration, and else after them.

	direction int      // Of the position, over a whole iteration.
	room      affine   // Where this is at least 0, and the guards are, the statement only advances.
	guards    []affine // They hold for the rest of a run if they hold at its start.
	masks     []affine
}

func (r *rings) addPosition(p position) {
	e := r.evaluator()
	using := lists.Filter(r.parts(), func(part ast.Node) bool { return e.mentions(part, p.name) > 0 })
	if p.step != 0 || len(using) < 2 || !slices.ContainsFunc(using, func(part ast.Node) bool { return ast.First[*ast.Index](part) != nil }) {
		return
	}
	for _, w := range []wrap{{stmt: using[len(using)-1]}, {stmt: using[0], isFirst: true}} {
		for _, w.direction = range []int{1, -1} {
			if w.position = p; r.touchesOnly(w) && r.findRoom(&w) && r.addWrap(w) {
				return
			}
		}
	}
}

// touchesOnly reports whether a statement changes only its position, and reads nothing else that the loop changes.
func (r *rings) touchesOnly(w wrap) bool {
	own := r.operationsOn(w.name)
	isForeign := func(o *operation) bool {
		return !slices.Contains(own, o) && (o.store || o.isCall() || len(r.writers(o)) > 0)
	}
	usesLocal := ast.Any(w.stmt, func(use *ast.Ident) bool { return use.Var != nil && ast.Within(use.Var, r.stmt.Body) })
	isStatement := ast.Within(w.stmt, r.stmt.Body)
	return !slices.ContainsFunc(r.flow.in(w.stmt), isForeign) && !usesLocal && r.site.Func.MacrosAreWhole(w.stmt) && (isStatement || !w.isFirst)
}

// findRoom answers the statement's questions one by one, until an iteration does nothing but advance the position.
func (r *rings) findRoom(w *wrap) bool {
	const mostQuestions = 4
	w.masks = r.masksIn(w.stmt)
	var known []affine
	for range mostQuestions {
		e := r.startingFrom([]position{w.position}, known...)
		e.masks = w.masks
		at := slices.Index(r.parts(), w.stmt)
		e = e.follow(r.parts()[:at]).quietly()
		input := e.values[w.at]
		isFollowed := e.advance(w.stmt)
		output, asked := e.values[w.at], *e.open
		end := e.quietly().follow(r.parts()[at+1:]).values[w.at]
		if isFollowed && min(input.closeness, output.closeness, end.closeness) == exact {
			limits := lists.Filter(known, func(sum affine) bool { return sum.timesOf(w.symbol) == -w.direction })
			moved := output.minus(input.affine)
			if len(limits) != 1 || !moved.isNumber() || !end.equal(w.affine().plus(w.direction)) {
				return false
			}
			w.room, w.advances = limits[0], moved.constant
			w.guards = lists.Filter(known, func(sum affine) bool { return !sum.equal(w.room) })
			return w.advances == 0 || w.advances == w.direction
		}
		answer, ok := w.nextAnswer(e, asked)
		if !ok {
			return false
		}
		known = append(known, answer)
	}
	return false
}

func (w *wrap) nextAnswer(e *evaluator, asked []question) (affine, bool) {
	for _, q := range asked {
		for _, answer := range q.answers {
			times := answer.timesOf(w.symbol)
			isOwn := !answer.with(w.symbol, affine{}).varies() && (times == -w.direction || q.isRange && times == w.direction)
			if isOwn && !e.proves(answer) && !e.proves(answer.negated()) {
				return answer, true
			}
		}
	}
	// A signed position is compared with an unsigned size as it is only if it is not negative.
	return w.affine(), w.direction > 0 && !e.proves(w.affine())
}

func (r *rings) masksIn(n ast.Node) (masks []affine) {
	e := r.evaluator()
	for part := range ast.All[ast.Node](n) {
		var mask ast.Node
		if and, ok := part.(*ast.Binary); ok && and.Op == loop.OpBitAnd {
			mask = and.Y
		} else if and, ok := part.(*ast.Assign); ok && and.Op == loop.OpBitAnd {
			mask = and.Value
		} else {
			continue
		}
		if value, ok := e.fixed(mask, e.number(mask).typ.promoted()); ok {
			masks = append(masks, value)
		}
	}
	return masks
}

// advance follows a statement or an expression, which may be `if (++pos == size)`. It reports false if a test stays open.
func (e *evaluator) advance(n ast.Node) bool {
	if slices.Contains(e.otherSteps, n) {
		return e.update(n)
	}
	if conditional, ok := n.(*ast.If); ok && isPlainIf(conditional) {
		if test, ok := ast.Unparen(conditional.Cond).(*ast.Binary); ok && mirrored[test.Op] != 0 && ast.Target(ast.Unparen(test.X)) != nil {
			step := ast.Unparen(test.X)
			old := e.number(ast.Target(step))
			if !e.update(step) {
				return false
			}
			tested := e.number(ast.Target(step))
			if _, isUnary := step.(*ast.Unary); isUnary && ast.Target(step).Span().Start == step.Span().Start {
				tested = old
			}
			isTrue, isKnown := e.compare(test, test.Op, tested, e.number(test.Y))
			if !isKnown {
				return false
			}
			n = branchOf(conditional, isTrue)
		}
	}
	_, ends := e.run(n)
	return !ends
}

func (r *rings) addWrap(w wrap) bool {
	// If the statement comes first, it has run once when the run begins, and the rest of that iteration is still to come.
	start := w.affine()
	if w.isFirst {
		start = start.plus(w.direction - w.advances)
	}
	steps := w.room.with(w.symbol, start).plus(1)
	isLate := steps.has(func(s *symbol) bool { return s != w.symbol && !s.early && !r.alwaysReads(s, w.stmt) })
	inStep := !ast.Within(w.stmt, r.stmt.Body)
	if isLate || w.direction > 0 && !mayBeRing(steps.with(w.symbol, affine{})) || inStep && w.advances == 0 {
		return false
	}
	var irregular []string
	for _, mask := range w.masks {
		conditions, ok := gaps(mask, mask.typeOfSum())
		if !ok || !mayBeRing(mask) {
			return false
		}
		irregular = append(irregular, conditions...)
	}
	for _, sum := range append(lists.Map(w.guards, func(guard affine) affine { return guard.with(w.symbol, start) }), steps) {
		if !sum.isPlainlyPositive() {
			irregular = append(irregular, sum.negated().asTest())
		}
	}
	r.limit(steps, steps.typeOfSum())
	r.irregular, r.subjects = append(r.irregular, irregular...), append(r.subjects, w.text)
	r.move(w, inStep)
	return true
}

// typeOfSum returns the type in which C adds up the symbols.
func (a affine) typeOfSum() cType {
	typ := intType
	for _, s := range a.summands {
		typ = commonType(typ, s.typ)
	}
	return typ
}

// alwaysReads reports whether each iteration evaluates a symbol in a statement.
func (r *rings) alwaysReads(s *symbol, stmt ast.Node) bool {
	return ast.Any(stmt, func(n ast.Node) bool {
		return r.symbols[symbolKey{text: r.site.File.Code(n.Span())}] == s && ast.AlwaysRuns(n, stmt)
	})
}

// move leaves in the loop only the statement's advance.
func (r *rings) move(w wrap, inStep bool) {
	s := r.site
	forward, back := w.text+stepText(w.advances), edit.Code(w.text+stepText(-w.advances)+";")
	copyOf := func(edits ...edit.Edit) edit.Code {
		if inStep {
			return edit.Code(s.Edited(w.stmt.Span(), edits...) + ";")
		}
		return s.Copy(w.stmt, edits...)
	}
	switch {
	case inStep:
		r.edits = append(r.edits, edit.Replace(w.stmt.Span(), forward))
	case w.isFirst || w.advances == 0:
		r.edits = append(r.edits, s.Omit(w.stmt))
	default:
		r.edits = append(r.edits, edit.Replace(s.WithComments(w.stmt), forward+";"))
	}
	switch edits, ok := r.withoutAdvance(w); {
	case w.isFirst && w.advances == 0:
		r.before = append(r.before, copyOf())
	case w.isFirst:
		r.before, r.steps, r.after = append(r.before, copyOf()), append(r.steps, forward), append(r.after, back)
	case w.advances == 0:
		r.after = append(r.after, copyOf())
	case ok:
		r.after = append(r.after, copyOf(edits...))
	default:
		r.after = append(r.after, back, copyOf())
	}
}

// withoutAdvance returns the edits that fit the statement to a position which has advanced already:
// `pos` for its one `++pos`, or for each `pos + 1`. It reports false if the position is read in any other way.
func (r *rings) withoutAdvance(w wrap) (edits []edit.Edit, ok bool) {
	uses := ast.Find(w.stmt, ast.Expr(w.name))
	sign := map[int]loop.Op{1: loop.OpAdd, -1: loop.OpSubtract}[w.advances]
	for i, use := range uses {
		switch user := ast.User(use).(type) {
		case *ast.Unary:
			// What follows a prefix in the condition has seen the new value all along.
			conditional, _ := w.stmt.(*ast.If)
			isPrefix := ast.Target(user) != nil && user.Span().End == use.Span().End
			return []edit.Edit{phrase{w.text, loop.OpName}.instead(user)}, i == 0 && isPrefix && conditional != nil && ast.Within(user, conditional.Cond)
		case *ast.Assign:
			if _, isIf := w.stmt.(*ast.If); isIf || user.Op != 0 || !ast.IsWritten(use) {
				return nil, false
			}
		case *ast.Binary:
			if user.Op != sign || user.X != use || r.site.Source(user.Y) != "1" || w.typ.bits < intBits {
				return nil, false
			}
			edits = append(edits, phrase{w.text, loop.OpName}.instead(user))
		default:
			return nil, false
		}
	}
	return edits, true
}
