package fate

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// A claim is what a pass other than the vectorizer says that it did.
type claim struct {
	remarks.Remark
	effect loop.Effect
	placed bool // It has been given to a copy.
	early  bool // It came before the vectorizer saw the function.
}

// claims are those of one optimization record.
type claims struct {
	byStart map[loop.Position][]*claim // By the start of the loop that they speak of.
	unrolls []*claim                   // Partial unrolling, wherever it was placed.
	// inlinedIdioms are the stores outside any loop that became a call once they were inlined into one.
	inlinedIdioms map[loop.Position]bool
}

func readClaims(sources *loopmeta.Sources, record []remarks.Remark) claims {
	read := claims{byStart: map[loop.Position][]*claim{}, inlinedIdioms: map[loop.Position]bool{}}
	visited := map[string]bool{}
	for _, r := range record {
		if r.Pass == "loop-vectorize" {
			visited[r.Function] = true
		}
		effect := r.Effect()
		if effect == nil {
			continue
		}
		c := &claim{Remark: r, effect: effect, early: !visited[r.Function]}
		if unrolled, ok := effect.(loop.Unrolled); ok && !unrolled.Full {
			read.unrolls = append(read.unrolls, c)
		} else if s := sources.At(r.Position); s != nil {
			read.byStart[s.Start] = append(read.byStart[s.Start], c)
		} else if effect.Pass() == loop.PassIdiom {
			read.inlinedIdioms[r.Position] = true
		}
	}
	return read
}

// on returns the claims on a source loop that were made in a function through which the copy's code passed.
func (all claims) on(s *loopmeta.Source, c *Fate) []*claim {
	return slices.DeleteFunc(slices.Clone(all.byStart[s.Start]), func(cl *claim) bool { return !c.passedThrough(cl.Function) })
}

// passedThrough reports whether the copy's code was once in the function with this symbol.
func (c *Fate) passedThrough(symbol string) bool {
	if symbol == c.Symbol {
		return true
	}
	for call := c.InlinedAt; call != nil; call = call.InlinedAt {
		if call.InlinedAt != nil && mayBeSymbolOf(call.Function, symbol) {
			return true
		}
	}
	return c.InlinedAt != nil && slices.ContainsFunc(c.Source.Instances, func(i loopmeta.Instance) bool { return i.Function.Name == symbol })
}

// mayBeSymbolOf makes do with line tables, which give no mangled names. A mangled name holds the plain one.
func mayBeSymbolOf(f *ir.Subprogram, symbol string) bool {
	name, _, _ := strings.Cut(f.Name, "<")
	mangled := strings.HasPrefix(symbol, "_Z")
	return f.Symbol() == symbol || mangled && (strings.Contains(symbol, name) || strings.HasPrefix(name, "operator"))
}
