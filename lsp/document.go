package lsp

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/lsp/buffer"
	"loopls/measure/looptime"
)

const (
	// redrawDelay gathers a burst of keystrokes into one update of diagnostics and signs. It is too short to be seen.
	redrawDelay = 50 * time.Millisecond
	// typingPause is how long the user must stop before the text is worth compiling.
	// The gap between two keystrokes is seldom longer.
	typingPause = 300 * time.Millisecond
)

// A document is a file that is open in the editor.
type document struct {
	uri       uri.URI
	path      string
	version   int32
	text      *buffer.Text
	unsaved   bool
	wasEdited bool // Since it was opened.
	// settings are those of its workspace folder.
	settings settings
	// changedOnDisk says that the file differed from the text when the watcher last reported it.
	changedOnDisk bool
	// outOfSync is set after an edit that did not fit: the editor's text is unknown until it sends all of it.
	outOfSync bool
	visible   []int       // Lines from 1; nil if the editor has not said.
	pause     *time.Timer // Runs while the user types.

	open    context.Context // Ends when it is closed.
	endOpen context.CancelFunc

	pending   stage
	recency   int           // Higher for a document that was asked about later.
	settled   chan struct{} // Closed while nothing is pending.
	running   *job
	rehearsed *rehearsal // May stand for the pending preview.
	yielded   int        // Saves of other documents that its analysis has given way to.
	repeats   int        // Analyses in a row during which an input changed.

	targets  []*targetState  // One for each target and compiler, in the order of the settings.
	revision int             // Changes with each whole analysis; 0 before the first.
	inputs   map[string]bool // The other files that its results depend on.
	layout   *layout         // Nil until it is needed.
	searches []*fixSearch
	ownEdit  bool // The next change is an edit of ours, and is analyzed without a save.

	times     looptime.Times // From the last sampled run.
	timesPath string         // Where those are kept. It is empty if there is no cache folder.
}

func pathOf(u uri.URI) (string, bool) {
	if !u.IsFile() {
		return "", false
	}
	return filepath.Clean(u.FsPath()), true
}

// document returns nil for one that is not open, or not a file.
func (s *server) document(u uri.URI) *document {
	path, _ := pathOf(u)
	return s.documents[path]
}

// locate returns the document and offset that a request is about. The document is nil if there is nothing to say of it.
func (s *server) locate(id protocol.TextDocumentIdentifier, p protocol.Position) (*document, int, error) {
	d := s.document(id.URI)
	if d == nil || !d.settings.Enabled {
		return nil, 0, nil
	}
	if d.outOfSync {
		return nil, 0, jsonrpc2.NewError(protocol.CodeContentModified, "an edit did not fit the document; save it")
	}
	return d, d.text.Offset(p), nil
}

// byRecency returns the documents, with the one that was asked about last at the end.
func (s *server) byRecency() []*document {
	return slices.SortedFunc(maps.Values(s.documents), func(a, b *document) int { return cmp.Compare(a.recency, b.recency) })
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	path, ok := pathOf(item.URI)
	if !ok {
		return nil
	}
	if old := s.documents[path]; old != nil {
		s.close(old)
	}
	d := &document{uri: item.URI, path: path, version: item.Version, text: buffer.New([]byte(item.Text), s.client.encoding)}
	d.open, d.endOpen = context.WithCancel(s.work)
	d.unsaved, d.inputs = !d.matchesDisk(), map[string]bool{}
	d.settings = s.settingsFor(path)
	d.setTargets(d.settings.build)
	s.documents[path] = d
	s.watchTimes(d)
	if d.unsaved {
		s.refreshReaders(d)
	}
	s.schedule(d)
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return nil
	}
	d.version, d.unsaved, d.wasEdited = params.TextDocument.Version, true, true
	for _, change := range params.ContentChanges {
		if err := s.apply(d, change); err != nil {
			d.outOfSync = true
			s.showError(fmt.Sprintf("loopls got an edit that does not fit %s: %v. Save the file to go on.", filepath.Base(d.path), err))
		}
	}
	d.stopPause()
	var pause *time.Timer
	pause = time.AfterFunc(typingPause, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if d.pause == pause {
			s.typingPaused(d)
		}
	})
	d.pause = pause
	s.rehearseSoon(d)
	s.publishSoon(d)
	for _, reader := range s.documents {
		if reader.inputs[d.path] { // It lists the loops of its headers.
			s.publishSoon(reader)
		}
	}
	return nil
}

func (s *server) apply(d *document, change protocol.TextDocumentContentChangeEvent) error {
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		d.text, d.outOfSync = buffer.New([]byte(change.Text), s.client.encoding), false
	case *protocol.TextDocumentContentChangePartial:
		if d.outOfSync {
			return nil
		}
		text, err := d.text.Replace(change.Range, change.Text)
		if err != nil {
			return err
		}
		d.text = text
	}
	return nil
}

// typingPaused also serves an editor that loaded the file again, as after a checkout: no save follows that.
func (s *server) typingPaused(d *document) {
	d.unsaved = !d.matchesDisk()
	if !d.outOfSync && (!d.unsaved || d.settings.Trigger == "type" || d.ownEdit) {
		d.ownEdit = false
		s.analyzeEdited(d)
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return nil
	}
	if params.Text != nil && (d.outOfSync || *params.Text != string(d.text.Bytes())) {
		d.text, d.outOfSync = buffer.New([]byte(*params.Text), s.client.encoding), false
	}
	d.stopPause()
	d.unsaved = false
	s.analyzeEdited(d)
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	if d := s.document(params.TextDocument.URI); d != nil {
		s.close(d)
	}
	return nil
}

func (s *server) close(d *document) {
	delete(s.documents, d.path)
	d.endOpen()
	d.stopPause()
	s.unschedule(d)
	s.publish(d)
	if d.unsaved {
		s.refreshReaders(d)
	}
	s.watchInputs()
}

func (s *server) visible(params *VisibleParams) error {
	const tallestScreen = 200 // In lines. A range beyond it is not what the user sees, and would slow the preview.
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return nil
	}
	start, end := int(params.Range.Start.Line), int(params.Range.End.Line)
	d.visible = []int{}
	for line := start; line <= min(end, start+tallestScreen); line++ {
		d.visible = append(d.visible, line+1)
	}
	if d.running != nil && d.running.guessed {
		s.schedule(d)
	}
	return nil
}

func (d *document) stopPause() {
	if d.pause != nil {
		d.pause.Stop()
		d.pause = nil
	}
}

func (d *document) matchesDisk() bool {
	disk, ok := readRegular(d.path, len(d.text.Bytes()))
	return ok && bytes.Equal(disk, d.text.Bytes())
}
