package gcc

import (
	"slices"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/gcc/trace"
	"loopls/loop"
)

// followedLoops says which code descends from each source loop.
type followedLoops struct {
	copies  map[*trace.Source][]*trace.Copy
	made    []*trace.Source               // For each function that has loops without a source.
	inner   map[*trace.Site][]*trace.Copy // The copies inside each site, at any depth.
	results map[*assembly.Function]trace.Result
	hosts   map[string][]*assembly.Function // Those that hold the code of a function, by its last name.
	order   []*assembly.Function
	index   *trace.Sources
}

func follow(code generated, sources *sourceLoops) followedLoops {
	followed := followedLoops{
		copies: map[*trace.Source][]*trace.Copy{}, inner: map[*trace.Site][]*trace.Copy{}, order: code.Functions, index: sources.index(),
		results: map[*assembly.Function]trace.Result{}, hosts: map[string][]*assembly.Function{},
	}
	for _, f := range code.Functions {
		made := &trace.Source{Loop: loop.Loop{
			Position: f.Declared, Function: clang.PlainName(f.Symbol), Origin: loop.FromCompiler, Trip: loop.Trip{Kind: loop.Unknown},
		}}
		result := trace.Follow(f, code.attempts[f.Number], followed.index, made)
		if followed.results[f] = result; result.Unaccounted && f.Declared.Line > 0 {
			followed.made = append(followed.made, made)
		}
		for _, c := range result.Copies {
			followed.copies[c.Source] = append(followed.copies[c.Source], c)
			for site := c.Parent; site != nil; site = site.Parent {
				followed.inner[site] = append(followed.inner[site], c)
			}
		}
		for _, name := range functionsIn(f) {
			followed.hosts[name] = append(followed.hosts[name], f)
		}
	}
	for source, copies := range followed.copies {
		if sure := slices.DeleteFunc(slices.Clone(copies), func(c *trace.Copy) bool { return c.Faint }); len(sure) > 0 {
			followed.copies[source] = sure
		}
	}
	return followed
}

// functionsIn returns the last names of all functions whose code f holds, its own first.
func functionsIn(f *assembly.Function) []string {
	names, seen := []string{dump.LastName(clang.ShortName(f.Symbol))}, map[*assembly.Scope]bool{}
	for _, in := range f.Code {
		for scope := in.Scope; scope != nil && !seen[scope]; scope = scope.Parent {
			seen[scope] = true
			if name := dump.LastName(scope.Name); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// unplaced returns the vector loops that GCC announced and that fit no source loop, each at its function.
func (followed followedLoops) unplaced(job backend.Job) (found []loop.Unplaced) {
	for _, f := range followed.order {
		if followed.results[f].Unplaced > 0 && f.Declared.Line > 0 && job.Reports(f.Declared.File) {
			found = append(found, loop.Unplaced{Position: f.Declared, Function: clang.PlainName(f.Symbol), Message: "loop vectorized"})
		}
	}
	return found
}
