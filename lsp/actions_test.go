package lsp_test

import (
	"encoding/json"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

const (
	gather = `void gather(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[index[i]] / 3;
}
`
	roots = `float sqrtf(float);
void roots(float *restrict out, const float *in, int n) {
  for (int i = 0; i < n; i++) out[i] = sqrtf(in[i]);
}
`
)

func (s *session) actions(path string, line int, trigger protocol.CodeActionTriggerKind) (actions []protocol.CodeAction, titles []string) {
	s.t.Helper()
	s.Call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{
		TextDocument: lsptest.ID(path), Range: protocol.Range{Start: at(line, 4), End: at(line, 4)},
		Context: protocol.CodeActionContext{TriggerKind: trigger},
	}, &actions)
	for _, action := range actions {
		titles = append(titles, action.Title)
	}
	return actions, titles
}

func (s *session) run(action protocol.CodeAction) error {
	_, err := s.Try(s.t.Context(), protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: action.Command.Command, Arguments: action.Command.Arguments}, nil)
	return err
}

// sent returns the parameters of all the server's messages of one method.
func (s *session) sent(method string) (all string) {
	s.Await(method, func(state *lsptest.State) bool {
		for _, params := range state.Other[method] {
			all += string(params)
		}
		return true
	})
	return all
}

// agree makes the editor apply every edit, and the user choose the first answer to every question.
func (s *session) agree() {
	s.Answer(protocol.MethodWorkspaceApplyEdit, func([]byte) any { return protocol.ApplyWorkspaceEditResult{Applied: true} })
	s.Answer(protocol.MethodWindowShowMessageRequest, func(raw []byte) any {
		var params struct{ Actions []json.RawMessage }
		if json.Unmarshal(raw, &params) != nil {
			return nil
		}
		return params.Actions[0]
	})
}

func TestFixIsFoundOfferedAndApplied(t *testing.T) {
	t.Parallel()
	s := start(t)
	path := s.open("t.c", gather)
	actions, titles := s.actions(path, 2, protocol.CodeActionTriggerKindAutomatic)
	wantLines(t, "actions", titles, []string{"Find fixes for this loop", "Explore hints for this loop"})

	must(t, s.run(actions[0])) // The user dismisses the question.
	wantMatch(t, "question", s.sent(protocol.MethodWindowShowMessageRequest), "You promise: out must not overlap table")
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), "^$")

	actions, titles = s.actions(path, 1, protocol.CodeActionTriggerKindInvoked)
	wantLines(t, "actions", titles, []string{"Add restrict to out → vectorized 8×\\d, an estimated [\\d.]+× as fast. You promise: .*", "Explore.*"})
	s.agree()
	must(t, s.run(actions[0]))
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"start":{"line":0,"character":19},"end":{"line":0,"character":19}},"newText":"restrict "`)
	s.Edit(path, at(0, 19), at(0, 19), "restrict ")
	s.awaitTitle(path, "^vectorized")
}

func TestFixRefusesAChangedBuffer(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := start(t)
	path := s.open("t.c", gather)
	actions, _ := s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	must(t, s.run(actions[0]))
	actions, _ = s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	s.agree()
	s.Edit(path, at(0, 0), at(0, 0), "// New.\n")
	if err := s.run(actions[0]); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got %v", err)
	}
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), "^$")

	// Asked again, it verifies the fix on the unsaved text.
	actions, _ = s.actions(path, 2, protocol.CodeActionTriggerKindInvoked)
	must(t, s.run(actions[0]))
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"start":{"line":1,"character":19}`)
}

func TestFlagsAreShownAndNoFixIsExplained(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := start(t)
	s.agree()
	for i, c := range []struct{ text, want string }{{roots, "Add -fno-math-errno to this file's flags"}, {each, "no fix for this loop: the call must be inlined"}} {
		actions, _ := s.actions(s.open("t.c", c.text), 2, protocol.CodeActionTriggerKindAutomatic)
		must(t, s.run(actions[0]))
		wantMatch(t, "message", s.messages(i + 1)[i], c.want)
	}
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), "^$")
}

func TestHintThatDoesNotCompileIsMended(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.agree()
	actions, _ := s.actions(s.open("t.c", strings.Replace(gain, "  for", "#pragma clang loop vectorise_width(4)\n  for", 1)), 1, protocol.CodeActionTriggerKindAutomatic)
	must(t, s.run(actions[0]))
	wantMatch(t, "question", s.sent(protocol.MethodWindowShowMessageRequest), "→ vectorized 4×")
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"newText":"#pragma clang loop vectorize_width\(4\)"`)
}

func TestExploreAppliesTheChosenHint(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := start(t)
	s.agree()
	path := s.open("t.c", "float sum(const float *a, int n) {\n  float s = 0;\n  for (int i = 0; i < n; i++) s += a[i];\n  return s;\n}\n")
	actions, _ := s.actions(path, 2, protocol.CodeActionTriggerKindAutomatic)
	must(t, s.run(actions[1]))
	wantMatch(t, "question", s.sent(protocol.MethodWindowShowMessageRequest), "estimates from llvm-mca.*vectorize_width.*At 48 iterations: .*may round differently")
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"newText":"  #pragma clang loop vectorize_width`)
	wantMatch(t, "progress", s.sent(protocol.MethodProgress), `"cancellable":true.*"kind":"report"`)
}

func TestExploreCanBeCancelled(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Answer(protocol.MethodWindowWorkDoneProgressCreate, func(params []byte) any {
		s.Notify(protocol.MethodWindowWorkDoneProgressCancel, json.RawMessage(params))
		return nil
	})
	path := s.open("t.c", gain)
	actions, _ := s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	if err := s.run(actions[0]); err == nil || !strings.Contains(err.Error(), "cancel") {
		t.Errorf("got %v", err)
	}
	unknown, err := json.Marshal(lsp.FixParams{TextDocument: lsptest.ID(path), Search: 99})
	must(t, err)
	if s.run(protocol.CodeAction{Command: protocol.Command{Command: "loopls.applyFix", Arguments: []protocol.LSPAny{unknown}}}) == nil {
		t.Error("a fix that was never offered was applied")
	}
}
