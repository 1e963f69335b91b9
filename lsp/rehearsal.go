package lsp

import (
	"context"
	"slices"
	"time"

	"loopls/toolchain/process"
)

const (
	// A lone edit, such as a changed number, is often saved at once.
	loneEditPause = 30 * time.Millisecond
	// Within a burst of keys, only a gap that is longer than most starts a compiler.
	burstPause = 200 * time.Millisecond
	// burstGap is the most time between two keys of one burst.
	burstGap = time.Second
)

// A rehearsal makes, in a pause after typing and at low priority, the preview that a save of this text would.
// Nothing of it is shown unless that save comes. The server has at most one, and any edit or event ends it.
type rehearsal struct {
	job     *job
	done    chan struct{}
	results []targetResult // May be read once done is closed.
}

// rehearseSoon follows each edit.
func (s *server) rehearseSoon(d *document) {
	s.endRehearsal()
	pause := loneEditPause
	if time.Since(s.lastEdit) < burstGap {
		pause = burstPause
	}
	edited := time.Now()
	s.lastEdit = edited
	time.AfterFunc(pause, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		awaitsSave := d.unsaved && d.pending == idle && d.settings.Enabled && !d.outOfSync
		if s.lastEdit.Equal(edited) && awaitsSave && d.open.Err() == nil {
			s.rehearse(d)
		}
	})
}

func (s *server) rehearse(d *document) {
	ctx, cancel := context.WithCancel(d.open)
	r := &rehearsal{job: s.newJob(d, previewFirst, cancel), done: make(chan struct{})}
	s.rehearsal = r
	s.tasks.Go(func() {
		defer close(r.done)
		defer cancel()
		r.results = r.job.run(process.AtLowPriority(ctx), s.Analyzer)
	})
}

func (s *server) endRehearsal() {
	if s.rehearsal != nil {
		s.rehearsal.job.cancel()
		s.rehearsal = nil
	}
}

// takeRehearsal returns the one for a document's present text, or nil.
func (s *server) takeRehearsal(d *document) *rehearsal {
	r := s.rehearsal
	if r == nil || r.job.document != d || r.job.text != d.text {
		return nil
	}
	s.rehearsal = nil
	return r
}

// standsFor reports whether a job would do just what the rehearsal does.
func (r *rehearsal) standsFor(j *job) bool {
	sameStart := func(a, b targetRequest) bool {
		return a.column == b.column && a.before == b.before && a.reusable == b.reusable
	}
	return j.stage == previewFirst && j.text == r.job.text && slices.EqualFunc(j.requests, r.job.requests, sameStart)
}

// wait returns its results, which count only while ctx lasts.
func (r *rehearsal) wait(ctx context.Context) []targetResult {
	defer context.AfterFunc(ctx, r.job.cancel)()
	<-r.done
	return r.results
}
