package clang

import (
	"cmp"
	"slices"

	"loopls/analysis/backend"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

// A listedLoop is a loop that the report will list, with the copies that it stands for.
type listedLoop struct {
	head   loop.Loop // Where it is and who wrote it, with no results.
	source *loopmeta.Source
	fates  []*fate.Fate
}

// A group is the loops of one function that have the same position, and so are listed as one.
type group struct {
	function *ir.Subprogram
	start    loop.Position
}

// list returns each loop that the user wrote, called or caused.
func list(job backend.Job, source sourceFacts, optimized *ir.Module, followed followedLoops) []listedLoop {
	var listed []listedLoop
	described := describedFunctions(source.lowered)
	nameOf := func(f *ir.Subprogram) string { return writtenName(cmp.Or(described[f.Position], f)) }
	library := newLibraryCalls(job, source.index)
	groups := map[group]int{} // Indexes into listed.
	for _, s := range followed.sources.All {
		fates := withoutClauseLoops(followed.fates.BySource[s])
		switch i, grouped := groups[group{s.Function, s.Start}]; {
		case len(fates) == 0 || s.Kind == loopmeta.Sections:
		case !job.Reports(s.Start.File):
			library.add(fates)
		case s.Kind == loopmeta.Generated:
			head := headOf(s, followed.sources)
			head.Function = nameOf(followed.sources.Host(s.Function))
			listed = append(listed, listedLoop{head, s, fates})
		case grouped:
			listed[i].head.Group = max(listed[i].head.Group, 1) + s.Written
			listed[i].fates = slices.Concat(listed[i].fates, fates)
		default:
			groups[group{s.Function, s.Start}] = len(listed)
			listed = append(listed, listedLoop{headOf(s, followed.sources), s, fates})
		}
	}
	library.followCalls(optimized)
	return append(listed, library.listed(func(call *ir.Location) string { return nameOf(followed.sources.Host(call.Function)) })...)
}

func headOf(s *loopmeta.Source, sources *loopmeta.Sources) loop.Loop {
	function := sources.Host(s.Function)
	l := loop.Loop{Position: s.Start, End: s.End, Function: writtenName(function), Origin: loop.Written, Depth: s.Depth()}
	if s.Kind == loopmeta.Generated {
		l.Origin, l.Position, l.End, l.Depth = loop.FromCompiler, function.Position, loop.Position{}, 0
	}
	if s.Written > 1 && l.Origin == loop.Written {
		l.Group = s.Written
	}
	l.Column = max(l.Column, 1)
	return l
}

// unplaced returns the vector loops that clang announced and that fit no source loop, each at its function.
func unplaced(job backend.Job, optimized *ir.Module, fates *fate.Fates) (found []loop.Unplaced) {
	for _, a := range fates.Unplaced {
		if f := optimized.Function(a.Function); isUsers(job, f) {
			verdict := a.Remarks[len(a.Remarks)-1]
			found = append(found, loop.Unplaced{Position: f.Subprogram.Position, Function: shownName(a.Function), Message: verdict.Message()})
		}
	}
	return found
}

func isUsers(job backend.Job, f *ir.Function) bool {
	return f != nil && f.Subprogram != nil && !job.Command.SystemHeader(f.Subprogram.File)
}
