package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
)

// fileLoops gathers all that an editor lists and draws for a document.
func (s *server) fileLoops(d *document) *FileLoops {
	file := &FileLoops{URI: d.uri, Version: d.version, Revision: d.revision, Status: s.status(d)}
	for _, p := range d.shown() {
		entry := p.LoopEntry
		entry.Header = p.header(d.text)
		if !d.settings.TripCounts {
			entry.Trip = ""
		}
		file.Loops = append(file.Loops, entry)
	}
	included := s.includedLoops(d)
	for _, path := range slices.Sorted(maps.Keys(included)) {
		if loops := d.filtered(included[path]); len(loops) > 0 {
			entries := lists.Map(loops, func(p *placedLoop) LoopEntry { return p.LoopEntry })
			file.Included = append(file.Included, IncludedLoops{uri.File(path), entries})
		}
	}
	file.Note = d.note(file, len(included) > 0)
	return file
}

// includedLoops returns, by path, the loops of other files that the document compiles.
// Most of those files are not read, so a loop's range is the start of its line.
func (s *server) includedLoops(d *document) map[string][]*placedLoop {
	if d.outOfSync || !d.settings.Enabled {
		return nil
	}
	type key struct {
		loop.Position
		nth int // Among the loops that one macro makes.
	}
	byPath, byKey := map[string][]*placedLoop{}, map[key]*placedLoop{}
	for _, target := range d.targets {
		if target.final == nil {
			continue
		}
		state, seen, edits := Final, map[loop.Position]int{}, s.headerEdits(target.final)
		if target.outdated || d.placed().movesFrom(target.final.text).Changed() {
			state = Stale
		}
		for _, v := range target.final.included {
			at, state := key{v.loop.Position, seen[v.loop.Position]}, state
			seen[at.Position]++
			if moves := edits[at.File]; moves != nil && moves.Changed() {
				offset, ok := moves.Follow(moves.From.Locate(at.Position))
				if !ok {
					continue
				}
				at.Line, state = int(moves.To.Position(offset).Line)+1, Stale
			}
			if byKey[at] == nil {
				byKey[at] = &placedLoop{}
				byPath[at.File] = append(byPath[at.File], byKey[at])
			}
			byKey[at].results = withResult(byKey[at].results, placedResult{loopResult: v, target: target, state: state})
		}
	}
	for at, p := range byKey {
		start := protocol.Position{Line: uint32(max(at.Line-1, 0))}
		p.describe(protocol.Range{Start: start, End: start}, d.columnCount() > 1)
	}
	return byPath
}

// headerEdits returns, for each unsaved file that has loops of a snapshot, the way from the text that was compiled.
func (s *server) headerEdits(e *snapshot) map[string]*buffer.Moves {
	edits := map[string]*buffer.Moves{}
	for path, header := range s.documents {
		if !header.unsaved || !slices.ContainsFunc(e.included, func(v *loopResult) bool { return v.loop.File == path }) {
			continue
		}
		compiled, ok := e.input.Overlay[path]
		if !ok {
			compiled, ok = readRegular(path, largestQuoted)
		}
		if ok {
			edits[path] = buffer.Compare(buffer.New(compiled, s.client.encoding), header.text)
		}
	}
	return edits
}

// note says why a document's list is empty, or cannot be relied on.
func (d *document) note(file *FileLoops, includesLoops bool) string {
	failed := lists.Filter(d.targets, (*targetState).failed)
	switch {
	case !d.settings.Enabled:
		return "loopls is switched off."
	case d.outOfSync:
		return "Save the file to see its loops again."
	case len(failed) > 0:
		return d.failureNote(failed)
	case len(file.Loops) > 0:
		return ""
	case d.revision == 0:
		return "Compiling…"
	case len(d.placed().loops) > 0 || includesLoops && len(file.Included) == 0:
		return "No loop of this file has a problem, and the setting “show” hides the others."
	case d.pending != idle:
		return "Compiling…"
	case d.targets[0].tried != nil && d.placed().movesFrom(d.targets[0].tried).Changed():
		return "Save the file to look for loops."
	case includesLoops:
		return "All of this file's loops are in its headers."
	}
	return "This file has no loops."
}

// failureNote gives the first cause, and names its target unless all have failed.
func (d *document) failureNote(failed []*targetState) string {
	t, forTarget := failed[0], ""
	if d.columnCount() > 1 && len(failed) < len(d.targets) {
		forTarget = " for " + t.label()
	}
	if t.problem != "" {
		return "Not analyzed" + forTarget + ": " + report.Plain(t.problem)
	}
	if t.isLoneHeader(d.path) {
		forTarget += " with guessed flags"
	}
	first, where := t.unit.Errors[0], ""
	if first.File != "" && first.File != d.path {
		where = "in " + filepath.Base(first.File) + ": "
	}
	return "Does not compile" + forTarget + ": " + report.Plain(where+first.Message)
}
