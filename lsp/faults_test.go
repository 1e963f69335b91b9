//go:build unix

package lsp_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

// A faultyClang is the real one, except while a script named fault stands beside it.
type faultyClang struct {
	t   *testing.T
	dir string
}

func startWithFaultyClang(t *testing.T) (*session, faultyClang, string) {
	t.Helper()
	f := faultyClang{t, t.TempDir()}
	path := filepath.Join(f.dir, "clang")
	script := fmt.Sprintf("#!/bin/sh\n[ -e '%[1]s/fault' ] && . '%[1]s/fault'\nexec %s \"$@\"\n", f.dir, clang)
	must(t, os.WriteFile(path, []byte(script), 0o700))
	s := newSession(t).start(lsptest.Options{Settings: object{"clang": path}})
	return s, f, s.open("a.c", gain)
}

func (f faultyClang) set(script string) {
	f.t.Helper()
	must(f.t, os.WriteFile(filepath.Join(f.dir, "fault"), []byte(script), 0o600))
}

// hang returns once start has made a compiler hang. Later ones work. awaitDeath returns when it and its child are dead.
func (f faultyClang) hang(start func()) (awaitDeath func()) {
	f.t.Helper()
	fifo := filepath.Join(f.t.TempDir(), "alive")
	must(f.t, syscall.Mkfifo(fifo, 0o600))
	f.set(fmt.Sprintf("exec 3>'%s'; sleep 1000 & echo hanging >&3; wait\n", fifo))
	alive, err := os.OpenFile(fifo, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(f.t, err)
	must(f.t, alive.SetDeadline(time.Now().Add(time.Minute)))
	// Until the compiler has opened the pipe, this keeps a read from seeing its end.
	holder, err := os.OpenFile(fifo, os.O_WRONLY, 0)
	must(f.t, err)
	start()
	reader := bufio.NewReader(alive)
	_, err = reader.ReadString('\n')
	must(f.t, err)
	must(f.t, holder.Close())
	f.set("")
	return func() {
		_, err := io.ReadAll(reader)
		must(f.t, err)
		must(f.t, alive.Close())
	}
}

func TestCompilerCrashGivesOneMessageAndTheServerGoesOn(t *testing.T) {
	s, compiler, file := startWithFaultyClang(t)
	compiler.set("kill -SEGV $$\n")
	s.resave(file, gain+"\n")
	s.wantDiagnostics(file, "0:0 error compile-error .*crashed.*", `1:2 hint .*\(stale\)`)
	compiler.set("")
	s.resave(file, gain+"\n")
	s.wantDiagnostics(file, "1:2 hint optimized vectorized 8×4")
}

// longComment makes a file long enough to have a preamble, and compilers that wait for its next save.
var longComment = strings.Repeat("// Nothing to see here.\n", 4000)

func TestHungCompilerIsKilled(t *testing.T) {
	testkit.Slow(t)
	for name, c := range map[string]struct {
		act  func(s *session, file string)
		ends bool
	}{
		"by a newer save":       {act: func(s *session, file string) { s.resave(file, gain) }},
		"by another file":       {act: func(s *session, _ string) { s.open("b.c", gain) }},
		"by a close":            {act: func(s *session, file string) { s.Close(file) }},
		"by shutdown":           {act: func(s *session, _ string) { s.Exit() }, ends: true},
		"by the editor's death": {act: func(s *session, _ string) { s.Die() }, ends: true},
		"by a signal":           {act: func(s *session, _ string) { must(s.t, s.cmd.Process.Signal(syscall.SIGTERM)) }, ends: true},
	} {
		for size, text := range map[string]string{"short": gain + each, "long": gain + each + longComment} {
			t.Run(name+" in a "+size+" file", func(t *testing.T) {
				s, compiler, file := startWithFaultyClang(t)
				awaitDeath := compiler.hang(func() {
					s.Replace(file, text)
					s.Save(file, text)
				})
				s.wantLenses(file, `1:2 vectorized 8×4 \(stale\)`)
				c.act(s, file)
				awaitDeath()
				if !c.ends {
					s.Exit()
				}
				must(t, s.cmd.Wait())
				if left, err := os.ReadDir(s.temp); err != nil || len(left) > 0 {
					t.Errorf("temporary files are left: %v %v", left, err)
				}
			})
		}
	}
}

func TestCancelledRequestKillsItsCompiler(t *testing.T) {
	s, compiler, file := startWithFaultyClang(t)
	failure := make(chan error)
	awaitDeath := compiler.hang(func() {
		go func() {
			_, err := s.Try(t.Context(), lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(1, 2), Kind: "assembly"}, nil)
			failure <- err
		}()
	})
	s.Notify(protocol.MethodCancelRequest, object{"id": 2}) // The request after initialize.
	wantCode(t, <-failure, protocol.CodeRequestCancelled)
	awaitDeath()
}

func TestSteadySavingOfOneFileStarvesNoOther(t *testing.T) {
	s, compiler, busy := startWithFaultyClang(t)
	compiler.set(`case "$*" in */a.c*|*" a.c"*) sleep 1000;; esac`)
	other := s.write("b.c", each)
	s.Open(other, each)
	for i := range 3 {
		text := gain + strings.Repeat("\n", i+1)
		s.Replace(busy, text)
		s.Save(busy, text)
	}
	s.awaitTitle(other, "^not vectorized: calls notify")
	s.wantLenses(busy, `1:2 vectorized 8×4 \(stale\)`)
}

func TestUpgradedProgramDoesNotUseTheOldServersResults(t *testing.T) {
	s, program := newSession(t), filepath.Join(t.TempDir(), "loopls")
	build, err := os.ReadFile(s.cmd.Path)
	must(t, err)
	install := func() {
		must(t, os.WriteFile(program+".new", build, 0o700))
		must(t, os.Rename(program+".new", program))
	}
	install()
	cache := t.TempDir()
	s.cmd.Path, s.cmd.Env = program, append(s.cmd.Env, "XDG_CACHE_HOME="+cache)
	file := s.write("a.c", gain+longComment)
	must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-time.Hour)))
	s.start(lsptest.Options{})
	install()
	s.Analyzed(file, func() { s.Open(file, gain+longComment) })
	s.wantLenses(file, "1:2 vectorized 8×4")

	check := exec.Command(program, "check", "--clang", clang, file)
	check.Env = s.cmd.Env
	must(t, check.Run())
	if results, _ := filepath.Glob(filepath.Join(cache, "loopls/results/*/*")); len(results) != 2 {
		t.Errorf("want one stored result for each build, got %q", results)
	}
}
