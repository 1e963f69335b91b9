// Package hwloop holds what all machines with hardware loops have in common. Each wants a loop with no call, and a count
// that is known before it starts. A machine's own package finds which of its checks failed; this one puts the calls, the
// counter and the bound into the source's names, so that the same fault reads the same on every machine.
package hwloop

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// A Source leads from a place in the machine code to what the user wrote there.
type Source struct {
	Names *names.Names // Nil if clang did not read the source.
	// ExpressionAt returns the source text of the expression at a place, or "".
	ExpressionAt func(loop.Position) string
}

// Refuse returns the result of a loop that is no hardware loop, where nothing in the source is to blame.
func Refuse(code loop.Code, message string) loop.Result {
	return loop.Refuse(loop.PassHardwareLoop, loop.Reason{Code: code, Message: message})
}

// The messages that every machine may need.
const (
	OptNone        = "the attribute `optnone` turns it off"
	NoLoopLeft     = "the backend left no loop of its own: it became straight-line code, or part of another loop"
	NeverExits     = "it never exits"
	SeveralLatches = "several paths jump back to its start, so no one test controls it"
	NoCounter      = "its exit test reads no counter"
	Unexplained    = "the backend refused it, for a reason that its code does not show"
)

// NoteRemainders tells of each refused main copy whose remainder is a hardware loop.
// In the assembly, that one is easily taken for the hot loop. The reasons must be the caller's own.
func NoteRemainders(copies []loop.Copy) {
	isHardware := func(c loop.Copy) bool { return c.Has(loop.PassHardwareLoop) }
	for _, c := range copies {
		reason := c.Refusal(loop.PassHardwareLoop)
		if reason != nil && c.Role == loop.Main && slices.ContainsFunc(c.Remainders(copies), isHardware) {
			reason.Message += " (the remainder has one)"
		}
	}
}

// HasAttribute reports whether a function has an attribute such as "optnone".
func HasAttribute(f *ir.Function, name string) bool {
	return slices.Contains(strings.Fields(f.Module.Attributes(f.Header)), name)
}

// PlaceOf returns where an instruction, which may be nil, is written.
func PlaceOf(in *ir.Instruction) loop.Position {
	if in == nil || in.Location == nil || in.Location.Line == 0 {
		return loop.Position{}
	}
	return in.Location.Position
}

// Quoted returns prefix and the expression in backticks, or otherwise if that is not known.
func Quoted(prefix string, e loop.Expr, otherwise string) string {
	if e.IsZero() {
		return otherwise
	}
	return prefix + "`" + e.String() + "`"
}

// Known returns those of a reason's subjects that are known.
func Known(subjects ...loop.Expr) []loop.Expr { return slices.DeleteFunc(subjects, loop.Expr.IsZero) }

// WithRelated adds a place that is known and new, while the list is short enough to read.
func WithRelated(list []loop.Related, at loop.Position, message string) []loop.Related {
	const longest = 4
	isListed := slices.ContainsFunc(list, func(other loop.Related) bool { return other.Position == at })
	if isListed || at.Line == 0 || len(list) == longest {
		return list
	}
	return append(list, loop.Related{Position: at, Message: message})
}
