package vector

import (
	"regexp"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file names IR values in the source's terms. Package names gives a tree, and sees through
// macros. Where it fails, the text at the instruction's place is taken whole, as loop.Verbatim.

var macroUse = regexp.MustCompile(`^(\w+)\(.*\)$`)

// macroOf returns the macro if the source text of an access is a use of one, or "".
func macroOf(access string) string {
	if use := macroUse.FindStringSubmatch(access); use != nil {
		return use[1]
	}
	return ""
}

// spell returns what a load or store reaches.
func (e *explainer) spell(in *ir.Instruction) loop.Expr {
	// What a library's code reaches is known to the user only by the call: `v[i]`, `v.size()`.
	if call, ok := e.libraryCall(in); ok {
		if text := e.Text.ExpressionAt(call); strings.HasSuffix(text, ")") && !strings.Contains(text, "= ") {
			return loop.Verbatim(text)
		}
		return loop.FirstKnown(loop.Verbatim(e.Text.AccessAt(call)), e.Names.Access(in))
	}
	spelled := e.Names.Access(in)
	if spelled.IsZero() && e.isLibrarys(in) {
		return e.someElement(in)
	}
	if spelled.IsZero() {
		// Merged and widened accesses lose their place, while their address keeps it.
		at := place(in)
		if t, ok := in.Transfer(); ok && (at.Line == 0 || at == e.Start) {
			at = place(e.Function.Def(t.Target))
		}
		if text := e.Text.AccessAt(at); macroOf(text) == "" {
			spelled = loop.Verbatim(text)
		}
	}
	return spelled
}

// expression returns an operation: as written if there is an operator at its place.
func (e *explainer) expression(in *ir.Instruction) loop.Expr {
	if in == nil {
		return loop.Expr{}
	}
	if call, ok := e.libraryCall(in); ok {
		return loop.Verbatim(e.Text.ExpressionAt(call))
	}
	written := e.Text.ExpressionAt(place(in))
	if strings.Contains(written, " ") && !strings.HasSuffix(written, ")") {
		return loop.Verbatim(written)
	}
	return loop.FirstKnown(e.Names.Expr(in), loop.Verbatim(written))
}

// base returns the pointer or array of an access.
func (e *explainer) base(a facts.Access) loop.Expr {
	base, known := e.bases[a.Instruction]
	if known {
		return base
	}
	if base = e.Names.Base(a.Instruction); base.IsZero() {
		if objects := e.facts.Objects(a.Target); len(objects) == 1 {
			base = e.name(objects[0])
			if load := e.Function.Def(objects[0]); base.IsZero() && load != nil && load.Op == "load" {
				base = e.containerOf(load)
			}
		}
	}
	e.bases[a.Instruction] = base
	return base
}

// name returns the source's name for a value of the optimized function.
func (e *explainer) name(value string) loop.Expr { return e.Names.Value(e.Function, value) }
