package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/loop"
)

// twoPasses finds an integer minimum or maximum first, and then where it lies. Both passes are plain reductions.
// The first of equal values still wins, or the last where the test is `>=`.
//
//	for (int i = 0; i < n; i++)   →   int top = best;
//	  if (a[i] > best) {              for (int i = 0; i < n; i++)
//	    best = a[i];                    if (a[i] > top)
//	    at = i;                           top = a[i];
//	  }                               if (top > best) {
//	                                    int first = n;
//	                                    for (int i = 0; i < n; i++) {
//	                                      int candidate = a[i] == top ? i : n;
//	                                      first = candidate < first ? candidate : first;
//	                                    }
//	                                    best = top;
//	                                    at = first;
//	                                  }
type twoPasses struct{}

func (twoPasses) applies(_ *Site, p Problem) bool { return mayKeepRecord(p) }

func mayKeepRecord(p Problem) bool {
	return p.is(VectorCode, loop.Recurrence, loop.NotProfitable, loop.ControlFlow) || p.has(loop.FloatExtremum, loop.KeptInMemory)
}

// A recordLoop is a loop whose records are to be found in two passes.
type recordLoop struct {
	*flow
	header      header
	temporaries []ast.Node
	records     []record
	names       []string // Those that are taken.
}

func (twoPasses) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.readPasses()
	if !ok {
		return nil
	}
	var vouched promise
	if dependences, ok := t.dependences(); !ok || !vouched.keeps(dependences, t.respects) {
		return nil
	}
	var declarations, seconds []edit.Code
	var edits []edit.Edit
	var subjects []string
	shares := []float64{1}
	for _, r := range t.records {
		top := t.name(map[bool][]string{true: {"top", "highest", "peak"}, false: {"bottom", "lowest", "least"}}[r.keepsMaximum()]...)
		declarations = append(declarations, edit.Code(t.valueType(r)+top+" = "+s.Source(ast.Unparen(r.best))+";"))
		edits = append(edits, t.firstPass(r, top)...)
		seconds, shares = append(seconds, t.secondPass(r, top)), append(shares, 1)
		subjects = append(subjects, edit.Quote(s.File.Code(r.update.Target.Span())))
	}
	code := edit.Lines(edit.Lines(declarations...), s.LoopWith(edits...), edit.Lines(seconds...))
	// `a[at]` may be read only if the loop runs.
	if slices.ContainsFunc(t.records, func(r record) bool { return r.position != nil }) {
		test, ok := s.entryTest()
		if !ok || t.header.livesOn {
			return nil
		}
		if test != "" {
			code, t.names = s.Braced("if ("+test+")", "", code), nil
		}
	}
	action := "find " + edit.Enumerate(subjects, "and") + " in two passes, the value before its place"
	return just(t.inPlaceOfLoop(edit.Step{Action: action, Promise: vouched.String(), Shares: shares}, code, t.names...)...)
}

func (s *Site) readPasses() (t *recordLoop, ok bool) {
	t = &recordLoop{}
	if t.flow, ok = s.plainFlow(); !ok || t.leavesEarly || len(s.leaves(s.Stmt)) > 0 || len(s.Pragmas) > 0 || !s.MayCopy(s.Stmt) {
		return nil, false
	}
	if t.header, ok = s.headerOf(s.Stmt); !ok || !s.Func.MacrosAreWhole(s.Stmt.Cond) || !t.mayRunAgain() {
		return nil, false
	}
	var rest []ast.Node
	t.temporaries, rest = t.setUp(ast.Statements(s.Stmt.Body))
	for _, statement := range rest {
		r, isRecord := t.readRecord(statement, t.header.variable)
		if !isRecord || len(r.notes) == 0 && r.position == nil {
			continue
		}
		if r.branch.Else != nil || !t.mayWait(r) || !t.mayFindAgain(r) {
			return nil, false
		}
		t.records = append(t.records, r)
	}
	return t, len(t.records) > 0
}

