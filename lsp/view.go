package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/report"
)

// viewKinds gives each kind of view its file extension and its writer.
var viewKinds = map[string]struct {
	extension string
	write     func(*page, placedVerdict, *loop.Inspection)
}{
	"story":    {".md", (*page).story},
	"assembly": {".s", (*page).assembly},
	"ir":       {".ll", (*page).ir},
}

var unfitForFileName = regexp.MustCompile(`[^\pL\pN_]+`)

func (s *server) view(ctx context.Context, params *ViewParams) (*View, error) {
	kind, known := viewKinds[params.Kind]
	if !known {
		return nil, invalidParams(fmt.Errorf("there is no view of kind %q", params.Kind))
	}
	sub, err := s.subjectAt(ctx, params.TextDocument, params.Position, params.Anchor)
	if err != nil {
		return nil, err
	}
	inspections := make([]loop.Inspection, len(sub.loop.verdicts))
	for i, v := range sub.loop.verdicts {
		if inspections[i], err = s.Analyzer.Inspect(ctx, v.edition.input, v.loop); err != nil {
			return nil, err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	p := &page{subject: sub, places: s.newPlaces(sub.document)}
	for i, v := range sub.loop.verdicts {
		if len(sub.labels) > 1 {
			p.target = sub.labels[i]
		}
		kind.write(p, v, &inspections[i])
	}
	name := fmt.Sprintf("%.60s-%d", unfitForFileName.ReplaceAllString(sub.loop.Function, "_"), sub.loop.Range.Start.Line+1)
	return &View{Anchor: sub.anchor, Title: name + kind.extension, Lines: p.lines}, nil
}

// A page is a view that is being written.
type page struct {
	subject *subject
	places  *places
	target  string // Empty unless there are several.
	lines   []ViewLine
}

func (p *page) add(v placedVerdict, text string, source loop.Position) {
	line := ViewLine{Text: text}
	if location, ok := p.places.find(v.moves, source); ok {
		line.Source = &location
	}
	p.lines = append(p.lines, line)
}

// heading names the loop, and the target if there are several.
func (p *page) heading() string {
	sub := p.subject
	place := fmt.Sprintf("%s:%d", filepath.Base(sub.document.path), sub.loop.Range.Start.Line+1)
	return dotted(sub.loop.Function, place, p.target)
}

func dotted(parts ...string) string {
	return report.Printable(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
}

func (p *page) story(v placedVerdict, inspection *loop.Inspection) {
	parts := []string{"## " + report.Markdown(p.heading()) + "\n", stateNotes[v.state], report.Story(v.edition.unit, v.loop, inspection).Markdown()}
	for _, f := range v.findings {
		if explanation := unwrap(f.Explanation()); f.Code != report.CodeOptimized && !slices.Contains(parts, explanation+"\n") {
			parts = append(parts, "---\n", explanation+"\n")
		}
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
	for line := range strings.SplitSeq(strings.Join(parts, "\n"), "\n") {
		p.add(v, line, v.loop.Position)
	}
}

// A line of prose follows another when neither is blank, a heading, a table row, a list item or indented code.
var wrapped = regexp.MustCompile(`(?m)^([^\s#|].*)\n([^\s#|-])`)

// unwrap joins the lines of each paragraph, which a narrow window would break twice.
func unwrap(markdown string) string {
	parts := strings.Split(markdown, "```")
	for i := 0; i < len(parts); i += 2 {
		for wrapped.MatchString(parts[i]) {
			parts[i] = wrapped.ReplaceAllString(parts[i], "$1 $2")
		}
	}
	return strings.Join(parts, "```")
}

func (p *page) assembly(v placedVerdict, inspection *loop.Inspection) {
	p.preamble(v, "//")
	for i, body := range inspection.Copies {
		p.code(v, "//", copyHeading(inspection.Loop.Copies[i], report.Count(body.Instructions, "instruction")), body.Assembly)
	}
}

func (p *page) ir(v placedVerdict, inspection *loop.Inspection) {
	p.preamble(v, ";")
	// Copies share the code that they were made from.
	var shown [][]loop.Line
	for _, body := range inspection.Copies {
		if len(body.IRBefore) > 0 && !slices.ContainsFunc(shown, func(lines []loop.Line) bool { return slices.Equal(lines, body.IRBefore) }) {
			shown = append(shown, body.IRBefore)
			p.code(v, ";", "before optimization", body.IRBefore)
		}
	}
	for i, body := range inspection.Copies {
		p.code(v, ";", "after: "+copyHeading(inspection.Loop.Copies[i], ""), body.IRAfter)
	}
}

func (p *page) preamble(v placedVerdict, comment string) {
	for _, text := range []string{p.heading(), v.loop.Summary + v.state.suffix(), dotted(report.Toolchain(v.edition.unit))} {
		p.add(v, comment+" "+text, v.loop.Position)
	}
	p.add(v, "", loop.Position{})
}

func copyHeading(c loop.Copy, size string) string {
	return dotted(fmt.Sprintf("%s copy in %s", c.Role, c.Function), c.Variant, size)
}

func (p *page) code(v placedVerdict, comment, heading string, lines []loop.Line) {
	p.add(v, comment+" ── "+heading, v.loop.Position)
	if len(lines) == 0 {
		p.add(v, comment+" no loop is left of this copy", v.loop.Position)
	}
	for _, line := range lines {
		p.add(v, line.Text, line.Source)
	}
	p.add(v, "", loop.Position{})
}
