package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
)

func (s *server) showInfo(text string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: text})
}

// A choice has a label that fits on a button, and all that the user must read before pressing it.
type choice struct{ label, details string }

// choose asks the user, and returns the index of the answer or -1.
func (s *server) choose(ctx context.Context, question string, choices []choice) (int, error) {
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: question}
	for i, c := range choices {
		params.Message += fmt.Sprintf("\n(%d) %s.", i+1, c.details)
		params.Actions = append(params.Actions, protocol.MessageActionItem{Title: fmt.Sprintf("(%d) %s", i+1, c.label)})
	}
	var answer protocol.MessageActionItem
	if _, err := s.conn.Call(ctx, protocol.MethodWindowShowMessageRequest, params, &answer); err != nil {
		return -1, err
	}
	return slices.Index(params.Actions, answer), nil
}

// stillHolds returns a document's version, unless it has changed since it had a text, or the target's headers or command have.
func (s *server) stillHolds(d *document, text *buffer.Text, target *targetState) (version int32, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sameText := s.documents[d.path] == d && !d.outOfSync && !d.placed().movesFrom(text).Changed()
	if !sameText || target != nil && (!slices.Contains(d.targets, target) || target.outdated) {
		return 0, errChanged
	}
	return d.version, nil
}

// errDeclined says that the user was shown an edit, and did not take it.
var errDeclined = errors.New("the edit was declined")

// A change is edits that were verified for a text.
type change struct {
	label   string
	edits   []loop.Edit
	confirm bool // The editor is to show them first, and ask the user.
}

// edit has the editor make a change, if what it was verified for still holds.
func (s *server) edit(d *document, text *buffer.Text, target *targetState, c change) error {
	version, err := s.stillHolds(d, text, target)
	if err != nil {
		return err
	}
	if len(c.edits) == 0 {
		return nil
	}
	if !s.client.can.Workspace.ApplyEdit {
		return errors.New("this editor cannot be asked to edit a file, so nothing was edited")
	}
	params := &protocol.ApplyWorkspaceEditParams{Label: new(report.Plain(c.label)), Edit: s.workspaceEdit(d.uri, version, text, c.edits)}
	var result protocol.ApplyWorkspaceEditResult
	if c.confirm {
		params.Edit = toConfirm(params.Edit, c.label)
		_, err = s.conn.Call(s.work, protocol.MethodWorkspaceApplyEdit, params, &result) // A person takes any time.
	} else {
		err = s.ask(protocol.MethodWorkspaceApplyEdit, params, &result)
	}
	if err != nil {
		return err
	}
	if !result.Applied && c.confirm {
		return errDeclined
	}
	if !result.Applied {
		return errors.New("the editor did not make the edit")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// The lens shows the result without a save.
	if s.documents[d.path] == d {
		d.ownEdit = d.version == version
		if !d.ownEdit {
			s.schedule(d)
		}
	}
	return nil
}

func (s *server) workspaceEdit(file uri.URI, version int32, text *buffer.Text, edits []loop.Edit) protocol.WorkspaceEdit {
	versioned := &protocol.TextDocumentEdit{TextDocument: protocol.OptionalVersionedTextDocumentIdentifier{
		TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: file}, Version: &version,
	}}
	var plain []protocol.TextEdit
	for _, e := range edits {
		change := protocol.TextEdit{Range: text.Range(e.Start, e.End), NewText: e.Text}
		plain, versioned.Edits = append(plain, change), append(versioned.Edits, &change)
	}
	if s.client.can.Workspace.WorkspaceEdit.DocumentChanges {
		return protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
	}
	return protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{file: plain}}
}
