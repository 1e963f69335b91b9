// Package report puts results into words, for the command line and the editor alike, and
// compares a run with a baseline. It decides nothing about a loop: verdicts, grades and
// differences come typed from package loop, and a text that is made here is only ever shown.
//
// In every text of this package, source text stands in backticks unless its comment says otherwise.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

var verbs = map[loop.VerdictKind]string{
	loop.LeftAsLoop:       "left as a loop",
	loop.Vectorize:        "vectorized",
	loop.VectorCode:       "vector code",
	loop.SomeVectorCode:   "some vector code",
	loop.ScalarCode:       "scalar code",
	loop.GainsNothing:     "no gain",
	loop.Replace:          "replaced",
	loop.ReplacePartly:    "partly replaced",
	loop.Delete:           "deleted",
	loop.UnrollFully:      "fully unrolled",
	loop.Unroll:           "unrolled",
	loop.UnrollAndJam:     "unrolled and jammed",
	loop.InterleaveScalar: "interleaved",
	loop.Distribute:       "distributed",
	loop.Interchange:      "interchanged",
	loop.Collapse:         "joined with the outer loop by `collapse`",
	loop.NotKnown:         "not known",
	loop.RunPolly:         "optimized by Polly",
	loop.UseHardwareLoop:  "hardware loop",
	loop.PredicateTail:    "hardware loop, tail-predicated",
	loop.Pipeline:         "pipelined",
	loop.NoCode:           "not compiled",
}

var refusalVerbs = map[loop.Pass]string{
	loop.PassVectorize:    "not vectorized",
	loop.PassHardwareLoop: "no hardware loop",
	loop.PassPipeline:     "not pipelined",
	loop.PassPolly:        "not taken by Polly",
	loop.PassUnroll:       "not unrolled",
	loop.PassUnrollAndJam: "not unrolled and jammed",
	loop.PassDistribute:   "not distributed",
	loop.PassInterchange:  "not interchanged",
	loop.PassInterleave:   "not interleaved",

	loop.PassTailPredication: "not tail-predicated",
}

var authors = map[loop.Author]string{
	loop.BySLP:       "SLP",
	loop.BySource:    "as written",
	loop.ByOuterLoop: "with the outer loop",
	loop.ByInnerLoop: "in an inner loop",
}

var noGains = map[loop.NoGain]string{
	loop.SumInOrder: "adds in order, one lane at a time",
	loop.SameCost:   "as many packets as scalar code",
}

// verb says what happened: "vectorized", or "not vectorized".
func verb(v loop.Verdict) string {
	switch v.Kind {
	case loop.Refusal:
		return cmp.Or(refusalVerbs[v.Pass], "no "+string(v.Pass))
	case loop.PacketCost:
		return when(v.Cost.AtMost, "up to ") + costText(v.Cost)
	default:
		return verbs[v.Kind]
	}
}

// A placement says where in a sentence the form of a verdict stands.
type placement int

const (
	afterVerb  placement = iota // vectorized 8×4
	inBrackets                  // hardware loop (loop0)
	asObject                    // replaced by memset
)

// form says how it happened: "8×4". It is empty for a verdict that has only one form.
func form(v loop.Verdict) (string, placement) {
	f := v.Form
	switch v.Kind {
	case loop.Vectorize:
		return shape(f) + when(f.HVX, " (HVX)") + when(v.Guard.Known(), " only if "+code(v.Guard.String())), afterVerb
	case loop.VectorCode, loop.SomeVectorCode:
		return parenthesized(authors[f.By], when(f.HVX, "HVX"), when(f.Bits > 0, fmt.Sprintf("%d-bit", f.Bits))), inBrackets
	case loop.GainsNothing:
		return parenthesized(noGains[f.NoGain]), inBrackets
	case loop.Replace, loop.ReplacePartly:
		return "by " + strings.Join(v.Calls, " and "), asObject
	case loop.Delete:
		return parenthesized(f.Deleted.Why), inBrackets
	case loop.RunPolly:
		return parenthesized(when(f.Polly.Tiled, "tiled"), when(f.Polly.Vectorized, "vectorized"), when(f.Polly.Parallel, "parallel")), inBrackets
	case loop.UseHardwareLoop:
		return parenthesized(f.Register), inBrackets
	default:
		return when(f.Factor > 0, fmt.Sprintf("×%d", f.Factor)), afterVerb
	}
}

// shape is width × interleave.
func shape(f loop.Form) string {
	// A short report of GCC does not say how many lanes there are.
	return join(" ", when(f.Width > 0, fmt.Sprintf("%d×%d", f.Width, f.Interleave)), when(f.Scalable, "scalable"))
}

// phrase tells a verdict without its cause.
func phrase(v loop.Verdict) string {
	text, _ := form(v)
	return join(" ", verb(v), text)
}

// fullPhrase tells a verdict with its cause.
func fullPhrase(v loop.Verdict) string {
	if v.Reason != nil {
		return verb(v) + ": " + v.Reason.Message
	}
	return phrase(v)
}

// statementPhrase tells a statement without its cause.
func statementPhrase(s loop.Statement) string {
	var forms []string
	place := afterVerb
	for _, v := range s.Forms() {
		var text string
		text, place = form(v)
		forms = append(forms, text)
	}
	what, how, where := verb(s.Verdicts[0]), join(" or ", forms...), scopeText(s.Scope)
	switch {
	case where == "" || place == asObject:
		return join(" ", what, how, where)
	case place == afterVerb:
		how = parenthesized(how)
	}
	return join(" ", what, where, how)
}

func scopeText(s loop.Scope) string {
	switch {
	case s == loop.Scope{}:
		return ""
	case !s.Callers:
		return fmt.Sprintf("in %d of %d copies", s.Count, s.Of)
	case s.Of == 0:
		return "in " + code(s.Caller)
	}
	return fmt.Sprintf("in %d of %d callers", s.Count, s.Of)
}

// saidTwice reports whether printing a verdict would repeat the words with which the
// copy's refusal opens, as in "no hardware loop: unrolled ×8 and lost its counter".
func saidTwice(c loop.Copy, v loop.Verdict) bool {
	reason := c.Refusal(loop.PassHardwareLoop)
	return v.Kind == loop.Unroll && reason != nil && reason.BlamesUnrolling
}

// shownVerdicts returns those of a copy's verdicts that are printed.
func shownVerdicts(c loop.Copy) []loop.Verdict {
	return slices.DeleteFunc(c.Verdicts(), func(v loop.Verdict) bool { return saidTwice(c, v) })
}

// shownStatements is shownVerdicts for statements.
func shownStatements(statements []loop.Statement) []loop.Statement {
	return slices.DeleteFunc(slices.Clone(statements), func(s loop.Statement) bool {
		for i, v := range s.Verdicts {
			if saidTwice(s.Copies[i], v) {
				return true
			}
		}
		return false
	})
}
