package lsp

import (
	"cmp"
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
	write     func(*viewWriter, placedResult, *loop.Inspection)
}{
	"story":    {".md", (*viewWriter).story},
	"assembly": {".s", (*viewWriter).assembly},
	"ir":       {".ll", (*viewWriter).ir},
}

var unfitForFileName = regexp.MustCompile(`[^\pL\pN_]+`)

func (s *server) view(ctx context.Context, params *ViewParams) (*View, error) {
	kind, known := viewKinds[params.Kind]
	if !known {
		return nil, invalidParams(fmt.Errorf("there is no view of kind %q", params.Kind))
	}
	requested, err := s.awaitLoop(ctx, params.TextDocument, params.Position, params.Anchor)
	if err != nil {
		return nil, err
	}
	results := requested.layout.resultsAt(requested.loop.keyword)
	inspections := make([]loop.Inspection, len(results))
	for i, v := range results {
		if inspections[i], err = s.Analyzer.Inspect(ctx, v.snapshot.input, v.loop); err != nil {
			return nil, err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	w := &viewWriter{requested: requested, locator: s.newLocator(requested.document)}
	for i, v := range results {
		if requested.document.columnCount() > 1 {
			w.target = v.target.label()
		}
		kind.write(w, v, &inspections[i])
	}
	// 60 characters are enough to know a function by, and leave any file system room for the rest.
	// A tab keeps its name when the loop moves, so that holds no line.
	name := fmt.Sprintf("%.60s", cmp.Or(unfitForFileName.ReplaceAllString(requested.loop.Function, "_"), "loop"))
	a := s.anchorFor(requested, params.Anchor)
	a.sources[params.Kind] = w.sources
	return &View{Anchor: a.id, Title: name + kind.extension, Lines: w.lines}, nil
}

// A viewWriter gathers the lines of a view.
type viewWriter struct {
	requested *requestedLoop
	locator   *locator
	target    string // Empty unless there are several.
	lines     []ViewLine
	sources   []mark // One for each line.
}

func (w *viewWriter) add(v placedResult, text string, source loop.Position) {
	line, from := ViewLine{Text: text}, mark{}
	if location, ok := w.locator.find(v.moves, source); ok {
		in := v.moves.To
		if source.File != w.requested.document.path {
			in = w.locator.text(source.File)
		}
		line.Source, from = &location, mark{source.File, in, in.Offset(location.Range.Start)}
	}
	w.lines, w.sources = append(w.lines, line), append(w.sources, from)
}

// heading names the loop, and the target if there are several.
func (w *viewWriter) heading() string {
	requested := w.requested
	place := fmt.Sprintf("%s:%d", filepath.Base(requested.document.path), requested.loop.Range.Start.Line+1)
	return dotted(requested.loop.Function, place, w.target)
}

func dotted(parts ...string) string {
	return report.Printable(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
}

func (w *viewWriter) story(v placedResult, inspection *loop.Inspection) {
	parts := []string{"## " + report.Markdown(w.heading()) + "\n", stateNotes[v.state], report.Story(v.snapshot.unit, v.timed(), inspection).Markdown()}
	for _, f := range v.findings {
		if explanation := unwrap(f.Explanation()); f.Code != report.CodeOptimized && !slices.Contains(parts, explanation+"\n") {
			parts = append(parts, "---\n", explanation+"\n")
		}
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
	for line := range strings.SplitSeq(strings.Join(parts, "\n"), "\n") {
		w.add(v, line, v.loop.Position)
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

func (w *viewWriter) assembly(v placedResult, inspection *loop.Inspection) {
	w.preamble(v, "//")
	for _, i := range mainFirst(inspection) {
		body := inspection.Copies[i]
		w.code(v, "//", copyHeading(inspection.Loop.Copies[i], report.Count(body.Instructions, "instruction")), body.Assembly)
	}
}

func (w *viewWriter) ir(v placedResult, inspection *loop.Inspection) {
	w.preamble(v, ";")
	// Copies share the code that they were made from.
	var shown [][]loop.Line
	for _, body := range inspection.Copies {
		if len(body.IRBefore) > 0 && !slices.ContainsFunc(shown, func(lines []loop.Line) bool { return slices.Equal(lines, body.IRBefore) }) {
			shown = append(shown, body.IRBefore)
			w.code(v, ";", "before optimization", body.IRBefore)
		}
	}
	for _, i := range mainFirst(inspection) {
		w.code(v, ";", "after: "+copyHeading(inspection.Loop.Copies[i], ""), inspection.Copies[i].IRAfter)
	}
}

// mainFirst returns the indices of the copies, led by those that the verdict speaks of.
func mainFirst(inspection *loop.Inspection) []int {
	var main, others []int
	for i := range inspection.Copies {
		if inspection.Loop.Copies[i].Role == loop.Main {
			main = append(main, i)
		} else {
			others = append(others, i)
		}
	}
	return append(main, others...)
}

func (w *viewWriter) preamble(v placedResult, comment string) {
	for _, text := range []string{w.heading() + v.state.suffix(), v.loop.Summary, dotted(report.Toolchain(v.snapshot.unit))} {
		w.add(v, comment+" "+text, v.loop.Position)
	}
	w.add(v, "", loop.Position{})
}

func copyHeading(c loop.Copy, size string) string {
	return dotted(fmt.Sprintf("%s copy in %s", c.Role, c.Function), c.Variant, size)
}

func (w *viewWriter) code(v placedResult, comment, heading string, lines []loop.Line) {
	w.add(v, comment+" ── "+heading, v.loop.Position)
	if len(lines) == 0 {
		w.add(v, comment+" no loop is left of this copy", v.loop.Position)
	}
	for _, line := range lines {
		w.add(v, line.Text, line.Source)
	}
	w.add(v, "", loop.Position{})
}
