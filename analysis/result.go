package analysis

import (
	"bytes"
	"encoding/gob"
	"errors"
	"slices"

	"loopls/analysis/backend"
	"loopls/analysis/cache"
	"loopls/analysis/preview"
	"loopls/frontend"
	"loopls/loop"
)

// A Result is the analysis of a whole file. It is never changed.
type Result struct {
	Unit    loop.Unit
	Headers []string              // All files that the compiler read, besides Input.File.
	Source  func() *frontend.File // Input.File, parsed when first asked for.
	Inputs  func() cache.Inputs   // All else on disk that decided the result, observed when first asked for.

	graph    *backend.CallGraph // Nil if the file did not compile.
	detached bool
}

// newResult returns the unit, with the error that stopped the job in place of its loops.
func newResult(job backend.Job, compiled backend.Compiled, err error) *Result {
	command := job.Command
	headers := slices.DeleteFunc(slices.Clone(compiled.Read), func(path string) bool { return path == job.File })
	unit := loop.Unit{
		File: job.File, Root: command.Root, Compiler: command.Compiler.Name, Flags: command.Flags(),
		Target: command.Triple, CPU: command.CPU, Preset: command.Preset, Build: command.Build, Notes: command.NotesFor(headers),
	}
	if rejection, ok := errors.AsType[backend.Rejection](err); ok {
		unit.Errors = loop.List[loop.Error](rejection)
		for _, e := range rejection {
			if e.File != job.File && !slices.Contains(headers, e.File) {
				headers = append(headers, e.File)
			}
		}
	} else if err != nil {
		unit.Errors = []loop.Error{{Position: loop.Position{File: job.File}, Message: err.Error()}}
	} else {
		unit.Loops, unit.Unplaced = job.Finish(compiled.Loops, compiled.Read), compiled.Unplaced
		unit.Notes = slices.Concat(unit.Notes, compiled.Notes, command.ProfileNotes(unit.Loops))
	}
	return &Result{Unit: unit, Headers: headers, Source: job.Sources.Lazy(job.File), graph: compiled.Graph}
}

// forPreviews returns what a slice takes from the last whole compile. With a nil result, that is nothing.
func (r *Result) forPreviews() preview.Whole {
	if r == nil {
		return preview.Whole{}
	}
	return preview.Whole{Loops: r.Unit.Loops, Headers: r.Headers, Source: r.Source, Inputs: r.Inputs, Graph: r.graph}
}

// stored is a Result as the cache holds it.
type stored struct {
	Unit    loop.Unit
	Headers []string
	Graph   *backend.CallGraph
}

func (r *Result) stored() stored { return stored{r.Unit, r.Headers, r.graph} }

func (s stored) result(source func() *frontend.File, inputs func() cache.Inputs) *Result {
	return &Result{Unit: s.Unit, Headers: s.Headers, Source: source, Inputs: inputs, graph: s.Graph, detached: true}
}

// Detached returns the result fit for keeping. A fresh one's names are
// parts of the compiler's output, and would keep all those megabytes alive.
func (r *Result) Detached() (*Result, error) {
	if r.detached {
		return r, nil
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(r.stored()); err != nil {
		return nil, err
	}
	var s stored
	err := gob.NewDecoder(&data).Decode(&s)
	return s.result(r.Source, r.Inputs), err
}
