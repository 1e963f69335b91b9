package rewrite

import (
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/internal/lists"
)

// removeHarmful removes hints that make the code wrong, vector in name only, or short of registers.
//
//	#pragma clang loop vectorize(assume_safety)   →   for (i = 0; i < n; i++) a[i + 2] = a[i] * 3;
//	for (i = 0; i < n; i++) a[i + 2] = a[i] * 3;
type removeHarmful struct{}

func (removeHarmful) applies(s *Site, p Problem) bool {
	return (p.Goal == RightResults || p.Goal == RealVectors || p.Goal == FewerSpills) && (s.withoutHints(forces) != nil || len(s.removeVouching()) > 0)
}

func (removeHarmful) apply(s *Site, p Problem) []edit.Plan {
	if p.Goal != RightResults {
		return just(s.withoutHints(forces)...)
	}
	interleaves := func(o frontend.Option) bool { return o.Name == "interleave_count" }
	return []edit.Plan{s.withoutHints(frontend.Option.AssumesSafety), s.withoutHints(interleaves), s.withoutHints(forces), s.removeVouching()}
}

// removeVouching removes a pragma without options, such as `GCC ivdep`, by which the compiler skips its checks.
func (s *Site) removeVouching() edit.Plan {
	return lists.Map(lists.Filter(s.Pragmas, func(p frontend.Pragma) bool {
		return edit.Editable(p) && p.Text == s.Can.independent.Pragma
	}), edit.RemovePragma)
}

// forces reports whether an option makes clang do what it might not have chosen.
func forces(o frontend.Option) bool {
	forbids := o.Value == "disable" || o.Value == "1" || strings.HasPrefix(o.Name, "no")
	return !forbids && !strings.HasPrefix(o.Name, "pipeline")
}
