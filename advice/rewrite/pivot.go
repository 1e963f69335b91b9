package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// splitAtPivot keeps in a local an element that all iterations read and one of them writes. It is read again after that one.
//
//	for (i = 0; i < n; i++)   →   for (i = 0; i < n;) {
//	  a[i] += a[k];                 float pivot = a[k];
//	                                int end = i <= k && k < n ? k + 1 : n;
//	                                for (; i < end; i++) a[i] += pivot;
//	                              }
type splitAtPivot struct{}

func (splitAtPivot) applies(s *Site, p Problem) bool {
	return mayCross(s, p)
}

func (splitAtPivot) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok || t.step != 1 || t.continues() || ast.First[*ast.Loop](t.stmt.Body) != nil {
		return nil
	}
	elements := lists.Filter(t.elements(), arrayElement.isWhole)
	for _, read := range elements {
		for _, written := range elements {
			direction := written.subscript.timesOf(t.index)
			if written.isWritten() && direction*direction == 1 && !read.subscript.varies() && t.sameArray(read, written) {
				return []edit.Plan{t.aroundPivot(t.alike(elements, read), t.alike(elements, written))}
			}
		}
	}
	return nil
}

func (t *traversal) alike(elements []arrayElement, el arrayElement) []arrayElement {
	return lists.Filter(elements, func(other arrayElement) bool { return t.sameArray(el, other) && other.subscript.equal(el.subscript) })
}

func (t *traversal) aroundPivot(reads, moving []arrayElement) edit.Plan {
	s, pivot := t.site, reads[0]
	writes := lists.Filter(moving, arrayElement.isWritten)
	// The iteration that writes the element must be done with reading it.
	readsFirst := lists.All(reads, func(read arrayElement) bool {
		return !read.isWritten() && lists.All(writes, func(w arrayElement) bool { return isReadBefore(read.Index, w.Index) })
	})
	isAlwaysRead := slices.ContainsFunc(reads, func(read arrayElement) bool { return slices.ContainsFunc(read.operations, (*operation).alwaysRuns) })
	typeName := pivot.operations[0].typeName
	if s.Func.Template || typeName == "" && s.File.CXX {
		typeName = "auto "
	}
	at := pivot.subscript.minus(writes[0].subscript.with(t.index, affine{})).times(writes[0].subscript.timesOf(t.index))
	isWritable := t.mayCompare(at) && (!t.index.typ.unsigned || isSimple(at) && at.constant == 0 || at.isNumber() && at.constant >= 0)
	isLate := at.has(func(s *symbol) bool { return !s.early })
	promised, ok := t.onlyWriters(reads, writes)
	if !ok || !readsFirst || !isAlwaysRead || !isWritable || isLate || typeName == "" || !t.isInvariant(pivot.Subscript) {
		return nil
	}
	name := s.unusedName(nil, "pivot", "fixed")
	end := s.unusedName(nil, "end", "stop")
	isAhead := t.below(at.plus(1)).asTest() + " && " + t.end.minus(at).plus(-1).asTest()
	run := stretch{
		test: t.name() + " < " + end,
		body: s.CopyBody(t.stmt.Body, lists.Map(reads, func(read arrayElement) edit.Edit { return edit.Replace(read.Span(), name) })...),
		before: edit.Lines(
			s.Comment(s.File.Code(pivot.Span())+" changes only where "+t.name()+" is "+at.String()+"."),
			edit.Code(strings.TrimPrefix(typeName, "const ")+name+" = "+s.Source(pivot.Index)+";"),
			t.declaration(end, isAhead+" ? "+at.plus(1).String()+" : "+t.end.String()),
		),
	}
	return t.inRuns(edit.Step{Action: "keep %s in a local, and split the loop where it is written", Subject: s.File.Code(pivot.Span()), Promise: promised}, run, "")
}

func isReadBefore(read, written ast.Node) bool {
	assign, ok := ast.User(written).(*ast.Assign)
	return ok && ast.Within(read, assign.Value) || read.Span().End <= written.Span().Start && ast.Enclosing[*ast.ExprStmt](read) != ast.Enclosing[*ast.ExprStmt](written)
}

// onlyWriters reports whether nothing but the given writes changes what is read, or the way to it, and under which promise.
func (t *traversal) onlyWriters(reads, writes []arrayElement) (promised string, ok bool) {
	dependences, ok := t.flow.dependences()
	isAmong := func(elements []arrayElement, o *operation) bool {
		return slices.ContainsFunc(elements, func(el arrayElement) bool { return el.makes(o) })
	}
	isNeeded := func(o *operation) bool {
		leadsThere := o.object.Known() && leadsTo(o.object, reads[0].operations[0].object) && o.object.Op != loop.OpName
		return isAmong(reads, o) || leadsThere || slices.ContainsFunc(reads, func(read arrayElement) bool { return o.within(read.Index) })
	}
	var p promise
	ok = ok && p.keeps(dependences, func(d dependence) bool {
		isExpected := isAmong(reads, d.from) && isAmong(writes, d.to) || isAmong(reads, d.to) && isAmong(writes, d.from)
		return isExpected || !isNeeded(d.from) && !isNeeded(d.to)
	})
	return p.String(), ok
}
