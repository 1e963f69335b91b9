package polly

import (
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/names"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// A cause turns one of Polly's rejections into the user's terms.
type cause struct {
	code    loop.Code
	opcodes []string // Of the instruction at fault.
	named   string   // The message, with a place for that instruction's expression.
	unnamed string
}

var memory = []string{"load", "store"}

// causes is keyed by the remark's name.
var causes = map[string]cause{
	"NonAffineAccess":            {loop.NotAffine, memory, "the subscript in `%s` is not affine in the loop counters", "a subscript is not affine in the loop counters"},
	"VariantBasePtr":             {loop.NotAffine, memory, "the base address of `%s` changes inside the nest", "an array's base address changes inside the nest"},
	"NoBasePtr":                  {loop.NotAffine, memory, "`%s` belongs to no single array", "an access belongs to no single array"},
	"NonAffBranch":               {loop.NotAffine, []string{"icmp"}, "the condition `%s` is not affine in the loop counters", "a condition is not affine in the loop counters"},
	"InvalidCond":                {loop.NotAffine, []string{"fcmp"}, "the condition `%s` does not compare integers", "a condition does not compare integers"},
	"LoopBound":                  {loop.NotAffine, nil, "the bound in `%s` is not affine", "a loop's bound is not affine"},
	"Alias":                      {loop.MayAlias, memory, "`%s` may overlap another array, and no run-time check can tell", "two arrays may overlap, and no run-time check can tell"},
	"FuncCall":                   {loop.Call, []string{"call", "invoke"}, "the call `%s` was not inlined and may have side effects", "a call was not inlined and may have side effects"},
	"Unprofitable":               {code: loop.NotProfitable, unnamed: "Polly expects no gain from this nest"},
	"ReportLoopHasMultipleExits": {code: loop.Other, unnamed: "a loop has more than one way out"},
}

// Refusal returns what kept Polly from a main copy, or nil if Polly did not say.
func (w *Work) Refusal(c *loopmeta.Descendant, n *names.Names, sources *loopmeta.Sources) *loop.Reason {
	if c.Loop == nil || c.Regenerated || c.Role != loop.Main {
		return nil
	}
	regions, s := w.regions[c.Function.Name], c.Source
	// A region that starts at the loop speaks of the loop itself. A wider one may fail for the sake of an outer counter.
	for _, exact := range []bool{true, false} {
		for _, r := range regions {
			if exact && r.begin != s.Start || !r.covers(s.Start) {
				continue
			}
			if r.modeled && exact {
				return unchanged()
			}
			if i := slices.IndexFunc(r.causes, func(why remarks.Remark) bool { return inside(c, why.Position) }); i >= 0 {
				return explain(c, r.causes[i], n, sources)
			}
		}
	}
	if slices.ContainsFunc(regions, func(r region) bool { return r.modeled && r.covers(s.Start) }) {
		return unchanged()
	}
	return nil
}

func unchanged() *loop.Reason {
	return &loop.Reason{Code: loop.NotProfitable, Message: "Polly modeled this nest and kept it as it was"}
}

// inside reports whether p is in the loop's text, or in what was inlined there.
func inside(c *loopmeta.Descendant, p loop.Position) bool {
	for in := range c.Loop.Instructions() {
		if in.Location != nil && in.Location.Position == p {
			return true
		}
	}
	return c.Source.Holds(p)
}

func explain(c *loopmeta.Descendant, why remarks.Remark, n *names.Names, sources *loopmeta.Sources) *loop.Reason {
	reason := &loop.Reason{Code: loop.Other, Position: why.Position, Clang: why.Message()}
	known, ok := causes[why.Name]
	if !ok {
		reason.Message = fmt.Sprintf("it rejects the nest as %s; %s", why.Name, strings.TrimSuffix(why.Message(), "."))
		return reason
	}
	if why.Name == "FuncCall" {
		known = callCause(c, why.Position)
	}
	reason.Code, reason.Message = known.code, known.unnamed
	var subject loop.Expr
	if why.Name == "LoopBound" {
		subject = exitTest(sources.StartingAt(why.Position), n)
	} else if known.opcodes != nil {
		subject = n.At(why.Position, known.opcodes...)
	}
	if subject.Known() {
		reason.Message, reason.Subjects = fmt.Sprintf(known.named, subject), []loop.Expr{subject}
	}
	return reason
}

// callCause holds the remark against the code: the call that Polly met may be a marker that inlining left.
func callCause(c *loopmeta.Descendant, p loop.Position) cause {
	known := causes["FuncCall"]
	for in := range c.Loop.Instructions() {
		if in.Location != nil && in.Location.Position == p && in.Callee() == "llvm.experimental.noalias.scope.decl" {
			known.named = "inlining `%s` left a marker for its `restrict` parameters, which Polly takes for a call"
			known.unnamed = "inlining left a marker for `restrict` parameters, which Polly takes for a call"
		}
	}
	return known
}

func exitTest(loops []*loopmeta.Source, n *names.Names) loop.Expr {
	if len(loops) != 1 || len(loops[0].Instances) == 0 || loops[0].Instances[0].Loop == nil {
		return loop.Expr{}
	}
	if exits := loops[0].Instances[0].Loop.Exiting(); len(exits) == 1 {
		return n.Expr(exits[0].Terminator())
	}
	return loop.Expr{}
}
