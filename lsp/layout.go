package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
)

// A layout is a document's results, placed in its present text.
type layout struct {
	text  *buffer.Text
	moves map[*buffer.Text]*buffer.Moves // From each older text.
	loops []*placedLoop                  // In source order.

	lenses protocol.LSPAny // Nil until they are asked for.
}

// A placedLoop is one loop of the present text, with each target's result.
type placedLoop struct {
	LoopEntry
	keyword int
	results []placedResult // In the order of the targets. Never empty.
}

// A placedResult is one target's result for a loop, with the way from its text to the present one.
type placedResult struct {
	*loopResult
	target   *targetState
	snapshot *snapshot
	moves    *buffer.Moves
	state    State
	time     *loop.Time // Nil unless a run measured the loop as it stands.
}

// placed is the one place where results meet the present text, and are found to be stale.
func (d *document) placed() *layout {
	if d.layout != nil && d.layout.text == d.text {
		return d.layout
	}
	l := &layout{text: d.text, moves: map[*buffer.Text]*buffer.Moves{}}
	loops := map[loopKey]*placedLoop{}
	for _, target := range d.targets {
		for at, v := range l.place(target) {
			if loops[at] == nil {
				loops[at] = &placedLoop{keyword: at.offset}
			}
			v.time = v.timeIn(d)
			loops[at].results = withResult(loops[at].results, v)
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(loops), loopKey.compare) {
		p := loops[at]
		p.describe(d.text.TokenRange(p.keyword), d.columnCount() > 1)
		// The counts of one macro's several loops would run together.
		if at.nth > 0 || loops[loopKey{at.offset, 1}] != nil {
			p.Trip = ""
		}
		l.loops = append(l.loops, p)
	}
	d.layout = l
	return l
}

// A loopKey tells apart the loops that one macro makes at one offset.
type loopKey struct{ offset, nth int }

func (a loopKey) compare(b loopKey) int {
	return cmp.Or(cmp.Compare(a.offset, b.offset), cmp.Compare(a.nth, b.nth))
}

// place returns a target's results. Those of the preview replace the older ones.
func (l *layout) place(target *targetState) map[loopKey]placedResult {
	placed := map[loopKey]placedResult{}
	for _, e := range []*snapshot{target.final, target.preview} {
		if e == nil {
			continue
		}
		moves, state := l.movesFrom(e.text), Final
		switch {
		case moves.Changed() || e == target.final && target.outdated:
			state = Stale
		case e == target.preview:
			state = Provisional
		}
		seen := map[int]int{}
		for _, v := range e.results {
			if offset, ok := moves.Follow(v.keyword); ok {
				placed[loopKey{offset, seen[offset]}] = placedResult{loopResult: v, target: target, snapshot: e, moves: moves, state: state}
				seen[offset]++
			}
		}
	}
	return placed
}

func (l *layout) movesFrom(old *buffer.Text) *buffer.Moves {
	if l.moves[old] == nil {
		l.moves[old] = buffer.Compare(old, l.text)
	}
	return l.moves[old]
}

var (
	freshestFirst   = []State{Final, Provisional, Stale}
	mostUrgentFirst = []loop.Grade{loop.GradeRefused, loop.GradePartly, loop.GradeDone, loop.GradeNeutral}
)

// describe fills in what editors draw. With sideBySide, the lens gives a brief form for each target.
func (p *placedLoop) describe(keyword protocol.Range, sideBySide bool) {
	first := p.results[0]
	p.LoopEntry = LoopEntry{Range: keyword, Function: report.Printable(first.loop.Function), State: Final, Outcome: loop.GradeNeutral}
	var titles []string
	warned := false
	for _, v := range p.results {
		titles = append(titles, v.title(sideBySide))
		p.State = freshestFirst[max(slices.Index(freshestFirst, p.State), slices.Index(freshestFirst, v.state))]
		p.Outcome = p.Outcome.And(v.grade)
		warned = warned || slices.ContainsFunc(v.findings, func(f report.Finding) bool { return f.Severity == report.Warning })
	}
	p.Title, p.Time = strings.Join(titles, " · "), first.timed().OwnTime()
	if sideBySide { // Only one of the targets ran, and nothing says which.
		p.Title = dotted(report.TimeText(first.time), p.Title)
	} else {
		p.Title = report.Timed(first.timed(), p.Title)
	}
	p.Title += p.State.suffix()
	if !warned {
		p.Rank = 1 + slices.Index(mostUrgentFirst, p.Outcome)
	}
	p.Problem = warned || p.Outcome == loop.GradeRefused || p.Outcome == loop.GradePartly
	// A count has no room to say that it is stale or for which target, so then it is left out.
	differs := slices.ContainsFunc(p.results, func(v placedResult) bool { return !v.loop.Trip.Equal(first.loop.Trip) })
	if p.State != Stale && !differs {
		p.Trip = tripLabel(first.loop.Trip)
	}
}

func (v placedResult) title(sideBySide bool) string {
	title, short := v.loop.Summary, report.Headline
	if sideBySide {
		title, short = v.target.label()+" "+report.Brief(v.loop), report.Brief
	}
	// The brief form can hide a change, and then the same words are not printed twice.
	if v.was != nil && v.state != Stale && short(*v.was) != short(v.loop) {
		title += " (was: " + short(*v.was) + ")"
	}
	return title
}

func (s State) suffix() string {
	if s == Final {
		return ""
	}
	return " (" + string(s) + ")"
}

func tripLabel(t loop.Trip) string {
	switch {
	case t.Kind == loop.Exact:
		return "trips: " + report.Printable(t.Expr.String())
	case t.Kind == loop.AtMost:
		return "trips ≤ " + report.Printable(t.Expr.String())
	case t.IfNoWrap.Known():
		return "trips: " + report.Printable(t.IfNoWrap.String()) + " if nothing wraps"
	default:
		return ""
	}
}

// follow returns where an offset of the result's text is now. Where the token there is gone, it is the loop's keyword.
func (p *placedLoop) follow(offset int) int {
	if moved, ok := p.results[0].moves.Follow(offset); ok {
		return moved
	}
	return p.keyword
}

// followEnd is follow for the end of a span, which has no token of its own.
func (p *placedLoop) followEnd(end int) int { return p.follow(max(end-1, 0)) + 1 }

// header returns the range of the loop's header: `for (...)`, or the `while (...)` that ends a do loop.
func (p *placedLoop) header(text *buffer.Text) protocol.Range {
	span := p.results[0].header
	start := p.follow(span.Start)
	return text.Range(start, min(max(p.followEnd(span.End), start+len(text.Token(start))), len(text.Bytes())))
}

// around returns the innermost loop whose lines hold offset, or nil. Of one macro's loops, it is the most pressing.
func (l *layout) around(offset int) *placedLoop {
	line := l.text.LogicalLine(offset)
	var found *placedLoop
	for _, p := range l.loops {
		onLine := line.Contains(p.keyword)
		switch {
		case found != nil && found.keyword == p.keyword:
			if p.Rank < found.Rank {
				found = p
			}
		case p.keyword <= offset && (onLine || p.followEnd(p.results[0].end) > line.Start):
			found = p
		case onLine && (found == nil || !line.Contains(found.keyword)):
			return l.around(p.keyword)
		}
	}
	return found
}

// resultsAt returns the results of all loops at a keyword. No position tells those of one macro apart.
func (l *layout) resultsAt(keyword int) (results []placedResult) {
	for _, p := range l.loops {
		if p.keyword == keyword {
			results = append(results, p.results...)
		}
	}
	return results
}

// shown returns the loops that the settings let the editor draw.
func (d *document) shown() []*placedLoop {
	if d == nil || d.outOfSync || !d.settings.Enabled {
		return nil
	}
	return d.filtered(d.placed().loops)
}

// filtered applies the setting "show".
func (d *document) filtered(loops []*placedLoop) []*placedLoop {
	if d.settings.Show == "problems" {
		// A loop that was just mended stays, to say so.
		return slices.DeleteFunc(slices.Clone(loops), func(p *placedLoop) bool { return !p.Problem && p.results[0].was == nil })
	}
	return loops
}
