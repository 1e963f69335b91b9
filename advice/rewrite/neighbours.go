package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// pointAtNeighbours reaches elements that lie side by side through one pointer. An unsigned subscript
// may wrap around between them, so the compiler cannot load or store them as one vector.
//
//	sum[0] += x * table[j * step];       →   const float *table_at = &table[j * step];
//	sum[1] += x * table[j * step + 1];       sum[0] += x * table_at[0];
//	                                         sum[1] += x * table_at[1];
type pointAtNeighbours struct{}

func (pointAtNeighbours) applies(_ *Site, p Problem) bool {
	mayGain := p.is(VectorCode, loop.FPReorder, loop.NotProfitable, loop.MayAlias, loop.Disabled) || p.has(loop.IndexMayWrap)
	return (mayGain || p.Goal == Contiguous || p.Goal == Speed) && p.Earlier == nil
}

func (pointAtNeighbours) apply(s *Site, _ Problem) []edit.Plan {
	f, ok := s.flowOf(s.Stmt)
	if !ok || s.Func.Template || ast.First[*ast.Loop](s.Stmt.Body) != nil || slices.ContainsFunc(f.operations, func(o *operation) bool { return o.opaque }) {
		return nil
	}
	var arrays, taken []string
	var edits []edit.Edit
	declarations := map[ast.Node]edit.Code{}
	for _, run := range f.runsOfNeighbours() {
		first := run[0]
		name := s.unusedName(taken, shortName(first.array)+"_at")
		declarations[first.statement] = edit.Lines(declarations[first.statement], f.pointerTo(first, name))
		for _, n := range run {
			edits = append(edits, edit.Replace(n.Span(), fmt.Sprintf("%s[%d]", name, n.offset-first.offset)))
		}
		arrays, taken = append(arrays, quote(first.array)), append(taken, name)
	}
	if len(arrays) == 0 {
		return nil
	}
	for _, statement := range ast.Statements(s.Stmt.Body) {
		if declarations[statement] == "" {
			continue
		}
		code := edit.Lines(declarations[statement], s.Own(statement, edits...))
		edits = slices.DeleteFunc(edits, func(e edit.Edit) bool { return statement.Span().Contains(e.Start) })
		if statement == s.Stmt.Body {
			edits = append(edits, s.Instead(statement, code)...)
		} else {
			edits = append(edits, s.Overwrite(s.OwnSpan(statement), code))
		}
	}
	listed := edit.Enumerate(lists.Distinct(arrays), "and")
	return just(edit.Step{
		Action:  "reach the neighbouring elements of " + listed + " through a pointer",
		Promise: listed + " must have fewer than 4 billion elements", Edits: edits,
	})
}

// A neighbour is an element whose subscript is a number plus a rest.
type neighbour struct {
	*ast.Index
	statement ast.Node // Of the loop's body.
	array     loop.Expr
	rest      string
	offset    int
}

// runsOfNeighbours returns the elements that can share a pointer. The first of each run is reached in every iteration.
func (f *flow) runsOfNeighbours() [][]neighbour {
	var all []neighbour
	for _, statement := range ast.Statements(f.stmt.Body) {
		for element := range ast.All[*ast.Index](statement) {
			if n, ok := f.readNeighbour(element, statement); ok {
				all = append(all, n)
			}
		}
	}
	runs := lists.GroupBy(all, func(n neighbour) [2]string { return [2]string{n.array.String(), n.rest} })
	return lists.Filter(runs, func(run []neighbour) bool {
		first := run[0]
		differ := slices.ContainsFunc(run, func(n neighbour) bool { return n.offset != first.offset })
		return differ && f.isAlwaysReached(first) && f.mayDeclareBefore(first.statement) && f.addressStays(run)
	})
}

