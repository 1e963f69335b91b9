package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

// writeStaticFunctions writes a program whose loops are in static functions, one of them in a header.
func writeStaticFunctions(t *testing.T) {
	t.Helper()
	write(t, "src/twice.h", `__attribute__((noinline)) static void twice(int *p, int n) {
  for (int i = 0; i < n; i++) p[i] *= 2;
}
`)
	write(t, "src/sum.c", `#include "twice.h"
__attribute__((noinline)) static int sum(const int *p, int n) {
  int s = 0, i = 0;
  while (i < n)
    s += p[i++];
  return s;
}
int data[64];
int main(int argc, char **argv) { twice(data, 6 + argc); return sum(data, 19 + argc); }
`)
	write(t, "build/.keep", "")
}

// profileIn builds and runs the program in a folder, and leaves run.profdata at the top.
func profileIn(t *testing.T, top, folder, spelling, generate string) {
	t.Helper()
	t.Chdir(filepath.Join(top, folder))
	t.Setenv("LLVM_PROFILE_FILE", "run.profraw")
	testkit.Output(t, "clang-22", "-O2", generate, spelling, "-o", "program")
	tool(t, "./program")
	testkit.Output(t, "llvm-profdata-22", "merge", "run.profraw", "-o", filepath.Join(top, "run.profdata"))
	t.Chdir(top)
}

func writeDatabase(t *testing.T, top, flags string) {
	t.Helper()
	const entry = `[{"directory": %q, "file": "../src/sum.c", "command": "clang-22 -O2 %s -c ../src/sum.c"}]`
	write(t, "build/compile_commands.json", fmt.Sprintf(entry, filepath.Join(top, "build"), flags))
}

// wantProfile checks the hotness of each loop that has one, and part of each note.
func wantProfile(t *testing.T, want string, args ...string) {
	t.Helper()
	unit := invoke(t, append([]string{"check", "--clang", "clang-22", "--format", "json"}, args...)...).expect(t, 0).report(t).Units[0]
	var got []string
	for _, l := range unit.Loops {
		if l.Profile != nil {
			got = append(got, fmt.Sprint(l.File, " ", l.Profile.Hotness))
		}
	}
	for _, note := range unit.Notes {
		if note.Code == loop.ProfileMismatch {
			got = append(got, note.Message)
		}
	}
	if text := strings.Join(got, ", "); !regexp.MustCompile("^" + want + "$").MatchString(text) {
		t.Errorf("%q:\ngot  %s\nwant %s", args, text, want)
	}
}

const bothLoops = "src/sum.c 20, src/twice.h 7"

func TestInstrumentedProfilesFindStaticFunctions(t *testing.T) {
	testkit.Slow(t)
	for generate, use := range map[string]string{"-fprofile-instr-generate": "-fprofile-instr-use", "-fprofile-generate": "-fprofile-use"} {
		t.Run(use, func(t *testing.T) {
			top := enter(t)
			writeStaticFunctions(t)
			for _, spelling := range []string{"src/sum.c", "./src/sum.c", filepath.Join(top, "src/sum.c")} {
				profileIn(t, top, ".", spelling, generate)
				wantProfile(t, bothLoops, "src/sum.c", "--", "-O2", use+"=run.profdata")
			}
			profileIn(t, top, "build", "../src/sum.c", generate)
			writeDatabase(t, top, use+"=../run.profdata")
			wantProfile(t, bothLoops, "src/sum.c")
			wantProfile(t, "src/twice.h 7(, .*)?", "src/twice.h")
		})
	}
}

func TestProfileOfAnotherFolderGetsANote(t *testing.T) {
	top := enter(t)
	writeStaticFunctions(t)
	profileIn(t, top, "build", "../src/sum.c", "-fprofile-generate")
	wantProfile(t, ".*static functions of `../src/sum.c`, but none of `src/sum.c`.*", "src/sum.c", "--", "-O2", "-fprofile-use=run.profdata")
}

func TestSampleProfilesFindStaticFunctions(t *testing.T) {
	top := enter(t)
	writeStaticFunctions(t)
	const unique, use = "-funique-internal-linkage-names", "-fprofile-sample-use="
	sample := func(folder, spelling, naming string) {
		t.Chdir(folder)
		code := testkit.Output(t, "clang-22", "-O2", naming, "-S", "-o", "-", spelling)
		t.Chdir(top)
		symbol := regexp.MustCompile(`(?m)^(\w*sum[\w.]*):`).FindStringSubmatch(code)[1]
		write(t, "samples.prof", symbol+":9999:100\n 1: 100\n 2: 2100\n 3: 2000\n 4: 100\n")
	}
	for _, naming := range []string{"-fno-unique-internal-linkage-names", unique} {
		sample(".", "src/sum.c", naming)
		wantProfile(t, "src/sum.c 2100", "src/sum.c", "--", "-O2", naming, use+"samples.prof")
	}
	sample("build", "../src/sum.c", unique)
	wantProfile(t, "the profile matches no function.*", "src/sum.c", "--", "-O2", unique, use+"samples.prof")
	writeDatabase(t, top, unique+" "+use+"../samples.prof")
	wantProfile(t, "src/sum.c 2100", "src/sum.c")
}
