package lsp

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"loopls/analysis"
	"loopls/lsp/buffer"
	"loopls/toolchain"
)

// previewLimit gives up on a preview that is no faster than the whole file would be.
const previewLimit = 10 * time.Second

// A stage is the work that a document waits for. Higher stages run first.
type stage int

const (
	nothingDue stage = iota
	wholeDue
	previewDue
)

// A job is one stage of one document, with all that it reads. Only one runs at
// a time, since each uses every core, and a newer one cancels it.
type job struct {
	document *document
	cancel   context.CancelFunc

	stage    stage
	text     *buffer.Text
	visible  []int
	requests []analysis.Request // One for each sheet.
	previous []*analysis.Result // Likewise; nil where there is none to build on.
}

// schedule puts a document before all others.
func (s *server) schedule(d *document) {
	if !s.settings.Enabled {
		s.unschedule(d)
		return
	}
	if d.due == nothingDue {
		d.settled = make(chan struct{})
	}
	d.due, d.ticket = previewDue, s.nextNumber()
	if s.running != nil {
		s.running.cancel()
	}
	s.jobsDue.raise()
	s.publish(d)
}

func (s *server) unschedule(d *document) {
	if s.running != nil && s.running.document == d {
		s.running.cancel()
	}
	if d.due != nothingDue {
		d.due = nothingDue
		close(d.settled)
	}
	s.publish(d)
}

func (s *server) runJobs() {
	for s.jobsDue.wait(s.work) {
		for s.runNextJob() {
		}
		// Compiler output is large and short-lived, and an idle program collects no garbage.
		debug.FreeOSMemory()
	}
}

func (s *server) runNextJob() bool {
	ctx, cancel := context.WithCancel(s.work)
	defer cancel()
	j := s.takeJob(cancel)
	if j == nil {
		return false
	}
	start := time.Now()
	if j.stage == wholeDue && !s.client.can.Experimental.Loopls {
		defer s.showProgress("Analyzing "+filepath.Base(j.document.path), nil).end()
	}
	answers := make([]answer, len(j.requests))
	for i := range answers {
		answers[i].err = recovering(func() error { return s.compute(ctx, j, i, &answers[i]) })
	}
	inputs := s.inputsOf(j, answers)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.running = nil
	// Whatever makes a job's answer unwanted cancels it, holding the lock.
	if ctx.Err() == nil {
		slog.Info("analyzed", "file", j.document.path, "preview", j.stage == previewDue, "time", time.Since(start).Round(time.Millisecond))
		s.finish(j, answers, inputs)
	}
	return true
}

func (s *server) takeJob(cancel context.CancelFunc) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.documents) == 0 || s.work.Err() != nil {
		return nil
	}
	d := slices.MaxFunc(slices.Collect(maps.Values(s.documents)), func(a, b *document) int {
		return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.ticket, b.ticket))
	})
	if d.due == nothingDue {
		return nil
	}
	j := &job{document: d, cancel: cancel, stage: d.due, text: d.text, visible: d.visible}
	request := analysis.Request{File: d.path, Settings: s.settings.forFolder(s.client.folderOf(d.path)), Overlay: s.overlay(d)}
	for _, sh := range d.sheets {
		request.Target = sh.target()
		j.requests, j.previous = append(j.requests, request), append(j.previous, sh.current())
	}
	s.running = j
	return j
}

// An answer is what a job found for one target.
type answer struct {
	input   analysis.Input
	preview *analysis.Preview
	result  *analysis.Result
	err     error
}

func (s *server) compute(ctx context.Context, j *job, i int, a *answer) (err error) {
	if a.input, err = s.Analyzer.Freeze(ctx, j.requests[i]); err != nil {
		return err
	}
	if j.stage == wholeDue {
		a.result, err = s.Analyzer.Analyze(ctx, a.input)
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, previewLimit)
	defer cancel()
	a.preview, err = s.Analyzer.Preview(ctx, a.input, j.previous[i], j.visible)
	return err
}

// inputsOf returns the files, besides the system's, whose change may change a job's answers.
func (s *server) inputsOf(j *job, answers []answer) map[string]bool {
	if j.stage != wholeDue {
		return nil
	}
	inputs := map[string]bool{}
	add := func(command toolchain.Command, path string) {
		if path != "" && !command.SystemHeader(path) {
			inputs[path] = true
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				inputs[resolved] = true
			}
		}
	}
	for _, path := range s.Analyzer.Resolver.Inputs(j.requests[0].File, j.requests[0].Settings) {
		inputs[path] = true
	}
	for _, a := range answers {
		if a.result == nil {
			continue
		}
		add(a.input.Command, a.input.Command.Includer)
		for _, header := range a.result.Headers {
			add(a.input.Command, header)
		}
		for _, e := range a.result.Unit.Errors {
			add(a.input.Command, e.File)
		}
	}
	return inputs
}

func (s *server) finish(j *job, answers []answer, inputs map[string]bool) {
	d := j.document
	if j.stage == previewDue {
		d.due = wholeDue
		for i, a := range answers {
			if a.err == nil {
				d.sheets[i].takePreview(d.path, j.text, a)
			}
		}
	} else {
		for i, a := range answers {
			if a.err != nil && !s.showsProblem(a.err.Error()) {
				s.tell(a.err.Error())
			}
			d.sheets[i].takeResult(d.path, j.text, a)
			if a.err == nil {
				s.tasks.Go(func() { s.prepare(a) })
			}
		}
		d.revision, d.inputs = s.nextNumber(), inputs
		s.unschedule(d)
		s.watchInputs()
	}
	s.resultsChanged(d)
}

// prepare makes the next preview faster. A preview works without it, so its failure is only logged.
func (s *server) prepare(a answer) {
	if err := recovering(func() error { return s.Analyzer.Prepare(s.work, a.input, a.result) }); err != nil {
		slog.Debug("headers not precompiled", "file", a.input.File, "cause", err)
	}
}

// showsProblem reports whether the user was already told of a problem that still holds.
func (s *server) showsProblem(problem string) bool {
	for _, d := range s.documents {
		if slices.ContainsFunc(d.sheets, func(sh *sheet) bool { return sh.problem == problem }) {
			return true
		}
	}
	return false
}
