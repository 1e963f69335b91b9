package clang

import (
	"context"
	"slices"

	"loopls/analysis/backend"
	"loopls/explain/hints"
	"loopls/explain/tripcount"
	"loopls/explain/vector"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/toolchain/flags"
)

// Facts are what clang's front end says of a source, for the back end of another compiler. They are not safe for concurrent use.
type Facts struct {
	Loops []*WrittenLoop
	Read  []string // The project's files that clang read.

	job    backend.Job
	source sourceFacts
}

// A WrittenLoop is a loop of the lowered code.
type WrittenLoop struct {
	Head loop.Loop // Where it is and who wrote it, with its trip count.

	facts  *Facts
	source *loopmeta.Source
}

// plainScopes keeps the ends of variables' lives out of the code. They would send each `break` through a switch.
var plainScopes = flags.Flag{Class: flags.Hidden, Name: "-Xclang=", Value: "-disable-lifetime-markers"}

// ReadFacts runs only the front end of the job's clang.
func ReadFacts(ctx context.Context, job backend.Job) (*Facts, error) {
	const firstWithJoinedXclang = 16
	if job.Command.Compiler.Major >= firstWithJoinedXclang {
		job.Command.Args = job.Command.Args.With(plainScopes)
	}
	lowered, err := lower(ctx, job)
	if err != nil {
		return nil, asBackendError(job, err)
	}
	known := facts.New(lowered.Module)
	f := &Facts{job: job, source: sourceFacts{
		lowered: lowered.Module, loops: lowered.loops, names: names.New(lowered.Module), index: vector.NewIndex(known),
		trips: tripCounts{tripcount.NewCounter(known), map[*ir.Loop]loop.Trip{}},
	}}
	f.Read = slices.DeleteFunc(slices.Clone(lowered.read), job.Command.Installed)
	f.source.names.Index()
	groups := map[group]*WrittenLoop{}
	for _, s := range lowered.loops.All {
		if s.Kind != loopmeta.Statement && s.Kind != loopmeta.Goto {
			continue
		}
		if first := groups[group{s.Function, s.Start}]; first != nil {
			first.Head.Group, first.Head.Trip = max(first.Head.Group, 1)+s.Written, unknownTrip
			continue
		}
		l := &WrittenLoop{Head: headOf(s, lowered.loops), facts: f, source: s}
		if l.Head.Trip = unknownTrip; job.Reports(s.Start.File) {
			l.Head.Trip = f.source.sharedTrip(listedLoop{head: l.Head, source: s}, nil)
		}
		groups[group{s.Function, s.Start}], f.Loops = l, append(f.Loops, l)
	}
	return f, nil
}

// Lowered returns the program before any pass.
func (f *Facts) Lowered() *ir.Module { return f.source.lowered }

// Names spells the values of the lowered module.
func (f *Facts) Names() *names.Names { return f.source.names }

// Extent returns the first and the last position of the loop's code.
func (l *WrittenLoop) Extent() (first, last loop.Position) {
	first, last = l.source.Start, l.source.End
	if code := l.source.Instances[0].Loop; code != nil && (l.source.Kind == loopmeta.Goto || l.source.UnderDirective()) {
		for in := range code.Instructions() {
			if at := in.Location; at != nil && at.Line > 0 && at.File == first.File {
				first = slices.MinFunc([]loop.Position{first, at.Position}, loop.Position.Compare)
				last = slices.MaxFunc([]loop.Position{last, at.Position}, loop.Position.Compare)
			}
		}
	}
	return first, last
}

// Irreducible reports whether a goto or a case label jumps into the loop.
func (l *WrittenLoop) Irreducible() bool { return l.source.Irreducible() }

// instance returns the template instance with a symbol, and whether it is sure to be that one.
func (l *WrittenLoop) instance(symbol string) (loopmeta.Instance, bool) {
	instances := l.source.Instances
	i := slices.IndexFunc(instances, func(i loopmeta.Instance) bool { return i.Function.Name == symbol })
	return instances[max(i, 0)], i >= 0 || len(instances) == 1
}

// TripAt returns the count where a chain of calls, the innermost first, has inlined the function with a symbol.
func (l *WrittenLoop) TripAt(symbol string, calls []loop.Position) loop.Trip {
	instance, sure := l.instance(symbol)
	if !sure || instance.Loop == nil || l.Head.Group > 0 {
		return unknownTrip
	}
	var chain *ir.Location
	for _, call := range slices.Backward(calls) {
		chain = &ir.Location{Position: call, InlinedAt: chain}
	}
	trips := l.facts.source.trips
	if trip, ok := trips.counter.Inlined(instance.Loop, chain); ok && (trip.Kind == loop.Exact || trips.of(instance).Kind != loop.Exact) {
		return trip
	}
	if !l.facts.job.Reports(l.Head.File) {
		return unknownTrip
	}
	return trips.of(instance)
}

// Variant returns the name of a template instance, such as "sum<float>", if the loop has several.
func (l *WrittenLoop) Variant(symbol string) string {
	instance, sure := l.instance(symbol)
	differs := func(i loopmeta.Instance) bool { return i.Function.Subprogram.Name != instance.Function.Subprogram.Name }
	if !sure || !slices.ContainsFunc(l.source.Instances, differs) {
		return ""
	}
	return instance.Function.Subprogram.Name
}

// Code returns the loop as written, to be asked for causes. It is nil if the source has no natural loop.
func (l *WrittenLoop) Code(symbol string) *vector.Written {
	instance, _ := l.instance(symbol)
	if instance.Loop == nil {
		return nil
	}
	job, source := l.facts.job, l.facts.source
	return vector.AsWritten(vector.Input{
		Flags: job.Command.Summary, Index: source.index, Names: source.names, Demangle: PlainName, Text: job.Sources,
		Span: vector.Span{Start: l.source.Start, End: l.source.End}, Source: instance.Loop,
	})
}

// PlainName returns a symbol as its user would write it, without the suffixes of clones and outlined regions.
func PlainName(symbol string) string { return plainName(symbol) }

// ShortName is PlainName without scopes and template arguments.
func ShortName(symbol string) string { return shortName(symbol) }

// PragmasAt returns the pragmas before the loops that start at some positions, as the given preprocessor sees them.
func PragmasAt(job backend.Job, starts []loop.Position, preprocess func() (string, error)) (map[loop.Position][]hints.Pragma, error) {
	var loops loopmeta.Sources
	for _, start := range starts {
		loops.All = append(loops.All, &loopmeta.Source{Start: start})
	}
	found, err := findPragmas(job, &loops, preprocess)
	byStart := map[loop.Position][]hints.Pragma{}
	for s, pragmas := range found {
		byStart[s.Start] = pragmas
	}
	return byStart, err
}

// ActiveLines returns the lines that still hold a loop's keyword after preprocessing, as positions without a column.
func ActiveLines(preprocessed, dir string) map[loop.Position]bool {
	return activeLines(preprocessed, dir)
}

// InBackground starts work, whose panic becomes its error. stop returns once the work has ended.
func InBackground[T any](ctx context.Context, work func(context.Context) (T, error)) (wait func() (T, error), stop func()) {
	started := inBackground(ctx, work)
	return started.wait, started.stop
}
