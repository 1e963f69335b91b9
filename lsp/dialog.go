package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
	"loopls/lsp/buffer"
)

func (s *server) showInfo(text string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: text})
}

// pick asks the user, and returns the index of the choice or -1. With no choices, it only tells.
func (s *server) pick(ctx context.Context, question PickParams) (int, error) {
	if !s.client.can.Experimental.Pick {
		return s.pickInMessage(ctx, question)
	}
	var chosen *int
	if _, err := s.conn.Call(ctx, MethodPick, &question, &chosen); err != nil || chosen == nil {
		return -1, err
	}
	if *chosen < 0 || *chosen >= len(question.Choices) {
		return -1, fmt.Errorf("the editor picked choice %d of %d", *chosen, len(question.Choices))
	}
	return *chosen, nil
}

// pickInMessage serves editors that know only the standard protocol. A button has no room for details, so the message has them.
func (s *server) pickInMessage(ctx context.Context, question PickParams) (int, error) {
	text := strings.Join(append([]string{question.Title}, question.Notes...), " ")
	if len(question.Choices) == 0 {
		s.showInfo(text)
		return -1, nil
	}
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: text}
	for i, c := range question.Choices {
		label := fmt.Sprintf("(%d) %s", i+1, c.Label)
		params.Message += fmt.Sprintf("\n%s → %s.", label, strings.Join(c.Details, ". "))
		params.Actions = append(params.Actions, protocol.MessageActionItem{Title: label})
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
	// Neovim prints the label, and stops for a key if it takes two lines.
	params := &protocol.ApplyWorkspaceEditParams{Label: new("from loopls"), Edit: s.workspaceEdit(d.uri, version, text, c.edits)}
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
