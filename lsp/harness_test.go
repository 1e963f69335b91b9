package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

const (
	clang = "clang-22"
	flags = "-O2\n--target=x86_64-linux-gnu\n-march=x86-64-v3\n"

	gain = `void gain(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * 0.5f;
}
`
	each = `void notify(int);
void each(int *samples) {
  for (int j = 0; j < 100; j++)
    notify(samples[j]);
}
`
)

func TestMain(m *testing.M) { testkit.RunWithKnownClangs(m) }

var at = lsptest.At

type object = map[string]any

// A session is the built program, serving a project of its own.
type session struct {
	*lsptest.Client
	t          *testing.T
	cmd        *exec.Cmd
	root, temp string
}

func newSession(t *testing.T) *session {
	t.Helper()
	s := &session{t: t, cmd: exec.Command(testkit.Binary(t)), root: t.TempDir(), temp: t.TempDir()}
	s.cmd.Dir, s.cmd.Stderr = s.root, t.Output()
	s.cmd.Env = append(os.Environ(), "TMPDIR="+s.temp, "XDG_CACHE_HOME="+t.TempDir())
	s.write("compile_flags.txt", flags)
	return s
}

func (s *session) start(options lsptest.Options) *session {
	s.t.Helper()
	options.Root = s.root
	if options.Settings == nil {
		options.Settings = object{"clang": clang}
	}
	s.Client = lsptest.Start(s.t, s.cmd, options)
	s.t.Cleanup(func() {
		s.Die()
		_ = s.cmd.Wait()
	})
	return s
}

func start(t *testing.T) *session {
	t.Helper()
	return newSession(t).start(lsptest.Options{})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *session) write(name, text string) string {
	s.t.Helper()
	return testkit.Write(s.t, s.root, name, text)
}

// open writes a file, opens it and waits for its results.
func (s *session) open(name, text string) string {
	s.t.Helper()
	path := s.write(name, text)
	s.Analyzed(path, func() { s.Open(path, text) })
	return path
}

// resave replaces a file's text, saves it and waits for its results.
func (s *session) resave(path, text string) lsp.FileLoops {
	s.t.Helper()
	return s.Analyzed(path, func() {
		s.Replace(path, text)
		s.Save(path, text)
	})
}

// wantLenses matches each lens, written as "line:character title" with both from 0, against a pattern.
func (s *session) wantLenses(path string, patterns ...string) {
	s.t.Helper()
	var got []string
	for _, lens := range s.Lenses(path) {
		got = append(got, place(lens.Range)+" "+lens.Command.Title)
	}
	wantLines(s.t, "lenses", got, patterns)
}

// wantDiagnostics does the same for "line:character severity code message".
func (s *session) wantDiagnostics(path string, patterns ...string) {
	s.t.Helper()
	var got []string
	for _, d := range s.Diagnostics(path) {
		got = append(got, fmt.Sprint(place(d.Range), " ", []string{1: "error", "warning", "info", "hint"}[d.Severity], " ", d.Code, " ", d.Message))
	}
	wantLines(s.t, "diagnostics", got, patterns)
}

func (s *session) awaitTitle(path, pattern string) {
	s.t.Helper()
	s.AwaitFile(path, pattern, func(f lsp.FileLoops) bool {
		return !f.Status.Busy && len(f.Loops) > 0 && regexp.MustCompile(pattern).MatchString(f.Loops[0].Title)
	})
}

// messages waits for at least n messages to the user, and returns all.
func (s *session) messages(n int) (texts []string) {
	s.t.Helper()
	s.Await("a message", func(state *lsptest.State) bool {
		texts = nil
		for _, params := range state.Other[protocol.MethodWindowShowMessage] {
			texts = append(texts, string(params))
		}
		return len(texts) >= n
	})
	return texts
}

func place(r protocol.Range) string { return fmt.Sprintf("%d:%d", r.Start.Line, r.Start.Character) }

func wantLines(t *testing.T, what string, got, patterns []string) {
	t.Helper()
	wantMatch(t, what, strings.Join(got, "\n"), "^"+strings.Join(patterns, "\n")+"$")
}

func wantMatch(t *testing.T, what, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("%s:\n%s\nwant:\n%s", what, got, pattern)
	}
}
