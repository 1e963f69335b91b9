package lsp

import (
	"cmp"
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
	"loopls/lsp/buffer"
)

var (
	errNotOpen = errors.New("loopls has no results for this file")
	errNoLoop  = errors.New("there is no analyzed loop here")
	errBroken  = errors.New("the file does not compile")
)

// A requestedLoop is the loop that a slow request is about. It can be read without the lock.
type requestedLoop struct {
	document  *document // Its uri and path only.
	version   int32
	text      *buffer.Text
	loop      *placedLoop    // Its results, and their snapshots, never change.
	compiling []placedResult // Those for the targets whose last compile succeeded.
	labels    []string       // Of each result's target.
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
	asked := mark{d.path, d.text, offset}
	if anchorID != 0 {
		a, err := s.anchorNamed(anchorID)
		if err != nil || a.keyword.path != d.path {
			return nil, errNoAnchor
		}
		asked = a.keyword
	} else {
		// What the user pointed at is settled now, since the text may change during the wait.
		if p := d.placed().around(offset); p != nil {
			asked.offset = p.keyword
		} else if d.pending == idle {
			return nil, d.missing(errNoLoop)
		}
	}
	if err := s.awaitSettled(ctx, d); err != nil {
		return nil, err
	}
	p, err := d.find(asked, anchorID != 0)
	if err != nil {
		return nil, err
	}
	requested := &requestedLoop{document: d, version: d.version, text: d.text, loop: p, compiling: p.compiling()}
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

// find returns the loop around a mark or, if it is anchored, the loop whose keyword the mark is.
func (d *document) find(m mark, anchored bool) (*placedLoop, error) {
	offset, ok := m.in(d)
	p := d.placed().around(offset)
	switch {
	case ok && p != nil && (!anchored || p.keyword == offset):
		return p, nil
	case anchored:
		return nil, d.missing(errGone)
	}
	return nil, d.missing(errNoLoop)
}

// missing returns the error for a loop that was not found. Without a compile, nothing says that it is absent.
func (d *document) missing(absent error) error {
	if lists.All(d.targets, (*targetState).failed) {
		return errBroken
	}
	return absent
}
