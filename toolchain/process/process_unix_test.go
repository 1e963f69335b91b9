//go:build unix

package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(script string) Spec {
	return Spec{Path: "/bin/sh", Args: []string{"-c", script}, Env: []string{"PATH=/usr/bin:/bin"}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFaults(t *testing.T) {
	hang, flood := shell("sleep 1000"), shell("yes >&2")
	hang.TimeLimit, flood.OutputLimit = time.Millisecond, 1<<20
	for want, spec := range map[string]Spec{
		"did not finish":        hang,
		"wrote more than 1 MiB": flood,
		"cannot run":            {Path: "/nowhere/program"},
	} {
		if _, err := Run(t.Context(), spec, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want one with %q", err, want)
		}
	}
}

func TestOutput(t *testing.T) {
	t.Setenv("OURS", "inherited")
	out, err := Run(t.Context(), Spec{Path: "/bin/sh", Args: []string{"-c", "read word; echo $word$OURS; echo no >&2; exit 1"}}, []byte("yes\n"))
	if want := (Output{"yes\n", "no\n", 1, "exit status 1"}); out != want || out.Crashed() || err != nil {
		t.Errorf("got %+v, %v", out, err)
	}
	if out, err := Run(t.Context(), shell("kill -s SEGV $$"), nil); !out.Crashed() || err != nil {
		t.Errorf("got %+v, %v", out, err)
	}
}

func TestMemoryLimit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can limit another process")
	}
	// The limits are set just after the start.
	spec := shell(fmt.Sprintf("until [ $(ulimit -d) = %d ]; do sleep 0.01; done", MemoryLimit>>10))
	spec.TimeLimit = 10 * time.Second
	if out, err := Run(t.Context(), spec, nil); out.ExitCode != 0 || err != nil {
		t.Errorf("got %+v, %v", out, err)
	}
}

// A grandchild holds a named pipe open. Opening the pipe waits for it to start, and reading the pipe waits for it to die.
type grandchild string

func newGrandchild(t *testing.T) grandchild {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	return grandchild(path)
}

// parent starts the grandchild and waits for it.
func (g grandchild) parent() Spec { return shell(fmt.Sprintf("sleep 1000 > '%s' & wait", g)) }

// diesAfter waits for the grandchild to start, calls event, and waits for it to die.
func (g grandchild) diesAfter(t *testing.T, event func()) {
	t.Helper()
	pipe, err := os.Open(string(g))
	must(t, err)
	event()
	_, err = io.ReadAll(pipe)
	must(t, errors.Join(err, pipe.Close()))
}

func TestCancelKillsGrandchildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	g, done := newGrandchild(t), make(chan error)
	go func() { _, err := Run(ctx, g.parent(), nil); done <- err }()
	g.diesAfter(t, cancel)
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGrandchildEndsWithTheRun(t *testing.T) {
	g := newGrandchild(t)
	child := Start(shell(fmt.Sprintf("exec > '%s' 2>&1; sleep 1000 &", g)), nil)
	g.diesAfter(t, func() {
		_, err := child.Wait(t.Context())
		must(t, err)
	})
}

const victimVariable = "LOOPLS_TEST_PIPES"

// beVictim is the program that TestNothingOutlivesOurDeath kills.
// It has two children and two folders, and a third folder that is no longer its own.
func beVictim(t *testing.T, pipes []string) {
	for i := range 3 {
		dir, remove, err := Scratch()
		must(t, err)
		if i == 0 {
			remove()
			must(t, os.Mkdir(dir, 0o700))
		} else {
			must(t, os.WriteFile(filepath.Join(dir, "a.ll"), nil, 0o600))
		}
	}
	for _, pipe := range pipes {
		Start(grandchild(pipe).parent(), nil)
	}
	for known := 0; known < len(pipes); time.Sleep(time.Millisecond) {
		theReaper.mu.Lock()
		known = len(theReaper.groups)
		theReaper.mu.Unlock()
	}
	fmt.Println("ready")
	time.Sleep(time.Minute)
}

func TestNothingOutlivesOurDeath(t *testing.T) {
	if pipes := os.Getenv(victimVariable); pipes != "" {
		beVictim(t, filepath.SplitList(pipes))
		return
	}
	temporary := filepath.Join(t.TempDir(), "it's a \"$дом\" *\n}")
	must(t, os.Mkdir(temporary, 0o700))
	first, second := newGrandchild(t), newGrandchild(t)
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	victim.Env = append(os.Environ(), fmt.Sprintf("%s=%s:%s", victimVariable, first, second), "TMPDIR="+temporary)
	stdout, err := victim.StdoutPipe()
	must(t, errors.Join(err, victim.Start()))
	_, err = io.ReadFull(stdout, make([]byte, len("ready")))
	must(t, err)

	first.diesAfter(t, func() {
		second.diesAfter(t, func() { must(t, victim.Process.Kill()) })
	})
	if err := victim.Wait(); err == nil {
		t.Fatal("the victim ended by itself")
	}
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(time.Millisecond) {
		left, err := os.ReadDir(temporary)
		must(t, err)
		if len(left) == 1 {
			break
		}
		if len(left) == 0 || time.Now().After(deadline) {
			t.Fatalf("%v are left, want only the folder that was given up", left)
		}
	}
}
