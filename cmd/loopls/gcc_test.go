package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// gainLoop is vectorized at -O2 by clang, and not by GCC 12. Both vectorize blockLoop.
const (
	gainLoop  = "void gain(float *restrict v, float by, int n) {\n  for (int i = 0; i < n; i++) v[i] *= by;\n}\n"
	blockLoop = "void block(float *restrict v, float by) {\n  for (int i = 0; i < 640; i++) v[i] *= by;\n}\n"
)

func enterBuild(t *testing.T, compiler string) {
	t.Helper()
	enter(t)
	write(t, "a.c", gainLoop+blockLoop)
	write(t, "compile_commands.json", `[{"directory": ".", "file": "a.c", "command": "`+compiler+` -O2 -march=x86-64-v3 -c a.c"}]`)
}

var bothCompilers = []string{"--gcc", "gcc-12", "--clang", "clang-22", "a.c"}

func checkBoth(t *testing.T, args ...string) outcome {
	t.Helper()
	return invoke(t, append(append([]string{"check"}, args...), bothCompilers...)...)
}

func TestGCCBuildGetsGCCsAnswer(t *testing.T) {
	enterBuild(t, "gcc-12")
	if out := invoke(t, "check", "a.c").expect(t, 0, "✗ not vectorized", "✓ vectorized 8", "compiler: gcc 12").out; strings.Contains(out, "clang") {
		t.Errorf("clang is named in:\n%s", out)
	}
	invoke(t, "check", "--clang", "clang-22", "a.c").expect(t, 0, "2 done", "✓ vectorized 8×4", "the build uses gcc-12")
	invoke(t, "check", "a.c", "--", "-O2").expect(t, 0, "compiler: clang")
	invoke(t, "check", "--target", "sse2", "--target", "hexagon", "a.c").expect(t, 0, "✓ sse2: vectorized 4", "hexagon: clang's answer: ")
}

func TestStandInSaysSoInEachVerdict(t *testing.T) {
	enterBuild(t, "gcc-99")
	invoke(t, "check", "a.c").expect(t, 0, "✓ clang's answer: vectorized 8×4", "gcc-99, which is not installed")
	invoke(t, "check", "--format", "html", "a.c").expect(t, 0, "answer: vectorized 8×4")
	if l := invoke(t, "check", "--format", "json", "a.c").report(t).Units[0].Loops[0]; l.Summary != "clang's answer: vectorized 8×4" {
		t.Errorf("the summary is %q", l.Summary)
	}
}

func TestCompilersSideBySide(t *testing.T) {
	enterBuild(t, "gcc-12")
	checkBoth(t).expect(t, 0, "✗ gcc 12: not vectorized", "✓ clang 22: vectorized 8×4", "2 loops in 1 file, 4 verdicts")
	checkBoth(t, "--target", "sse2", "--target", "avx2").expect(t, 0, "gcc 12, sse2: vectorized 4", "clang 22, avx2: vectorized 8")
	checkBoth(t, "--format", "sarif").expect(t, 0, "gcc 12: not vectorized")
	checkBoth(t, "--format", "html").expect(t, 0, "gcc 12: not vectorized", "clang 22: vectorized")

	saveBaseline(t, bothCompilers...)
	checkBoth(t, "--baseline", "old.json").expect(t, 0, "0 lost, 0 gained, 0 changed")
	invoke(t, "check", "--baseline", "old.json", "a.c").expect(t, 0, "0 lost, 0 gained, 0 changed", "not in this run: a.c")
	edit(t, "a.c", "i < 640", "i < (int)by")
	checkBoth(t, "--baseline", "old.json").expect(t, 1, "✗ gcc 12: lost", "1 lost")
}

func TestBaselineOfTheOtherCompiler(t *testing.T) {
	enterBuild(t, "gcc-12")
	saveBaseline(t, "--clang", "clang-22", "a.c")
	refused := invoke(t, "check", "--baseline", "old.json", "a.c").expect(t, 2, "answers of clang 22", "those of gcc 12", "Write it again", "--clang clang-22")
	if refused.out != "" {
		t.Errorf("it also printed:\n%s", refused.out)
	}
	invoke(t, "check", "--clang", "clang-22", "--baseline", "old.json", "a.c").expect(t, 0, "0 lost")
	checkBoth(t, "--baseline", "old.json").expect(t, 0, "0 lost", "not in the baseline: a.c with gcc 12")
	invoke(t, "merge", "--format", "text", "old.json").expect(t, 0, "2 done")

	saveBaseline(t, "a.c")
	edit(t, "compile_commands.json", "gcc-12", "gcc-99")
	invoke(t, "check", "--baseline", "old.json", "a.c").expect(t, 2, "could not use the build's compiler")
}

func TestGCCWithoutClang(t *testing.T) {
	enterBuild(t, "gcc")
	gcc, err := exec.LookPath("gcc-12")
	must(t, err)
	tools := t.TempDir()
	must(t, os.Symlink(gcc, filepath.Join(tools, "gcc")))
	t.Setenv("PATH", tools)
	invoke(t, "check", "a.c").expect(t, 0, "✗ not vectorized", "✓ vectorized 8", "note: ")
	invoke(t, "check", "--fixes", "a.c").expect(t, 0, "→ fix: ")
	invoke(t, "doctor", "a.c").expect(t, 0, "(gcc 12", "clang        missing", "compiles, with 2 loops")
	invoke(t, "doctor").expect(t, 0, "(gcc 12", "clang        missing", "avx2         x86_64")
	t.Setenv("PATH", t.TempDir())
	invoke(t, "doctor").expect(t, 2, "apt install")
	invoke(t, "check", "a.c").expect(t, 2, "gcc, which is not installed")
}
