package lsp

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"go.lsp.dev/protocol"

	"loopls/lsp/buffer"
)

// mostAnchors bounds the old texts that anchors keep alive. Nobody has this many views open.
const mostAnchors = 100

var (
	errGone     = errors.New("the loop is gone")
	errNoAnchor = errors.New("this view is from an earlier run of the server; open it again from its loop")
)

// A mark is a token in one version of a file.
type mark struct {
	path   string
	text   *buffer.Text
	offset int
}

// in returns where the token is in a document's present text, unless it was deleted.
func (m mark) in(d *document) (offset int, ok bool) {
	return d.placed().movesFrom(m.text).Follow(m.offset)
}

// An anchor lets an editor ask about the same loop after edits. It outlives its document, as the view does.
type anchor struct {
	// id is random, so that a view from before a restart is not given another loop.
	id      int
	keyword mark
	// sources holds, for the last view of each kind, where each line came from. A line from nowhere has no text.
	sources map[string][]mark
}

// anchorNamed needs the lock.
func (s *server) anchorNamed(id int) (*anchor, error) {
	i := slices.IndexFunc(s.anchors, func(a *anchor) bool { return a.id == id })
	if i < 0 {
		return nil, errNoAnchor
	}
	return s.anchors[i], nil
}

// anchorFor returns the anchor of a requested loop, which is the same for all its views. It needs the lock.
func (s *server) anchorFor(requested *requestedLoop, id int) *anchor {
	here := mark{requested.document.path, requested.text, requested.loop.keyword}
	i := slices.IndexFunc(s.anchors, func(a *anchor) bool {
		if id != 0 || a.keyword.path != here.path {
			return a.id == id
		}
		offset, ok := buffer.Compare(a.keyword.text, here.text).Follow(a.keyword.offset)
		return ok && offset == here.offset
	})
	a := &anchor{id: 1 + rand.IntN(math.MaxInt32), sources: map[string][]mark{}}
	if i >= 0 {
		a = s.anchors[i]
		s.anchors = slices.Delete(s.anchors, i, i+1)
	} else if len(s.anchors) == mostAnchors {
		s.anchors = slices.Delete(s.anchors, 0, 1)
	}
	a.keyword = here
	s.anchors = append(s.anchors, a)
	return a
}

// source says where the source of a view's line is in the present text, saved or not. It runs no compiler.
func (s *server) source(params *SourceParams) (location *protocol.Location, err error) {
	a, err := s.anchorNamed(params.Anchor)
	if err != nil {
		return nil, err
	}
	sources := a.sources[params.Kind]
	if params.Line >= 0 && params.Line < len(sources) && sources[params.Line].text != nil {
		if found, ok := s.newLocator(nil).follow(sources[params.Line]); ok {
			location = &found
		}
	}
	return location, nil
}
