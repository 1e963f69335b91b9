//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"loopls/internal/testkit"
	"loopls/loop"
)

const timedSources = "main.c kernels.c"

// enterTimed enters a copy of testdata/time, whose program divides its CPU time in a known way.
func enterTimed(t *testing.T) string {
	t.Helper()
	testkit.Slow(t)
	dir := enter(t)
	t.Setenv("PERF_BUILDID_DIR", t.TempDir())
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(repository, "testdata/time"))))
	return dir
}

func shell(t *testing.T, line string) { t.Helper(); testkit.Output(t, "sh", "-c", line) }

// checkTimed checks the program's sources, as clang compiles them.
func checkTimed(t *testing.T, args ...string) outcome {
	t.Helper()
	return invoke(t, slices.Concat([]string{"check"}, args, strings.Fields(timedSources+" -- -O2"))...)
}

// timesOf returns the loops' times by the comments on their lines.
func timesOf(t *testing.T, o outcome) (map[string]loop.Time, loop.Run) {
	t.Helper()
	times, units := map[string]loop.Time{}, o.expect(t, 0).report(t).Units
	for _, u := range units {
		for _, l := range u.Loops {
			if _, name, named := strings.Cut(strings.Split(read(t, l.File), "\n")[l.Line-1], "// "); named && l.Time != nil {
				times[name] = *l.Time
			}
		}
	}
	return times, *units[0].Run
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	const tolerance = 0.08 // The phases are timed by the clock that is sampled, but a busy machine blurs them.
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.3f, want %.2f", what, got, want)
	}
}

// expectKernels checks the loops that need no call stack: in a child, in a thread, and inlined.
func expectKernels(t *testing.T, times map[string]loop.Time) {
	t.Helper()
	near(t, "the share of long", times["long"].Share, 0.2)
	near(t, "the share of short", times["short"].Share, 0.18)
	near(t, "the share of around", times["around"].Share, 0.4)
	near(t, "the own time of around and inlined", times["around"].Self+times["inlined"].Self, times["around"].Share)
	near(t, "the vector time of long", times["long"].Vector, times["long"].Self)
	if cold, listed := times["cold"]; !listed || cold.Share != 0 || times["inlined"].Self < 0.1 || times["inlined"].Vector != 0 {
		t.Errorf("cold has %+v, and inlined %+v", cold, times["inlined"])
	}
}

func expectCallers(t *testing.T, times map[string]loop.Time, run loop.Run) {
	t.Helper()
	near(t, "the time in calls of calling", times["calling"].Called, 0.2)
	near(t, "the share of driver", times["driver"].Share, 1)
	near(t, "the own time of driver", times["driver"].Self, 0)
	near(t, "the time outside loops", run.Outside, 0)
}

func TestRun(t *testing.T) {
	for name, build := range map[string]string{
		"clang, shared library": "clang-22 -O2 -g -fPIC -shared kernels.c -o libk.so && clang-22 -O2 -g main.c -L. -lk -lm -Wl,-rpath,'$ORIGIN'",
		"clang, DWARF 4, lld":   "clang-22 -O2 -gdwarf-4 -gline-tables-only -fuse-ld=lld -ffunction-sections -Wl,--gc-sections " + timedSources + " -lm",
		"gcc, DWARF 4, no PIE":  "gcc -O3 -gdwarf-4 -no-pie " + timedSources + " -lm",
		"gcc, LTO, debug file": "gcc -O3 -gdwarf-5 -gz -flto " + timedSources + " -lm && objcopy --only-keep-debug a.out a.debug && " +
			"objcopy --strip-all --add-gnu-debuglink=a.debug a.out",
	} {
		t.Run(name, func(t *testing.T) {
			enterTimed(t)
			shell(t, build)
			got := checkTimed(t, "--run", "echo not JSON; ./a.out", "--format", "json")
			times, run := timesOf(t, got)
			expectKernels(t, times)
			expectCallers(t, times, run)
			if strings.Contains(got.out, "built by gcc") != strings.HasPrefix(name, "gcc") {
				t.Error("only a build by GCC should get the note on the compiler")
			}
		})
	}
}

