package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// inlinerWords words the inliner's reasons. Others are repeated as they are.
var inlinerWords = map[string]string{
	"too costly":                   "clang judged too large to inline",
	"noinline function attribute":  "is marked `noinline`",
	"noinline call site attribute": "is marked `noinline`",
	"optnone attribute":            "an `optnone` function may not inline",
	"interposable":                 "is `weak` and so cannot be inlined",
	"recursive":                    "is recursive and so was not inlined",
	"recursive call":               "is recursive and so was not inlined",
	"varargs":                      "takes variable arguments and so was not inlined",
	"dynamic alloca":               "has a variable-length array or uses `alloca`, and so was not inlined",
	"exposes returns twice":        "uses `setjmp` and so cannot be inlined",
	"indirect branch":              "has a computed `goto` and so cannot be inlined",
	"blockaddress used":            "has a computed `goto` and so cannot be inlined",
	"conflicting attributes":       "is built with other attributes than its caller and so was not inlined",
}

func (s *study) describeNamedCall(in *ir.Instruction) *loop.Reason {
	symbol := in.Callee()
	// The optimizer drops the body of an `inline` function that it did not inline.
	name, callee := s.Demangle(symbol), cmp.Or(s.Function.Module.Function(symbol), s.Written.module.Function(symbol))
	switch global := s.Function.Module.Global(symbol); {
	case strings.Contains(global, " ifunc "):
		name = strings.TrimSuffix(name, ".ifunc")
		return s.blame(in, loop.Call, "calls "+quote(name)+", which has several versions that are chosen at run time", name)
	case callee == nil && strings.Contains(global, " alias "):
		return s.blame(in, loop.Call, "calls "+quote(name)+", which is an alias and was not inlined", name)
	case callee == nil:
		// clang swaps library functions for others: printf for puts, strcmp for bcmp.
		if written, _, isCall := strings.Cut(s.Text.ExpressionAt(place(in)), "("); isCall && s.Written.module.Global(written) != "" {
			name = written
		}
		return s.blame(in, loop.Call, "calls "+quote(name)+", which is not defined in this file", name)
	}
	r := detailed(s.blame(in, loop.Call, "calls "+quote(name)+", which "+s.whyNotInlined(in, callee), name), loop.NotInlined)
	if callee.Subprogram != nil {
		r.Related = append(r.Related, loop.Related{Position: callee.Subprogram.Position, Message: quote(name) + " is defined here"})
	}
	return r
}

func (s *study) whyNotInlined(call *ir.Instruction, callee *ir.Function) string {
	reason := s.WhyNotInlined(s.Function.Name, callee.Name, place(call))
	linkage, _, _ := strings.Cut(callee.Header, "@")
	flag, interposes := s.Build.NoInline, s.Build.NoInline == "-fsemantic-interposition"
	switch {
	case reason == "interposable" && interposes && !strings.Contains(linkage, " weak "),
		strings.HasPrefix(reason, "noinline") && flag != "" && !interposes:
		return quote(flag) + " keeps from being inlined"
	case strings.HasPrefix(reason, "noinline") && hasAttribute(callee.Module, callee.Header, "optnone"):
		return "is marked `optnone`"
	case reason == "conflicting attributes" && callee.Attribute("target-features") != s.Function.Attribute("target-features"):
		return "needs other CPU features and so was not inlined"
	case callsItself(callee): // The inliner may stop at its size first, but a smaller one would fare no better.
		return inlinerWords["recursive"]
	case inlinerWords[reason] != "":
		return inlinerWords[reason]
	case reason != "":
		return "was not inlined; clang says: " + reason
	}
	return "was not inlined"
}

func callsItself(f *ir.Function) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Callee() == f.Name })
	})
}
