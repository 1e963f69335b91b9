package lsp_test

import (
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

// firstFix searches a loop's fixes, and returns the code action of the first.
func (s *session) firstFix(path string) protocol.CodeAction {
	s.t.Helper()
	actions, _ := s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	must(s.t, s.run(actions[0])) // The user dismisses the question.
	actions, _ = s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	return actions[0]
}

func TestAFixIsAppliedOnlyIfItsPreviewIsTaken(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSession(t).start(lsptest.Options{Capabilities: object{"experimental": object{"loopls": true, "looplsPreview": true}}})
	fix := s.firstFix(s.open("t.c", gather))
	s.agree()

	s.Answer(lsp.MethodPreview, func([]byte) any { return false })
	must(t, s.run(fix))
	wantMatch(t, "preview", s.sent(lsp.MethodPreview), `You promise: out must not.*\\n\+void gather\(float \*restrict out.*"text":"void gather\(float \*restrict out`)
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), "^$")

	s.Answer(lsp.MethodPreview, func([]byte) any { return true })
	must(t, s.run(fix))
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"newText":"restrict "}`)
}

func TestAnEditorWithAnnotationsConfirmsAFix(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	edits := object{"documentChanges": true, "changeAnnotationSupport": object{}}
	s := newSession(t).start(lsptest.Options{Capabilities: object{"workspace": object{"applyEdit": true, "workspaceEdit": edits}}})
	fix := s.firstFix(s.open("t.c", gather))
	s.Answer(protocol.MethodWorkspaceApplyEdit, func([]byte) any { return protocol.ApplyWorkspaceEditResult{} })
	must(t, s.run(fix)) // To decline is no error.
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"annotationId":"fix".*You promise.*"needsConfirmation":true`)
}