func TestHottestComesFirst(t *testing.T) {
	enterTimed(t)
	shell(t, "clang-22 -O2 -g "+timedSources+" -lm")
	got := checkTimed(t, "--run", "./a.out; exit 3", "--format", "json").expect(t, 0)
	write(t, "timed.json", got.out)
	text := invoke(t, "merge", "--format", "text", "timed.json").expect(t, 0, "% of time (", "hottest loops: ", "% of the time is outside any loop",
		"vectorized 16×1, but ", "% of its time is in the scalar remainder\n", "the command failed (exit status 3)").out
	if !strings.HasPrefix(text, "kernels.h:8:3 in mix · ") || strings.Count(text, "scalar remainder") != 1 {
		t.Errorf("the hottest loop is not first, or another is said to be in its remainder:\n%s", text)
	}
	invoke(t, "merge", "--format", "sarif", "timed.json").expect(t, 0, `"ruleId":"in-remainder"`, `"rank":`, "% of time · ", "outside any loop")
	invoke(t, "merge", "--format", "html", "timed.json").expect(t, 0, "% of time", "scalar remainder", "outside any loop")
	invoke(t, "merge", "--format", "text", "--top", "1", "--path", "main.c", "timed.json").expect(t, 0, "in tangents", "1 loop in")
}

func TestTopSearchesOnlyItsLoops(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "sums.c", `float cold(float *p, int n) { float s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
__attribute__((noinline)) float hot(float *p, int n) { float s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
float a[4096];
int main(void) { for (int i = 0; i < 100000; i++) a[1] = hot(a, 4096); }`)
	tool(t, "clang-22 -O2 -g sums.c")
	loops := invoke(t, "check", "--run", "./a.out", "--top", "1", "--fixes", "--format", "json", "sums.c", "--", "-O2").expect(t, 0).report(t).Units[0].Loops
	if len(loops) != 1 || loops[0].Function != "hot" || len(loops[0].Fixes) == 0 || loops[0].OwnTime() < 0.9 {
		t.Errorf("got %+v", loops)
	}
	invoke(t, "check", "--top", "2", "sums.c", "--", "-O2").expect(t, 0, "2 loops in 1 file: 2 refused")
	invoke(t, "check", "--top", "0", "sums.c").expect(t, exitTrouble, "at least 1")
}

func TestRunMessages(t *testing.T) {
	enterTimed(t)
	checkTimed(t, "--run", "true").expect(t, exitTrouble, "too short", "give it more work")
	checkTimed(t, "--run", "./missing").expect(t, exitTrouble, "the command failed (exit status 127)")

	shell(t, "gcc -O2 "+timedSources+" -lm")
	checkTimed(t, "--run", "./a.out").expect(t, exitTrouble, "a.out has no line tables", "-g")

	shell(t, "gcc -O2 -c kernels.c && gcc -O2 -g main.c kernels.o -lm")
	if times, _ := timesOf(t, checkTimed(t, "--run", "./a.out", "--format", "json").expect(t, 0, "no line tables")); len(times) != 2 {
		t.Errorf("only the loops of main.c should have times: %+v", times)
	}

	shell(t, "gcc -O2 -g "+timedSources+" -lm -o by-gcc && clang-22 -O2 -g "+timedSources+" -lm -o by-clang")
	shell(t, `gcc -O2 -g -ffile-prefix-map="$PWD"=. `+timedSources+" -lm -o mapped")
	later := time.Now().Add(time.Minute)
	must(t, os.Chtimes("kernels.c", later, later))
	times, _ := timesOf(t, checkTimed(t, "--run", "./by-gcc", "--format", "json").expect(t, 0, "by-gcc is older than its source", "rebuild"))
	if _, timed := times["long"]; timed || times["calling"].Share == 0 {
		t.Errorf("only the changed file should lose its times: %+v", times)
	}
	checkTimed(t, "--run", "./mapped").expect(t, 0, "mapped is older than its source", "in tangents · ", "% in calls")
	// clang's checksum shows that the text is the same, and then that it is not.
	times, _ = timesOf(t, checkTimed(t, "--run", "./by-clang", "--format", "json"))
	expectKernels(t, times)
	edit(t, "kernels.c", "* 3", "* 4")
	must(t, os.Chtimes("kernels.c", time.Unix(1, 0), time.Unix(1, 0)))
	checkTimed(t, "--run", "./by-clang").expect(t, 0, "by-clang is older than its source")
}

