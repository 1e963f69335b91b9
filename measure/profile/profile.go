// Package profile works out how often loops ran, from the branch weights and entry counts that a profile left in the IR.
package profile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Kind is a way of profiling. Each fills in weights by its own rules.
type Kind int

// The kinds of profile.
const (
	FrontEnd Kind = iota // -fprofile-instr-generate: each weight is its count plus one.
	Counted              // -fprofile-generate: each weight is its count.
	Sampled              // Each weight is a number of samples.
)

// Annotated reports whether a profile has left its counts in the module.
func Annotated(m *ir.Module) bool {
	return slices.ContainsFunc(m.Functions, func(f *ir.Function) bool { return f.Attachment("prof").Exists() })
}

// A Reader measures the loops of one module, which no loop pass has changed yet.
type Reader struct {
	kind  Kind
	flows map[*ir.Function]*flow
}

// NewReader returns a Reader for a kind of profile.
func NewReader(kind Kind) *Reader { return &Reader{kind, map[*ir.Function]*flow{}} }

// Measure adds up the copies of one source loop. It returns nil if the profile says nothing of them.
func (r *Reader) Measure(copies []*ir.Loop) *loop.Profile {
	var hotness, starts, entries float64
	known := false
	for _, l := range copies {
		f := r.flowOf(l.Function())
		if f == nil {
			continue
		}
		known = true
		start, entry := f.bodyStarts(l), f.count[l.Header.Index]*(1-f.repeats[l])
		if r.kind == Sampled {
			// Samples at a function's entry are too few to scale by.
			hotness += f.samples(l)
		} else {
			hotness += start
		}
		starts, entries = starts+start, entries+entry
	}
	if !known {
		return nil
	}
	p := &loop.Profile{Hotness: int64(math.Round(min(hotness, 1<<62))), Sampled: r.kind == Sampled}
	if p.Hotness > 0 && entries > 0 {
		p.AverageTrip = math.Round(10*starts/entries) / 10
	}
	return p
}

func (r *Reader) flowOf(f *ir.Function) *flow {
	if _, known := r.flows[f]; !known {
		r.flows[f] = nil
		// The count is -1 for a function that a sample profile does not know.
		if calls := numbers(f.Attachment("prof")); len(calls) > 0 && calls[0] >= 0 {
			r.flows[f] = newFlow(f, r.kind, calls[0])
		}
	}
	return r.flows[f]
}

func numbers(node ir.Node) []float64 {
	var list []float64
	for _, element := range node.Elements() {
		if n, err := strconv.ParseInt(element.Value(), 10, 64); err == nil {
			if strings.HasPrefix(element.Text, "i32") {
				n &= math.MaxUint32
			}
			list = append(list, float64(n))
		}
	}
	return list
}
