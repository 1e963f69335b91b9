// Package analysis knows the order of the steps from a file to its loops' results.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"loopls/analysis/cache"
	"loopls/codegen"
	"loopls/toolchain"
)

// MaxFileSize is the largest source file that is analyzed. SQLite's amalgamation has 9 MB.
const MaxFileSize = 64 << 20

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

	results   *cache.Store // Nil if none are kept.
	preparing sync.Mutex   // Held while a preamble is compiled.
	kept      detailedRuns
}

// New returns an Analyzer.
func New(options Options) *Analyzer {
	a := &Analyzer{Resolver: toolchain.Resolver{CacheDir: options.CacheDir, FunctionsWithLoops: functionsWithLoops}}
	if options.CacheDir != "" {
		a.results = &cache.Store{Dir: filepath.Join(options.CacheDir, "results"), Limit: cache.Limit}
	}
	return a
}

// A Request names what to analyze.
type Request struct {
	File     string // Absolute.
	Target   string // "", a preset or a triple.
	Settings toolchain.Settings
	Overlay  map[string][]byte // Unsaved buffers, by path.
	Detailed bool              // Inspect will follow. Analyze then takes a tenth longer, and saves it a second compile.
}

// An Input is a request with its command and its text fixed.
type Input struct {
	// File is the file that was asked for. For a header, Command.File is one that includes it.
	File     string
	Command  toolchain.Command
	Text     []byte            // Of File.
	Overlay  map[string][]byte // Other unsaved buffers. Text wins over an entry for File.
	Detailed bool              // As in Request.

	preamble string // Of a slice: the precompiled header that stands for the start of Text.
}

// Freeze finds the request's command and reads its text.
func (a *Analyzer) Freeze(ctx context.Context, r Request) (Input, error) {
	text, err := readSource(r.File, r.Overlay)
	if err != nil {
		return Input{}, err
	}
	command, err := a.Resolver.Resolve(ctx, r.File, r.Target, r.Settings)
	// Compiled alone, a header may lack declarations, and nothing calls its inline functions.
	command.File = cmp.Or(command.Includer, command.File)
	return Input{File: r.File, Command: command, Text: text, Overlay: r.Overlay, Detailed: r.Detailed}, err
}

func readSource(path string, overlay map[string][]byte) ([]byte, error) {
	text, unsaved := overlay[path]
	if !unsaved {
		// Opening a pipe would wait for ever.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		text, err = io.ReadAll(io.LimitReader(file, MaxFileSize+1))
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, MaxFileSize>>20)
	}
	return text, nil
}

// compile returns what the compiler is to read.
func (in Input) compile() codegen.Input {
	files := map[string][]byte{}
	maps.Copy(files, in.Overlay)
	files[in.File] = in.Text
	compile := codegen.Input{Command: in.Command, Files: files, Preamble: in.preamble, ForBackend: in.Detailed}
	if in.Command.IncludedAs != "" {
		compile.Header = in.File
	}
	return compile
}

// Analyze compiles the whole file. What keeps it from compiling, a crash or a
// hang included, is in the unit's errors. The error is only ever the context's.
func (a *Analyzer) Analyze(ctx context.Context, in Input) (*Result, error) {
	if result := a.recall(in); result != nil {
		return result, nil
	}
	started := time.Now()
	result := a.compileHere(ctx, in)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(result.Unit.Errors) == 0 {
		a.remember(in, result, started)
	}
	return result, nil
}

func (a *Analyzer) compileHere(ctx context.Context, in Input) *Result {
	r, started, err := compileWhole(ctx, in)
	if err == nil && in.Detailed {
		a.keep(in, r, started)
	}
	return r.result(err)
}

func compileWhole(ctx context.Context, in Input) (r *run, started time.Time, err error) {
	r, started = newRun(in), time.Now()
	err = r.analyze(ctx)
	if err == nil && in.Command.File != in.File && !slices.Contains(r.lowered.Headers, in.File) {
		in.Command.File = in.File // Its #include is not active there.
		return compileWhole(ctx, in)
	}
	return r, started, err
}
