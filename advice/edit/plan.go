package edit

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// A Step is one change, with its words.
type Step struct {
	Action  string // What it does, in lower case, with %s for its subject. Steps with one action are told together.
	Actions string // Its form for several subjects, if that differs.
	Subject string // Source text.
	Promise string // What the user must vouch for, or "". It may have %s too.
	Rounds  bool   // Floating-point results may differ in their last bits.

	// A step sets only those of these that it needs.
	Edits      []Edit
	Flags      []string
	Options    []Option        // For `#pragma clang loop`. Each replaces an option of its name.
	Pragma     string          // For a line of its own before the loop, without `#pragma`.
	Removed    []frontend.Span // Of options and pragmas.
	BodyPragma string          // For the start of the loop's body, without `#pragma`.
	Statement  string          // To run before the loop.
	Local      *Local
	CopyIf     string // A condition under which a copy of the loop is to run.
	// Firstprivate is joined with that of other steps for the same directive.
	Firstprivate Clause

	// Nest is the outermost statement in which Edits add, remove or exchange loops. An edit that covers the loop's
	// keyword implies its own span. Afterwards, all loops in that text stand for the old one.
	Nest frontend.Span
	// Shares has an entry for each innermost loop of the new nest, in source order: how many iterations it runs for each
	// one of the old loop. That is 1 for all, 0.5 for a half or for one of two alternatives, and 0 for a border or a tail.
	// Where the old loop holds others, the one that runs most stands for it. Without Shares, they are worked out from trip counts.
	Shares []float64
}

// An Option is one hint of `#pragma clang loop`.
type Option struct{ Name, Value string }

// Spell writes options as they stand in a pragma.
func Spell(options []Option) string {
	return strings.Join(lists.Map(options, func(o Option) string { return o.Name + "(" + o.Value + ")" }), " ")
}

// A Clause names variables in an OpenMP directive.
type Clause struct {
	At        int // The end of the directive.
	Variables []string
}

// SpellFirstprivate writes that clause.
func SpellFirstprivate(variables []string) string {
	return "firstprivate(" + strings.Join(variables, ", ") + ")"
}

// A Local takes the place of an object that the loop read anew in each iteration.
type Local struct {
	Name        string
	Object      loop.Expr
	Declaration string
	Uses        []frontend.Span
}

// AddFlags returns the step that compiles with more flags.
func AddFlags(promise string, flags ...string) Step {
	return Step{Action: "compile with %s", Subject: strings.Join(flags, " "), Promise: promise, Flags: flags}
}

// AddOptions returns the step that gives the loop hints.
func AddOptions(options ...Option) Step {
	return Step{Action: "add %s", Subject: Spell(options), Options: options}
}

// AddOption is AddOptions for one.
func AddOption(name, value string) Step { return AddOptions(Option{name, value}) }

// AddPragma returns the step that puts a pragma before the loop.
func AddPragma(pragma string) Step {
	return Step{Action: "add %s", Subject: "#pragma " + pragma, Pragma: pragma}
}

// AddToBody returns the step that starts the loop's body with a pragma.
func AddToBody(pragma, promise string) Step {
	return Step{Action: "add %s to the body", Subject: "#pragma " + pragma, Promise: promise, BodyPragma: pragma}
}

// Rounding returns the step, marked as one that lets floating-point results differ.
func (s Step) Rounding() Step {
	s.Rounds = true
	return s
}

// sameChange leaves aside the words, and the name of a local.
func (s Step) sameChange(other Step) bool {
	if s.Local != nil || other.Local != nil {
		return s.Local != nil && other.Local != nil && s.Local.Object.Equal(other.Local.Object)
	}
	sameHints := slices.Equal(s.Options, other.Options) && slices.Equal(s.Removed, other.Removed)
	samePragmas := s.Pragma == other.Pragma && s.BodyPragma == other.BodyPragma && slices.Equal(s.Firstprivate.Variables, other.Firstprivate.Variables)
	sameCode := slices.Equal(s.Edits, other.Edits) && s.Statement == other.Statement && s.CopyIf == other.CopyIf
	return sameHints && samePragmas && sameCode && slices.Equal(s.Flags, other.Flags)
}

// A Plan is the steps of one fix.
type Plan []Step

// With returns a new plan that also has those of the steps which it lacks.
func (p Plan) With(steps ...Step) Plan {
	for _, step := range steps {
		if !slices.ContainsFunc(p, step.sameChange) {
			p = append(slices.Clip(p), step)
		}
	}
	return p
}

// Covers reports whether p makes all changes of another plan.
func (p Plan) Covers(other Plan) bool { return len(p.With(other...)) == len(p) }

// Flags returns those of all steps.
func (p Plan) Flags() []string {
	var flags []string
	for _, s := range p {
		flags = append(flags, s.Flags...)
	}
	return flags
}

// Rounds reports whether a step lets floating-point results differ.
func (p Plan) Rounds() bool { return slices.ContainsFunc(p, func(s Step) bool { return s.Rounds }) }

// ChangesHints reports whether the plan adds or removes a loop pragma, or an option of one.
func (p Plan) ChangesHints() bool {
	return slices.ContainsFunc(p, func(s Step) bool { return s.Options != nil || s.Pragma != "" || s.Removed != nil })
}

// Original returns an expression of the edited text as it reads without the plan's locals.
func (p Plan) Original(e loop.Expr) loop.Expr {
	for _, s := range p {
		if s.Local != nil && e.Equal(loop.Name(s.Local.Name)) {
			return s.Local.Object
		}
	}
	e.Operands = lists.Map(e.Operands, p.Original)
	return e
}
