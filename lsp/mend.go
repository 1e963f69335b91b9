package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"loopls/advice"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

const mendHintsCommand = "loopls.mendHints"

// rejectsHint reports whether the compiler has an error on a line, from 0, that holds a misspelled hint. It needs the lock.
func (d *document) rejectsHint(line int) bool {
	return slices.ContainsFunc(d.targets[0].unit.Errors, func(e loop.Error) bool { return e.File == d.path && e.Line == line+1 }) &&
		slices.ContainsFunc(frontend.Parse(d.path, []byte(d.text.Line(line)), false).Pragmas, func(p frontend.Pragma) bool { return p.Likely != "" })
}

// mendHints compiles the buffer with its hints spelled right, and offers that edit.
func (s *server) mendHints(ctx context.Context, id *protocol.TextDocumentIdentifier) (any, error) {
	s.mu.Lock()
	d := s.document(id.URI)
	if d == nil {
		s.mu.Unlock()
		return nil, errNotOpen
	}
	text := d.text
	request := d.targets[0].request(analysis.Request{File: d.path, Settings: d.settings.forFolder(s.client.folderOf(d.path)), Overlay: s.overlay(d)})
	s.mu.Unlock()
	in, err := s.Analyzer.Freeze(ctx, request)
	if err != nil {
		return nil, err
	}
	fix, err := advice.MendHints(ctx, s.Analyzer, in)
	if err != nil {
		return nil, err
	}
	choice := Choice{report.Plain(fix.Action), []string{report.Plain(fix.Effect)}}
	if fix.Promise != "" {
		choice.Details = append(choice.Details, promiseText(fix.Promise))
	}
	chosen, err := s.pick(ctx, PickParams{Title: "This fix was compiled and seen to work.", Choices: []Choice{choice}})
	if chosen < 0 {
		return nil, err
	}
	return nil, s.edit(d, text, nil, change{edits: fix.Edits})
}