func (f *flow) readNeighbour(element *ast.Index, statement ast.Node) (n neighbour, ok bool) {
	s := f.site
	array := ast.Expr(element.X)
	isPlain := array.Known() && isPath(array) && ast.IsPure(element) && ast.First[*ast.Index](element.Subscript) == nil && !s.callsIn(element)
	hasMacro := ast.Any(element, func(name *ast.Ident) bool { return name.Macro })
	if !isPlain || hasMacro || ast.IsAddressed(element) || s.typeOf(element.Subscript) != unsignedType {
		return n, false
	}
	n = neighbour{Index: element, statement: statement, array: array}
	var rest addends
	for _, a := range s.addendsOf(element.Subscript) {
		switch number, err := strconv.ParseInt(a.text, 0, intBits/2); {
		case err != nil:
			rest = append(rest, a)
		case a.negative:
			n.offset -= int(number)
		default:
			n.offset += int(number)
		}
	}
	n.rest = rest.String()
	return n, true
}

// elementsIn returns the accesses of an array. Those in a macro's argument have the place of the macro, so only the statement tells them.
func (f *flow) elementsIn(n ast.Node, array loop.Expr) []*operation {
	return lists.Filter(f.in(n), func(o *operation) bool { return o.indirect() && unqualified(o.base).Equal(array) })
}

// isAlwaysReached also asks that the elements are numbers, whose type the pointer can take.
func (f *flow) isAlwaysReached(n neighbour) bool {
	accesses := f.elementsIn(n.statement, n.array)
	return len(accesses) > 0 && lists.All(accesses, func(o *operation) bool {
		return o.alwaysRuns() && o.object.Op == loop.OpIndex && unqualified(o.object.Operands[0]).Equal(n.array) && o.cType() != cType{} && o.typeName != "" && !isPacked(o)
	})
}

// isPacked reports an access that is aligned to less than its size. A plain pointer to it would claim more.
func isPacked(o *operation) bool {
	_, alignment, _ := strings.Cut(o.in.Args, ", align ")
	bytes, _ := strconv.Atoi(alignment)
	return bytes*8 < o.bits
}

func (f *flow) mayDeclareBefore(statement ast.Node) bool {
	before := lists.Filter(ast.Statements(f.stmt.Body), func(other ast.Node) bool { return other.Span().End <= statement.Span().Start })
	isDeclaration := func(n ast.Node) bool { _, is := n.(*ast.Decl); return is }
	hasLabel := ast.First[*ast.Labeled](f.stmt.Body) != nil
	return !hasLabel && f.site.MayCopy(statement) && (!f.site.C89 || lists.All(before, isDeclaration))
}

// addressStays reports whether all that a run's addresses are made from is the same from its first statement to its last.
func (f *flow) addressStays(run []neighbour) bool {
	first, last := run[0], run[len(run)-1]
	from, to := first.statement.Span().Start, last.statement.Span().End
	changes := lists.Filter(f.operations, func(o *operation) bool { return from <= o.offset && o.offset < to && (o.store || o.isCall()) })
	stays := func(part loop.Expr) bool {
		reads := lists.Filter(f.in(first.statement), func(o *operation) bool { return !o.store && unqualified(o.object).Equal(part) })
		// An array is itself never read. Of anything else, the IR may only have another spelling.
		isArray := len(reads) == 0 && part.Equal(first.array) && !slices.ContainsFunc(f.operations, func(o *operation) bool { return o.store && o.class == names.Pointer })
		return isArray || len(reads) > 0 && !slices.ContainsFunc(reads, func(o *operation) bool { return f.mayChange(o, changes) })
	}
	isDeclaredWithin := func(n neighbour) bool {
		return ast.Any(n.Index, func(name *ast.Ident) bool { return name.Var != nil && from <= name.Var.Span().Start })
	}
	parts := slices.Concat(lists.Map(append(paths(ast.Expr(first.Subscript)), first.array), steps)...)
	return ast.Expr(first.Subscript).Known() && !slices.ContainsFunc(run, isDeclaredWithin) && lists.All(parts, stays)
}

func (f *flow) pointerTo(first neighbour, name string) edit.Code {
	qualifier := "const "
	if slices.ContainsFunc(f.elementsIn(f.stmt, first.array), func(o *operation) bool { return o.store }) {
		qualifier = ""
	}
	element := f.elementsIn(first.statement, first.array)[0]
	return edit.Code(fmt.Sprintf("%s%s*%s = &%s;", qualifier, element.typeName, name, f.site.Source(first.Index)))
}
