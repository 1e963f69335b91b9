package lsp_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

func startWithPicker(t *testing.T, targets ...string) *session {
	t.Helper()
	testkit.Slow(t)
	return newSession(t).start(lsptest.Options{
		Settings:     object{"clang": clang, "targets": targets},
		Capabilities: object{"experimental": object{"loopls": true, "looplsPick": true}},
	})
}

func (s *session) lastPick() (question lsp.PickParams) {
	s.Await("a list to pick from", func(state *lsptest.State) bool {
		picks := state.Other[lsp.MethodPick]
		return len(picks) > 0 && json.Unmarshal(picks[len(picks)-1], &question) == nil
	})
	return question
}

func TestAnEditIsOfferedOnceForAllTargetsThatCompile(t *testing.T) {
	s := startWithPicker(t, "hexagon", "x86-64-v3", "x86-64-v4")
	path := s.open("t.c", gather)
	s.resave(path, gather+"#ifdef __hexagon__\n#error not here\n#endif\n")
	wantMatch(t, "note", s.AwaitFile(path, "a note", func(lsp.FileLoops) bool { return true }).Note, "^Does not compile for Hexagon: not here$")

	actions, titles := s.actions(path, 1, protocol.CodeActionTriggerKindAutomatic)
	wantLines(t, "actions", titles, []string{"Find fixes for this loop", "Explore hints for this loop"})
	s.agree()
	s.Answer(lsp.MethodPick, func([]byte) any { return 0 })
	must(t, s.run(actions[0]))
	choices := s.lastPick().Choices
	if len(choices) != 1 {
		t.Fatalf("the choices are %+v", choices)
	}
	wantLines(t, "choice", append([]string{choices[0].Label}, choices[0].Details...),
		[]string{"Add restrict to out", "AVX2: vectorized.*", "AVX-512: vectorized.*", "You promise: out must not overlap table[^`]*"})
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), `"newText":"restrict "`)
}

func TestAPickOutsideTheListEditsNothing(t *testing.T) {
	s := startWithPicker(t)
	actions, _ := s.actions(s.open("t.c", gather), 1, protocol.CodeActionTriggerKindAutomatic)
	s.Answer(lsp.MethodPick, func([]byte) any { return 7 })
	if err := s.run(actions[0]); err == nil {
		t.Error("choice 7 was taken")
	}
	wantMatch(t, "edits", s.sent(protocol.MethodWorkspaceApplyEdit), "^$")
}

func TestAnEmptyListSaysWhy(t *testing.T) {
	s := startWithPicker(t)
	s.write("a.h", "static inline "+gain+strings.Replace(each, "void each", "static inline void each", 1))
	path := s.open("a.c", "")
	wantMatch(t, "note", s.resave(path, "#include \"a.h\"\n").Note, "^This file has no loops")

	file := s.resave(path, "#include \"a.h\"\nvoid use(float *a, float *b, int n) { gain(a, b, n); }\n")
	wantMatch(t, "note", file.Note, "in its headers")
	if len(file.Included) != 1 || len(file.Included[0].Loops) != 1 {
		t.Fatalf("the headers' loops are %+v", file.Included)
	}
	l := file.Included[0].Loops[0]
	wantMatch(t, "loop", filepath.Base(file.Included[0].URI.FsPath())+" "+place(l.Range)+" "+l.Title, "^a.h 1:0 vectorized")

	wantMatch(t, "note", s.resave(path, "int x = ;\n").Note, "^Does not compile: expected expression")
	wantMatch(t, "note", s.resave(path, gain).Note, "^$")
	s.Configure(object{"show": "problems"})
	s.AwaitFile(path, "the filter", func(f lsp.FileLoops) bool { return strings.Contains(f.Note, "hides") })
	s.Configure(object{"enabled": false})
	s.AwaitFile(path, "the switch", func(f lsp.FileLoops) bool { return strings.Contains(f.Note, "switched off") })
	wantMatch(t, "log", s.sent(protocol.MethodWindowLogMessage), `"type":3,"message":"analyzed `)
}

func TestAHeadersLoopsFollowItsUnsavedEdits(t *testing.T) {
	s := startWithPicker(t)
	inline := s.open("a.h", "static inline "+gain)
	path := s.open("a.c", "#include \"a.h\"\nvoid use(float *a, float *b, int n) { gain(a, b, n); }\n")
	s.Edit(inline, at(0, 0), at(0, 0), "\n\n")
	s.AwaitFile(path, "the loop's new line", func(f lsp.FileLoops) bool {
		return len(f.Included) == 1 && place(f.Included[0].Loops[0].Range) == "3:0" && f.Included[0].Loops[0].State == lsp.Stale
	})
}

func TestAnErrorIsNotBlamedOnTheWrongFile(t *testing.T) {
	s := startWithPicker(t)
	s.write("a.h", "int x = ;\n")
	wantMatch(t, "note", s.resave(s.open("a.c", ""), "#include \"a.h\"\n").Note, "^Does not compile: in a.h: expected expression")

	text := "uint8_t from_its_includer;\n"
	library := testkit.Write(t, t.TempDir(), "bits.h", text)
	wantMatch(t, "note", s.Analyzed(library, func() { s.Open(library, text) }).Note, "^Does not compile with guessed flags: unknown type")
	s.wantDiagnostics(library, "0:0 info compile-error .*", "0:0 info no-compile-command .*")
}

func TestAHintHasItsCyclesAtBothCounts(t *testing.T) {
	s := startWithPicker(t)
	actions, _ := s.actions(s.open("t.c", function("up", adds)), 1, protocol.CodeActionTriggerKindAutomatic)
	s.Answer(lsp.MethodPick, func([]byte) any { return nil })
	must(t, s.run(actions[len(actions)-1]))
	wantLines(t, "details", s.lastPick().Choices[0].Details, []string{"vectorized.*", "At 48 iterations: .*", "At 100000 iterations: .*"})
}

func TestATargetOfTheSettingsCanBePicked(t *testing.T) {
	var targets []lsp.Target
	startWithPicker(t, "neon", "powerpc64le-linux-gnu").Call(lsp.MethodTargets, object{}, &targets)
	wantMatch(t, "last targets", targets[len(targets)-2].Name+" "+targets[len(targets)-1].Name, "^cortex-m85 powerpc64le-linux-gnu$")
}
