package lsp

import (
	"cmp"
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
)

var (
	errNotOpen = errors.New("loopls has no results for this file")
	errNoLoop  = errors.New("there is no analyzed loop here")
	errBroken  = errors.New("the file does not compile")
)

// A requestedLoop is the loop that a slow request is about. It can be read without the lock.
type requestedLoop struct {
	document  *document      // Its uri and path only.
	layout    *layout        // The one that has the loop. Its text and loops only.
	loop      *placedLoop    // Its results, and their snapshots, never change.
	compiling []placedResult // Those for the targets whose last compile succeeded.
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
	var a *anchor
	asked := mark{d.path, d.text, offset}
	if anchorID != 0 {
		if a, err = s.anchorNamed(anchorID); err != nil || a.keyword.path != d.path {
			return nil, errNoAnchor
		}
	} else if p := d.placed().around(offset); p != nil {
		// What the user pointed at is settled now, since the text may change during the wait.
		asked.offset = p.keyword
	} else if d.pending == idle {
		return nil, d.missing(errNoLoop)
	}
	if err := s.awaitSettled(ctx, d); err != nil {
		return nil, err
	}
	p, err := d.find(a, asked)
	if err != nil {
		return nil, err
	}
	return &requestedLoop{document: d, layout: d.placed(), loop: p, compiling: p.compiling()}, nil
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

// find returns an anchor's loop or, without an anchor, the loop around a mark.
func (d *document) find(a *anchor, m mark) (*placedLoop, error) {
	l := d.placed()
	if a != nil {
		if p := a.in(l); p != nil {
			return p, nil
		}
		return nil, d.missing(errGone)
	}
	if offset, ok := m.in(l); ok && l.around(offset) != nil {
		return l.around(offset), nil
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
