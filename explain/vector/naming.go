package vector

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file names IR values in the source's terms. Package names gives a tree, and sees through
// macros. Where it fails, the text at the instruction's place is taken whole, as loop.Verbatim.

var (
	macroUse     = regexp.MustCompile(`^(\w+)\(.*\)$`)
	reservedName = regexp.MustCompile(`\b_[A-Z_]`)
)

// macroOf returns the macro if the source text of an access is a use of one, or "".
func macroOf(access string) string {
	if use := macroUse.FindStringSubmatch(access); use != nil {
		return use[1]
	}
	return ""
}

// namesLibraryInternals reports whether an expression holds a name that C reserves for the implementation.
func namesLibraryInternals(expr loop.Expr) bool {
	return reservedName.MatchString(expr.Text) || slices.ContainsFunc(expr.Operands, namesLibraryInternals)
}

// spell returns what a load or store reaches.
func (e *explainer) spell(in *ir.Instruction) loop.Expr {
	spelled := e.Names.Access(in)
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
	// The members of a library's class mean less than the call that reads them.
	if call, through := e.frame(in); through != "" && namesLibraryInternals(spelled) {
		return loop.FirstKnown(loop.Verbatim(e.Text.ExpressionAt(call)), spelled)
	}
	return spelled
}

// expression returns an operation: as written if there is an operator at its place.
func (e *explainer) expression(in *ir.Instruction) loop.Expr {
	if in == nil {
		return loop.Expr{}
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
		}
	}
	e.bases[a.Instruction] = base
	return base
}

// name returns the source's name for a value of the optimized function.
func (e *explainer) name(value string) loop.Expr { return e.Names.Value(e.Function, value) }
