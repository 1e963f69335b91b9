package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func shell(script string) Process { return Process{Path: "/bin/sh", Args: []string{"-c", script}} }

func TestFaults(t *testing.T) {
	hang, flood := shell("sleep 1000"), shell("yes >&2")
	hang.timeLimit, flood.outputLimit = time.Millisecond, 1<<20
	for want, p := range map[string]Process{
		"did not finish":             hang,
		"wrote more than 1 MiB":      flood,
		"crashed (signal: segment":   shell("kill -s SEGV $$"),
		"crashed: Cannot select: t1": shell("echo 'fatal error: error in backend: Cannot select: t1' >&2; exit 70"),
		"ran out of memory":          shell("echo 'LLVM ERROR: out of memory' >&2; kill -s ABRT $$"),
		"cannot run":                 {Path: "/nowhere/clang"},
	} {
		_, err := Run(t.Context(), p)
		wantError(t, err, want)
	}
}

func TestExitCodeAndLimits(t *testing.T) {
	// The input is more than a pipe holds, and is sent only after the limits are set.
	p := shell("cat > /dev/null; ulimit -d; echo no >&2; exit 1")
	p.Stdin = make([]byte, 1<<20)
	out, err := Run(t.Context(), p)
	if want := (Output{fmt.Sprintln(MemoryLimit >> 10), "no\n", 1}); out != want || err != nil {
		t.Errorf("got %+v, %v", out, err)
	}
}

// hanging is a compiler whose child holds a pipe open. Opening the pipe waits
// for that child to start, and reading it waits for it to die.
func hanging(pipe string) Process { return shell("sleep 1000 > " + pipe + " & wait") }

func watchChild(t *testing.T, start func(pipe string), stop func()) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	start(path)
	pipe, err := os.Open(path)
	must(t, err)
	stop()
	_, err = io.ReadAll(pipe)
	must(t, errors.Join(err, pipe.Close()))
}

func TestCancelKillsGrandchildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	watchChild(t, func(pipe string) {
		go func() { _, err := Run(ctx, hanging(pipe)); done <- err }()
	}, cancel)
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNothingOutlivesOurDeath(t *testing.T) {
	if pipe := os.Getenv("LOOPLS_TEST_PIPE"); pipe != "" {
		dir, remove, err := Scratch()
		must(t, err)
		defer remove()
		write(t, filepath.Join(dir, "a.ll"), "")
		_, err = Run(t.Context(), hanging(pipe))
		t.Fatal("not killed:", err)
	}

	temporary := t.TempDir()
	deletions, err := unix.InotifyInit1(unix.IN_CLOEXEC)
	must(t, err)
	_, err = unix.InotifyAddWatch(deletions, temporary, unix.IN_DELETE)
	must(t, err)
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	watchChild(t, func(pipe string) {
		victim.Env = append(os.Environ(), "LOOPLS_TEST_PIPE="+pipe, "TMPDIR="+temporary)
		must(t, victim.Start())
	}, func() { must(t, victim.Process.Kill()) })
	wantError(t, victim.Wait(), "killed")

	events, event := os.NewFile(uintptr(deletions), "deletions"), make([]byte, 4096)
	_, err = events.Read(event)
	must(t, errors.Join(err, events.Close()))
	if left := filesUnder(t, temporary)[1:]; len(left) > 0 || !strings.Contains(string(event), "loopls-") {
		t.Errorf("left %q", left)
	}
}
