package main

import (
	"os"
	"strings"
	"testing"
	"time"
)

// build compiles the project from a folder beside its sources, as CMake and Meson do.
func build(t *testing.T, flags, link string) {
	t.Helper()
	root, err := os.Getwd()
	must(t, err)
	write(t, "src/clip.c", "float clip(float x) { return x * 2; }\nvoid log_sample(int x) {}\n")
	must(t, os.MkdirAll("build/objects", 0o750))
	t.Chdir("build")
	clang := "clang-22 --target=x86_64-linux-gnu -O2 -fPIC -fsave-optimization-record " + flags
	for _, name := range []string{"mix", "trace", "clip"} {
		tool(t, clang+" -I../include -c ../src/"+name+".c -o objects/"+name+".o")
	}
	if link != "" {
		tool(t, clang+" -fuse-ld=lld -nostdlib -shared -Wl,-Bsymbolic objects/mix.o objects/trace.o objects/clip.o -o "+link)
	}
	t.Chdir(root)
}

func TestRecords(t *testing.T) {
	enterProject(t)
	build(t, "", "")
	t.Setenv("PATH", "") // Nothing may be compiled.
	invoke(t, "check", "--all", "--records", "build").expect(t, 0, "src/mix.c:6:3 in mix\n    for (int i = 0; i < n; i++)\n  ✓ vectorized 4×2",
		"include/gain.h:2:3 in apply_gain", "not vectorized: cannot prove it is safe to reorder", "Records cannot tell", "4 loops", "1 call, 1 fp-reorder")

	later := time.Now().Add(time.Hour)
	must(t, os.Chtimes("src/mix.c", later, later))
	if got := invoke(t, "check", "--records", "build").expect(t, 0, "src/mix.c is newer than its record"); strings.Contains(got.out, "sum +=") {
		t.Errorf("a stale source is quoted:\n%s", got.out)
	}
	write(t, "build/cut.opt.yaml", "--- !Missed\nPass: loop-vectorize\n")
	invoke(t, "check", "--all", "--records", "build").expect(t, exitTrouble, "build/cut.opt.yaml", "✓ vectorized")
	invoke(t, "check", "--records", "src").expect(t, exitTrouble, "-fsave-optimization-record")
}

func TestRecordsGate(t *testing.T) {
	enterProject(t)
	saveBaseline(t, ".")
	build(t, "", "")
	invoke(t, "check", "--records", "--baseline", "old.json", "build").expect(t, exitTrouble, "make both in the same way")
	saveBaseline(t, "--records", "build")
	loseMix(t)
	build(t, "", "")
	invoke(t, "check", "--records", "--baseline", "old.json", "build").expect(t, exitGate, "src/mix.c:8:3 in mix", "1 lost, 0 gained")

	later := time.Now().Add(time.Hour) // As in a checkout made after the build.
	must(t, os.Chtimes("src/mix.c", later, later))
	invoke(t, "check", "--records", "--baseline", "old.json", "build").expect(t, exitGate, "src/mix.c:8:3 in mix", "newer than its record")
	build(t, "-O0", "")
	invoke(t, "check", "--records", "--baseline", "old.json", "build").expect(t, exitTrouble, "speak of no loop")
}

func TestRecordsOfLinkTimeOptimization(t *testing.T) {
	for _, lto := range []string{"-flto=thin", "-flto=full"} {
		t.Run(lto, func(t *testing.T) {
			enterProject(t)
			loseMix(t) // Only the link can inline clip.
			build(t, lto, "libmix.so")
			invoke(t, "check", "--records", "--function", "mix", "build").expect(t, 0, "✓ vectorized 4×2\n", "1 loop in")
		})
	}
}
