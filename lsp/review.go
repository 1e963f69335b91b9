package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/protocol"

	"loopls/lsp/buffer"
	"loopls/report"
)

// A user sees a fix's diff before it is applied. Our own clients show it on MethodPreview. Another
// editor shows it if it knows change annotations, and the rest apply the fix at once.

// PreviewParams is what MethodPreview asks the editor to show. The answer says whether the user takes the fix.
type PreviewParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Title        string                          `json:"title"` // Plain text, with the gain and the promise.
	Diff         string                          `json:"diff"`  // Unified.
	Text         string                          `json:"text"`  // All of the document, with the fix.
}

// isTaken shows a fix in an editor that takes MethodPreview, and waits for the user.
func (s *server) isTaken(ctx context.Context, id protocol.TextDocumentIdentifier, path string, text *buffer.Text, c change) (bool, error) {
	if !s.client.can.Experimental.Preview || len(c.edits) == 0 {
		return true, nil
	}
	diff, err := report.Diff(filepath.Base(path), text.Bytes(), c.edits)
	if err != nil {
		return false, err
	}
	after, err := report.Edited(text.Bytes(), c.edits)
	if err != nil {
		return false, err
	}
	var taken bool
	_, err = s.conn.Call(ctx, MethodPreview, &PreviewParams{id, c.label, report.PrintableDiff(diff), after}, &taken)
	return taken, err
}

// confirmsEdits reports whether the editor is left to show an edit, and to ask the user.
func (c capabilities) confirmsEdits() bool {
	edits := c.Workspace.WorkspaceEdit
	return !c.Experimental.Preview && edits.DocumentChanges && edits.ChangeAnnotationSupport != nil
}

// toConfirm marks all changes of a versioned edit as one that the user must confirm.
func toConfirm(edit protocol.WorkspaceEdit, label string) protocol.WorkspaceEdit {
	const id = "fix"
	for _, change := range edit.DocumentChanges {
		document := change.(*protocol.TextDocumentEdit)
		for i, e := range document.Edits {
			document.Edits[i] = &protocol.AnnotatedTextEdit{TextEdit: *e.(*protocol.TextEdit), AnnotationID: id}
		}
	}
	edit.ChangeAnnotations = map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
		id: {Label: report.Plain(label), NeedsConfirmation: new(true)},
	}
	return edit
}
