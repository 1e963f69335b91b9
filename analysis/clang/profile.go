package clang

import (
	"context"
	"slices"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/measure/profile"
	"loopls/toolchain/flags"
)

// readProfile measures each source loop, if the flags name a profile.
func readProfile(ctx context.Context, job backend.Job, lowered *ir.Module, loops *loopmeta.Sources) (map[*loopmeta.Source]*loop.Profile, error) {
	if job.Command.Summary.Profile == flags.NoProfile {
		return nil, nil
	}
	kind, annotated := profile.FrontEnd, loopmeta.Lineage{}
	// The other kinds of profile are read by a pass, after some inlining.
	if !profile.Annotated(lowered) {
		module, err := codegen.Profiled(ctx, compileInput(job))
		if module == nil {
			return nil, err
		}
		kind, annotated = profile.Counted, loopmeta.Trace(loops, module)
		if job.Command.Summary.Profile == flags.SampledProfile {
			kind = profile.Sampled
		}
	}
	reader := profile.NewReader(kind)
	profiles := map[*loopmeta.Source]*loop.Profile{}
	for _, s := range loops.All {
		var counted []*ir.Loop
		for _, d := range annotated.Descendants[s] {
			counted = append(counted, d.Loop)
		}
		if kind == profile.FrontEnd {
			for _, instance := range s.Instances {
				counted = append(counted, instance.Loop)
			}
		}
		profiles[s] = reader.Measure(slices.DeleteFunc(counted, func(l *ir.Loop) bool { return l == nil }))
	}
	return profiles, nil
}
