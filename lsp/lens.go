package lsp

import (
	"go.lsp.dev/protocol"
)

// codeLens keeps its answer encoded, since editors ask again and again.
func (s *server) codeLens(params *protocol.CodeLensParams) (protocol.LSPAny, error) {
	d, _, err := s.locate(params.TextDocument, protocol.Position{})
	lenses := []protocol.CodeLens{}
	if d == nil {
		return encode(lenses), err
	}
	if d.placed().lenses == nil {
		for _, p := range d.shown() {
			at := encode(&protocol.TextDocumentPositionParams{TextDocument: params.TextDocument, Position: p.Range.Start})
			command := protocol.Command{Title: p.Title, Command: storyCommand, Arguments: []protocol.LSPAny{at}}
			lenses = append(lenses, protocol.CodeLens{Range: p.Range, Command: command})
		}
		d.placed().lenses = encode(lenses)
	}
	return d.placed().lenses, nil
}

func (s *server) inlayHint(params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	d, _, err := s.locate(params.TextDocument, protocol.Position{})
	hints := []protocol.InlayHint{}
	for _, p := range d.shown() {
		if p.Trip == "" || !d.settings.TripCounts {
			continue
		}
		at := p.header(d.text).End
		if !p.results[0].written {
			at = d.text.Position(d.text.LogicalLine(p.keyword).End)
		}
		if holds(params.Range, at) {
			hints = append(hints, protocol.InlayHint{Position: at, Label: protocol.String(p.Trip), PaddingLeft: new(true)})
		}
	}
	return hints, err
}

// holds reports whether p lies in r, or at its end.
func holds(r protocol.Range, p protocol.Position) bool {
	ordered := func(a, b protocol.Position) bool {
		return a.Line < b.Line || a.Line == b.Line && a.Character <= b.Character
	}
	return ordered(r.Start, p) && ordered(p, r.End)
}
