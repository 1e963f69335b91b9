package analysis

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"loopls/codegen"
	"loopls/explain/hints"
	"loopls/explain/polly"
	"loopls/explain/vector"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
	"loopls/report"
)

// A run is one analysis and the evidence that it has gathered so far.
type run struct {
	in    Input
	files *sourceFiles
	slice *slice // Set for a preview, whose text is that of the slice.
	trial bool   // It tries an edit, so it needs neither a profile's counts nor the loops that were never compiled.

	// Set by readSource.
	lowered      *codegen.Lowered
	sources      *loopmeta.Sources
	names        *names.Names
	written      *vector.Written
	trips        tripCounts
	uncompiled   []loop.Loop
	preprocessed string
	profiles     map[*loopmeta.Source]*loop.Profile
	pragmas      map[*loopmeta.Source][]hints.Pragma

	// Set by optimize.
	optimized  *codegen.Optimized
	record     []remarks.Remark
	notInlined remarks.NotInlined
	hexagon    hexagonRun

	machine machineCode // Filled on demand.

	// Set by join.
	entries  []*entry
	unplaced []loop.Unplaced
	polly    *polly.Work
}

func newRun(in Input) *run { return &run{in: in, files: newSourceFiles(in)} }

const runsAtOnce = 2 // Lowering and optimizing.

// analyze takes the steps in order. The optimizer needs by far the longest, so
// all that can be done without it is done beside it.
func (r *run) analyze(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := together(ctx,
		r.optimize,
		r.readSource,
		step(func() { r.files.get(r.in.File) }),
	)
	if err != nil {
		return err
	}
	return together(ctx, r.explain)
}

// readSource learns what the source says: its loops and their trip counts.
func (r *run) readSource(ctx context.Context) (err error) {
	if r.lowered, err = codegen.Lower(ctx, r.in.compile()); err != nil {
		return err
	}
	for _, path := range r.filesRead() {
		// The optimization record cuts such a path short, so no remark would find its loop.
		if !utf8.ValidString(path) {
			return fmt.Errorf("%q: clang cannot report on a file whose path is not UTF-8; rename it, or reach it through a link", path)
		}
	}
	r.sources = loopmeta.Find(r.lowered.Module)
	r.names, r.written = names.New(r.lowered.Module), vector.NewWritten(r.lowered.Module)
	r.names.Index()
	r.countTrips()
	if err := r.findPragmas(ctx); err != nil || r.slice != nil || r.trial {
		return err
	}
	if err := r.readProfile(ctx); err != nil {
		return err
	}
	return r.findUncompiled(ctx)
}

// filesRead returns the file that was compiled and its headers, in a new slice.
func (r *run) filesRead() []string { return append([]string{r.in.Command.File}, r.lowered.Headers...) }

// optimize learns what the compiler made of it.
func (r *run) optimize(ctx context.Context) (err error) {
	if r.optimized, err = codegen.Optimize(ctx, r.in.compile()); err != nil {
		return err
	}
	r.notInlined = remarks.NotInlined{}
	for remark, err := range remarks.Read(bytes.NewReader(r.optimized.Record), r.in.Command.Dir, nil) {
		if err != nil {
			return err
		}
		if !r.notInlined.Add(remark) {
			r.record = append(r.record, remark)
		}
	}
	return r.runHexagon(ctx)
}

// explain joins the two, and fills in each entry.
func (r *run) explain(ctx context.Context) error {
	r.join()
	if err := together(ctx, step(r.addTrips), r.addVector); err != nil {
		return err
	}
	r.correctFullUnrolls()
	r.addProfiles()
	r.addPolly()
	if err := r.addHexagon(); err != nil {
		return err
	}
	r.addHints()
	return nil
}

func step(do func()) func(context.Context) error {
	return func(context.Context) error { do(); return nil }
}

// together runs steps side by side. A panic in one is its error: odd compiler output must not end the server.
func together(ctx context.Context, steps ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, step := range steps {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					slog.Error("analysis failed", "cause", cause, "stack", string(debug.Stack()))
					err = fmt.Errorf("loopls could not read the compiler's output: %v", cause)
				}
			}()
			return step(ctx)
		})
	}
	return group.Wait()
}

// result returns the unit, with the error that stopped the run in place of its loops.
func (r *run) result(err error) *Result {
	command := r.in.Command
	result := &Result{Source: r.files.lazy(r.in.File)}
	if r.lowered != nil {
		result.Headers = slices.DeleteFunc(r.filesRead(), func(h string) bool { return h == r.in.File })
	}
	result.Unit = loop.Unit{
		File: r.in.File, Root: command.Root, Compiler: command.Compiler.Name, Flags: command.Flags(),
		Target: command.Triple, CPU: command.CPU, Preset: command.Preset, Notes: command.NotesFor(result.Headers),
	}
	if rejected, ok := errors.AsType[*codegen.CompileError](err); ok {
		result.Unit.Errors = rejected.Errors
		for _, e := range rejected.Errors {
			if e.File != r.in.File && !slices.Contains(result.Headers, e.File) {
				result.Headers = append(result.Headers, e.File)
			}
		}
	} else if err != nil {
		result.Unit.Errors = []loop.Error{{Position: loop.Position{File: r.in.File}, Message: err.Error()}}
	} else {
		result.Unit.Loops, result.Unit.Unplaced = r.loops(), r.unplaced
		result.Graph = readCallGraph(r.in.File, r.lowered.Module, r.optimized.Module)
	}
	return result
}

// loops returns the finished loops in source order, the file's own first.
func (r *run) loops() []loop.Loop {
	var loops []loop.Loop
	for _, e := range r.entries {
		if r.in.Command.File != r.in.File && e.File != r.in.File {
			continue // The file that lends a header its command was not asked for.
		}
		e.Summary = report.Summary(e.Loop)
		loops = append(loops, e.Loop)
	}
	foreign := func(l loop.Loop) int {
		return min(1, max(cmp.Compare(l.File, r.in.File), cmp.Compare(r.in.File, l.File)))
	}
	slices.SortStableFunc(loops, func(a, b loop.Loop) int { return cmp.Or(foreign(a)-foreign(b), a.Compare(b.Position)) })
	r.identify(loops)
	return loops
}
