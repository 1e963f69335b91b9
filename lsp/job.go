package lsp

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"loopls/analysis"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/toolchain"
)

// previewLimit keeps a preview that hangs from holding up the other files.
const previewLimit = 10 * time.Second

// A job is one stage of one document, with all that it reads, so that it runs without the lock.
type job struct {
	document *document
	lane     lane
	cancel   context.CancelFunc

	stage     stage
	text      *buffer.Text
	questions []question // One for each sheet.

	// visible is asked as late as can be, since an editor tells what is on the screen only after opening.
	visible func() []int
	guessed bool // It was asked too early. The server's lock guards this.
}

type question struct {
	analysis.Request
	before   *edition // May be nil.
	reusable bool     // A preview may build on it.
}

// An answer is what a job found for one target.
type answer struct {
	command toolchain.Command
	unit    loop.Unit
	headers []string
	edition *edition // Nil if there is no preview, or the file does not compile.
	err     error
}

func (j *job) run(ctx context.Context, analyzer *analysis.Analyzer) []answer {
	answers := make([]answer, len(j.questions))
	for i, q := range j.questions {
		a := &answers[i]
		a.err = recovering(func() error {
			input, err := analyzer.Freeze(ctx, q.Request)
			if err != nil {
				return err
			}
			if a.command = input.Command; j.stage == previewDue {
				return j.preview(ctx, analyzer, q, input, a)
			}
			return j.whole(ctx, analyzer, q, input, a)
		})
	}
	return answers
}

func (j *job) preview(ctx context.Context, analyzer *analysis.Analyzer, q question, input analysis.Input, a *answer) error {
	ctx, cancel := context.WithTimeout(ctx, previewLimit)
	defer cancel()
	var previous *analysis.Result
	if q.reusable {
		previous = q.before.result
	}
	c := input.Command
	a.unit = loop.Unit{Compiler: c.Compiler.Name, Target: c.Triple, CPU: c.CPU, Flags: c.Flags()}
	preview, err := analyzer.Preview(ctx, input, previous, j.visible())
	if preview != nil {
		a.unit.Loops = preview.Loops
		a.edition = newEdition(j.text, input, a.unit, preview.Source, q.before)
	}
	return err
}

func (j *job) whole(ctx context.Context, analyzer *analysis.Analyzer, q question, input analysis.Input, a *answer) error {
	result, err := analyzer.Analyze(ctx, input)
	if err == nil {
		result, err = result.Detached()
	}
	if err != nil {
		return err
	}
	a.unit, a.headers = result.Unit, result.Headers
	if len(a.unit.Errors) == 0 {
		a.edition = newEdition(j.text, input, a.unit, result.Source(), q.before)
		a.edition.result = result
	}
	return nil
}

// inputs returns the files, besides the system's, whose change may change the answers.
func (j *job) inputs(analyzer *analysis.Analyzer, answers []answer) map[string]bool {
	if j.stage != wholeDue {
		return nil
	}
	inputs := map[string]bool{}
	request := j.questions[0].Request
	project := cmp.Or(request.Settings.Workspace, filepath.Dir(request.File))
	for _, path := range analyzer.Resolver.Inputs(request.File, request.Settings) {
		// The home folder and those above it are too busy to watch for a database that might appear.
		if _, err := os.Stat(path); err == nil || within(project, path) {
			inputs[path] = true
		}
	}
	for _, a := range answers {
		read := append([]string{a.command.File}, a.headers...)
		for _, e := range a.unit.Errors {
			read = append(read, e.File)
		}
		for _, path := range read {
			if path == "" || path == j.document.path || a.command.SystemHeader(path) {
				continue
			}
			inputs[path] = true
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				inputs[resolved] = true
			}
		}
	}
	return inputs
}
