// Package vector reads what the loop vectorizer made of a loop, and finds out why it made nothing.
//
// clang's remarks say which of its checks failed, but that is only a symptom: a loop is "uncountable",
// too, if a store may change its bound. So [Explain] reads the optimized loop through package facts, and
// asks each of a list of obstacles whether it is there and fits the remarks. The first that does is the
// cause, told in the source's names. [Plan] reads a vector loop's guards, tail and accesses from its code,
// and [SIMD] finds the vector code that other passes or the author made.
package vector

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/toolchain/flags"
)

// An Input is one copy of a source loop, with all that is known of it.
type Input struct {
	Flags    flags.Summary
	Index    *Index
	Names    *names.Names
	Demangle func(symbol string) string
	Text     Text
	// WhyNotInlined returns the inliner's reason for leaving a call alone.
	WhyNotInlined func(caller, callee string, at loop.Position) string
	// KnownObstacle, if not nil, says why a function whose body this compile was not given would not be inlined.
	// It returns the zero value if it does not know.
	KnownObstacle func(callee string) loop.CallObstacle

	Span             // Of the source loop.
	Source  *ir.Loop // In the lowered IR. Nil if it is no natural loop there.
	Hints   ir.Node  // Its !llvm.loop node there.
	Pragmas []Pragma

	Function  *ir.Function      // In the optimized IR.
	InlinedAt *ir.Location      // Nil in the function where the loop is written.
	Loop      *ir.Loop          // Nil if it is no longer a loop.
	Code      []*ir.Instruction // What is left of it, if Loop is nil.
	Unrolled  int               // How many iterations of the source one of Loop performs.

	Remainder         *ir.Loop // The scalar loop that takes what a vector loop leaves, or nil.
	RemainderUnrolled int
	Vectorized        []Span // The loops that were vectorized in Function.

	Symptoms []Symptom
}

// Text reads the source at the positions of instructions. It returns "" where a macro hides the code.
type Text interface {
	AccessAt(loop.Position) string
	ExpressionAt(loop.Position) string
}

// A Pragma is one that stands before the source loop.
type Pragma struct {
	loop.Position
	Text string
}

// A Span is the text of a source loop.
type Span struct{ Start, End loop.Position }

// A Symptom is one of the vectorizer's objections.
type Symptom struct {
	Code          loop.Code
	Name, Message string
	loop.Position
	Other loop.Position // The second access of a dependence.
}

// symptom returns the first objection with one of these codes, or nil.
func (c Input) symptom(codes ...loop.Code) *Symptom {
	if i := slices.IndexFunc(c.Symptoms, func(s Symptom) bool { return slices.Contains(codes, s.Code) }); i >= 0 {
		return &c.Symptoms[i]
	}
	return nil
}

// isLegal reports whether the loop passed the vectorizer's checks, and failed only on cost or rounding.
// Older releases stop at the first check that fails, so their silence on the others means nothing.
func (c Input) isLegal() bool { return c.symptom(loop.NotProfitable, loop.FPReorder) != nil }

func (c Input) said(remarks ...string) bool {
	return slices.ContainsFunc(c.Symptoms, func(s Symptom) bool { return slices.Contains(remarks, s.Name) })
}

// hint returns the value of a property of the lowered loop's metadata, which several hints nest.
func (c Input) hint(property string) (value string, ok bool) {
	seen := map[int]bool{}
	for work := []ir.Node{c.Hints}; len(work) > 0; work = work[1:] {
		if node := work[0]; node.ID >= 0 && !seen[node.ID] {
			seen[node.ID] = true
			if value, ok := marks.Lookup(node, property); ok {
				return value, true
			}
			work = append(work, node.Elements()...)
		}
	}
	return "", false
}

// isForced reports whether a hint asks for vectors, which overrides the flags and the cost model.
func (c Input) isForced() bool {
	enabled, _ := c.hint(marks.VectorizeEnable)
	return enabled == "true"
}
