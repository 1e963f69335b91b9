package rewrite

import (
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