func TestRecordings(t *testing.T) {
	enterTimed(t)
	shell(t, "clang-22 -O2 -g "+timedSources+" -lm")
	for options, hasCallers := range map[string]bool{
		"-e cpu-clock -o perf.data":                              false,
		"-e page-faults,task-clock:u -g -o - >perf.data":         false,
		"-e cpu-clock:u --call-graph dwarf -m 512K -o perf.data": true,
	} {
		shell(t, "perf record -q -N -F 999 "+options+" ./a.out")
		times, run := timesOf(t, checkTimed(t, "--perf", "perf.data", "--format", "json"))
		if expectKernels(t, times); hasCallers {
			expectCallers(t, times, run)
		} else if run.Outside < 0.1 {
			t.Errorf("%s: the library's time is not outside the loops: %+v", options, run)
		}
		shell(t, "head -c 60 perf.data >cut.data && rm perf.data")
		checkTimed(t, "--perf", "cut.data").expect(t, exitTrouble, "cut short")
	}
	checkTimed(t, "--perf", "main.c").expect(t, exitTrouble, "not a file that `perf record` wrote")
}

func TestRecordingFromElsewhere(t *testing.T) {
	here := enterTimed(t)
	there := t.TempDir()
	shell(t, fmt.Sprintf("cp * '%s' && cd '%[1]s' && gcc -O3 -g %s -lm && perf --buildid-dir \"$PERF_BUILDID_DIR\" record -q -e cpu-clock:u -F 999 -o perf.data ./a.out", there, timedSources))
	kept := filepath.Join(t.TempDir(), "kept")
	must(t, os.Rename(filepath.Join(there, "a.out"), kept))
	must(t, os.Rename(filepath.Join(there, "perf.data"), filepath.Join(here, "perf.data")))
	must(t, os.RemoveAll(there))
	shell(t, "touch *.c && gcc -O1 -g "+timedSources+" -lm") // A fresh checkout, with another build under the same name.

	times, _ := timesOf(t, checkTimed(t, "--perf", "perf.data", "--format", "json"))
	expectKernels(t, times)

	t.Setenv("PERF_BUILDID_DIR", t.TempDir())
	checkTimed(t, "--perf", "perf.data").expect(t, exitTrouble, "is missing or was rebuilt", "perf archive")

	must(t, os.Mkdir("downloads", 0o750))
	must(t, os.Rename(kept, "downloads/renamed"))
	times, _ = timesOf(t, checkTimed(t, "--perf", "perf.data", "--format", "json"))
	expectKernels(t, times)

	edit(t, "kernels.c", "void shift", "\nvoid shift")
	checkTimed(t, "--perf", "perf.data").expect(t, 0, "built from another version, so the loops of kernels.c get no time")
}

