package lsp

import (
	"context"
	"slices"
	"time"

	"loopls/analysis"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/toolchain"
)

// previewLimit keeps a preview that hangs from holding up the other files.
// One that is worth having takes a fraction of a second.
const previewLimit = 10 * time.Second

// A job is one stage of one document, with all that it reads, so that it runs without the lock.
type job struct {
	document *document
	queue    queue
	cancel   context.CancelFunc

	stage     stage
	text      *buffer.Text
	requests  []targetRequest // One for each target.
	rehearsed *rehearsal      // If not nil, it has the results.

	// visible is asked as late as can be, since an editor tells what is on the screen only after opening.
	visible func() []int
	guessed bool // It was asked too early. The server's lock guards this.

	inputs    map[string]bool // The paths that its results depend on. The server's lock guards this.
	overtaken bool            // One of them changed while it ran.
}

// A targetRequest is what a job is to find for one target.
type targetRequest struct {
	analysis.Request
	column   column
	before   *snapshot // May be nil.
	reusable bool      // A preview may build on it.
}

// A targetResult is what a job found for one target.
type targetResult struct {
	column   column
	build    toolchain.Build
	command  toolchain.Command
	unit     loop.Unit
	result   *analysis.Result // Nil for a preview, or if no compiler could be started.
	snapshot *snapshot        // Nil if there is no preview, or the file does not compile.
	err      error
}

func (j *job) run(ctx context.Context, analyzer *analysis.Analyzer) []targetResult {
	requests := j.requests
	if j.stage == wholeFile {
		// A failure here recurs, and is reported, when the first build is analyzed.
		_ = recovering(func() error { requests = j.forEachBuild(ctx, analyzer); return nil })
	}
	results := make([]targetResult, 0, len(requests))
	units := map[column][]loop.Unit{}
	for _, request := range requests {
		if j.stage == wholeFile && !analysis.IsNeeded(request.Build, units[request.column]) {
			continue
		}
		out := &targetResult{column: request.column, build: request.Build}
		out.err = recovering(func() error {
			input, err := analyzer.Freeze(ctx, request.Request)
			if err != nil {
				return err
			}
			if out.command = input.Command; j.stage == previewFirst {
				return j.preview(ctx, analyzer, request, input, out)
			}
			return j.whole(ctx, analyzer, request, input, out)
		})
		results, units[out.column] = append(results, *out), append(units[out.column], out.unit)
	}
	return results
}

// forEachBuild returns the job's requests for the builds that the project has now.
func (j *job) forEachBuild(ctx context.Context, analyzer *analysis.Analyzer) (requests []targetRequest) {
	for _, first := range j.requests {
		if first.Build.Number > 0 {
			continue
		}
		for _, request := range analyzer.EachBuild(ctx, first.Request) {
			next := targetRequest{Request: request, column: first.column}
			if i := slices.IndexFunc(j.requests, func(r targetRequest) bool { return r.column == first.column && r.Build == request.Build }); i >= 0 {
				next = j.requests[i]
			}
			requests = append(requests, next)
		}
	}
	return requests
}

func (j *job) preview(ctx context.Context, analyzer *analysis.Analyzer, request targetRequest, input analysis.Input, out *targetResult) error {
	ctx, cancel := context.WithTimeout(ctx, previewLimit)
	defer cancel()
	var previous *analysis.Result
	if request.reusable {
		previous = request.before.result
	}
	c := input.Command
	out.unit = loop.Unit{Compiler: c.Compiler.Name, Target: c.Triple, CPU: c.CPU, Flags: c.Flags()}
	preview, err := analyzer.Preview(ctx, input, previous, j.visible())
	if preview != nil {
		out.unit.Loops = preview.Loops
		out.snapshot = newSnapshot(j.text, input, out.unit, preview.Source, request.before)
	}
	return err
}

func (j *job) whole(ctx context.Context, analyzer *analysis.Analyzer, request targetRequest, input analysis.Input, out *targetResult) error {
	result, err := analyzer.Analyze(ctx, input)
	if err == nil {
		result, err = result.Detached()
	}
	if err != nil {
		return err
	}
	out.unit, out.result = result.Unit, result
	if len(out.unit.Errors) == 0 {
		out.snapshot = newSnapshot(j.text, input, out.unit, result.Source(), request.before)
		out.snapshot.result = result
	}
	return nil
}
