package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// place returns an instruction's own position, or the zero one.
func place(in *ir.Instruction) loop.Position {
	if in == nil || in.Location == nil || in.Location.Line == 0 {
		return loop.Position{}
	}
	return in.Location.Position
}

// frame returns the part of an instruction's location that lies in the loop's own function,
// and the function that was inlined there, if any.
func (e *explainer) frame(in *ir.Instruction) (at loop.Position, through string) {
	if in == nil {
		return at, ""
	}
	for l := in.Location; l != nil; l = l.InlinedAt {
		if l.InlinedAt == e.InlinedAt || l.InlinedAt == nil {
			if l.Line > 0 && l.Within(e.Start, e.End) {
				at = l.Position
			}
			break
		}
		through = names.WithoutArguments(l.Function.Name)
	}
	return at, through
}

// blame returns a reason at the statement of in, which may be nil.
func (e *explainer) blame(in *ir.Instruction, code loop.Code, message string, subjects ...loop.Expr) *loop.Reason {
	return e.blameClause(in, code, message, "", subjects...)
}

// blameClause is blame for a message that goes on after its first clause.
// If the statement was inlined, that clause says from where.
func (e *explainer) blameClause(in *ir.Instruction, code loop.Code, clause, rest string, subjects ...loop.Expr) *loop.Reason {
	r := &loop.Reason{Code: code, Message: clause + rest}
	for _, subject := range subjects {
		if subject.Known() {
			r.Subjects = append(r.Subjects, subject)
		}
	}
	r.Subjects = slices.CompactFunc(r.Subjects, loop.Expr.Equal)
	if in != nil && place(in).Line == 0 {
		in = cmp.Or(e.Function.Def(in.Pointer()), in)
	}
	var through string
	r.Position, through = e.frame(in)
	switch {
	case in != nil && e.Names.IsLibrary(e.Start.File):
		r.Position = e.usersPlace(in)
	case through == "" || r.Line == 0 || slices.ContainsFunc(r.Subjects, loop.Name(through).Equal):
	case e.isLibrarys(in):
		if isCallable(through) {
			r.Message = clause + " (in " + quote(through) + ")" + rest
		}
	default:
		r.Message = clause + " (in " + functionWords(through) + ")" + rest
		relate(r, in, "here, in "+functionWords(names.WithoutArguments(in.Location.Function.Name)))
	}
	return r
}

// isCallable reports whether a user calls a function by this name.
func isCallable(function string) bool {
	return function != "" && !strings.HasPrefix(function, "operator") && !names.Reserved(function)
}

func functionWords(function string) string {
	if function == "operator()" {
		return "a lambda or function object"
	}
	return quote(function)
}

func relate(r *loop.Reason, in *ir.Instruction, message string) *loop.Reason {
	if at := place(in); at.Line > 0 && at != r.Position {
		r.Related = append(r.Related, loop.Related{Position: at, Message: message})
	}
	return r
}

func detailed(r *loop.Reason, detail loop.Detail) *loop.Reason {
	r.Detail = detail
	return r
}

func quote(text string) string { return "`" + text + "`" }

// either returns an expression in backticks, or plain words where it is not known.
func either(expr loop.Expr, words string) string {
	if expr.IsZero() {
		return words
	}
	return quote(expr.String())
}

// apposition returns a name to follow a noun, or nothing.
func apposition(name loop.Expr) string {
	if name.IsZero() {
		return ""
	}
	return " " + quote(name.String())
}

// mention returns an access in backticks, or else plain words, with the macro that hides it.
func (e *explainer) mention(a facts.Access, words string) string {
	if spelled := e.spell(a.Instruction); spelled.Known() {
		return quote(spelled.String())
	}
	if macro := macroOf(e.Text.AccessAt(place(a.Instruction))); macro != "" {
		return words + " in " + quote(macro)
	}
	return words
}
