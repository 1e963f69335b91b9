package lsp

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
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

// in returns where the token is in a layout's text, unless it was deleted.
func (m mark) in(l *layout) (offset int, ok bool) {
	return l.movesFrom(m.text).Follow(m.offset)
}

// An anchor lets an editor ask about the same loop after edits. It outlives its document, as the view does.
type anchor struct {
	// id is random, so that a view from before a restart is not given another loop.
	id      int
	keyword mark
	// loops are the file's as they were then, and the anchor's own is at index.
	loops []loop.Loop
	index int
	// sources holds, for the last view of each kind, where each line came from. A line from nowhere has no text.
	sources map[string][]mark
}

// in returns the anchor's loop in a layout of its file, or nil. It goes by what the loops say, as the gate
// does, since they can change places. Only a loop that was written anew is known by its keyword's place.
func (a *anchor) in(l *layout) *placedLoop {
	matches := report.Match(a.loops, l.sourceLoops())
	if i := slices.Index(matches, a.index); i >= 0 {
		return l.loops[i]
	}
	offset, ok := a.keyword.in(l)
	for i, p := range l.loops {
		if ok && p.keyword == offset && matches[i] < 0 && p.results[0].loop.Function == a.loops[a.index].Function {
			return p
		}
	}
	return nil
}

func (l *layout) sourceLoops() []loop.Loop {
	return lists.Map(l.loops, func(p *placedLoop) loop.Loop { return p.results[0].loop })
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
	here := mark{requested.document.path, requested.layout.text, requested.loop.keyword}
	i := slices.IndexFunc(s.anchors, func(a *anchor) bool {
		if id != 0 || a.keyword.path != here.path {
			return a.id == id
		}
		return a.loops[a.index].Function == requested.loop.results[0].loop.Function && a.in(requested.layout) == requested.loop
	})
	a := &anchor{id: 1 + rand.IntN(math.MaxInt32), sources: map[string][]mark{}}
	if i >= 0 {
		a = s.anchors[i]
		s.anchors = slices.Delete(s.anchors, i, i+1)
	} else if len(s.anchors) == mostAnchors {
		s.anchors = slices.Delete(s.anchors, 0, 1)
	}
	a.keyword, a.loops, a.index = here, requested.layout.sourceLoops(), slices.Index(requested.layout.loops, requested.loop)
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
