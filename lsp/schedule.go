package lsp

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"loopls/analysis"
)

// A stage is the work that a document waits for. Higher stages run first.
type stage int

const (
	idle         stage = iota
	wholeFile          // The compile that has the last word.
	previewFirst       // A quick compile of the edited or visible functions, which wholeFile follows.
)

var stageVerbs = map[stage]string{wholeFile: "analyzed", previewFirst: "previewed"}

// A queue runs one job at a time, since each uses every core.
type queue int

const (
	// The newest queue serves the document that was asked about last, and gives way to each new request.
	newest queue = iota
	// The overdue queue gives way to no other document, so that steady saving of one file starves none.
	overdue
	queueCount
)

// mostYields is how many saves of other files a document's analysis gives way to.
// Saving twice in a row is common; more is a habit or an auto-save, which would starve the document.
const mostYields = 2

func (d *document) queue() queue {
	if d.yielded > mostYields {
		return overdue
	}
	return newest
}

// analyzeEdited analyzes a document whose text the user has saved or stopped typing, and those that read it.
func (s *server) analyzeEdited(d *document) {
	for _, other := range s.documents {
		if other.pending != idle {
			other.yielded++
		}
	}
	rehearsed := s.takeRehearsal(d)
	s.refreshReaders(d)
	s.schedule(d)
	d.rehearsed = rehearsed
}

// schedule puts a document before all others.
func (s *server) schedule(d *document) {
	s.endRehearsal()
	d.rehearsed = nil
	if !d.settings.Enabled {
		s.unschedule(d)
		return
	}
	if d.pending == idle {
		d.settled = make(chan struct{})
	}
	d.pending, d.recency, d.yielded = previewFirst, s.nextNumber(), 0
	for _, other := range s.documents {
		if j := other.running; j != nil && (other == d || j.queue == newest) {
			j.cancel()
		}
	}
	s.wakeQueues()
	s.publishSoon(d) // At once, it would hold up the preview.
}

func (s *server) unschedule(d *document) {
	if d.running != nil {
		d.running.cancel()
	}
	if d.pending != idle {
		d.pending = idle
		close(d.settled)
	}
	s.publish(d)
}

func (s *server) wakeQueues() {
	for _, ready := range s.jobsReady {
		ready.raise()
	}
}

// idleDelay keeps the collection of garbage out of the way of a save that follows at once.
const idleDelay = 500 * time.Millisecond

func (s *server) runJobs(q queue) {
	// Compiler output is large and short-lived, and an idle program collects no garbage.
	tidy := time.AfterFunc(idleDelay, debug.FreeOSMemory)
	defer tidy.Stop()
	for s.jobsReady[q].wait(s.work) {
		for s.runNextJob(q) {
			tidy.Reset(idleDelay)
		}
	}
}

func (s *server) runNextJob(q queue) bool {
	ctx, cancel := context.WithCancel(s.work)
	defer cancel()
	j := s.takeJob(q, cancel)
	if j == nil {
		return false
	}
	start := time.Now()
	if j.stage == wholeFile && !s.client.can.Experimental.Loopls {
		defer s.showProgress("Analyzing "+filepath.Base(j.document.path), nil).end()
	}
	var results []targetResult
	switch {
	case j.stage == wholeFile:
		results = s.runWatched(ctx, j)
	case j.rehearsed != nil:
		results = j.rehearsed.wait(ctx)
	default:
		results = j.run(ctx, s.Analyzer)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	j.document.running = nil
	s.wakeQueues() // The document may have changed queues meanwhile.
	// Whatever makes a job's answer unwanted cancels it, holding the lock.
	if ctx.Err() == nil {
		s.logInfo(fmt.Sprintf("%s %s in %v", stageVerbs[j.stage], j.document.path, time.Since(start).Round(time.Millisecond)))
		s.finish(j, results)
	}
	return true
}

func (s *server) takeJob(q queue, cancel context.CancelFunc) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	waiting := slices.DeleteFunc(s.byRecency(), func(d *document) bool { return d.pending == idle || d.running != nil || d.queue() != q })
	if len(waiting) == 0 || s.work.Err() != nil {
		return nil
	}
	d := slices.MaxFunc(waiting, func(a, b *document) int {
		return cmp.Or(cmp.Compare(a.pending, b.pending), cmp.Compare(a.recency, b.recency))
	})
	j := s.newJob(d, d.pending, cancel)
	j.queue = q
	if d.rehearsed != nil && d.rehearsed.standsFor(j) {
		j.rehearsed = d.rehearsed
	}
	d.running, d.rehearsed = j, nil
	return j
}

func (s *server) newJob(d *document, stage stage, cancel context.CancelFunc) *job {
	j := &job{document: d, cancel: cancel, stage: stage, text: d.text}
	j.visible = func() []int {
		s.mu.Lock()
		defer s.mu.Unlock()
		j.guessed = j.guessed || d.visible == nil
		return d.visible
	}
	request := analysis.Request{File: d.path, Settings: d.settings.forFolder(s.client.folderOf(d.path)), Overlay: s.overlay(d)}
	// Whoever edits a file is likely to look at its code next, which would otherwise cost another compile.
	request.Detailed = stage == wholeFile && d.wasEdited
	for _, t := range d.targets {
		j.requests = append(j.requests, targetRequest{t.request(request), t.column, t.final, t.reusable()})
	}
	return j
}

func (s *server) finish(j *job, results []targetResult) {
	d := j.document
	if j.stage == previewFirst {
		d.pending = wholeFile
		for i, found := range results {
			if found.err == nil {
				d.targets[i].takePreview(found)
			}
		}
	} else {
		d.setBuilds(results)
		for i, found := range results {
			if found.err != nil && !s.showsProblem(found.err.Error()) {
				s.showError(found.err.Error())
			}
			d.targets[i].takeResult(j.text, found)
			if found.snapshot != nil {
				s.tasks.Go(func() { prepare(d.open, s.Analyzer, found.snapshot) })
			}
		}
		d.revision = s.nextNumber()
		s.takeInputs(j)
	}
	s.resultsChanged(d)
}

// prepare makes the next preview faster. A preview works without it, so its failure is only logged.
func prepare(ctx context.Context, analyzer *analysis.Analyzer, e *snapshot) {
	if err := recovering(func() error { return analyzer.Prepare(ctx, e.input, e.result) }); err != nil {
		slog.Debug("headers not precompiled", "file", e.input.File, "cause", err)
	}
}

// showsProblem reports whether the user was already told of a problem that still holds.
func (s *server) showsProblem(problem string) bool {
	for _, d := range s.documents {
		if slices.ContainsFunc(d.targets, func(t *targetState) bool { return t.problem == problem }) {
			return true
		}
	}
	return false
}
