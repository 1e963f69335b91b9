package clang

import (
	"cmp"
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/explain/vector"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta/fate"
)

// One call of a library can run many loops: its kernel, and others for edges, small sizes and temporaries.
// The call gets one answer, which is that of the kernel, whether that was inlined or not.

// A kernel is the copies that one inlining of a library's loop has in one function.
type kernel struct {
	fates     []*fate.Fate
	handTuned bool // Its author wrote it with vectors, so the scalar loops beside it take only what is left.
	depth     int  // How many loops it lies in, with those around the calls that lead to it.
	searches  bool // It only looks for the place where the work starts, as `remove_if` does first.
	size      int  // In blocks, as it is written.
}

// outweighs guesses which of two loops does more of a call's work.
func (k kernel) outweighs(other kernel) bool {
	switch {
	case len(k.fates) == 0 || len(other.fates) == 0:
		return len(k.fates) > 0
	case k.handTuned != other.handTuned:
		return k.handTuned
	case k.depth == other.depth && k.searches != other.searches:
		return other.searches
	}
	return cmp.Or(k.depth-other.depth, k.size-other.size) > 0
}

// libraryCalls gathers the kernel of each call that the user wrote.
type libraryCalls struct {
	job     backend.Job
	index   *vector.Index
	calls   []*ir.Location // In the order in which they were found. Each inlining of the caller has its own.
	kernels map[*ir.Location]kernel
	within  map[*ir.Function]kernel // Of each function of the library that was not inlined.
	visited map[*ir.Function]bool   // Those whose entry in within covers their callees too.
}

func newLibraryCalls(job backend.Job, index *vector.Index) *libraryCalls {
	return &libraryCalls{
		job: job, index: index,
		kernels: map[*ir.Location]kernel{}, within: map[*ir.Function]kernel{}, visited: map[*ir.Function]bool{},
	}
}

// add considers all copies of one of the library's loops.
func (lc *libraryCalls) add(fates []*fate.Fate) {
	for _, c := range fates {
		if c.Role != loop.Main || c.Deleted() {
			continue
		}
		k := kernel{depth: depthOf(c.Loop), handTuned: c.Loop != nil && lc.index.HasWrittenVectors(c.Loop), searches: isSearch(c.Loop)}
		if instances := c.Source.Instances; len(instances) > 0 && instances[0].Loop != nil {
			k.size = len(instances[0].Loop.Blocks)
		}
		for _, other := range fates {
			if other.Function == c.Function && other.InlinedAt == c.InlinedAt && !other.Deleted() {
				k.fates = append(k.fates, other)
			}
		}
		if call := usersCall(lc.job, c.InlinedAt); call != nil {
			lc.offer(call, k)
		} else if c.Function != nil && k.outweighs(lc.within[c.Function]) {
			lc.within[c.Function] = k
		}
	}
}

func (lc *libraryCalls) offer(call *ir.Location, k kernel) {
	best, known := lc.kernels[call]
	if !k.outweighs(best) {
		return
	}
	if lc.kernels[call] = k; !known {
		lc.calls = append(lc.calls, call)
	}
}

// followCalls considers the loops of the functions that were not inlined.
func (lc *libraryCalls) followCalls(optimized *ir.Module) {
	if len(lc.within) == 0 {
		return
	}
	for _, f := range optimized.Functions {
		for _, in := range lc.callsIn(f) {
			if call := usersCall(lc.job, in.Location); call != nil {
				lc.offer(call, lc.behind(in))
			}
		}
	}
}

// behind returns the kernel that a call of a library's function leads to.
func (lc *libraryCalls) behind(call *ir.Instruction) kernel {
	callee := call.Block.Function.Module.Function(call.Callee())
	if !lc.visited[callee] {
		lc.visited[callee] = true
		for _, in := range lc.callsIn(callee) {
			if k := lc.behind(in); usersCall(lc.job, in.Location) == nil && k.outweighs(lc.within[callee]) {
				lc.within[callee] = k
			}
		}
	}
	k := lc.within[callee]
	k.depth += depthOf(call.Block.Loop)
	return k
}

// callsIn returns a function's calls of the library's functions that do what was asked for.
func (lc *libraryCalls) callsIn(f *ir.Function) (calls []*ir.Instruction) {
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			if !in.IsCall() {
				continue
			}
			callee := f.Module.Function(in.Callee())
			if callee != nil && callee.Subprogram != nil && !isHousekeeping(callee.Subprogram.Name) && !lc.job.Reports(callee.Subprogram.File) {
				calls = append(calls, in)
			}
		}
	}
	return calls
}

// isHousekeeping reports a destructor, or a private method by which a standard container grows or shrinks.
func isHousekeeping(function string) bool {
	return strings.HasPrefix(function, "~") || strings.HasPrefix(function, "_M_") || strings.Contains(function, "_slow_path")
}

// isSearch reports a loop that can end early and stores nothing.
func isSearch(l *ir.Loop) bool {
	if l == nil || len(l.Exiting()) < 2 {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(l.Instructions()), func(in *ir.Instruction) bool { return in.Op == "store" })
}

func depthOf(l *ir.Loop) (depth int) {
	for ; l != nil; l = l.Parent {
		depth++
	}
	return depth
}

// listed returns one loop for each place of a call.
func (lc *libraryCalls) listed(callerOf func(*ir.Location) string) []listedLoop {
	var listed []listedLoop
	byPlace := map[loop.Position]int{}
	for _, call := range lc.calls {
		k := lc.kernels[call]
		i, known := byPlace[call.Position]
		if !known {
			source := k.fates[0].Source
			head := loop.Loop{Position: call.Position, Function: callerOf(call), Origin: loop.FromLibrary, Depth: source.Depth()}
			i, byPlace[call.Position] = len(listed), len(listed)
			listed = append(listed, listedLoop{head: head, source: source})
		}
		if !slices.Contains(listed[i].fates, k.fates[0]) {
			listed[i].fates = append(listed[i].fates, k.fates...)
		}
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

// usersText is the text of the files whose loops are listed. A library's text means nothing at the call where it is shown.
type usersText struct{ job backend.Job }

func (t usersText) AccessAt(p loop.Position) string {
	if !t.job.Reports(p.File) {
		return ""
	}
	return t.job.Sources.AccessAt(p)
}

func (t usersText) ExpressionAt(p loop.Position) string {
	if !t.job.Reports(p.File) {
		return ""
	}
	return t.job.Sources.ExpressionAt(p)
}