func TestLoopsOfAMacroShareOneTime(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", `#include <time.h>
#define TWO for (int i = 0; i < n; i++) v[i] += 1; for (int j = 0; j < n; j++) sum += v[j];
__attribute__((noinline)) float two(float *v, int n) { float sum = 0; TWO return sum; }
float v[65536];
int main(void) { while (clock() < CLOCKS_PER_SEC / 3) two(v, 65536); }
`)
	shell(t, "clang-22 -O2 -g a.c -o a")
	write(t, "timed.json", invoke(t, "check", "--format", "json", "--run", "./a", "a.c", "--", "-O2").expect(t, 0).out)
	if out := invoke(t, "merge", "--format", "text", "timed.json").expect(t, 0, "(for 2 loops together)").out; strings.Contains(out, "remainder") {
		t.Errorf("the second loop is taken for the first one's remainder:\n%s", out)
	}
	b := browse(t, invoke(t, "merge", "--format", "html", "timed.json").expect(t, 0).out)
	b.sees("#time-cards .partly", "in partly done loops")
	if places := len(b.MustElements("#hottest .partly")); places != 1 || len(b.MustElements("#time-cards .done")) > 0 {
		t.Errorf("the macro's time counts more than once, in %d places", places)
	}
}

func TestFoldedFunctionsShareOneTime(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", `#include <time.h>
__attribute__((noinline)) static void idle(float *v, int n) { for (int i = 1; i < n; i++) v[i] += v[i - 1]; }
__attribute__((noinline)) static void busy(float *v, int n) { for (int i = 1; i < n; i++) v[i] += v[i - 1]; }
float v[65536], w[9];
int main(int argc, char **argv) {
  idle(v, argc), idle(w, 9), busy(w, argc);
  while (clock() < CLOCKS_PER_SEC / 3) busy(v, 65536);
}
`)
	shell(t, "gcc-12 -O2 -g a.c -o a")
	write(t, "timed.json", invoke(t, "check", "--gcc", "gcc-12", "--format", "json", "--run", "./a", "a.c", "--", "-O2").expect(t, 0).out)
	if out := invoke(t, "merge", "--format", "text", "timed.json").expect(t, 0).out; strings.Count(out, "(for 2 loops together)") != 2 {
		t.Errorf("one function has the time of both:\n%s", out)
	}
	browse(t, invoke(t, "merge", "--format", "html", "timed.json").expect(t, 0).out).sees("#hottest", "in idle or busy")
}

func TestVerdictsOfAnotherBuildGetANote(t *testing.T) {
	enterTimed(t)
	shell(t, "clang-22 -g "+timedSources+" -lm")
	checkTimed(t, "--run", "./a.out").expect(t, 0, "the code that ran has no vectors for kernels.c:", "build it with optimization")
	shell(t, "clang-22 -O2 -g "+timedSources+" -lm")
	if out := checkTimed(t, "--run", "./a.out").expect(t, 0).out; strings.Contains(out, "the code that ran") {
		t.Errorf("the build is the one that was checked:\n%s", out)
	}
}

// timesOfFile builds one file with each compiler, and checks the times of its loops.
func timesOfFile(t *testing.T, name, text string, check func(times map[string]loop.Time)) {
	t.Helper()
	testkit.Slow(t)
	enter(t)
	write(t, name, text)
	for _, compiler := range []string{"clang-22", "gcc"} {
		shell(t, compiler+" -O2 -g "+name+" -lstdc++")
		times, _ := timesOf(t, invoke(t, "check", "--run", "./a.out", "--format", "json", name, "--", "-O2"))
		check(times)
	}
}

func TestTimesFollowLineDirectives(t *testing.T) {
	timesOfFile(t, "parser.c", `#include <time.h>
volatile int n;
__attribute__((noinline)) void cold(void) {
  for (int i = 0; i < 9; i++) n--; // cold
}
#line 3 "./parser.y"
__attribute__((noinline)) void action(void) {
  for (int i = 0; i < 99999; i++) n++; // action
}
#line 100 "parser.c"
int main(void) {
  cold();
  while (clock() < CLOCKS_PER_SEC / 5) action();
  while (clock() < CLOCKS_PER_SEC / 5 * 2)
    for (int i = 0; i < 99999; i++) n += 2; // moved
}
`, func(times map[string]loop.Time) {
		near(t, "the share of cold", times["cold"].Share, 0)
		near(t, "the own time of action", times["action"].Self, 0.5)
		near(t, "the own time of moved", times["moved"].Self, 0.5)
	})
}

func TestWhatALoopStartsFromIsNotInsideIt(t *testing.T) {
	timesOfFile(t, "a.cpp", `#include <ctime>
#include <vector>
volatile int n;
std::vector<int> load(int fifths) {
  while (clock() < CLOCKS_PER_SEC / 5 * fifths)
    for (int i = 0; i < 99999; i++) n = i; // loading
  return {1, 2, 3};
}
int main() {
  for (int x : load(1)) n = x; // range
  for (int i = load(2)[2]; i > 0; i--) n = i; // first clause
}
`, func(times map[string]loop.Time) {
		near(t, "the share of loading", times["loading"].Share, 1)
		near(t, "the share of range", times["range"].Share, 0)
		near(t, "the share of first clause", times["first clause"].Share, 0)
	})
}
