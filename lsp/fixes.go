package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"loopls/advice"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

var errChanged = errors.New("the file has changed since this was verified, so nothing was edited; ask again")

// FixParams name one fix that a code action offered.
type FixParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Search       int                             `json:"search"`
	Fix          int                             `json:"fix"`
}

// A fixSearch looks for the fixes of one result. It outlives the request that started it.
type fixSearch struct {
	id     int
	result placedResult
	cancel context.CancelFunc
	done   chan struct{}
	loop   loop.Loop // With its fixes. This and err may be read once done is closed.
	err    error
}

func (f *fixSearch) succeeded() bool {
	select {
	case <-f.done:
		return f.err == nil
	default:
		return false
	}
}

// searchOf returns the search for a result that still holds, or nil. It needs the lock.
func (d *document) searchOf(v placedResult) *fixSearch {
	i := slices.IndexFunc(d.searches, func(f *fixSearch) bool { return f.result.loopResult == v.loopResult })
	if i < 0 || v.state != Final {
		return nil
	}
	return d.searches[i]
}

// startSearches returns a search for each final result. It gives up those still running for other loops. It needs the lock.
func (s *server) startSearches(d *document, p *placedLoop) []*fixSearch {
	d.searches = slices.DeleteFunc(d.searches, func(f *fixSearch) bool {
		wanted := slices.ContainsFunc(p.results, func(v placedResult) bool { return v.loopResult == f.result.loopResult })
		keep := f.result.snapshot == f.result.target.final && (wanted || f.succeeded())
		if !keep {
			f.cancel()
		}
		return !keep
	})
	var searches []*fixSearch
	for _, v := range p.results {
		if v.state != Final || s.phase == stopped {
			continue
		}
		if d.searchOf(v) == nil {
			d.searches = append(d.searches, s.startSearch(d, v))
		}
		searches = append(searches, d.searchOf(v))
	}
	return searches
}

func (s *server) startSearch(d *document, v placedResult) *fixSearch {
	ctx, cancel := context.WithCancel(s.work)
	f := &fixSearch{id: s.nextNumber(), result: v, cancel: cancel, done: make(chan struct{})}
	s.tasks.Go(func() {
		defer cancel()
		f.err = recovering(func() (err error) {
			f.loop, err = s.advisor(v).Fix(ctx, v.loop)
			return err
		})
		s.mu.Lock()
		defer s.mu.Unlock()
		if close(f.done); f.err != nil {
			d.searches = slices.DeleteFunc(d.searches, func(other *fixSearch) bool { return other == f })
		}
	})
	return f
}

func (s *server) advisor(v placedResult) advice.Advisor {
	return advice.Advisor{Analyzer: s.Analyzer, Input: v.snapshot.input, Result: v.snapshot.result}
}

func awaitSearches(ctx context.Context, searches []*fixSearch) {
	for _, f := range searches {
		select {
		case <-f.done:
		case <-ctx.Done():
		}
	}
}

// compiling returns the loop's results for the targets whose last compile succeeded. It needs the lock.
func (p *placedLoop) compiling() []placedResult {
	return lists.Filter(p.results, func(v placedResult) bool { return !v.target.failed() })
}

// areFinal reports whether there are results, and edits can be tried on all of them.
func areFinal(results []placedResult) bool {
	return len(results) > 0 && !slices.ContainsFunc(results, func(v placedResult) bool { return v.state != Final })
}

// awaitFreshLoop is awaitLoop for the text as it is now, saved or not.
func (s *server) awaitFreshLoop(ctx context.Context, at *protocol.TextDocumentPositionParams) (*requestedLoop, error) {
	s.mu.Lock()
	if d, offset, _ := s.locate(at.TextDocument, at.Position); d != nil {
		if p := d.placed().around(offset); p != nil && p.State == Stale && !areFinal(p.compiling()) {
			s.schedule(d)
		}
	}
	s.mu.Unlock()
	requested, err := s.awaitLoop(ctx, at.TextDocument, at.Position, 0)
	if err == nil && !areFinal(requested.compiling) {
		return nil, errors.New("the file must compile, and stay as it is, while loopls tries edits")
	}
	return requested, err
}

// findFixes waits for a loop's fixes and lets the user choose one.
func (s *server) findFixes(ctx context.Context, at *protocol.TextDocumentPositionParams) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	progress := s.showProgress("Finding fixes", cancel)
	defer progress.end()
	requested, err := s.awaitFreshLoop(ctx, at)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	searches := s.startSearches(requested.document, requested.loop)
	s.mu.Unlock()
	awaitSearches(ctx, searches)
	progress.end()
	for _, f := range searches {
		if ctx.Err() != nil {
			f.cancel()
		} else if f.err != nil {
			return nil, f.err
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	s.mu.Lock()
	_, offers := requested.document.offers(requested.loop)
	noFix := requested.document.noFix(requested.loop)
	s.mu.Unlock()
	if len(offers) == 0 {
		_, err := s.pick(ctx, PickParams{Title: strings.TrimSuffix("loopls has no fix for this loop: "+noFix, ": ") + "."})
		return nil, err
	}
	if !s.client.can.Workspace.ApplyEdit {
		texts := lists.Map(offers, offer.text)
		s.showInfo("This editor cannot be asked to edit, so apply a fix as a code action or by hand:\n" + strings.Join(texts, "\n"))
		return nil, nil
	}
	chosen, err := s.pick(ctx, PickParams{Title: "These fixes were compiled and seen to work.", Choices: lists.Map(offers, offer.choice)})
	if chosen < 0 {
		return nil, err
	}
	return s.applyFix(ctx, &FixParams{at.TextDocument, offers[chosen].search.id, offers[chosen].index})
}

// offered returns the fix that a code action named, with all that is known of it.
func (s *server) offered(params *FixParams) (*document, offer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return nil, offer{}, errChanged
	}
	i := slices.IndexFunc(d.searches, func(f *fixSearch) bool { return f.id == params.Search && f.succeeded() })
	if i < 0 {
		return nil, offer{}, errChanged
	}
	fixes := d.searches[i].loop.Fixes
	if params.Fix < 0 || params.Fix >= len(fixes) {
		return nil, offer{}, invalidParams(fmt.Errorf("there is no fix %d", params.Fix))
	}
	o, holds := d.offerOf(d.searches[i], fixes[params.Fix])
	if !holds {
		return nil, offer{}, errChanged
	}
	return d, o, nil
}

// applyFix shows a fix, makes its edits, and tells the user its flags.
func (s *server) applyFix(ctx context.Context, params *FixParams) (any, error) {
	d, o, err := s.offered(params)
	if err != nil {
		return nil, err
	}
	fix, text, target := o.fix(), o.search.result.snapshot.text, o.search.result.target
	c := change{o.text(), fix.Edits, s.client.can.confirmsEdits()}
	if taken, err := s.isTaken(ctx, params.TextDocument, d.path, text, c); !taken {
		return nil, err
	}
	switch err := s.edit(d, text, target, c); {
	case errors.Is(err, errDeclined):
		return nil, nil
	case err != nil:
		return nil, err
	}
	if len(fix.Flags) > 0 {
		next := PickParams{Title: report.Plain("Add " + strings.Join(fix.Flags, " ") + " to this file's flags in your build.")}
		for _, promise := range o.promises {
			next.Notes = append(next.Notes, promiseText(promise)+".")
		}
		_, err = s.pick(ctx, next)
	}
	return nil, err
}
