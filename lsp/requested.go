package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"loopls/lsp/buffer"
)

var (
	errNotOpen = errors.New("loopls has no results for this file")
	errNoLoop  = errors.New("there is no analyzed loop here")
	errGone    = errors.New("the loop is gone")
)

// An anchor lets an editor ask about the same loop after edits.
type anchor struct {
	text    *buffer.Text
	keyword int
}

// A requestedLoop is the loop that a slow request is about. It can be read without the lock.
type requestedLoop struct {
	document *document // Its uri and path only.
	version  int32
	text     *buffer.Text
	anchor   int
	loop     *placedLoop // Its results, and their snapshots, never change.
	labels   []string    // Of each result's target.
}

// awaitLoop waits for the document's analysis to end, and returns the innermost
// loop at a position, or else that of an earlier request's anchor.
func (s *server) awaitLoop(ctx context.Context, id protocol.TextDocumentIdentifier, at protocol.Position, anchorID int) (*requestedLoop, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, offset, err := s.locate(id, at)
	if anchorID != 0 {
		d, _, err = s.locate(id, protocol.Position{})
	}
	if d == nil {
		return nil, cmp.Or(err, errNotOpen)
	}
	if anchorID == 0 {
		// What the user pointed at is settled now, since the text may change during the wait.
		if p := d.placed().around(offset); p != nil {
			offset = p.keyword
		} else if d.pending == idle {
			return nil, errNoLoop
		}
	}
	asked := d.text
	if err := s.awaitSettled(ctx, d); err != nil {
		return nil, err
	}
	p, err := d.find(anchor{asked, offset}, anchorID)
	if err != nil {
		return nil, err
	}
	requested := &requestedLoop{document: d, version: d.version, text: d.text, anchor: d.anchorAt(p, anchorID), loop: p}
	for _, v := range p.results {
		requested.labels = append(requested.labels, v.target.label())
	}
	return requested, nil
}

// awaitSettled lets go of the lock while it waits.
func (s *server) awaitSettled(ctx context.Context, d *document) error {
	for d.pending != idle && ctx.Err() == nil {
		settled := d.settled
		s.mu.Unlock()
		select {
		case <-settled:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
	return ctx.Err()
}

func (d *document) find(a anchor, id int) (*placedLoop, error) {
	missing := errNoLoop
	if id != 0 {
		if id < 0 || id > len(d.anchors) {
			return nil, errGone
		}
		a, missing = d.anchors[id-1], errGone
	}
	offset, ok := d.placed().movesFrom(a.text).Follow(a.keyword)
	p := d.placed().around(offset)
	if !ok || p == nil || id != 0 && p.keyword != offset {
		return nil, missing
	}
	return p, nil
}

// anchorAt returns the number, from 1, of an anchor at the loop. It moves anchor id there, if that is not 0.
func (d *document) anchorAt(p *placedLoop, id int) int {
	for i, a := range d.anchors {
		if offset, ok := d.placed().movesFrom(a.text).Follow(a.keyword); ok {
			d.anchors[i] = anchor{d.text, offset}
		}
	}
	here := anchor{d.text, p.keyword}
	if id == 0 {
		id = 1 + slices.Index(d.anchors, here)
	}
	if id == 0 {
		d.anchors = append(d.anchors, here)
		id = len(d.anchors)
	}
	return id
}
