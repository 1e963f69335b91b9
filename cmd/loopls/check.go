package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
)

type checkOptions struct {
	compilerOptions
	outputOptions
	timing  timingOptions
	jobs    int
	fixes   bool
	spills  bool
	records bool
	all     bool
}

func newCheckCommand() *cobra.Command {
	var o checkOptions
	c := &cobra.Command{
		Use:   "check [flags] PATH... [-- COMPILER FLAGS]",
		Short: "Report on the loops of files, or of folders through their compile database",
		Example: `  loopls check src/fir.c
  loopls check fir.c -- -O3 -march=x86-64-v3
  loopls check --target avx2 --target hexagon --outcome refused src
  loopls check --run './bench in.wav' --top 5 --fixes .
  loopls check --baseline loops.json .`,
		RunE: o.run,
	}
	o.compilerOptions.register(c)
	o.outputOptions.register(c, "text")
	o.timing.register(c)
	c.Flags().IntVarP(&o.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "analyze `N` files at once")
	c.Flags().BoolVar(&o.all, "all", false, "list every loop of a folder, not only those that can be acted on")
	c.Flags().BoolVar(&o.fixes, "fixes", false, "also search for fixes, and verify each on the whole file")
	c.Flags().BoolVar(&o.spills, "spills", false, "also run the backend, and count spills and reloads")
	c.Flags().BoolVar(&o.records, "records", false, "compile nothing: read the optimization records that a build wrote under each PATH")
	for _, compiling := range []string{"clang", "gcc", "target", "compile-commands", "fixes", "spills"} {
		c.MarkFlagsMutuallyExclusive("records", compiling)
	}
	return c
}

func (o *checkOptions) run(c *cobra.Command, args []string) error {
	paths := o.operands(c, args)
	if len(paths) == 0 {
		return errors.New("name a file or a folder to check")
	}
	if o.jobs < 1 {
		return errors.New("--jobs must be at least 1")
	}
	if err := o.prepare(c); err != nil {
		return err
	}
	if o.records && (o.settings.Flags != nil || o.failOn.has("hint") || o.failOn.has("warning") || o.failOn.has("spills")) {
		return errors.New("--records compiles nothing, so it takes no compiler flags and can fail only on a regression")
	}
	units, err := o.collect(c, paths)
	if err != nil {
		return err
	}
	for i := range units {
		units[i].Writer = buildName()
	}
	if o.format.has("json") {
		report.Seal(units)
	}
	if !o.all {
		o.folded = onlyThroughFolders(units, paths)
	}
	return o.finish(c, units)
}

// onlyThroughFolders returns the units' files that the paths do not name one by one.
func onlyThroughFolders(units []loop.Unit, paths []string) map[string]bool {
	files := map[string]bool{}
	if !slices.ContainsFunc(paths, isFolder) {
		return files
	}
	for _, u := range units {
		files[report.Path(&u, u.File)] = true
	}
	for _, given := range paths {
		if path, err := filepath.Abs(given); err == nil {
			delete(files, path)
		}
	}
	return files
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// files lists what paths name, each file once.
func (o *checkOptions) files(a *analysis.Analyzer, paths []string) ([]string, error) {
	var files []string
	for _, given := range paths {
		path, err := filepath.Abs(given)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(given)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", given, errors.Unwrap(err))
		}
		found := []string{path}
		if info.IsDir() {
			if found, err = a.Resolver.Files(path, o.settings); err != nil {
				return nil, err
			}
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("the compile database has no C or C++ file under %s", given)
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// analyzeAll returns the units of each request. It searches fixes for the loops of toFix, which may be nil.
func (o *checkOptions) analyzeAll(ctx context.Context, a *analysis.Analyzer, requests []analysis.Request, toFix selection) ([][]loop.Unit, error) {
	units := make([][]loop.Unit, len(requests))
	progress := newProgress(len(requests))
	defer progress.end()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.jobs)
	for _, batch := range analysis.Batches(requests, o.jobs) {
		group.Go(func() error {
			together := a.Together(ctx, lists.Map(batch, func(i int) analysis.Request { return requests[i] }))
			for n, request := range together {
				built, err := o.analyzeBuilds(ctx, a, request, toFix)
				if err != nil {
					return err
				}
				units[batch[n]] = lists.Map(built, loop.Unit.Relative)
				progress.step()
			}
			return nil
		})
	}
	return units, group.Wait()
}

// analyzeBuilds returns a unit for each build of a file. The includers of a header make one together.
func (o *checkOptions) analyzeBuilds(ctx context.Context, a *analysis.Analyzer, request analysis.Request, toFix selection) (units []loop.Unit, err error) {
	var parts []loop.Unit
	var includers []string
	builds := a.EachBuild(ctx, request)
	for i, build := range builds {
		if len(units) > 0 && build.Build.Spare {
			break
		}
		unit, includer, err := o.analyze(ctx, a, build, toFix)
		if err != nil {
			return nil, err
		}
		unit.Entries, unit.UnoptimizedEntries = build.Build.Entries, build.Build.Unoptimized
		parts, includers = append(parts, unit), append(includers, includer)
		if i+1 < len(builds) && builds[i+1].Build.AddsIncluder() && analysis.IsNeeded(builds[i+1].Build, parts) {
			continue
		}
		if len(parts) > 1 || includer != "" {
			unit = analysis.JoinIncluders(parts, includers)
		}
		units, parts, includers = append(units, unit), nil, nil
	}
	return units, nil
}

// analyze returns an error only for what would stop every other file too.
func (o *checkOptions) analyze(ctx context.Context, a *analysis.Analyzer, request analysis.Request, toFix selection) (unit loop.Unit, includer string, err error) {
	request.Detailed = o.spills || o.failOn.has("spills")
	in, err := a.Freeze(ctx, request)
	if ctx.Err() != nil || errors.Is(err, toolchain.ErrNoCompiler) {
		return loop.Unit{}, "", cmp.Or(context.Cause(ctx), err)
	}
	if err != nil {
		dir, _ := os.Getwd() // Without it, the path stays absolute.
		unit = loop.Unit{File: request.File, Root: dir, Preset: request.Target, Build: request.Build.Label}
		unit.Errors = []loop.Error{{Message: err.Error()}}
		return unit, "", nil
	}
	result, err := a.Analyze(ctx, in)
	if err != nil {
		return loop.Unit{}, "", err
	}
	unit = result.Unit
	unit.Loops = slices.Clone(unit.Loops) // The cache holds the original.
	if toFix != nil {
		shown := func(l loop.Loop) bool { return toFix(result.Unit, l) }
		if unit.Loops, err = (advice.Advisor{Analyzer: a, Input: in, Result: result}).FixAll(ctx, shown); err != nil {
			return loop.Unit{}, "", err
		}
	}
	if request.Detailed {
		countSpills(ctx, a, in, &unit)
	}
	return unit, in.Command.Includer, ctx.Err()
}

func countSpills(ctx context.Context, a *analysis.Analyzer, in analysis.Input, unit *loop.Unit) {
	loops, err := a.WithSpills(ctx, in, unit.Loops)
	if err != nil {
		unit.Errors = append(unit.Errors, loop.Error{Position: loop.Position{File: in.File}, Message: "cannot count spills: " + err.Error()})
		return
	}
	unit.Loops = loops
}
