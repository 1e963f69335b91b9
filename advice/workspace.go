package advice

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/zeebo/xxh3"
	"golang.org/x/sync/semaphore"

	"loopls/advice/rewrite"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain"
)

var (
	// compilers bounds the trials that run at once, over all searches.
	compilers = semaphore.NewWeighted(int64(runtime.NumCPU()))
	// searchesAtOnce keeps the cores busy while some searches read their trials. Each holds large modules.
	searchesAtOnce = 2 * runtime.NumCPU()
)

// limited runs work once a core is free.
func limited[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	if err := compilers.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer compilers.Release(1)
	return work()
}

// A workspace holds what the searches of one call of an Advisor share. It is safe for concurrent use.
type workspace struct {
	Advisor
	// unedited compiles the whole file once more, for the loops that no slice can stand for.
	unedited func() (*analysis.Trial, error)
	macros   func() frontend.Macros
	// try compiles an input, or returns a recent trial of it. The loops of one function ask for the same slice, and the same flags.
	try func(analysis.Input) (*analysis.Trial, error)
	// screens says that so many loops are searched that it pays to ask the whole file which of them have a plan at all.
	screens bool

	mu    sync.Mutex
	files map[string]*ast.File // The file that was analyzed, and the headers that its loops are written in.
}

func (a Advisor) newWorkspace(ctx context.Context) *workspace {
	if !slices.Contains(a.Result.Headers, a.Input.Command.File) {
		a.Input.Command.File = a.Input.File // A header that was compiled alone, since its includer did not read it.
	}
	w := &workspace{Advisor: a}
	w.try = sharingTrials(func(in analysis.Input) (*analysis.Trial, error) {
		return limited(ctx, func() (*analysis.Trial, error) { return w.Analyzer.Try(ctx, in, w.Result) })
	})
	w.unedited = sync.OnceValues(func() (*analysis.Trial, error) { return w.try(w.Input) })
	w.macros = sync.OnceValue(w.readMacros)
	w.files = map[string]*ast.File{a.Input.File: ast.NewFile(a.Result.Source(), w.macros)}
	return w
}

// keptTrials covers the searches that run at once on a small machine. Trials are large.
const keptTrials = 16

// sharingTrials returns a function that compiles no input again while its trial is recent.
func sharingTrials(try func(analysis.Input) (*analysis.Trial, error)) func(analysis.Input) (*analysis.Trial, error) {
	recent, _ := lru.New[xxh3.Uint128, func() (*analysis.Trial, error)](keptTrials) // Only a size below 1 fails.
	return func(in analysis.Input) (*analysis.Trial, error) {
		hash := xxh3.New()
		_, _ = fmt.Fprintf(hash, "%q %q", in.Command.File, in.Command.Args.List()) // A hash never fails.
		buffers := in.Buffers()
		for _, path := range slices.Sorted(maps.Keys(buffers)) {
			_, _ = fmt.Fprintf(hash, "%q %d %s", path, len(buffers[path]), buffers[path])
		}
		compile := sync.OnceValues(func() (*analysis.Trial, error) { return try(in) })
		if earlier, known, _ := recent.PeekOrAdd(hash.Sum128(), compile); known {
			compile = earlier
		}
		return compile()
	}
}

// readMacros leaves out system headers, whose macros use only reserved names.
func (w *workspace) readMacros() frontend.Macros {
	macros := frontend.Macros{}
	macros.Read(w.Input.Text)
	for _, header := range w.Result.Headers {
		// A header that has gone since the analysis fails every trial, so nothing is offered without its macros.
		if text, err := w.readHeader(header); err == nil {
			macros.Read(text)
		}
	}
	return macros
}

var errNotWritten = errors.New("the loop is written in a system header, or was made by the compiler")

// readHeader returns the text of one of the project's headers.
func (w *workspace) readHeader(path string) ([]byte, error) {
	text, unsaved := w.Input.Overlay[path]
	switch {
	case w.Input.Command.SystemHeader(path):
		return nil, errNotWritten
	case unsaved:
		return text, nil
	case !slices.Contains(w.Result.Headers, path):
		return nil, errNotWritten // A #line directive names it.
	}
	return os.ReadFile(path)
}

// site reads the loop's file if it is the first of that file.
func (w *workspace) site(l loop.Loop) (*rewrite.Site, error) {
	if l.Origin == loop.FromCompiler || w.Input.Command.SystemHeader(l.File) {
		return nil, errNotWritten
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.files[l.File] == nil {
		text, err := w.readHeader(l.File)
		if err != nil {
			return nil, err
		}
		w.files[l.File] = ast.NewFile(frontend.Parse(l.File, text, w.Input.Command.CXX), w.macros)
	}
	return w.newSite(l, w.files[l.File], w.Input.Command), nil
}

func (w *workspace) newSite(l loop.Loop, file *ast.File, command toolchain.Command) *rewrite.Site {
	site := rewrite.NewSite(l, file, command)
	site.WholeFile = func() *ir.Module {
		if trial, err := w.unedited(); err == nil {
			return trial.Lowered
		}
		return nil
	}
	return site
}

// edited returns an input in which one file has other text.
func edited(in analysis.Input, file string, text []byte) analysis.Input {
	if file == in.File {
		in.Text = text
		return in
	}
	overlay := map[string][]byte{}
	maps.Copy(overlay, in.Overlay)
	overlay[file], in.Overlay = text, overlay
	return in
}

// withFlags reports false for flags that this compiler does not know.
func withFlags(in analysis.Input, flags []string) (analysis.Input, bool) {
	if len(flags) == 0 {
		return in, true
	}
	command, err := in.Command.With(flags...)
	in.Command = command
	return in, err == nil
}
