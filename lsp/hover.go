package lsp

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

var stateNotes = map[State]string{
	Provisional: "Provisional: the whole file is still being compiled.",
	Stale:       "Stale: this is from before the last change.",
}

// hover answers only on a loop's header or its pragma, to leave the rest to clangd.
func (s *server) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	d, offset, err := s.locate(params.TextDocument, params.Position)
	if d == nil {
		return nil, err
	}
	st := styleFor(s.client.can.TextDocument.Hover.ContentFormat)
	parts, where := pragmaHover(d, offset, st)
	if len(parts) == 0 {
		parts, where = loopHover(d, params.Position, st)
	}
	if len(parts) == 0 {
		return nil, nil //nolint:nilnil // The protocol's answer for no hover is null.
	}
	return &protocol.Hover{Contents: st.content(strings.Join(parts, "\n")), Range: &where}, nil
}

func loopHover(d *document, at protocol.Position, st style) (parts []string, where protocol.Range) {
	for _, p := range d.placed().loops {
		header := p.header(d.text)
		if !holds(header, at) {
			if header = p.Range; !holds(header, at) {
				continue
			}
		}
		where = header
		for _, v := range p.results {
			if len(parts) > 0 {
				parts = append(parts, "---\n")
			}
			story := report.Story(v.snapshot.unit, v.timed(), nil)
			story[1].Title = d.forTarget(v, story[1].Title) // The first result, after the trip count.
			parts = append(parts, st.document(story)+"\n"+st.note(stateNotes[v.state]))
		}
	}
	return parts, where
}

// pragmaHover says what the pragma at offset means, even before it is saved, and what became of its hints.
func pragmaHover(d *document, offset int, st style) (parts []string, where protocol.Range) {
	span := d.text.LogicalLine(offset)
	var pragma *frontend.Pragma
	if line := d.text.Bytes()[span.Start:span.End]; bytes.Contains(line, []byte("pragma")) || bytes.Contains(line, []byte("_Pragma")) {
		pragma = frontend.Parse(d.path, line, false).PragmaAt(offset - span.Start)
	}
	if pragma != nil {
		span = frontend.Span{Start: span.Start + pragma.Start, End: span.Start + pragma.End}
		parts = meanings(pragma, d.targets[0].unit, st)
	} else {
		// It may be a macro that stands for a pragma.
		span = d.text.WordAt(offset)
	}
	explained := parts != nil
	for _, p := range d.placed().loops {
		for _, v := range p.results {
			parts = append(parts, v.hintsIn(d, span, explained, st)...)
		}
	}
	return parts, d.text.Range(span.Start, span.End)
}

func meanings(pragma *frontend.Pragma, unit loop.Unit, st style) []string {
	var parts []string
	for _, o := range pragma.Options {
		if meaning := o.Meaning(); meaning != "" {
			parts = append(parts, st.line("`"+o.Name+"`")+": "+meaning+"\n")
		}
	}
	// The likely spelling is clang's, and would mislead the user of a compiler whose own pragma this is.
	if pragma.Likely != "" && !strings.EqualFold(pragma.Foreign, cmp.Or(report.Family(unit), "clang")) {
		parts = append(parts, st.line("clang does not know this pragma. Did you mean `#pragma "+pragma.Likely+"`?")+"\n")
	}
	if len(parts) == 0 && pragma.Form != nil {
		parts = append(parts, pragma.Form.Doc+"\n")
	}
	return parts
}

// hintsIn tells of the result's hints that are written in a span of the present text.
func (v placedResult) hintsIn(d *document, span frontend.Span, explained bool, st style) []string {
	section := report.Section{Title: v.title(d.columnCount() > 1) + v.state.suffix()}
	for _, h := range v.loop.Hints {
		if offset, ok := v.moves.Follow(v.moves.From.Locate(h.Position)); ok && h.File == d.path && span.Contains(offset) {
			section.Items = append(section.Items, report.HintText(h))
			if meaning := frontend.Meaning(h.Option, h.Value); !explained && meaning != "" {
				section.Items = append(section.Items, meaning)
			}
		}
	}
	if len(section.Items) == 0 {
		return nil
	}
	for _, f := range v.findings {
		if f.Severity == report.Warning && f.Code != report.CodeHintIgnored && !slices.Contains(section.Items, f.Message) {
			section.Items = append(section.Items, f.Message)
		}
	}
	return []string{st.document(report.Document{section})}
}
