package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// splitRange cuts the range where a test on the counter changes its outcome, and drops the test from each piece.
// That peels the borders off a loop whose indices are clamped, by `?:`, `if`, a macro or a function.
//
//	for (i = 0; i < n; i++)                      →   i = 0;
//	  out[i] = in[MAX(i - 1, 0)]                     for (; i < n && i < 2; i++) ...
//	         + in[i < n - 1 ? i + 1 : i];            for (; i + 1 < n; i++) out[i] = in[i - 1] + in[i + 1];
//	                                                 if (i < n) out[i] = in[i - 1] + in[i];
type splitRange struct{}

func (splitRange) applies(s *Site, p Problem) bool { return maySplit(s, p) }

func (splitRange) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok {
		return nil
	}
	borders := t.widestInterior(nil, new(int)).borders
	if len(borders) == 0 {
		return nil
	}
	c := cutting{traversal: t, lower: t.tightest(borders, true), upper: t.tightest(borders, false)}
	// Where one test may cut the range anywhere, both parts should have a plain bound.
	if _, isNear := t.width(borders[0]); len(c.lower) == 1 && len(c.upper) == 0 && !isNear {
		only := c.lower[0]
		if only.isEquality {
			only.limit = only.limit.plus(-1)
		}
		c.lower, c.upper = nil, []border{{limit: only.limit, isEquality: only.isEquality}}
	}
	return []edit.Plan{c.plan()}
}

// A cutting is a range with the borders of its interior.
type cutting struct {
	*traversal
	lower, upper []border

	pieces   []stretch
	declared []string
	mayFuse  bool
	settles  bool // A stretch is simpler than the loop.
}

func (c *cutting) plan() edit.Plan {
	// An open limit on both sides is most likely the radius of a filter.
	ifUnknown := 0.5
	if len(c.lower) > 0 && len(c.upper) > 0 {
		ifUnknown = 0.05
	}
	head, tail := c.shareOutside(c.lower, ifUnknown), c.shareOutside(c.upper, ifUnknown)
	if !c.addHead(head) || !c.addInterior(max(1-head-tail, mainShare)) {
		return nil
	}
	if c.addTail(tail); c.mayFuse || !c.settles {
		return nil
	}
	step := edit.Step{Action: "peel the iterations at the borders off the loop"}
	if head+tail >= mainShare {
		step = edit.Step{Action: "split the loop where %s", Subject: c.from(slices.Concat(c.upper, c.lower)[0].limit).asTest()}
	}
	step.Promise = c.sumsMustFit()
	return c.inPieces(step, c.pieces, c.declared...)
}

// sumsMustFit promises that the limits which add up values do not overflow, unless the loop computes those sums itself.
// `i - start < length` is right for a start of INT_MAX, which may stand for "never", but `start + length` is not.
func (c *cutting) sumsMustFit() string {
	var sums []string
	for _, b := range slices.Concat(c.lower, c.upper) {
		added, _ := b.limit.sides()
		if _, isConstant := added.likely(); !isConstant && !isSimple(added) && !c.computes(added) {
			sums = append(sums, edit.Quote(added.String()))
		}
	}
	if len(sums) == 0 {
		return ""
	}
	return edit.Enumerate(lists.Distinct(sums), "and") + " must fit the type of " + edit.Quote(c.name())
}

// computes reports whether every iteration works out a sum, or the number before it.
func (t *traversal) computes(sum affine) (found bool) {
	t.evaluator().walk(func(e *evaluator, n ast.Node) {
		if _, isOperation := n.(*ast.Binary); isOperation && ast.AlwaysRuns(n, t.stmt.Body) {
			value := e.number(n)
			found = found || value.closeness == exact && (value.equal(sum) || value.equal(sum.plus(-1)))
		}
	})
	return found
}

// add writes the body for the iterations in which some sums are at least 0.
func (c *cutting) add(p stretch, known ...affine) {
	z := c.evaluator(known...).specialize()
	p.body, p.runs = z.body(), z.runs
	c.pieces = append(c.pieces, p)
	c.mayFuse, c.settles = c.mayFuse || z.mayFuse, c.settles || len(z.edits) > 0
}

func (c *cutting) addHead(share float64) bool {
	if len(c.lower) == 0 {
		return true
	}
	head, ok := c.head(lists.Map(c.lower, func(b border) affine { return b.limit })...)
	if head.share = share; len(c.lower) == 1 {
		c.add(head, c.below(c.lower[0].limit))
	} else {
		c.add(head)
	}
	return ok
}

// head returns the piece that runs while the counter is below any of the limits. It has no body yet.
func (t *traversal) head(limits ...affine) (stretch, bool) {
	if t.index.typ.unsigned && !lists.All(limits, isSimple) {
		return stretch{}, false
	}
	if width := limits[0].minus(t.first); len(limits) == 1 && t.hasFirst && width.isNumber() && width.constant <= t.step && width.constant > 0 && !t.continues() {
		return stretch{test: t.ownTest(), once: true}, true
	}
	test := strings.Join(lists.Map(limits, func(limit affine) string { return t.below(limit).asTest() }), " || ")
	if len(limits) > 1 {
		test = "(" + test + ")"
	}
	if len(limits) > 1 || !t.endsBeyond(limits[0]) {
		test = t.ownTest() + " && " + test
	}
	return stretch{test: test}, true
}

