package analysis

import (
	"context"
	"slices"
	"strings"

	"loopls/codegen"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/measure/profile"
)

// readProfile measures each source loop, if the flags name a profile.
func (r *run) readProfile(ctx context.Context) error {
	hasFlag := func(names ...string) bool {
		return slices.ContainsFunc(r.in.Command.Args.List(), func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			return slices.Contains(names, name)
		})
	}
	sampled := hasFlag("-fprofile-sample-use", "-fauto-profile")
	if !sampled && !hasFlag("-fprofile-use", "-fprofile-instr-use") {
		return nil
	}
	kind := profile.FrontEnd
	// A second set of sources takes the copies of this run, and leaves r.sources for those of the optimized code.
	sources := loopmeta.Find(r.lowered.Module)
	if !profile.Annotated(r.lowered.Module) {
		module, err := codegen.Profiled(ctx, r.in.compile())
		if module == nil {
			return err
		}
		sources.Trace(module)
		if kind = profile.Counted; sampled {
			kind = profile.Sampled
		}
	}
	reader := profile.NewReader(kind)
	r.profiles = map[*loopmeta.Source]*loop.Profile{}
	for i, s := range sources.All[:len(r.sources.All)] {
		var loops []*ir.Loop
		for _, c := range s.Copies {
			loops = append(loops, c.Loop)
		}
		for _, instance := range s.Instances {
			if kind == profile.FrontEnd {
				loops = append(loops, instance.Loop)
			}
		}
		r.profiles[r.sources.All[i]] = reader.Measure(slices.DeleteFunc(loops, func(l *ir.Loop) bool { return l == nil }))
	}
	return nil
}

// addProfiles leaves out a library's loop, whose counts are those of all its callers together.
func (r *run) addProfiles() {
	for _, e := range r.entries {
		if e.Origin != loop.FromLibrary {
			e.Profile = r.profiles[e.source]
		}
	}
}
