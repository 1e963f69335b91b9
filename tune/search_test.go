//go:build linux

package tune

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/measure/speedup"
)

const oneLine = "gcc -O2 main.c kernel.c -o bench"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// measured returns a tuner that has built and sampled testdata/tune.
func measured(t *testing.T, o Options) *tuner {
	t.Helper()
	testkit.Slow(t)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testkit.Root(t), "testdata/tune"))))
	t.Chdir(dir)
	o.Paths, o.Budget, o.Progress = []string{"."}, time.Hour, func(string) {}
	tuner, err := newTuner(t.Context(), o)
	must(t, err)
	t.Cleanup(tuner.copy.Close)
	_, err = tuner.measureOriginal(t.Context())
	must(t, err)
	tuner.sources["kernel.c"], err = os.ReadFile("kernel.c")
	must(t, err)
	return tuner
}

// inserting returns a change that puts text before a part of kernel.c.
func (t *tuner) inserting(text, before string) *Change {
	at := strings.Index(string(t.sources["kernel.c"]), before)
	return &Change{Action: text, file: "kernel.c", group: text, edits: []loop.Edit{{Start: at, End: at, Text: text}}}
}

func (t *tuner) searchAll(test *testing.T, changes ...*Change) *variant {
	test.Helper()
	best, err := t.search(test.Context(), round{base: t.original, end: time.Now().Add(time.Hour)}, changes)
	must(test, err)
	return best
}

func TestTheSearchGoesOnAfterEachFault(t *testing.T) {
	tuner := measured(t, Options{Build: "mkdir fresh && " + oneLine, Run: "./bench"})
	faults := map[*Change]string{}
	var changes []*Change
	for text, remark := range map[string]string{
		"*(volatile int *)0 = 0;":   "it crashes: segmentation fault",
		"int pause(void); pause();": "it hangs",
		"missing++;":                "it does not build: ",
		"in++;":                     "it gives other results: standard output has",
		"__builtin_exit(3);":        "the exit status is 3, not 0",
		"\n// Nothing.\n":           "it gives the same machine code",
	} {
		c := tuner.inserting(text, "for (")
		faults[c], changes = remark, append(changes, c)
	}
	good := tuner.inserting("restrict ", "out, ")
	best := tuner.searchAll(t, append(changes, good)...)
	for c, remark := range faults {
		if c.Kept || !strings.Contains(c.Remark, remark) {
			t.Errorf("%q: kept is %v, with %q; want %q", c.Action, c.Kept, c.Remark, remark)
		}
	}
	if !good.Kept || strings.Count(string(best.texts["kernel.c"]), "restrict out") != 1 {
		t.Errorf("restrict was not kept: %+v", good)
	}
}

func TestWhatJudgesARun(t *testing.T) {
	// The edit skips all the work, and so prints 0.
	for name, c := range map[string]struct {
		Options
		remark string
	}{
		"an output file":    {Options{Run: "./bench >out.txt", Outputs: []string{"out.txt"}}, "out.txt has"},
		"a check":           {Options{Run: "./bench", Check: `cmp - "$LOOPLS_EXPECTED/stdout"`}, "fails the --check command"},
		"a lenient check":   {Options{Run: "./bench", Check: "grep -q '[0-9]'"}, ""},
		"a tolerance":       {Options{Run: "echo 1.000000$(./bench)", Tolerance: 1e-5}, ""},
		"a small tolerance": {Options{Run: "echo 1.000000$(./bench)", Tolerance: 1e-12}, "standard output has"},
	} {
		t.Run(name, func(t *testing.T) {
			c.Build = oneLine
			tuner := measured(t, c.Options)
			change := tuner.inserting("return;", "for (")
			tuner.searchAll(t, change)
			if change.Kept != (c.remark == "") || !strings.Contains(change.Remark, c.remark) {
				t.Errorf("kept is %v, with %q; want %q", change.Kept, change.Remark, c.remark)
			}
		})
	}
}

func TestAnEditMustReachTheBinary(t *testing.T) {
	tuner := measured(t, Options{Build: "grep -q return kernel.c || " + oneLine, Run: "./bench"})
	change := tuner.inserting("return;", "for (")
	if tuner.searchAll(t, change); change.Kept || !strings.Contains(change.Remark, "does not reach bench") {
		t.Errorf("got %+v", change)
	}
}

func TestAPatchThatFreshRunsDoNotConfirmIsWithdrawn(t *testing.T) {
	tuner := measured(t, Options{Build: oneLine, Run: "./bench"})
	change := tuner.inserting("for (volatile int wait = 0; wait < 8000; wait++); ", "for (")
	change.Kept, change.Gain = true, speedup.Estimate{Verdict: speedup.Faster, Factor: 2, Pairs: 4}
	tuner.report.Changes = []*Change{change}
	wanted, err := tuner.apply(recipe{}, tuner.report.Changes)
	must(t, err)
	lucky, err := tuner.make(t.Context(), wanted, tuner.original)
	must(t, err)
	must(t, tuner.confirm(t.Context(), lucky, lucky))
	if text := tuner.report.Text(); tuner.report.Patch() != "" || change.Kept || strings.Contains(text, "2.00×") {
		t.Errorf("got\n%s%s", text, tuner.report.Patch())
	}
}

