package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// inlinerObstacles reads the reasons that the inliner gives in its remarks.
var inlinerObstacles = map[string]loop.ObstacleKind{
	"too costly":                   loop.TooLarge,
	"noinline function attribute":  loop.MarkedNoInline,
	"noinline call site attribute": loop.MarkedNoInline,
	"optnone attribute":            loop.CallerOptNone,
	"interposable":                 loop.Weak,
	"recursive":                    loop.Recursive,
	"recursive call":               loop.Recursive,
	"varargs":                      loop.Variadic,
	"dynamic alloca":               loop.DynamicStack,
	"exposes returns twice":        loop.ReturnsTwice,
	"indirect branch":              loop.ComputedGoto,
	"blockaddress used":            loop.ComputedGoto,
	"conflicting attributes":       loop.OtherAttributes,
	"conflicting target features":  loop.OtherFeatures,
}

// obstacleWords complete "calls f, which ...".
var obstacleWords = map[loop.ObstacleKind]string{
	loop.Undefined:       "is not defined in this file",
	loop.Multiversion:    "has several versions that are chosen at run time",
	loop.Aliased:         "is an alias and was not inlined",
	loop.TooLarge:        "clang judged too large to inline",
	loop.MarkedNoInline:  "is marked `noinline`",
	loop.MarkedOptNone:   "is marked `optnone`",
	loop.CallerOptNone:   "an `optnone` function may not inline",
	loop.Weak:            "is `weak` and so cannot be inlined",
	loop.Recursive:       "is recursive and so was not inlined",
	loop.Variadic:        "takes variable arguments and so was not inlined",
	loop.DynamicStack:    "has a variable-length array or uses `alloca`, and so was not inlined",
	loop.ReturnsTwice:    "uses `setjmp` and so cannot be inlined",
	loop.ComputedGoto:    "has a computed `goto` and so cannot be inlined",
	loop.OtherFeatures:   "needs other CPU features and so was not inlined",
	loop.OtherAttributes: "is built with other attributes than its caller and so was not inlined",
	loop.OtherObstacle:   "was not inlined",
}

func describeObstacle(o loop.CallObstacle) string {
	switch {
	case o.Kind == loop.ForbiddenByFlag:
		return quote(o.Text) + " keeps from being inlined"
	case o.Text != "":
		return obstacleWords[o.Kind] + "; clang says: " + o.Text
	}
	return obstacleWords[o.Kind]
}

func (e *explainer) describeNamedCall(in *ir.Instruction) *loop.Reason {
	symbol := in.Callee()
	if e.isLibrarys(in) && isInternalName(e.Demangle(symbol)) {
		return e.describeInternalCall(in)
	}
	// The optimizer drops the body of an `inline` function that it did not inline.
	name, callee := e.Demangle(symbol), cmp.Or(e.Function.Module.Function(symbol), e.Index.lowered.IR.Function(symbol))
	var obstacle loop.CallObstacle
	switch global := e.Function.Module.Global(symbol); {
	case strings.Contains(global, " ifunc "):
		name, callee, obstacle.Kind = strings.TrimSuffix(name, ".ifunc"), nil, loop.Multiversion
	case callee != nil:
		obstacle = e.whyNotInlined(in, callee)
	case strings.Contains(global, " alias "):
		obstacle.Kind = loop.Aliased
	default:
		// clang swaps library functions for others: printf for puts, strcmp for bcmp.
		if written, _, isCall := strings.Cut(e.Text.ExpressionAt(place(in)), "("); isCall && e.Index.lowered.IR.Global(written) != "" {
			name = written
		}
		obstacle.Kind = loop.Undefined
	}
	if e.KnownObstacle != nil {
		obstacle = cmp.Or(e.KnownObstacle(name), obstacle)
	}
	why := ", which " + describeObstacle(obstacle)
	if declaresSIMD(e.Function.Module, symbol) {
		why += "; clang ignores the vector variants of `omp declare simd`"
	}
	r := e.blameCall(in, name, why)
	if r.Obstacle = obstacle; obstacle.Kind.HasBody() {
		r.Detail = loop.NotInlined
	}
	if callee != nil && callee.Subprogram != nil {
		r.Related = append(r.Related, loop.Related{Position: callee.Subprogram.Position, Message: quote(name) + " is defined here"})
	}
	return r
}

// isInternalName reports a function that only a library's own code names.
func isInternalName(function string) bool {
	return names.Reserved(function) || strings.Contains(function, "…")
}

// describeInternalCall blames the library's function that the user called, for a part of it that was not inlined.
func (e *explainer) describeInternalCall(in *ir.Instruction) *loop.Reason {
	if _, through := e.frame(in); isCallable(through) {
		return e.blameCall(in, through, ", a part of which stays a call")
	}
	return e.blame(in, loop.Call, "calls a part of the library that was not inlined")
}

func (e *explainer) whyNotInlined(call *ir.Instruction, callee *ir.Function) loop.CallObstacle {
	reason := e.WhyNotInlined(e.Function.Name, callee.Name, place(call))
	kind := inlinerObstacles[reason]
	linkage, _, _ := strings.Cut(callee.Header, "@")
	flag, interposes := e.Flags.NoInline, e.Flags.NoInline == "-fsemantic-interposition"
	switch {
	case kind == loop.Weak && interposes && !strings.Contains(linkage, " weak "),
		kind == loop.MarkedNoInline && flag != "" && !interposes:
		return loop.CallObstacle{Kind: loop.ForbiddenByFlag, Text: flag}
	case kind == loop.MarkedNoInline && hasAttribute(callee.Module, callee.Header, "optnone"):
		kind = loop.MarkedOptNone
	case kind == loop.OtherAttributes && callee.Attribute("target-features") != e.Function.Attribute("target-features"):
		kind = loop.OtherFeatures
	case callsItself(callee): // The inliner may stop at its size first, but a smaller one would fare no better.
		kind = loop.Recursive
	case kind == 0:
		return loop.CallObstacle{Kind: loop.OtherObstacle, Text: reason}
	}
	return loop.CallObstacle{Kind: kind}
}

func callsItself(f *ir.Function) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Callee() == f.Name })
	})
}
