package loopmeta

import (
	"cmp"
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// UnderDirective reports whether an OpenMP directive stands on the loop, so that clang has rewritten it.
func (s *Source) UnderDirective() bool { return s.directive.Line > 0 }

// startsTeam reports the call by which a combined directive, such as `distribute parallel for`, hands iterations to the function that runs them.
func startsTeam(in *ir.Instruction, directive loop.Position) bool {
	return (marks.StartsTeam.Starts(in.Callee()) || marks.StartsTasks.Starts(in.Callee())) && in.Location != nil && in.Location.Position == directive
}

func loopStartsTeam(l *ir.Loop, directive loop.Position) bool {
	for in := range l.Instructions() {
		if startsTeam(in, directive) {
			return true
		}
	}
	return false
}

// isScheduler reports a lowered loop that only hands out the iterations of the user's: to this thread in chunks, or to a team.
func isScheduler(l *ir.Loop) bool {
	start, _ := span(l.Metadata())
	return marks.OpenMPDispatch.Starts(l.Header.Name) || marks.OpenMPCondition.Starts(l.Header.Name) && start != nil && loopStartsTeam(l, start.Position)
}

func runsSections(l *ir.Loop) bool {
	return l != nil && slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool { return b.Loop == l && marks.OpenMPSection.Starts(b.Name) })
}

// isChunked reports a loop that a thread runs once for each chunk that it is given.
func (s *Source) isChunked() bool {
	l := s.Instances[0].Loop
	return l != nil && l.Parent != nil && marks.OpenMPDispatch.Starts(l.Parent.Header.Name)
}

// matchSchedulers gives the optimized schedulers a site that no report lists. A scheduler has the position of the user's
// loop. But no pass can remove it, since only the runtime knows its count, so it is the outermost loop at that position.
func (t *tracer) matchSchedulers() {
	scheduled := map[*ir.Loop]Site{} // Of each scheduler and all loops in it.
	for _, l := range t.function.Loops {
		scheduled[l] = scheduled[l.Parent]
		start, _ := span(l.Metadata())
		sites := t.sitesOf(cmp.Or(start, backLocation(l)))
		if len(sites) == 0 || !sites[0].Source.UnderDirective() || sites[0] == scheduled[l] {
			continue
		}
		if site := sites[0]; site.Source.isChunked() || loopStartsTeam(l, site.Source.directive) {
			scheduled[l] = site
			site.Source = &Source{Kind: Generated, Function: site.Source.Function}
			t.copies[l] = &Descendant{Site: site, Loop: l}
		}
	}
}

// onlyStartsTeam reports a site that holds the part of a combined directive that runs before the loop's own function.
func onlyStartsTeam(site Site, code []*ir.Instruction) bool {
	return slices.ContainsFunc(code, func(in *ir.Instruction) bool { return startsTeam(in, site.Source.directive) })
}

// ifClause returns the branch of `simd if` for the second, scalar version that clang lowers of the loop and all inside it.
func ifClause(header *ir.Block) *ir.Instruction {
	for b := header; b != nil; b = b.Dominator() {
		if marks.OpenMPIfFalse.Starts(b.Name) && len(b.Preds) == 1 {
			return b.Preds[0].Terminator()
		}
	}
	return nil
}

// isScalarVersion reports the copy that runs where the `if` clause of its loop's directive is false.
func (c *Descendant) isScalarVersion() bool {
	enabled, _ := marks.Lookup(c.Loop.Metadata(), marks.VectorizeEnable)
	return c.Source.IfClause != nil && enabled == "false"
}