// endsBeyond reports whether the counter is below the loop's end wherever it is below a limit.
func (t *traversal) endsBeyond(limit affine) bool { return t.end.minus(limit).isPlainlyPositive() }

func (c *cutting) addInterior(share float64) bool {
	middle := stretch{test: c.ownTest(), share: share}
	if len(c.upper) > 0 {
		var ok bool
		if middle.test, middle.before, ok = c.upperTest(); !ok {
			return false
		}
	}
	c.add(middle, lists.Map(slices.Concat(c.lower, c.upper), c.inside)...)
	return true
}

// upperTest returns the interior's test, and the statements that it needs. It has one comparison, so that the loop can be counted.
func (c *cutting) upperTest() (test string, before edit.Code, ok bool) {
	limit, unsigned := c.upper[0].limit, c.index.typ.unsigned
	added, subtracted := limit.sides()
	if unsigned && (len(c.upper) > 1 || !isSimple(added) || !isSimple(subtracted.plus(-subtracted.constant))) {
		return "", "", false
	}
	// `i + 1 < n` is right for an unsigned n of 0, and cannot overflow if i starts low.
	startsLow := c.hasFirst && c.first.isNumber() && lists.All(c.lower, func(b border) bool { _, ok := b.limit.likely(); return ok })
	if _, isNear := subtracted.likely(); len(c.upper) == 1 && c.endsBeyond(limit) && (isNear && startsLow || isSimple(limit)) {
		return c.below(limit).asTest(), "", true
	}
	end := &symbol{text: c.site.unusedName(nil, "end", "stop"), outermost: loop.OpName}
	c.declared, test = []string{end.text}, c.below(end.affine()).asTest()
	if unsigned && !isSimple(limit) {
		// `m < n` is right for the largest m too, which `m + 1 < n` is not.
		isReached := limit.plus(-1)
		if limit.constant == -1 {
			isReached = limit
		}
		before = c.declaration(end.text, isReached.asTest()+" ? "+limit.String()+" : 0")
		if !c.endsBeyond(limit) {
			before = edit.Lines(before, c.when(end.affine().minus(c.end).plus(-1).asTest(), end.text+" = "+c.end.String()+";"))
		}
		return test, before, true
	}
	if c.limitsMayOverflow() {
		return test, c.leastLimit(end.text), true
	}
	before = c.declaration(end.text, c.exceeds(c.end, limit)+" ? "+limit.String()+" : "+c.end.String())
	if c.endsBeyond(limit) {
		before = c.declaration(end.text, limit.String())
	}
	for _, b := range c.upper[1:] {
		isBeyond := c.exceeds(end.affine(), b.limit)
		// The end may by now be any other limit, however far outside the range, so nothing is added to it.
		if _, subtracted := b.limit.sides(); !subtracted.equal(affine{}) {
			isBeyond = end.text + " > " + b.limit.beside(loop.OpGreater)
		}
		before = edit.Lines(before, c.when(isBeyond, end.text+" = "+b.limit.String()+";"))
	}
	return test, before, true
}

// limitsMayOverflow reports a limit such as `m - k`, if finding the least one takes a sum of two variables.
func (c *cutting) limitsMayOverflow() bool {
	subtractsVariable := func(b border) bool {
		_, subtracted := b.limit.sides()
		_, isConstant := subtracted.likely()
		return !isConstant
	}
	variables := lists.Filter(c.end.minus(c.upper[0].limit).summands, func(s summand) bool { return !s.isConstant })
	return slices.ContainsFunc(c.upper, subtractsVariable) && (len(c.upper) > 1 || len(variables) > 1)
}

// leastLimit declares the least of the loop's end and the limits. It compares in 64 bits, but keeps the counter's type,
// since compilers do not count a loop against a wider bound.
func (c *cutting) leastLimit(name string) edit.Code {
	code := c.declaration(name, c.end.String())
	for _, b := range c.upper {
		wide := b.limit.widened(c.spell(cType{bits: 64}))
		code = edit.Lines(code, c.when(name+" > "+wide.beside(loop.OpGreater), name+" = "+b.limit.String()+";"))
	}
	return code
}

// exceeds writes `a > b`, or `a >= b` if that spares adding 1 to a part of b.
func (t *traversal) exceeds(a, b affine) string {
	difference := a.minus(b)
	if difference.constant >= 0 {
		difference = difference.plus(-1)
	}
	return difference.asTest()
}

func (c *cutting) addTail(share float64) {
	if len(c.upper) == 0 {
		return
	}
	known := lists.Map(c.lower, c.inside)
	if len(c.upper) > 1 {
		c.add(stretch{test: c.ownTest(), share: share}, known...)
		return
	}
	limit := c.upper[0].limit
	width := c.end.minus(limit)
	if c.upper[0].isEquality && !width.isNumber() && (isSimple(limit) && limit.constant == 0 || !c.index.typ.unsigned) {
		only := stretch{test: c.ownTest() + " && " + c.name() + " == " + limit.beside(loop.OpEqual), once: true}
		c.add(only, append(slices.Clip(known), c.from(limit), c.below(limit.plus(1)))...)
		limit = limit.plus(1)
	}
	c.add(stretch{test: c.ownTest(), share: share, once: width.isNumber() && width.constant <= c.step}, append(known, c.from(limit))...)
}
