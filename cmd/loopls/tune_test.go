//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"loopls/internal/testkit"
)

const tuneBuild = "/usr/bin/gcc -O2 main.c kernel.c -o bench"

// enterTuned enters a copy of testdata/tune. It returns a check that nothing there has been written.
func enterTuned(t *testing.T) (unchanged func()) {
	t.Helper()
	testkit.Slow(t)
	must(t, os.CopyFS(enter(t), os.DirFS(filepath.Join(repository, "testdata/tune"))))
	list := func() string { return testkit.Output(t, "find", ".", "-printf", "%p %s %T@\n") }
	before := list()
	return func() {
		t.Helper()
		if after := list(); after != before {
			t.Errorf("the checkout changed from\n%s\nto\n%s", before, after)
		}
	}
}

func TestTunePrintsAPatchThatApplies(t *testing.T) {
	unchanged := enterTuned(t)
	o := invoke(t, "tune", "--build", tuneBuild, "--run", "./bench", "--budget", "1h", "kernel.c")
	o.expect(t, 0, "kernel.c:3 in scale", "In the patch", "Compile with `-O3`", "Compile with clang", "With the patch alone")
	unchanged()
	if !strings.Contains(o.out, "#   kernel.c:3 in scale: `out` must not overlap") {
		t.Errorf("the patch does not list its promise:\n%s", o.out)
	}
	write(t, "faster.patch", o.out)
	shell(t, tuneBuild+" && ./bench >before && patch -p1 <faster.patch && grep -q 'restrict out' kernel.c && "+tuneBuild+" && ./bench | cmp - before")
}

func TestTuneRejectsARestrictThatAnotherFileBreaks(t *testing.T) {
	enterTuned(t)
	o := invoke(t, "tune", "--build", tuneBuild, "--run", "./bench overlapping", "--budget", "1h", "kernel.c")
	o.expect(t, 0, "Add `restrict` to `out`", "it gives other results")
	if strings.Contains(o.out, "restrict") || strings.Contains(o.out, "ivdep") || strings.Contains(o.out, "assume_safety") {
		t.Errorf("the patch relies on the false promise:\n%s", o.out)
	}
}

func TestTuneSaysWhyItCannot(t *testing.T) {
	unchanged := enterTuned(t)
	outside, installed := filepath.Join(t.TempDir(), "made"), filepath.Join(t.TempDir(), "bench")
	shell(t, "gcc -O2 main.c kernel.c -o "+installed)
	for _, c := range []struct {
		build, run, more, says string
	}{
		{tuneBuild, "./bench; echo $$", "", "vary from run to run"},
		{"gcc nothing.c", "./bench", "", "nothing.c: No such file"},
		{"true", "./bench", "", "started no C or C++ compiler"},
		{tuneBuild, "./missing", "", "cannot be started"},
		{tuneBuild, "./bench <../above", "", "commands run in a copy"},
		{tuneBuild, "./bench; exit 136", "", "or exits with status 136"},
		{tuneBuild, "sleep 60", "--budget=1ms", "give a larger --budget"},
		{tuneBuild, "./bench", "--output=out.wav", "did not write out.wav"},
		{tuneBuild, "./bench >stdout", "--check=true --output=stdout", "must differ"},
		{tuneBuild, "./bench", "--check=false", "fails the --check command"},
		{tuneBuild, installed, "", "no edit would reach it"},
		{"gcc -O2 -c kernel.c -o " + outside + " && gcc -O2 main.c " + outside, "./a.out", "", "the build writes " + outside},
		{"ln -s " + filepath.Dir(outside) + " obj && here=$PWD && cd obj && gcc -O2 -c $here/*.c", "./bench", "", "kernel.o, outside the copy"},
		{tuneBuild + " && install bench " + outside, "./bench && " + outside, "", "the build writes " + outside},
		{tuneBuild, "./bench", "--tolerance=-1", "--tolerance is relative"},
		{tuneBuild, "", "", "one for --run"},
	} {
		args := append([]string{"tune", "--build", c.build, "--run", c.run, "."}, strings.Fields(c.more)...)
		if o := invoke(t, args...).expect(t, exitTrouble, c.says); o.out != "" {
			t.Errorf("%s printed %q", args, o.out)
		}
	}
	unchanged()
}

func TestKilledTuneLeavesNothing(t *testing.T) {
	testkit.Slow(t)
	binary := testkit.Binary(t)
	unchanged := enterTuned(t)
	temporary := t.TempDir()
	tune := exec.CommandContext(t.Context(), binary, "tune", "--build", tuneBuild+" && touch built && sleep 600", "--run", "./bench", ".")
	tune.Env = append(os.Environ(), "TMPDIR="+temporary)
	must(t, tune.Start())
	await := func(pattern string, count int) {
		for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
			if found, _ := filepath.Glob(filepath.Join(temporary, pattern)); len(found) == count {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("%s matches %q", pattern, found)
			}
		}
	}
	await("*/copy/built", 1)
	must(t, tune.Process.Kill())
	_ = tune.Wait() // It was killed.
	await("*", 0)
	unchanged()
}
