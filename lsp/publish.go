package lsp

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"loopls/report"
)

// news is what the editor has yet to be told. One goroutine sends it, so it arrives in order.
type news struct {
	documents map[string]*document // By path; closed ones too.
	results   bool                 // Lenses and inlay hints must be fetched again.
	problems  []string
	delayed   bool // A timer will raise newsDue.
}

type message struct {
	method string
	params any
}

// publish sends a document's diagnostics and loops.
func (s *server) publish(d *document) {
	s.addNews(d)
	s.newsDue.raise()
}

func (s *server) publishSoon(d *document) {
	s.addNews(d)
	if !s.news.delayed {
		s.news.delayed = true
		time.AfterFunc(redrawDelay, s.newsDue.raise)
	}
}

func (s *server) addNews(d *document) {
	if s.news.documents == nil {
		s.news.documents = map[string]*document{}
	}
	s.news.documents[d.path] = d
}

// resultsChanged must follow every change to a document's sheets.
func (s *server) resultsChanged(d *document) {
	d.layout, s.news.results = nil, true
	s.publish(d)
}

// tell shows the user a problem that has no place in a file.
func (s *server) tell(problem string) {
	slog.Error(problem)
	s.news.problems = append(s.news.problems, problem)
	s.newsDue.raise()
}

func (s *server) sendNews() {
	for s.newsDue.wait(s.work) {
		var notifications []message
		var refreshes []string
		_ = recovering(func() error { // It logs.
			notifications, refreshes = s.takeNews()
			return nil
		})
		for _, n := range notifications {
			s.notify(n.method, n.params)
		}
		for _, method := range refreshes {
			go func() { _ = s.ask(method, nil, nil) }()
		}
	}
}

func (s *server) takeNews() (notifications []message, refreshes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := s.news
	s.news = news{}
	for _, problem := range n.problems {
		// Editors make links of [text](address) in a message, which may quote the checkout.
		text := strings.ReplaceAll(problem, "](", "] (")
		notifications = append(notifications, message{protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: text}})
	}
	for _, path := range slices.Sorted(maps.Keys(n.documents)) {
		d := n.documents[path]
		diagnostics := &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}}
		// An empty list would say that the file was analyzed, and has nothing to report.
		if !d.blank() {
			notifications = append(notifications, message{protocol.MethodTextDocumentPublishDiagnostics, diagnostics})
		}
		if s.documents[path] != d {
			continue
		}
		diagnostics.Version, diagnostics.Diagnostics = protocol.NewOptional(d.version), s.diagnostics(d)
		if s.client.can.Experimental.Loopls {
			notifications = append(notifications, message{MethodLoops, s.fileLoops(d)})
		}
	}
	if n.results && s.client.can.Workspace.CodeLens.RefreshSupport {
		refreshes = append(refreshes, protocol.MethodWorkspaceCodeLensRefresh)
	}
	if n.results && s.client.can.Workspace.InlayHint.RefreshSupport {
		refreshes = append(refreshes, protocol.MethodWorkspaceInlayHintRefresh)
	}
	return notifications, refreshes
}

func (s *server) fileLoops(d *document) *FileLoops {
	file := &FileLoops{URI: d.uri, Version: d.version, Revision: d.revision, Status: s.status(d)}
	for _, p := range s.shown(d) {
		entry := p.LoopEntry
		if !s.settings.TripCounts {
			entry.Trip = ""
		}
		file.Loops = append(file.Loops, entry)
	}
	return file
}

func (s *server) status(d *document) Status {
	if !s.settings.Enabled {
		return Status{Text: "loopls is off", Detail: "No file is analyzed, and no result is shown."}
	}
	status := Status{Text: "loopls", Busy: d.due != nothingDue, Failed: d.failed()}
	var labels, details []string
	for _, sh := range d.sheets {
		labels = append(labels, sh.label())
		details = append(details, sh.details()...)
	}
	status.Detail = strings.Join(details, "\n")
	if unit := d.sheets[0].unit; unit.Compiler != "" {
		// The vendor and the system are in the detail; a status line has no room for them.
		unit.Target, _, _ = strings.Cut(unit.Target, "-")
		if len(labels) > 1 {
			unit.Target, unit.CPU = strings.Join(labels, " + "), ""
		}
		status.Text = report.Printable(report.Toolchain(unit))
	}
	return status
}

func (sh *sheet) details() []string {
	lines := []string{report.Toolchain(sh.unit), sh.problem}
	if sh.origin != "" {
		lines = append(lines, fmt.Sprintf("flags from %s: %s", sh.origin, strings.Join(sh.unit.Flags, " ")))
	}
	for _, note := range sh.unit.Notes {
		lines = append(lines, note.Message)
	}
	if len(sh.unit.Errors) > 0 {
		lines = append(lines, "not analyzed: "+sh.unit.Errors[0].Message)
	}
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
