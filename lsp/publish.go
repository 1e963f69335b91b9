package lsp

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
	"loopls/report"
)

// An outbox holds what the editor has yet to be told. One goroutine sends it, so it arrives in order.
type outbox struct {
	documents map[string]*document // By path; closed ones too.
	refresh   bool                 // Lenses and inlay hints must be fetched again.
	problems  []string
	log       []string
	delayed   bool // A timer will raise outboxReady.
}

type message struct {
	method string
	params any
}

// publish sends a document's diagnostics and loops.
func (s *server) publish(d *document) {
	s.addToOutbox(d)
	s.outboxReady.raise()
}

func (s *server) publishSoon(d *document) {
	s.addToOutbox(d)
	if !s.outbox.delayed {
		s.outbox.delayed = true
		time.AfterFunc(redrawDelay, s.outboxReady.raise)
	}
}

func (s *server) addToOutbox(d *document) {
	if s.outbox.documents == nil {
		s.outbox.documents = map[string]*document{}
	}
	s.outbox.documents[d.path] = d
}

// resultsChanged must follow every change to a document's targets.
func (s *server) resultsChanged(d *document) {
	d.layout, s.outbox.refresh = nil, true
	s.publish(d)
}

// showError shows the user a problem that has no place in a file.
func (s *server) showError(problem string) {
	slog.Error(problem)
	s.outbox.problems = append(s.outbox.problems, problem)
	s.outboxReady.raise()
}

// logInfo writes a routine line to the editor's log, where all of standard error is marked as an error.
// It goes out with the next results. It needs the lock.
func (s *server) logInfo(line string) { s.outbox.log = append(s.outbox.log, line) }

func (s *server) sendOutbox() {
	for s.outboxReady.wait(s.work) {
		var notifications []message
		var refreshes []string
		_ = recovering(func() error { // It logs.
			notifications, refreshes = s.emptyOutbox()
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

func (s *server) emptyOutbox() (notifications []message, refreshes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	box := s.outbox
	s.outbox = outbox{}
	for _, problem := range box.problems {
		// Editors make links of [text](address) in a message, which may quote the checkout.
		text := strings.ReplaceAll(problem, "](", "] (")
		notifications = append(notifications, message{protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: text}})
	}
	for _, path := range slices.Sorted(maps.Keys(box.documents)) {
		d := box.documents[path]
		diagnostics := &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}}
		// An empty list would say that the file was analyzed, and has nothing to report.
		if !d.awaitsFirstResult() {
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
	for _, line := range box.log {
		notifications = append(notifications, message{protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: report.Printable(line)}})
	}
	if box.refresh && s.client.can.Workspace.CodeLens.RefreshSupport {
		refreshes = append(refreshes, protocol.MethodWorkspaceCodeLensRefresh)
	}
	if box.refresh && s.client.can.Workspace.InlayHint.RefreshSupport {
		refreshes = append(refreshes, protocol.MethodWorkspaceInlayHintRefresh)
	}
	return notifications, refreshes
}

func (s *server) status(d *document) Status {
	if !d.settings.Enabled {
		return Status{Text: "loopls is off", Detail: "No file is analyzed, and no result is shown."}
	}
	status := Status{Text: "loopls", Busy: d.pending != idle, Failed: d.failed()}
	var compilers, labels, details []string
	for _, target := range d.targets {
		compilers, labels = append(compilers, target.unit.Compiler), append(labels, target.targetLabel())
		details = append(details, target.details()...)
	}
	status.Detail = strings.Join(details, "\n")
	if unit := d.targets[0].unit; unit.Compiler != "" {
		// The vendor and the system are in the detail; a status line has no room for them.
		unit.Target, _, _ = strings.Cut(unit.Target, "-")
		unit.Compiler = strings.Join(lists.Distinct(slices.DeleteFunc(compilers, func(name string) bool { return name == "" })), " + ")
		if labels = lists.Distinct(labels); d.targets[0].besideTarget {
			unit.Target, unit.CPU = strings.Join(labels, " + "), ""
		}
		status.Text = report.Printable(report.Toolchain(unit))
	}
	return status
}

func (target *targetState) details() []string {
	lines := []string{report.Toolchain(target.unit), target.problem}
	if target.origin != "" {
		lines = append(lines, fmt.Sprintf("flags from %s: %s", target.origin, strings.Join(target.unit.Flags, " ")))
	}
	for _, note := range target.unit.Notes {
		lines = append(lines, note.Message)
	}
	if len(target.unit.Errors) > 0 {
		lines = append(lines, "not analyzed: "+target.unit.Errors[0].Message)
	}
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