func TestChoicesMustAddToThePatch(t *testing.T) {
	tuner := measured(t, Options{Build: oneLine, Run: "./bench"})
	edit, idle := tuner.inserting("restrict ", "out, "), flagChoice("idle", "", "-DIDLE")
	edit.Kept, idle.Kept, tuner.report.Changes = true, true, []*Change{edit, idle}
	wanted, err := tuner.apply(recipe{}, tuner.report.Changes)
	must(t, err)
	best, err := tuner.make(t.Context(), wanted, tuner.original)
	must(t, err)
	must(t, tuner.confirm(t.Context(), best, tuner.original))
	if patch := tuner.report.Patch(); !edit.Kept || idle.Kept || !strings.Contains(patch, "restrict out") || strings.Contains(patch, "IDLE") {
		t.Errorf("got\n%s%s", tuner.report.Text(), patch)
	}
}

func TestOnlyChangesThatGotNoTimeAreProposedAgain(t *testing.T) {
	tuner := &tuner{proposed: map[string]*Change{}}
	propose := func() []*Change {
		return tuner.untried([]*Change{flagChoice("a", "", "-a"), flagChoice("b", "", "-b"), flagChoice("b", "", "-b")}, recipe{})
	}
	tuner.report.Changes = propose()
	tuner.report.Changes[0].rival = &variant{}
	if again := propose(); len(again) != 1 || again[0].group != "b" || len(tuner.report.Changes) != 1 {
		t.Errorf("proposed %v beside %v", again, tuner.report.Changes)
	}
}

func TestLoopsAreNamedByTheCheckoutsLines(t *testing.T) {
	tuner := &tuner{sources: map[string][]byte{"a.c": []byte("a\nb\nc\nd\n")}}
	v := &variant{recipe: recipe{texts: map[string][]byte{"a.c": []byte("a\nnew\nb\nC1\nC2\nd\n")}}}
	for line, want := range map[int]string{1: "a.c:1", 3: "a.c:2", 5: "a.c:3", 6: "a.c:4"} {
		if got := tuner.placeOf(v, hotLoop{Loop: loop.Loop{Position: loop.Position{Line: line}}, name: "a.c"}); got != want {
			t.Errorf("line %d: got %s, want %s", line, got, want)
		}
	}
}

func TestSourcesThatCMakeIncludesByTheirPathAreTuned(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testkit.Root(t), "testdata/tune"))))
	t.Chdir(dir)
	testkit.Write(t, dir, "include/once.h", "#pragma once\nstruct once { int a; };\n")
	testkit.Write(t, dir, "all.c", "#include \"once.h\"\n")
	testkit.Write(t, dir, "CMakeLists.txt", `cmake_minimum_required(VERSION 3.16)
project(bench C)
include_directories(include)
add_executable(bench all.c main.c kernel.c)
target_precompile_headers(bench PRIVATE include/once.h)
`)
	testkit.Output(t, "cmake", "-B", "build", "-DCMAKE_C_COMPILER=gcc", "-DCMAKE_C_FLAGS=-O2 -fno-inline", "-DCMAKE_UNITY_BUILD=ON")
	tuner, err := newTuner(t.Context(), Options{Build: "cmake --build build", Run: "build/bench", Paths: []string{"."}, Budget: time.Hour, Progress: func(string) {}})
	must(t, err)
	defer tuner.copy.Close()
	p, err := tuner.measureOriginal(t.Context())
	must(t, err)
	if len(p.loops) == 0 || p.loops[0].name != "kernel.c" || !slices.Contains(p.advisors[0].Input.Command.Args.List(), "-fno-inline") {
		t.Errorf("got the loops %v, and the notes %q", p.hottest(), p.notes)
	}
}

func TestNotesSayWhatToDo(t *testing.T) {
	tuner := measured(t, Options{Build: oneLine, Run: "./bench; cat ../above"})
	tuner.searchAll(t, tuner.inserting("return;", "for ("))
	expectParts(t, tuner.report.Text(), `exit status 1 after "cat: ../above: `, "commands run in a copy", "--tolerance or --check can accept")
	if strings.Contains(tuner.report.Text(), "--budget") {
		t.Errorf("the budget was ample:\n%s", tuner.report.Text())
	}

	recording, err := tuner.sample(t.Context(), tuner.original)
	must(t, err)
	defer recording.Close()
	p, err := tuner.profile(t.Context(), tuner.original, recording)
	must(t, err)
	must(t, tuner.copy.Write("kernel.c", []byte("// As a generator might.\n")))
	_, err = tuner.candidates(t.Context(), p, time.Now())
	must(t, err)
	expectParts(t, tuner.report.Text(), "kernel.c is not edited", "a larger --budget")
}

func TestThreadsAreTimedByTheClockEvenOnOneCore(t *testing.T) {
	const pinned = `taskset -c "$(taskset -pc $$ | sed 's/.*[ ,-]//')" ./bench >/dev/null`
	if tuner := measured(t, Options{Build: oneLine, Run: pinned + " & " + pinned + "; wait"}); !tuner.report.WallClock {
		t.Errorf("got\n%s", tuner.report.Text())
	}
}

func TestASlowRunOfTheOriginalIsNotTakenForOtherResults(t *testing.T) {
	tuner := measured(t, Options{Build: oneLine, Run: "./bench"})
	tuner.runLimit = time.Millisecond
	if _, err := tuner.time(t.Context(), tuner.original); err == nil || !strings.Contains(err.Error(), "when the machine is quieter") {
		t.Errorf("got %v", err)
	}
}
