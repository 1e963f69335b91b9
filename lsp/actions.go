package lsp

import (
	"context"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"loopls/advice"
	"loopls/internal/lists"
	"loopls/loop"
)

// The commands of code actions.
const (
	findFixesCommand = "loopls.findFixes"
	applyFixCommand  = "loopls.applyFix"
	exploreCommand   = "loopls.explore"
)

// menuWait is how long a menu that the user asked for waits for fixes. After that it offers to go on,
// since a menu that takes a second to open seems broken.
const menuWait = 900 * time.Millisecond

// codeAction starts no compiler for the requests that an editor sends as the cursor moves.
func (s *server) codeAction(ctx context.Context, params *protocol.CodeActionParams) (any, error) {
	if params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic && admits(params, protocol.CodeActionKindQuickFix) {
		wait, cancel := context.WithTimeout(ctx, menuWait)
		defer cancel()
		awaitSearches(wait, s.searchAt(params))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	actions := s.actions(params)
	if !s.client.can.takesActionLiterals() {
		return lists.Map(actions, func(a protocol.CodeAction) protocol.Command { return a.Command }), ctx.Err()
	}
	return actions, ctx.Err()
}

// actions offers nothing that would end in an edit which the editor cannot take. It needs the lock.
func (s *server) actions(params *protocol.CodeActionParams) (actions []protocol.CodeAction) {
	d, p := s.loopAt(params)
	canEdit := s.client.can.Workspace.ApplyEdit
	add := func(kind protocol.CodeActionKind, title, command string, argument any) {
		if admits(params, kind) {
			actions = append(actions, protocol.CodeAction{Title: title, Kind: &kind, Command: protocol.Command{
				Title: title, Command: command, Arguments: []protocol.LSPAny{encode(argument)},
			}})
		}
	}
	if d != nil && canEdit && d.rejectsHint(int(params.Range.Start.Line)) {
		add(protocol.CodeActionKindQuickFix, "Find the hint that was meant", mendHintsCommand, params.TextDocument)
	}
	if p == nil || len(p.compiling()) == 0 {
		return actions
	}
	here := protocol.TextDocumentPositionParams{TextDocument: params.TextDocument, Position: p.Range.Start}
	searched, offers := d.offers(p)
	withheld := false
	for _, o := range offers {
		switch fix := o.fix(); {
		case canEdit || len(fix.Edits) == 0:
			add(protocol.CodeActionKindQuickFix, o.text(), applyFixCommand, FixParams{params.TextDocument, o.search.id, o.index})
		case !s.client.can.takesActionLiterals():
			withheld = true
		case admits(params, protocol.CodeActionKindQuickFix):
			edit := s.workspaceEdit(d.uri, d.version, o.search.result.snapshot.text, fix.Edits)
			if s.client.can.confirmsEdits() {
				edit = toConfirm(edit, o.text())
			}
			actions = append(actions, protocol.CodeAction{Title: o.text(), Kind: new(protocol.CodeActionKindQuickFix), Edit: &edit})
		}
	}
	switch {
	case !searched || withheld:
		add(protocol.CodeActionKindQuickFix, "Find fixes for this loop", findFixesCommand, here)
	case len(offers) == 0 && d.noFix(p) != "":
		add(protocol.CodeActionKindQuickFix, "Say why this loop has no fix", findFixesCommand, here)
	}
	if canEdit && advice.Explorable(p.compiling()[0].loop) {
		add(protocol.CodeActionKindRefactorRewrite, "Explore hints for this loop", exploreCommand, here)
	}
	return actions
}

func admits(params *protocol.CodeActionParams, kind protocol.CodeActionKind) bool {
	return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
		return only == "" || only == kind || strings.HasPrefix(string(kind), string(only)+".")
	})
}

// loopAt returns the loop that a request for actions points at, or at whose pragma it points. It needs the lock.
func (s *server) loopAt(params *protocol.CodeActionParams) (*document, *placedLoop) {
	d, offset, _ := s.locate(params.TextDocument, params.Range.Start)
	if d == nil {
		return nil, nil
	}
	line := d.text.LogicalLine(offset)
	for _, p := range d.placed().loops {
		v := p.results[0]
		onLine := func(at loop.Position) bool {
			moved, ok := v.moves.Follow(v.moves.From.Locate(at))
			return at.File == d.path && at.Line < v.loop.Line && ok && line.Contains(moved)
		}
		if slices.ContainsFunc(v.loop.Hints, func(h loop.Hint) bool { return onLine(h.Position) }) ||
			slices.ContainsFunc(v.loop.Warnings, func(w loop.Warning) bool { return w.Code == loop.UnknownHint && onLine(w.Position) }) {
			return d, p
		}
	}
	return d, d.placed().around(offset)
}

func (s *server) searchAt(params *protocol.CodeActionParams) []*fixSearch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d, p := s.loopAt(params); p != nil {
		return s.startSearches(d, p)
	}
	return nil
}
