// Package hints audits loop pragmas: which metadata each option became, and
// whether the loop's main copies show what it asked for.
package hints

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loopls/frontend"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/machine/target"
	"loopls/remarks"
	"loopls/toolchain/flags"
)

// A Pragma is a pragma that the compiler saw before a loop.
type Pragma struct {
	frontend.Pragma
	At     loop.Position
	Places []loop.Position // Of each option, or of the macro that holds it.
}

// A Subject is a compiled loop with its pragmas.
type Subject struct {
	Loop    loop.Loop // With its trip count, and the results of its copies.
	Source  *loopmeta.Source
	Pragmas []Pragma
	Remarks []remarks.Remark // Those placed at the loop's start.
	Target  target.Target
	Flags   flags.Summary
}

// Audit returns the loop's hints, and a warning for each pragma that clang does not know.
func Audit(s Subject) (hints []loop.Hint, warnings []loop.Warning) {
	a := audit{Subject: s, instances: readInstances(s.Source)}
	for _, p := range s.Pragmas {
		if p.Form == nil {
			warnings = append(warnings, unknown(p))
		}
		for i, option := range p.Options {
			if want, ok := requestOf(option, p.Options); ok && a.canJudge(option) {
				hint := a.judge(option, want)
				hint.Position = p.Places[i]
				hints = append(hints, hint)
			}
		}
	}
	return hints, warnings
}

func unknown(p Pragma) loop.Warning {
	message := fmt.Sprintf("clang ignores `#pragma %s`; did you mean `#pragma %s`?", p.Text, p.Likely)
	if p.Foreign != "" {
		message = fmt.Sprintf("clang ignores `#pragma %s`, which is for %s; its nearest equal is `#pragma %s`", p.Text, p.Foreign, p.Likely)
	}
	return loop.Warning{Code: loop.UnknownHint, Message: message, Position: p.At}
}

type audit struct {
	Subject
	instances []properties
}

// A hintOnCopy is one hint on one main copy.
type hintOnCopy struct {
	*audit
	copy     loop.Copy
	count    int  // The hint's number, as the compiler evaluated it.
	scalable bool // It asks for scalable vectors.
}

func (a *audit) judge(option frontend.Option, want request) loop.Hint {
	hint := loop.Hint{Option: option.Name, Value: option.Value, Status: loop.Ignored}
	instances := slices.DeleteFunc(slices.Clone(a.instances), func(p properties) bool { return !p.hasAny(want.metadata) })
	if len(instances) == 0 {
		hint.Why = a.whyLost(option)
		return hint
	}
	first := instances[0]
	if a.has("if") && first.values[marks.VectorizeEnable] == "false" {
		want.obeyed = func(t hintOnCopy) bool { return !t.vectorized() } // This is the loop that runs where the clause is false.
	}
	hint.Metadata = first.names(slices.Concat(want.metadata, want.implied))
	count, counted := first.count(want.metadata[0])
	if counted && isName(option.Value) && option.Spec.Counts != nil && !want.keepValue && len(a.instances) == 1 {
		hint.Value = strconv.Itoa(count)
	}

	copies := a.Loop.MainCopies()
	var failed []loop.Copy
	var why, note string
	for _, c := range copies {
		t, obeyed := a.try(c, want, instances)
		switch {
		case !obeyed:
			failed = append(failed, c)
			why = cmp.Or(why, t.whyNot(want, first))
		case want.note != nil:
			note = cmp.Or(note, want.note(t))
		}
	}
	switch {
	case len(failed) == 0:
		hint.Status, hint.Why = loop.Honored, note
	case len(failed) == len(copies):
		hint.Why = why
	default:
		hint.Status = loop.Partly
		hint.Why = fmt.Sprintf("%d of %d copies obey it; in `%s`, %s", len(copies)-len(failed), len(copies), failed[0].Function, why)
	}
	return hint
}

// try holds a copy against the instance that it came from. Template instances
// can ask for different numbers, and once one is inlined, any of them counts.
func (a *audit) try(c loop.Copy, want request, instances []properties) (t hintOnCopy, obeyed bool) {
	if i := slices.IndexFunc(instances, func(p properties) bool { return p.symbol == c.Symbol }); i >= 0 {
		instances = instances[i : i+1]
	}
	for _, p := range instances {
		t = hintOnCopy{audit: a, copy: c, scalable: p.values[marks.ScalableEnable] == "true"}
		t.count, _ = p.count(want.metadata[0])
		if want.obeyed(t) {
			return t, true
		}
	}
	return t, false
}

// isName reports a value that is one macro or constant, and so says less than the number it stands for.
func isName(value string) bool {
	return value != "" && !strings.Contains(value, ",") && (value[0] < '0' || value[0] > '9')
}

// has reports whether one of the loop's pragmas has an option, with one of the values if any are given.
func (a *audit) has(name string, values ...string) bool {
	for _, p := range a.Pragmas {
		if slices.ContainsFunc(p.Options, func(o frontend.Option) bool {
			return o.Name == name && (values == nil || slices.Contains(values, o.Value))
		}) {
			return true
		}
	}
	return false
}

// whyLost explains a hint that became no metadata.
func (a *audit) whyLost(option frontend.Option) string {
	const dropped = "clang drops it before it optimizes"
	switch {
	case option.Name == "simd" || option.Name == "simdlen" || option.Name == "safelen":
		return "clang reads `omp simd` only with `-fopenmp-simd` or `-fopenmp`"
	case a.has("unroll", "full"):
		return dropped + ", because `unroll(full)` is meant to leave no loop"
	case option.Name == "pipeline" && (a.has("unroll_count") || a.has("unroll") && !a.has("unroll", "disable")):
		return dropped + ", because it stands beside a hint to unroll"
	case option.Name == "pipeline" && slices.ContainsFunc([]string{"vectorize", "vectorize_width", "interleave", "interleave_count"}, func(name string) bool { return a.has(name) }):
		return dropped + ", because it stands beside a hint for the vectorizer"
	case !slices.ContainsFunc(a.Source.Instances, func(i loopmeta.Instance) bool { return i.Metadata.Exists() }):
		return "clang attaches no metadata to this loop, whose only way back leads through a scope's cleanup"
	}
	return dropped + ", in this combination of hints"
}