// mayRunAgain reports whether the header gives the same values a second time, as far as variables decide that.
func (t *recordLoop) mayRunAgain() bool {
	h := t.header
	start, isNumber := literalValue(h.start)
	boundFits := h.sameType || isNumber && start >= 0 && h.step > 0 && t.site.typeOf(h.bound).isInteger() || t.site.callsIn(h.bound) && isNumber && start == 0
	writesMemory := slices.ContainsFunc(t.operations, func(o *operation) bool { return o.variable == nil && !o.onlyReads() })
	startStays := h.fixedStart || !writesMemory && !slices.ContainsFunc(t.site.accessesIn(h.start), func(a access) bool { return a.volatile || t.moves(a.object) })
	return h.isPlain() && h.typeName != "" && h.bits >= intBits && boundFits && startStays
}

// mayWait reports whether it is enough to run a record's branch once, after the loop, for the winner.
func (t *recordLoop) mayWait(r record) bool {
	s, counter := t.site, t.variable(t.header.variable)
	own := t.storeOf(r.update).variable
	if !t.onlyIn(own, r.branch) || s.Func.Hides(r.branch, counter.name) {
		return false
	}
	return lists.All(r.notes, func(note *ast.Assign) bool {
		store := t.storeOf(note)
		isWriteOnly := store.variable == nil || t.onlyIn(store.variable, note) && store.variable != counter
		staysInPlace := store.variable != nil || store.object.Known() && !t.moves(store.object)
		isValue := r.position == nil && s.Func.Same(note.Value, r.value) && s.typeOf(r.value).fitsIn(s.typeOf(r.best))
		return isWriteOnly && staysInPlace && (isValue || lists.All(t.in(note), func(o *operation) bool {
			return o.store || o.variable == nil || o.variable == counter || !o.variable.assigned
		}))
	})
}

// mayFindAgain reports whether a second pass gets a record's values as the first did, and can tell the winner by `==`.
func (t *recordLoop) mayFindAgain(r record) bool {
	s, h := t.site, t.header
	start, isNumber := literalValue(h.start)
	// The last of equal values is sought from -1, which also stands for none.
	if !r.isStrict() && (h.step < 0 || h.cType().unsigned || !isNumber || start < 0) {
		return false
	}
	if r.position != nil && (s.typeOf(r.update.Target) != h.cType() || len(t.needed(r)) > 0) || r.position == nil && !t.keepsValue(r) {
		return false
	}
	computed := append(t.needed(r), r.value)
	return t.valueType(r) != "" && lists.All(computed, func(n ast.Node) bool {
		return lists.All(t.in(n), func(o *operation) bool {
			v := o.variable
			return v == nil || !v.assigned || v == t.variable(h.variable) || !v.carried && !v.liveAfter && t.isSetUpAlone(v)
		})
	})
}

// isSetUpAlone reports whether only the statements that the body starts with assign to a variable.
func (t *recordLoop) isSetUpAlone(v *variable) bool {
	return lists.All(t.operations, func(o *operation) bool {
		return !o.store || o.variable != v || slices.ContainsFunc(t.temporaries, o.within)
	})
}

// needed returns those of the temporaries that a record's value is computed from.
func (t *recordLoop) needed(r record) (statements []ast.Node) {
	used := lists.Map(t.in(r.value), func(o *operation) *variable { return o.variable })
	for _, statement := range slices.Backward(t.temporaries) {
		sets := slices.ContainsFunc(t.in(statement), func(o *operation) bool { return o.store && slices.Contains(used, o.variable) })
		declares := ast.Any(statement, func(v *ast.Var) bool { return t.variable(v) != nil && slices.Contains(used, t.variable(v)) })
		if sets || declares {
			statements = slices.Insert(statements, 0, statement)
			used = append(used, lists.Map(t.in(statement), func(o *operation) *variable { return o.variable })...)
		}
	}
	return statements
}

// valueType declares a variable for a record's integer value. It is "" for any other.
func (t *recordLoop) valueType(r record) string {
	own := t.site.typeOf(r.best)
	if read, ok := t.site.accessAt(r.best); ok && own.isInteger() && isPathNode(r.best) {
		return read.typeName
	}
	return map[cType]string{intType: "int ", unsignedType: "unsigned "}[own]
}

func isPathNode(n ast.Node) bool {
	switch n := ast.Unparen(n).(type) {
	case *ast.Ident, *ast.Index, *ast.Member:
		return true
	case *ast.Unary:
		return n.Op == loop.OpDereference
	}
	return false
}

