// Package preview gives a provisional answer for the edited functions long
// before the whole file has compiled. It compiles a slice: the source with the
// bodies of other functions blanked, so that positions stay. A slice keeps all
// that the edited code is mixed with by inlining, as the last whole compile shows
// or as the sizes of functions suggest. Where it turns out to inline differently,
// there is no preview. The whole compile always has the last word.
package preview

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"loopls/analysis/backend"
	"loopls/analysis/cache"
	"loopls/frontend"
	"loopls/loop"
)

// An Answer is a provisional answer for some functions of a file.
type Answer struct {
	Loops  []loop.Loop
	Source *frontend.File // Parsed only as far as the slice reaches.
}

// Whole is what the last whole compile of a file found. It is zero before the first.
type Whole struct {
	Loops   []loop.Loop
	Headers []string
	Source  func() *frontend.File
	Inputs  func() cache.Inputs
	Graph   *backend.CallGraph // Nil if the file did not compile.
}

// Compile answers for the functions edited since previous, or else for those on the given lines.
// It returns nil where it has no answer. The error is only ever the context's.
func Compile(ctx context.Context, compiler backend.Compiler, preambles *Preambles, in backend.Input, previous Whole, lines []int) (*Answer, error) {
	s, preamble := planSlice(preambles, in, previous, lines)
	if s.dropShifted(); len(s.targets) == 0 {
		return nil, nil
	}
	in.Text = preamble.Skip(s.text())
	job := backend.Job{
		Input: in, Purpose: backend.Preview, Preamble: preamble.path, Slice: s,
		Sources: backend.NewSourcesWith(in, func() *frontend.File { return s.Parse(s.kept) }),
	}
	compiled, err := compiler.Compile(ctx, job)
	if err != nil {
		slog.Debug("no preview", "file", in.File, "cause", err)
		if errors.Is(err, backend.ErrStalePreamble) {
			preamble.remove()
		}
		return nil, ctx.Err()
	}
	own := slices.DeleteFunc(compiled.Loops, func(l loop.Loop) bool { return l.File != in.File })
	trusted := s.trusted(compiled.Graph)
	loops := slices.DeleteFunc(job.Finish(own, compiled.Read), func(l loop.Loop) bool {
		return !trusted[s.DefinitionAt(s.Offset(l.Position))] || s.blamesMissingBody(l)
	})
	if len(loops) == 0 {
		return nil, nil
	}
	return &Answer{Loops: loops, Source: job.Sources.File(in.File)}, nil
}
