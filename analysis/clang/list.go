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
func list(job backend.Job, source sourceFacts, followed followedLoops) []listedLoop {
	var listed []listedLoop
	described := describedFunctions(source.lowered)
	groups := map[group]int{} // Indexes into listed.
	for _, s := range followed.sources.All {
		fates := followed.fates.BySource[s]
		switch i, grouped := groups[group{s.Function, s.Start}]; {
		case len(fates) == 0 || s.Kind == loopmeta.Sections:
		case !job.Reports(s.Start.File):
			listed = append(listed, listLibraryLoop(job, followed, s, described)...)
		case s.Kind == loopmeta.Generated:
			listed = append(listed, listedLoop{headOf(s, followed.sources), s, fates})
		case grouped:
			listed[i].head.Group = max(listed[i].head.Group, 1) + s.Written
			listed[i].fates = slices.Concat(listed[i].fates, fates)
		default:
			groups[group{s.Function, s.Start}] = len(listed)
			listed = append(listed, listedLoop{headOf(s, followed.sources), s, fates})
		}
	}
	return listed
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

// listLibraryLoop shows a system header's loop at each call in the user's code that it was inlined into.
func listLibraryLoop(job backend.Job, followed followedLoops, s *loopmeta.Source, described map[loop.Position]*ir.Subprogram) []listedLoop {
	fates := followed.fates.BySource[s]
	var listed []listedLoop
	byCall := map[loop.Position]int{}
	for _, c := range fates {
		call := usersCall(job, c.InlinedAt)
		if call == nil || c.Deleted() {
			continue
		}
		i, known := byCall[call.Position]
		if !known {
			if !hasMainAt(fates, c.InlinedAt) {
				continue
			}
			caller := followed.sources.Host(call.Function)
			head := loop.Loop{
				Position: call.Position, Function: writtenName(cmp.Or(described[caller.Position], caller)),
				Origin: loop.FromLibrary, Depth: s.Depth(),
			}
			i, byCall[call.Position] = len(listed), len(listed)
			listed = append(listed, listedLoop{head: head, source: s})
		}
		listed[i].fates = append(listed[i].fates, c)
	}
	return listed
}

// usersCall walks out through inlined calls to the first that is written in the user's code. It may return nil.
func usersCall(job backend.Job, call *ir.Location) *ir.Location {
	for call != nil && (call.Line == 0 || job.Command.SystemHeader(call.File)) {
		call = call.InlinedAt
	}
	return call
}

func hasMainAt(fates []*fate.Fate, call *ir.Location) bool {
	return slices.ContainsFunc(fates, func(c *fate.Fate) bool { return c.Role == loop.Main && c.InlinedAt == call })
}

// unplaced returns the vector loops that clang announced and that fit no source loop, each at its function.
func unplaced(job backend.Job, optimized *ir.Module, fates *fate.Fates) (found []loop.Unplaced) {
	for _, a := range fates.Unplaced {
		if f := optimized.Function(a.Function); isUsers(job, f) {
			verdict := a.Remarks[len(a.Remarks)-1]
			found = append(found, loop.Unplaced{Position: f.Subprogram.Position, Function: plainName(a.Function), Message: verdict.Message()})
		}
	}
	return found
}

func isUsers(job backend.Job, f *ir.Function) bool {
	return f != nil && f.Subprogram != nil && !job.Command.SystemHeader(f.Subprogram.File)
}