// respects reports whether a dependence holds though the records' branches run later, and their values are read again.
func (t *recordLoop) respects(d dependence) bool {
	for _, r := range t.records {
		if d.from.within(r.branch.Then) && d.to.within(r.branch.Then) && d.from.store && d.to.store {
			return true
		}
	}
	isMoved := func(o *operation) bool {
		return o.within(t.stmt.Cond) || slices.ContainsFunc(t.records, func(r record) bool {
			return o.within(r.branch) || slices.ContainsFunc(t.needed(r), o.within)
		})
	}
	// An element that its own iteration has just written still holds that value in the second pass.
	readsOwnResult := d.from.store && !d.to.store && !d.to.isCall() && d.Levels[0].Direction == facts.Same
	return !isMoved(d.from) && (!isMoved(d.to) || readsOwnResult)
}

func (t *recordLoop) name(wishes ...string) string {
	t.names = append(t.names, t.site.unusedName(t.names, wishes...))
	return t.names[len(t.names)-1]
}

// firstPass makes a record keep only its value, in top.
func (t *recordLoop) firstPass(r record, top string) []edit.Edit {
	s := t.site
	head := "if (" + s.Edited(r.test.Span(), edit.Replace(r.best.Span(), top)) + ")"
	update := edit.Code(top + " = " + s.Source(ast.Unparen(r.value)) + ";")
	return []edit.Edit{edit.Replace(r.branch.Span(), s.Written(edit.Lines(edit.Code(head), s.Indent(update)), r.branch.Span().Start))}
}

// secondPass finds the iteration that won, and runs the record's branch for it.
func (t *recordLoop) secondPass(r record, top string) edit.Code {
	s, h := t.site, t.header
	none, better, wish := s.Source(h.bound), "<", "first"
	if h.step < 0 {
		better = ">"
	}
	if !r.isStrict() {
		none, better, wish = "-1", ">", "last"
	}
	// Each record's own block holds these two, so they need not differ from the last record's, unless that has none.
	winner, candidate := s.unusedName(t.names, wish, "winner"), s.unusedName(t.names, "candidate")
	if !r.isStrict() {
		t.names = append(t.names, winner)
	}
	isTop := s.Edited(ast.Unparen(r.value).Span())
	if ast.OperandNeedsParentheses(ast.Outermost(ast.Unparen(r.value)), loop.OpEqual, false) {
		isTop = "(" + isTop + ")"
	}
	head := strings.TrimSpace(s.File.Source(frontend.Span{Start: s.Start, End: s.File.EndOfCodeBefore(s.Stmt.Body.Span().Start)}))
	search := edit.Lines(edit.Code(h.typeName+winner+" = "+none+";"), s.Braced(head, "", edit.Lines(
		t.withCandidate(r, candidate, fmt.Sprintf("%s == %s ? %s : %s", isTop, top, h.name(), none)),
		edit.Code(fmt.Sprintf("%s = %s %s %[1]s ? %[2]s : %[1]s;", winner, candidate, better)),
	)))
	edits := edit.SubstituteAll(r.branch.Then, h.variable, winner, loop.OpName)
	for _, assign := range append(r.notes, r.update) {
		if r.position == nil && s.Func.Same(assign.Value, r.value) && (assign == r.update || s.typeOf(r.value).fitsIn(s.typeOf(r.best))) {
			edits = append(edits, edit.Replace(assign.Value.Span(), top))
		}
	}
	branch, comment := s.CopyBody(r.branch.Then, edits...), s.BranchComment(r.branch)
	if !r.isStrict() {
		return edit.Lines(search, s.Braced("if ("+winner+" >= 0)", comment, branch))
	}
	return s.Braced("if ("+s.Edited(r.test.Span(), edit.Replace(r.value.Span(), top))+")", comment, edit.Lines(search, branch))
}

// withCandidate computes a record's temporaries and then the candidate. C89 wants its declaration before any statement.
func (t *recordLoop) withCandidate(r record, candidate, value string) edit.Code {
	temporaries, declared := t.site.copies(t.needed(r)), t.header.typeName+candidate
	if t.site.C89 && temporaries != "" {
		return edit.Lines(edit.Code(declared+";"), temporaries, edit.Code(candidate+" = "+value+";"))
	}
	return edit.Lines(temporaries, edit.Code(declared+" = "+value+";"))
}
