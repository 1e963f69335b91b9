package lsp

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
)

var severities = map[report.Severity]protocol.DiagnosticSeverity{
	report.Warning:     protocol.DiagnosticSeverityWarning,
	report.Information: protocol.DiagnosticSeverityInformation,
	report.Hint:        protocol.DiagnosticSeverityHint,
}

func (s *server) diagnostics(d *document) []protocol.Diagnostic {
	if d.outOfSync || !d.settings.Enabled {
		return []protocol.Diagnostic{}
	}
	locator := s.newLocator(d)
	list := diagnosticList{targets: d.columnCount(), index: map[diagnosticKey]int{}}
	for _, target := range d.targets {
		if target.tried != nil {
			addUnit(&list, target, locator, d.placed().movesFrom(target.tried))
		}
	}
	for _, p := range d.shown() {
		for _, v := range p.results {
			for _, f := range v.findings {
				diagnostic := newDiagnostic(p.Range, severities[f.Severity], f.Code, f.Message+v.state.suffix())
				if s.client.can.TextDocument.PublishDiagnostics.CodeDescriptionSupport {
					diagnostic.CodeDescription.Href = s.explanation(f)
				}
				diagnostic.RelatedInformation = related(f, locator, v.moves)
				list.add(v.target, diagnostic)
			}
		}
	}
	return list.labelled()
}

func related(f report.Finding, locator *locator, moves *buffer.Moves) []protocol.DiagnosticRelatedInformation {
	var list []protocol.DiagnosticRelatedInformation
	for _, r := range f.Related {
		text := report.Printable(r.Message)
		// Editors show this right under the message, so it need not be said again.
		if r.Repeats {
			text = "the cause"
		}
		if location, ok := locator.find(moves, r.Position); ok {
			list = append(list, protocol.DiagnosticRelatedInformation{Location: location, Message: text})
		}
	}
	return list
}

// addUnit adds what belongs to no loop. What has no place in this document stands at its top.
func addUnit(list *diagnosticList, target *targetState, locator *locator, moves *buffer.Moves) {
	add := func(p loop.Position, severity protocol.DiagnosticSeverity, code, text string) {
		diagnostic := newDiagnostic(protocol.Range{}, severity, code, report.Printable(text))
		switch location, found := locator.find(moves, p); {
		case found && p.File == locator.document.path:
			diagnostic.Range = location.Range
		case found:
			diagnostic.Message = protocol.String(report.Printable("in " + filepath.Base(p.File) + ": " + text))
			diagnostic.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: location, Message: report.Printable(text)}}
		case p.Line > 0 && p.File == locator.document.path:
			return // The text at fault has been deleted.
		}
		list.add(target, diagnostic)
	}
	state := Final
	if moves.Changed() {
		state = Stale
	}
	severity := protocol.DiagnosticSeverityError
	if target.isLoneHeader(locator.document.path) {
		severity = protocol.DiagnosticSeverityInformation
	}
	for _, e := range target.unit.Errors {
		add(e.Position, severity, "compile-error", e.Message+state.suffix())
	}
	for _, note := range target.unit.Notes {
		add(loop.Position{}, protocol.DiagnosticSeverityInformation, string(note.Code), note.Message)
	}
	for _, u := range target.unit.Unplaced {
		if u.File == locator.document.path {
			add(u.Position, protocol.DiagnosticSeverityHint, string(loop.Other), u.Message+state.suffix())
		}
	}
}

func newDiagnostic(r protocol.Range, severity protocol.DiagnosticSeverity, code, text string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: r, Severity: severity, Source: protocol.NewOptional("loopls"), Code: protocol.String(code), Message: protocol.String(text),
	}
}

// A diagnosticList says each thing once, however many targets say it.
type diagnosticList struct {
	targets     int
	diagnostics []protocol.Diagnostic
	labels      [][]string // Of the targets that gave each diagnostic.
	index       map[diagnosticKey]int
}

type diagnosticKey struct {
	protocol.Range
	message any
}

func (l *diagnosticList) add(target *targetState, d protocol.Diagnostic) {
	key := diagnosticKey{d.Range, d.Message}
	i, seen := l.index[key]
	if !seen {
		i = len(l.diagnostics)
		l.index[key], l.diagnostics, l.labels = i, append(l.diagnostics, d), append(l.labels, nil)
	}
	if label := target.label(); !slices.Contains(l.labels[i], label) {
		l.labels[i] = append(l.labels[i], label)
	}
}

// labelled returns the diagnostics. Those that are not true of every target name theirs.
func (l *diagnosticList) labelled() []protocol.Diagnostic {
	list := make([]protocol.Diagnostic, len(l.diagnostics))
	for i, d := range l.diagnostics {
		if text, ok := d.Message.(protocol.String); ok && len(l.labels[i]) < l.targets {
			d.Message = protocol.String(strings.Join(l.labels[i], ", ")+": ") + text
		}
		list[i] = d
	}
	return list
}

// explanation returns a file that holds the manual's section on a finding, or "".
func (s *server) explanation(f report.Finding) uri.URI {
	name := f.Code + "." + f.Page()
	link, written := s.explanations[name]
	if written {
		return link
	}
	if text := f.Explanation(); text != "" {
		var err error
		if link, err = s.writeScratch(name, text); err != nil {
			slog.Warn("writing an explanation", "error", err)
		}
	}
	s.explanations[name] = link
	return link
}

func (s *server) writeScratch(name, text string) (uri.URI, error) {
	path := filepath.Join(s.scratch, name)
	if err := os.WriteFile(path, []byte(text+"\n"), 0o600); err != nil {
		return "", err
	}
	return uri.File(path), nil
}
