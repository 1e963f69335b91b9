package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/lsp"
	"loopls/lsp/lsptest"
)

const (
	usesHeader = "#include \"sample.h\"\nvoid f(sample *p, int n) {\n  for (int i = 0; i < n; i++) p[i] *= 3;\n}\n"
	floats     = "typedef float sample;\n"
	doubles    = "typedef double sample;\n"
)

func TestHeaderChangesRefreshItsUsers(t *testing.T) {
	s := start(t)
	header := s.write("sample.h", floats)
	file := s.open("a.c", usesHeader)

	s.write("sample.h", doubles)
	s.awaitTitle(file, `^vectorized 4×4 \(was: vectorized 8×4\)$`)

	s.open("sample.h", doubles)
	s.resave(header, floats)
	s.awaitTitle(file, "^vectorized 8×4")

	s.Replace(header, doubles)
	s.resave(file, usesHeader+"\n")
	s.awaitTitle(file, "^vectorized 4×4")
	s.Close(header)
	s.awaitTitle(file, "^vectorized 8×4")
}

func TestErrorInHeaderStandsAtTheTopAndClears(t *testing.T) {
	s := start(t)
	header := s.write("sample.h", floats+"int x = y;\n")
	file := s.open("a.c", usesHeader)
	s.wantDiagnostics(file, "0:0 error compile-error in sample.h: .*'y'.*")
	if cause := s.Diagnostics(file)[0].RelatedInformation[0].Location; cause.URI.FsPath() != header || cause.Range.Start != at(1, 8) {
		t.Errorf("the cause is at %+v", cause)
	}
	s.Analyzed(file, func() { s.write("sample.h", floats) })
	s.wantDiagnostics(file, "2:2 hint .*")
}

func TestDatabaseIsReadWhenItAppearsAndChanges(t *testing.T) {
	s := start(t)
	must(t, os.Remove(filepath.Join(s.root, "compile_flags.txt")))
	s.Configure(object{"targets": []string{"sse2", "neon"}})
	file := s.open("a.c", gain)
	s.wantDiagnostics(file, "0:0 info no-compile-command [^:]*-O2.*", "(1:2 hint .*\n?)+")

	s.Configure(object{"targets": []string{}})
	for march, title := range map[string]string{"x86-64": "^vectorized 4×2", "x86-64-v3": "^vectorized 8×4"} {
		entry := `[{"directory": %q, "file": "a.c", "command": "clang-22 -O3 --target=x86_64-linux-gnu -march=%s -c a.c"}]`
		s.write("build/compile_commands.json", fmt.Sprintf(entry, s.root, march))
		s.AwaitFile(file, march, func(f lsp.FileLoops) bool { return strings.HasSuffix(f.Status.Text, march+" · -O3") })
		s.awaitTitle(file, title)
		s.wantDiagnostics(file, "1:2 hint .*")
	}
}

func TestSettingsApplyAtOnce(t *testing.T) {
	s := start(t)
	file := s.open("a.c", gain+each)

	loops := s.Analyzed(file, func() { s.Configure(object{"targets": []string{"x86-64-v3", "neon", "hexagon"}}) })
	s.wantLenses(file, `1:2 AVX2 8×4 · NEON 4×\d · Hexagon loop0`, "6:2 AVX2 .*")
	wantMatch(t, "status", loops.Status.Text, `^clang 22.* · AVX2 \+ NEON \+ Hexagon · -O2$`)
	wantMatch(t, "diagnostic", fmt.Sprint(s.Diagnostics(file)[0].Message), "^AVX2: vectorized 8×4$")

	s.Answer(protocol.MethodWorkspaceConfiguration, func([]byte) any { return []object{{"targets": []string{}, "show": "problems"}} })
	s.Analyzed(file, func() { s.Notify(protocol.MethodWorkspaceDidChangeConfiguration, object{"settings": nil}) })
	s.wantLenses(file, "6:2 not vectorized.*")

	s.Configure(object{"enabled": false})
	s.AwaitFile(file, "nothing", func(f lsp.FileLoops) bool { return len(f.Loops) == 0 })
	s.wantLenses(file)
	s.wantDiagnostics(file)
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	s := start(t)
	file := s.open("a.c", gain)
	for i, c := range []struct {
		settings object
		want     string
	}{
		{object{"clang": "./tools/clang"}, "absolute path"},
		{object{"allowedCompilers": []string{"tools"}}, "absolute path"},
		{object{"trigger": "always", "enabled": false}, "trigger"},
		{object{"flags": "-O3"}, "(?i)flags"},
	} {
		s.Configure(c.settings)
		wantMatch(t, "message", s.messages(i + 1)[i], c.want)
		s.wantLenses(file, "1:2 vectorized 8×4")
	}
}

func TestMissingClangGivesOneMessage(t *testing.T) {
	s := newSession(t).start(lsptest.Options{Settings: object{"clang": "clang-none"}})
	file := s.open("a.c", gain)
	s.open("b.c", gain)
	if !s.resave(file, each).Status.Failed {
		t.Error("the status does not show the failure")
	}
	wantLines(t, "messages", s.messages(1), []string{".*clang-none.*"})

	s.Configure(object{"clang": clang})
	s.awaitTitle(file, "^not vectorized")
}
