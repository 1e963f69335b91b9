package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
)

// This file writes a loop as pieces that hand one counter on. So each iteration runs once and in its turn, however the
// limits lie to each other, and the counter ends as it did.

// A stretch is a piece of the range, with the code that runs it.
type stretch struct {
	before edit.Code // Statements that work out its limit.
	test   string
	step   string // If it is not the loop's own.
	body   edit.Code
	once   bool      // It runs for at most one iteration.
	share  float64   // Of all iterations.
	runs   []float64 // As in a specialization.
	hint   edit.Code
}

// mainShare tells the pieces that do the work from the borders. Only those get the loop's pragmas.
const mainShare = 0.125

func (t *traversal) ownTest() string { return t.site.Source(t.stmt.Cond) }

func (t *traversal) continues() bool { return slices.Contains(t.site.leaves(t.stmt), "continue") }

// ownInit returns the first clause, without a semicolon.
func (t *traversal) ownInit() string { return strings.TrimSuffix(t.site.Source(t.stmt.Init), ";") }

func (t *traversal) loopOf(init string, p stretch, comment string) edit.Code {
	if p.step == "" {
		p.step = t.site.Source(t.stmt.Step)
	}
	head := t.site.Keyword("for") + "(" + init + "; " + p.test + "; " + p.step + ")"
	if p.body == "" {
		return edit.Code(head + " {}")
	}
	if p.share >= mainShare {
		p.hint = edit.Lines(t.site.PragmaLines(), p.hint)
	}
	return edit.Lines(p.hint, t.site.Headed(head, comment, p.body))
}

func (p stretch) shares() []float64 {
	if len(p.runs) == 0 {
		return []float64{p.share}
	}
	return lists.Map(p.runs, func(runs float64) float64 { return p.share * runs / slices.Max(p.runs) })
}

// inPieces returns the step that replaces the loop. The pieces' statements declare the given names.
func (t *traversal) inPieces(step edit.Step, pieces []stretch, declared ...string) edit.Plan {
	s := t.site
	stepIsIdle := !t.livesOn && t.isPlain() && t.follower == nil
	if last := len(pieces) - 1; pieces[last].body == "" && stepIsIdle {
		pieces = pieces[:last]
	}
	init, code := t.ownInit(), edit.Code("")
	startsAsLoop := len(pieces) > 0 && !pieces[0].once && len(declared) == 0
	if !startsAsLoop || t.declares && len(pieces) > 1 {
		init, code = "", edit.Code(init+";")
		if declaration, ok := t.stmt.Init.(*ast.Decl); ok {
			declared = append(declared, lists.Map(declaration.Vars, func(v *ast.Var) string { return v.Name })...)
		}
	}
	// The limits are worked out first, so that C89 finds their declarations at the start of a block.
	limits := edit.Lines(lists.Map(pieces, func(p stretch) edit.Code { return p.before })...)
	if s.C89 && !t.declares {
		code = edit.Lines(limits, code)
		if limits != "" && len(t.otherInits) > 0 {
			return nil
		}
	} else {
		code = edit.Lines(code, limits)
	}
	comment := s.HeaderComment(t.stmt)
	for i, p := range pieces {
		if p.once && !t.continues() {
			if i < len(pieces)-1 || !stepIsIdle {
				p.body = edit.Lines(p.body, t.asStatements(p.step))
			}
			code = edit.Lines(code, s.Headed(s.Keyword("if")+"("+p.test+")", "", p.body))
			if len(p.runs) > 0 {
				step.Shares = append(step.Shares, p.shares()...)
			}
			continue
		}
		if p.share >= mainShare {
			code, comment = edit.Lines(code, t.loopOf(init, p, comment)), ""
		} else {
			code = edit.Lines(code, t.loopOf(init, p, ""))
		}
		init, step.Shares = "", append(step.Shares, p.shares()...)
	}
	replacement, ok := s.Replacing(code, declared...)
	if !ok || len(pieces) == 0 {
		return nil
	}
	step.Edits = []edit.Edit{replacement}
	return edit.Plan{t.flow.withFolding(step)}
}

// asStatements writes a third clause, which is the loop's own if it is empty.
func (t *traversal) asStatements(step string) edit.Code {
	if step != "" {
		return edit.Code(step + ";")
	}
	return edit.Lines(lists.Map(ast.Split(t.stmt.Step), func(part ast.Node) edit.Code { return edit.Code(t.site.Source(part) + ";") })...)
}

// inRuns returns the step that puts a loop around the loop. Each round of it does what comes before, runs the piece
// for at least one iteration, and does what comes after.
func (t *traversal) inRuns(step edit.Step, run stretch, after edit.Code) edit.Plan {
	s := t.site
	run.share = 1
	round := edit.Lines(run.before, t.loopOf("", run, s.HeaderComment(t.stmt)), after)
	replacement, ok := s.ReplacingByOne(s.Braced(s.Keyword("for")+"("+t.ownInit()+"; "+t.ownTest()+";)", "", round))
	if !ok {
		return nil
	}
	step.Edits, step.Shares = []edit.Edit{replacement}, run.shares()
	return edit.Plan{t.flow.withFusing(step)}
}

// declaration writes `int name = value;` with the counter's type.
func (t *traversal) declaration(name, value string) edit.Code {
	return edit.Code(t.spell(t.index.typ) + " " + name + " = " + value + ";")
}

// when writes an `if` with one statement.
func (t *traversal) when(condition, statement string) edit.Code {
	return edit.Lines(edit.Code(t.site.Keyword("if")+"("+condition+")"), t.site.Indent(edit.Code(statement)))
}

// mayCompare reports whether C compares the counter with a sum, and assigns that to its type, as numbers are compared.
// Unsigned sums are left to the caller, which must see that they do not wrap.
func (t *traversal) mayCompare(sum affine) bool {
	own := t.index.typ
	return !sum.has(func(s *symbol) bool {
		if own.unsigned {
			return s.varies || !s.neverNegative() || s.typ.bits > own.bits
		}
		return s.varies || !s.typ.promoted().fitsIn(own)
	})
}

// isSimple reports a number, or one symbol plus at most 1. A test by asTest against such a limit adds nothing.
func isSimple(limit affine) bool {
	isLone := len(limit.summands) == 1 && limit.summands[0].times == 1
	return limit.isNumber() && limit.constant >= 0 || isLone && (limit.constant == 0 || limit.constant == 1)
}
