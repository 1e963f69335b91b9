// Package analysis is the way in for all that asks about loops: the command
// line, the server and the search for fixes. It freezes a request, looks in the
// cache, and otherwise hands it to the back end of the command's compiler.
//
// Its subpackages do the work. backend is the interface to a compiler, and clang and gcc
// implement it. preview cuts a file down for a quick first answer. cache keeps
// results. records reads what a build wrote, with no compile.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"loopls/analysis/backend"
	"loopls/analysis/cache"
	"loopls/analysis/clang"
	"loopls/analysis/gcc"
	"loopls/analysis/preview"
	"loopls/toolchain"
	"loopls/toolchain/flags"
)

// Options configure an Analyzer.
type Options struct {
	CacheDir string // Where results are kept between runs; "" keeps none.
}

// DefaultCacheDir returns the user's cache folder for loopls, or "" if there is none.
func DefaultCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "loopls")
}

// An Analyzer answers requests. It is safe for concurrent use.
type Analyzer struct {
	Resolver toolchain.Resolver

	results   cache.Results[stored]
	detailed  cache.Recent[backend.Code]
	preambles preview.Preambles
}

// New returns an Analyzer.
func New(options Options) *Analyzer {
	a := &Analyzer{Resolver: toolchain.Resolver{CacheDir: options.CacheDir, FunctionsWithLoops: functionsWithLoops}}
	if options.CacheDir != "" {
		a.results.Store = &cache.Store{Dir: filepath.Join(options.CacheDir, "results"), Limit: cache.Limit}
		a.preambles.Dir = filepath.Join(options.CacheDir, "preambles")
	}
	return a
}

var backEnds = map[flags.Family]backend.Compiler{flags.Clang: clang.Compiler{}, flags.GCC: gcc.Compiler{}}

// compilerOf returns the back end that answers for an input.
func compilerOf(in Input) backend.Compiler { return backEnds[in.Command.Compiler.Family] }

// A Request names what to analyze.
type Request struct {
	File     string          // Absolute.
	Target   string          // "", a preset or a triple.
	Build    toolchain.Build // See EachBuild.
	Settings toolchain.Settings
	Overlay  map[string][]byte // Unsaved buffers, by path.
	Detailed bool              // Inspect will follow. Analyze then takes a tenth longer, and saves it a second compile.

	batch *backend.Batch // See Together.
}

// An Input is a request with its command and its text fixed.
type Input = backend.Input

// Freeze finds the request's command and reads its text.
func (a *Analyzer) Freeze(ctx context.Context, r Request) (Input, error) {
	text, err := backend.ReadSource(r.File, r.Overlay)
	if err != nil {
		return Input{}, err
	}
	command, err := a.Resolver.ResolveBuild(ctx, r.File, r.Target, r.Build, r.Settings)
	// Compiled alone, a header may lack declarations, and nothing calls its inline functions.
	command.File = cmp.Or(command.Includer, command.File)
	return Input{File: r.File, Command: command, Text: text, Overlay: r.Overlay, Detailed: r.Detailed, Batch: r.batch}, err
}

// Analyze compiles the whole file. What keeps it from compiling, a crash or a
// hang included, is in the unit's errors. The error is only ever the context's.
func (a *Analyzer) Analyze(ctx context.Context, in Input) (*Result, error) {
	if known, inputs, ok := a.results.Recall(in); ok {
		return known.result(backend.NewSources(in).Lazy(in.File), func() cache.Inputs { return inputs }), nil
	}
	whole, err := a.compileWhole(ctx, in)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	result := newResult(whole.job, whole.Compiled, err)
	result.Inputs = whole.inputs
	if err == nil {
		a.results.Remember(in, result.stored(), result.Inputs)
	}
	return result, nil
}

// A wholeCompile holds its job too, since a header may have to be compiled without its includer.
type wholeCompile struct {
	backend.Compiled
	job    backend.Job
	inputs func() cache.Inputs
}

func (a *Analyzer) compileWhole(ctx context.Context, in Input) (wholeCompile, error) {
	seen := cache.Compile{Started: time.Now()}
	job := backend.Job{Input: in, Sources: backend.NewSources(in)}
	compiled, err := compilerOf(in).Compile(ctx, job)
	if err == nil && !slices.Contains(compiled.Read, in.File) {
		seen.Read = compiled.Read
		job.Command.File = in.File // Its #include is not active there.
		compiled, err = compilerOf(in).Compile(ctx, job)
	}
	seen.Read, seen.Failed = slices.Concat(seen.Read, compiled.Read, compiled.AlsoRead), err != nil
	rejection, _ := errors.AsType[backend.Rejection](err)
	for _, e := range rejection {
		seen.Read = append(seen.Read, strings.Clone(e.File))
	}
	inputs := sync.OnceValue(func() cache.Inputs { return cache.Observe(in, seen) })
	if err == nil && in.Detailed {
		a.detailed.Remember(in, compiled.Code, inputs())
	}
	return wholeCompile{compiled, job, inputs}, err
}

// A Preview is a provisional answer for some functions of a file.
type Preview = preview.Answer

// Preview compiles a slice of the file: the functions edited since previous, or else those on
// the given lines, with all that their code is mixed with by inlining. It returns nil where a slice
// cannot be trusted, does not compile, or would not save much time. The error is only ever the context's.
func (a *Analyzer) Preview(ctx context.Context, in Input, previous *Result, lines []int) (*Preview, error) {
	if previous == nil && a.isCached(in) {
		return nil, nil
	}
	return preview.Compile(ctx, compilerOf(in), &a.preambles, in, previous.forPreviews(), lines)
}

// Prepare makes the next preview of a file faster where that pays. It takes
// as long as reading the file's headers, so it belongs after result has been shown.
func (a *Analyzer) Prepare(ctx context.Context, in Input, result *Result) error {
	return a.preambles.Prepare(ctx, compilerOf(in), in, result.forPreviews())
}
