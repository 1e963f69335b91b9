package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// split gives the statements with a recurrence or a call a loop of their own, so that the others are vectorized.
// Where a value passes from one loop to another, they run in blocks, and a local array holds it.
//
//	for (i = 0; i < n; i++) {            →   for (int first = 0, end; first < n; first = end) { ...
//	  seed = seed * 69069 + 1;                 for (i = first; i < end; i++) {
//	  out[i] = in[i] / (2 + seed * k);           seed = seed * 69069 + 1;
//	}                                            seed_block[i - first] = seed;
//	                                           }
//	                                           for (i = first; i < end; i++)
//	                                             out[i] = in[i] / (2 + seed_block[i - first] * k);
//	                                         }
//
// See partition.go for which statement goes where.
type split struct{}

func (split) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.Dependence, loop.Recurrence, loop.Call, loop.FPReorder, loop.UnsupportedOperation)
}

func (split) apply(s *Site, p Problem) []edit.Plan {
	h, ok := s.headerOf(s.Stmt)
	if !ok || !h.isPlain() || !h.fixedStart || s.isHinted(s.Stmt) || ast.First[*ast.Loop](s.Stmt.Body) != nil {
		return nil
	}
	b, ok := s.readBody()
	if !ok || b.variable(h.variable) == nil {
		return nil
	}
	inBlocks, mayUseBlocks := b.blocksOf(h)
	parts := b.partition(h, p.Reason, mayUseBlocks)
	if len(parts.pieces) < 2 {
		return nil
	}
	if len(parts.passed()) == 0 {
		inBlocks = blocks{site: s, header: h}
	}
	return []edit.Plan{parts.plan(inBlocks)}
}

func (p *partition) plan(b blocks) edit.Plan {
	s := p.site
	var vouched promise
	if !vouched.keeps(p.dependences, p.respects) {
		return nil
	}
	e := newExpansion(p.flow)
	var edits []edit.Edit
	saves := map[int]edit.Code{}
	for _, v := range p.passed() {
		if !p.isAssignedOnce(v) || !e.expand(v, b) {
			edits = append(edits, p.save(v, e, b, saves)...)
		}
	}
	edits = append(edits, e.edits()...)
	head, comment := s.Edited(s.HeaderSpan(p.stmt), b.headerEdits()...), s.HeaderComment(p.stmt)
	var loops []edit.Code
	for _, piece := range p.pieces {
		loops, comment = append(loops, p.newLoop(head, comment, p.bodyOf(piece, edits, saves))), ""
	}
	replacement, ok := b.replace(edit.Lines(e.declarations...), e.arrays, loops...)
	if !ok {
		return nil
	}
	step := edit.Step{
		Action: "split the loop", Promise: joinPromises(vouched.String(), p.callsMustReturn()),
		Edits: append(e.leftovers(), replacement), Nest: p.stmt.Span(), Shares: slices.Repeat([]float64{1}, len(loops)),
	}
	if !b.isWhole() {
		step.Action += ", a block at a time"
	}
	return edit.Plan{p.withFusing(step)}
}

// isAssignedOnce reports whether each iteration gives a variable one value before it uses that, and nothing else needs it.
func (p *partition) isAssignedOnce(v *variable) bool {
	writers := p.writersOf(v)
	return len(writers) == 1 && !v.carried && !v.liveAfter
}

// save has the loop that assigns a variable copy it into an array, wherever a statement of a later loop read it.
// It adds those copies to saves, by the statement that they stand in for, and returns the edits of the readers.
func (p *partition) save(v *variable, e *expansion, b blocks, saves map[int]edit.Code) []edit.Edit {
	typeText, _ := p.scalarType(v)
	writers := p.writersOf(v)
	var edits []edit.Edit
	element := ""
	for i, stmt := range p.statements {
		if slices.Contains(writers, i) {
			element = ""
		}
		if !p.readsFromElsewhere(i, v) {
			continue
		}
		if element == "" {
			element = e.declareArray(e.arrayBeside(v), typeText, b)
			key := p.saveKey(p.pieceOf(writers[0]), i)
			saves[key] = edit.Lines(saves[key], edit.Code(element+" = "+v.name+";"))
		}
		edits = append(edits, edit.SubstituteAll(stmt, v.declaration, element, loop.OpIndex)...)
	}
	return edits
}

// saveKey stands for the place of a statement in one of the loops.
func (p *partition) saveKey(piece, statement int) int { return piece*len(p.statements) + statement }

// bodyOf returns the statements of one loop in their old order, with the definitions that they need.
func (p *partition) bodyOf(piece piece, edits []edit.Edit, saves map[int]edit.Code) edit.Code {
	own := p.nodes(piece.members)
	own = append(own, p.neededBy(p.definitions, own...)...)
	var lines []edit.Code
	for i, stmt := range p.statements {
		lines = append(lines, saves[p.saveKey(p.pieceOf(piece.members[0]), i)])
		if slices.Contains(own, stmt) {
			lines = append(lines, p.site.Copy(stmt, edits...))
		}
	}
	return edit.Lines(lines...)
}

// respects reports whether the new loops have two operations meet in their old order.
func (p *partition) respects(d dependence) bool {
	return lists.All(d.precedences(), func(order precedence) bool {
		first, second := p.pieceOf(p.statementOf(order.first)), p.pieceOf(p.statementOf(order.second))
		return first >= 0 && first <= second
	})
}

// callsMustReturn is the promise for calls that could end the program, or jump out, when the other loops have done more or less than before.
func (p *partition) callsMustReturn() string {
	var callees exprSet
	for _, o := range lists.Filter(p.operations, func(o *operation) bool { return o.opaque }) {
		callees = callees.with(o.callee)
	}
	if len(callees) == 0 {
		return ""
	}
	return "each call of " + edit.Enumerate(lists.Map(callees, quote), "and") + " must return"
}
