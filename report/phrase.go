// Package report puts results into words, for the command line and the editor alike.
// In every text of this package, source text stands in backticks unless its comment says otherwise.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

// A phrase is one statement about one copy: "vectorized" "8×4", or "not vectorized" and why.
type phrase struct {
	pass    loop.Pass
	verb    string
	detail  string
	refusal *loop.Reason
	// minor phrases leave the lens when copies disagree about them.
	minor bool
}

func (p phrase) String() string {
	if p.refusal != nil {
		return p.verb + ": " + p.refusal.Message
	}
	return strings.TrimSpace(p.verb + " " + p.detail)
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
}

func refusalPhrase(pass loop.Pass, reason *loop.Reason) phrase {
	verb := cmp.Or(refusalVerbs[pass], "no "+string(pass))
	if reason.Code == loop.NotCompiled {
		verb = "not compiled"
	}
	return phrase{pass: pass, verb: verb, refusal: reason}
}

// phrases returns what a lens says of one copy, most important first.
func phrases(c loop.Copy) []phrase {
	var list []phrase
	if polly, ok := loop.Find[loop.Polly](c); ok {
		list = append(list, phrase{pass: loop.PassPolly, verb: "optimized by Polly", detail: pollyWork(polly)})
	}
	list = append(list, vanishedPhrases(c)...)
	list = append(list, vectorPhrases(c)...)
	list = append(list, hexagonPhrases(c)...)
	if reason := c.Refusal(loop.PassVectorize); reason != nil && vectorRefusalShown(c, reason) {
		list = append(list, refusalPhrase(loop.PassVectorize, reason))
	}
	if reason := c.Refusal(loop.PassPolly); reason != nil && reason.Code != loop.NotProfitable {
		list = append(list, refusalPhrase(loop.PassPolly, reason))
	}
	for _, p := range reshapedPhrases(c) {
		// A refusal may have said it already, as in "unrolled ×8 and lost its counter".
		if reason := c.Refusal(loop.PassHardwareLoop); reason == nil || !strings.HasPrefix(reason.Message, p.String()) {
			list = append(list, p)
		}
	}
	if len(list) == 0 {
		list = append(list, phrase{verb: "left as a loop"})
	}
	list[0].minor = false
	return list
}

func vectorRefusalShown(c loop.Copy, reason *loop.Reason) bool {
	return !isVectorCode(c) && !hexagonHidesVectorRefusal(c, reason)
}

func isVectorCode(c loop.Copy) bool {
	simd, isSIMD := loop.Find[loop.SIMD](c)
	polly, _ := loop.Find[loop.Polly](c)
	return c.Has(loop.PassVectorize) || isSIMD && !simd.Partial || polly.Vectorized
}

// deadVector reports a vector body that never runs. The warning names no copy, so among
// several vector copies only one whose loop is gone is known to be meant.
func deadVector(l loop.Loop, c loop.Copy) bool {
	v, vectorized := loop.Find[loop.Vectorized](c)
	return vectorized && slices.ContainsFunc(l.Warnings, func(w loop.Warning) bool { return w.Code == loop.DeadVectorLoop }) &&
		(v.Folded || len(l.MainCopies()) == 1)
}

func vanishedPhrases(c loop.Copy) []phrase {
	var list []phrase
	var calls []string
	for _, r := range c.Results {
		switch effect := r.Effect.(type) {
		case loop.Idiom:
			calls = append(calls, effect.Call)
		case loop.Deleted:
			list = append(list, phrase{pass: r.Pass, verb: "deleted", detail: parenthesized(effect.Why)})
		case loop.Unrolled:
			if effect.Full && !c.Has(loop.PassVectorize) {
				list = append(list, fullyUnrolled(effect))
			}
		}
	}
	if len(calls) > 0 {
		verb := "replaced"
		if c.Block != "" {
			verb = "partly replaced"
		}
		list = append(list, phrase{pass: loop.PassIdiom, verb: verb, detail: "by " + strings.Join(distinct(calls), " and ")})
	}
	return list
}

func fullyUnrolled(u loop.Unrolled) phrase {
	return phrase{pass: loop.PassUnroll, verb: "fully unrolled", detail: times(u.Factor)}
}

func vectorPhrases(c loop.Copy) []phrase {
	if v, ok := loop.Find[loop.Vectorized](c); ok {
		detail := shape(v)
		if v.HVX {
			detail += " (HVX)"
		}
		if v.Guard.Known() {
			detail += " only if " + code(v.Guard.String())
		}
		return []phrase{{pass: loop.PassVectorize, verb: "vectorized", detail: detail}}
	}
	simd, ok := loop.Find[loop.SIMD](c)
	if !ok {
		return nil
	}
	verb, author, size := "vector code", "SLP", fmt.Sprintf("%d-bit", simd.Bits)
	if simd.Partial {
		verb = "some vector code"
	}
	if simd.By == loop.BySource {
		author = "as written"
	}
	if simd.HVX {
		size = "HVX"
	}
	return []phrase{{pass: loop.PassSIMD, verb: verb, detail: parenthesized(author, size), minor: simd.Partial}}
}

// reshapedPhrases names the passes that change a loop's shape and leave it a loop.
func reshapedPhrases(c loop.Copy) []phrase {
	var list []phrase
	for _, r := range c.Results {
		p := phrase{pass: r.Pass, minor: true}
		switch effect := r.Effect.(type) {
		case loop.Interleaved:
			p.verb, p.detail = "interleaved", times(effect.Count)
		case loop.UnrolledAndJammed:
			p.verb, p.detail = "unrolled and jammed", times(effect.Factor)
		case loop.Distributed:
			p.verb = "distributed"
		case loop.Interchanged:
			p.verb = "interchanged"
		case loop.Unrolled:
			if !effect.Full {
				p.verb, p.detail = "unrolled", times(effect.Factor)
			} else if c.Has(loop.PassVectorize) {
				p.verb = "fully unrolled"
			}
		}
		if p.verb != "" {
			list = append(list, p)
		}
	}
	return list
}

// shape is width × interleave.
func shape(v loop.Vectorized) string {
	if v.Scalable {
		return fmt.Sprintf("%d×%d scalable", v.Width, max(v.Interleave, 1))
	}
	return fmt.Sprintf("%d×%d", v.Width, max(v.Interleave, 1))
}

func pollyWork(p loop.Polly) string {
	return parenthesized(when(p.Tiled, "tiled"), when(p.Vectorized, "vectorized"), when(p.Parallel, "parallel"))
}

func times(n int) string { return when(n > 1, fmt.Sprintf("×%d", n)) }
