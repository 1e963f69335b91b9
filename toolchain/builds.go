package toolchain

import (
	"context"

	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
)

// A Build is one of the ways in which a project compiles a file. The zero value is the one most like a release.
type Build struct {
	Number int
	// Label tells it from the file's other entries, as "-mavx2". A header's builds without one differ in their includers.
	Label string
	// Entries is how many of the file's entries compile like it, and Unoptimized how many are left out for their -O0.
	// Both are 0 for a file with one entry.
	Entries, Unoptimized int
	// Spare says that this includer is of use only if the earlier ones leave a loop of the header without code.
	Spare bool
}

// AddsIncluder reports whether the build only adds a header's loops that the first includer may not compile.
func (b Build) AddsIncluder() bool { return b.Number > 0 && b.Label == "" }

// Builds lists the distinct builds of a file for a target. It lists one even after an error, which resolving that one reports.
func (r *Resolver) Builds(ctx context.Context, file, preset string, s Settings) []Build {
	commands, err := r.find(ctx, file, preset, s)
	if err != nil {
		return []Build{{}}
	}
	builds := make([]Build, len(commands))
	for i, c := range commands {
		builds[i] = Build{Number: i, Label: c.Label, Entries: c.Entries, Unoptimized: c.Unoptimized, Spare: c.Spare}
	}
	return builds
}

func (r *Resolver) find(ctx context.Context, file, preset string, s Settings) ([]compdb.Command, error) {
	options := r.options(s)
	if p, ok := PresetNamed(preset); ok && p.keeps == nil {
		options.Replaced = []flags.Class{flags.Triple, flags.Machine}
	}
	return r.commands.Find(ctx, file, options)
}
