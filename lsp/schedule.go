package lsp

import (
	"cmp"
	"context"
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
	nothingDue stage = iota
	wholeDue
	previewDue
)

// A lane runs one job at a time, since each uses every core.
type lane int

const (
	// The newest lane serves the document that was asked about last, and gives way to each new request.
	newest lane = iota
	// The overdue lane gives way to no other document, so that steady saving of one file starves none.
	overdue
	laneCount
)

// patience is how many saves of other files a document's analysis gives way to.
const patience = 2

func (d *document) lane() lane {
	if d.passedOver > patience {
		return overdue
	}
	return newest
}

// textMeant analyzes a document whose text the user has saved or stopped typing, and those that read it.
func (s *server) textMeant(d *document) {
	for _, other := range s.documents {
		if other.due != nothingDue {
			other.passedOver++
		}
	}
	s.refreshUsers(d.path)
	s.schedule(d)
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
	d.due, d.ticket, d.passedOver = previewDue, s.nextNumber(), 0
	for _, other := range s.documents {
		if j := other.running; j != nil && (other == d || j.lane == newest) {
			j.cancel()
		}
	}
	s.wakeLanes()
	s.publishSoon(d) // At once, it would hold up the preview.
}

func (s *server) unschedule(d *document) {
	if d.running != nil {
		d.running.cancel()
	}
	if d.due != nothingDue {
		d.due = nothingDue
		close(d.settled)
	}
	s.publish(d)
}

func (s *server) wakeLanes() {
	for _, due := range s.jobsDue {
		due.raise()
	}
}

// idleDelay keeps the collection of garbage out of the way of a save that follows at once.
const idleDelay = 500 * time.Millisecond

func (s *server) runJobs(l lane) {
	// Compiler output is large and short-lived, and an idle program collects no garbage.
	tidy := time.AfterFunc(idleDelay, debug.FreeOSMemory)
	defer tidy.Stop()
	for s.jobsDue[l].wait(s.work) {
		for s.runNextJob(l) {
			tidy.Reset(idleDelay)
		}
	}
}

func (s *server) runNextJob(l lane) bool {
	ctx, cancel := context.WithCancel(s.work)
	defer cancel()
	j := s.takeJob(l, cancel)
	if j == nil {
		return false
	}
	start := time.Now()
	if j.stage == wholeDue && !s.client.can.Experimental.Loopls {
		defer s.showProgress("Analyzing "+filepath.Base(j.document.path), nil).end()
	}
	answers := j.run(ctx, s.Analyzer)
	inputs := j.inputs(s.Analyzer, answers)

	s.mu.Lock()
	defer s.mu.Unlock()
	j.document.running = nil
	s.wakeLanes() // The document may have changed lanes meanwhile.
	// Whatever makes a job's answer unwanted cancels it, holding the lock.
	if ctx.Err() == nil {
		slog.Info("analyzed", "file", j.document.path, "preview", j.stage == previewDue, "time", time.Since(start).Round(time.Millisecond))
		s.finish(j, answers, inputs)
	}
	return true
}

func (s *server) takeJob(l lane, cancel context.CancelFunc) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	waiting := slices.DeleteFunc(s.byRecency(), func(d *document) bool { return d.due == nothingDue || d.running != nil || d.lane() != l })
	if len(waiting) == 0 || s.work.Err() != nil {
		return nil
	}
	d := slices.MaxFunc(waiting, func(a, b *document) int {
		return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.ticket, b.ticket))
	})
	j := &job{document: d, lane: l, cancel: cancel, stage: d.due, text: d.text}
	j.visible = func() []int {
		s.mu.Lock()
		defer s.mu.Unlock()
		j.guessed = j.guessed || d.visible == nil
		return d.visible
	}
	request := analysis.Request{File: d.path, Settings: s.settings.forFolder(s.client.folderOf(d.path)), Overlay: s.overlay(d)}
	for _, sh := range d.sheets {
		request.Target = sh.target()
		j.questions = append(j.questions, question{request, sh.final, sh.reusable()})
	}
	d.running = j
	return j
}

func (s *server) finish(j *job, answers []answer, inputs map[string]bool) {
	d := j.document
	if j.stage == previewDue {
		d.due = wholeDue
		for i, a := range answers {
			if a.err == nil {
				d.sheets[i].takePreview(a)
			}
		}
	} else {
		for i, a := range answers {
			if a.err != nil && !s.showsProblem(a.err.Error()) {
				s.tell(a.err.Error())
			}
			d.sheets[i].takeResult(j.text, a)
			if a.edition != nil {
				s.tasks.Go(func() { prepare(d.open, s.Analyzer, a.edition) })
			}
		}
		d.revision, d.inputs = s.nextNumber(), inputs
		s.unschedule(d)
		s.watchInputs()
	}
	s.resultsChanged(d)
}

// prepare makes the next preview faster. A preview works without it, so its failure is only logged.
func prepare(ctx context.Context, analyzer *analysis.Analyzer, e *edition) {
	if err := recovering(func() error { return analyzer.Prepare(ctx, e.input, e.result) }); err != nil {
		slog.Debug("headers not precompiled", "file", e.input.File, "cause", err)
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
