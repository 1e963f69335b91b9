package main

import (
	"strings"
	"testing"
)

func TestFolder(t *testing.T) {
	enterProject(t)
	got := invoke(t, "check", "--all", ".").expect(t, 0,
		"src/mix.c:6:3 in mix · trip count max(n, 0)\n    for (int i = 0; i < n; i++)\n  ✓ vectorized 4×2\n",
		"line 13: sum += x[i] * x[i];", "[hint-ignored]", "4 loops in 2 files: 2 done, 2 refused", "1 call, 1 fp-reorder", "1 hint not honored")
	if n := strings.Count(got.out, "include/gain.h:2:3"); n != 1 {
		t.Errorf("the header's loop is shown %d times", n)
	}
	if again := invoke(t, "check", "--all", "--jobs", "1", "--no-cache", "src/trace.c", "src"); again != got {
		t.Errorf("the output depends on jobs, cache or operands:\n%s", again.out)
	}
}

func TestBrokenFileStopsNoOther(t *testing.T) {
	enterProject(t, "src/broken.c", "src/gone.c")
	write(t, "src/broken.c", "int f(void) { return \x1b[2J; }\n")
	got := invoke(t, "check", "--all", ".").expect(t, exitTrouble, "error: src/broken.c:1:", "✓ vectorized 4×2", "could not be analyzed")
	if strings.Contains(got.out, "\x1b") {
		t.Error("an escape sequence reached the terminal")
	}
}

func TestFilters(t *testing.T) {
	enterProject(t)
	for filter, want := range map[string]string{
		"--outcome refused":              "energy trace",
		"--function m*":                  "mix",
		"--path include":                 "apply_gain apply_gain",
		"--path ./src/ --outcome done":   "mix",
		"--path trace.c --function none": "",
	} {
		var functions []string
		for _, u := range invoke(t, strings.Fields("check --format json . "+filter)...).expect(t, 0).report(t).Units {
			for _, l := range u.Loops {
				functions = append(functions, l.Function)
			}
		}
		if got := strings.Join(functions, " "); got != want {
			t.Errorf("%s shows %q, want %q", filter, got, want)
		}
	}
}

func TestSeveralTargets(t *testing.T) {
	enterProject(t)
	invoke(t, "check", "--target", "avx2", "--target", "neon", "--function", "mix", "src/mix.c").
		expect(t, 0, "i++)\n  ✓ avx2: vectorized 8×4\n  ✓ neon: vectorized 4×2\n")
}

func TestExitStatus(t *testing.T) {
	enterProject(t)
	write(t, "reordered.c", "float f(float *p, int n) { float s = 0;\n#pragma clang loop vectorize(enable)\nwhile (n--) s += *p++; return s; }")
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"check --fail-on hint,warning src/mix.c", 0, "3 loops"},
		{"check --fail-on hint .", exitGate, "1 hint not honored"},
		{"check --fail-on hint --path mix.c .", 0, "2 loops"},
		{"check --fail-on warning reordered.c -- -O2", exitGate, "1 warning"},
		{"check --fail-on regression .", exitTrouble, "need a --baseline"},
		{"check --fail-on typo .", exitTrouble, "choose from regression"},
		{"check --format xml .", exitTrouble, "choose from text"},
		{"check --jobs 0 .", exitTrouble, "at least 1"},
		{"check -- -O2", exitTrouble, "name a file"},
		{"check missing.c", exitTrouble, "cannot read missing.c"},
		{"check include", exitTrouble, "include"},
		{"check --clang no-such-clang .", exitTrouble, "no-such-clang"},
		{"explain src/mix.c", exitTrouble, "FILE:LINE"},
		{"explain src/mix.c:4", exitTrouble, "the nearest starts on line 6"},
		{"completion bash", 0, "__start_loopls"},
		{"--version", 0, "loopls"},
	} {
		t.Run(c.args, func(t *testing.T) { invoke(t, strings.Fields(c.args)...).expect(t, c.status, c.says) })
	}
}

func TestExplain(t *testing.T) {
	enterProject(t)
	invoke(t, "explain", "--trip", "50", "src/mix.c:7").expect(t, 0, "src/mix.c:6:3 in mix", "Trip count: `max(n, 0)`",
		"6 vector iterations of 8 elements, 2 left over", "a trip count of at least 8", "instructions for 8 elements, no spills", "bottleneck", "clang 22")
	invoke(t, "explain", "src/trace.c:9").expect(t, 0, "`log_sample`", "`vectorize(enable)` ignored", "llvm.loop.vectorize.enable", "## `call`")
	got := invoke(t, "explain", "--format", "json", "src/mix.c:6:3").expect(t, 0, `"inspections"`).report(t)
	if loops := got.Units[0].Loops; len(loops) != 1 || loops[0].File != "src/mix.c" || loops[0].Function != "mix" {
		t.Errorf("explained %+v", loops)
	}
}

func TestMergeShards(t *testing.T) {
	enterProject(t)
	write(t, "1.json", invoke(t, "check", "--format", "json", "src/trace.c").out)
	write(t, "2.json", invoke(t, "check", "--format", "json", "src/mix.c").out)
	for _, format := range []string{"json", "text", "sarif"} {
		whole := invoke(t, "check", "--all", "--format", format, ".").expect(t, 0)
		if merged := invoke(t, "merge", "--format", format, "1.json", "2.json", "1.json"); merged != whole {
			t.Errorf("merged shards differ from one run:\n%s\n%s", merged.out, whole.out)
		}
	}
}
