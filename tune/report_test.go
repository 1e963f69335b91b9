package tune

import (
	"slices"
	"strings"
	"testing"

	"loopls/loop"
	"loopls/measure/speedup"
	"loopls/toolchain/flags"
	"loopls/tune/scratch"
)

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func TestRowsSayWhichBuildTheyAreAbout(t *testing.T) {
	own, other := &variant{}, &variant{recipe: recipe{choices: scratch.Choices{C: []string{"clang"}, Flags: []string{"-O3"}}}}
	r := Report{Changes: []*Change{
		{Action: "first", rival: own},
		{Action: "second", rival: other},
		{Action: "third", rival: other, Kept: true, Place: "a.c:1", edits: []loop.Edit{{}}},
	}}
	expectParts(t, r.Text(), "Rejected\n  -  all files  first\n\n", "Rejected, where the build has `clang -O3`\n  -  all files  second\n",
		"In the patch, where the build has `clang -O3`\n")
}

func TestThePatchHasAllThatItsGainsRestOn(t *testing.T) {
	flag := flagChoice("errno", "nothing reads `errno`", "-fno-math-errno")
	flag.Kept = true
	r := Report{Changes: []*Change{flag}, Flags: flag.Flags, Total: speedup.Estimate{Verdict: speedup.Faster}, diff: "--- a\n"}
	expectParts(t, r.Patch(), "Gains are in CPU time.", "#   -fno-math-errno: nothing reads `errno`\n")
}

func TestAHotLoopSaysThatItsTimeIsInCalls(t *testing.T) {
	r := Report{Hot: []loop.Loop{{Time: &loop.Time{Share: 0.4, Self: 0.4, Called: 0.3}, Copies: []loop.Copy{{}}}}}
	expectParts(t, r.Text(), "30% in calls")
}

func TestTheClockDoesNotDependOnTheLoad(t *testing.T) {
	for _, c := range []struct {
		cores, threads float64
		says           []string
	}{
		{1, 1, []string{"CPU time"}},
		{1.9, 2, []string{"elapsed time"}},
		{0.6, 2, []string{"elapsed time", "threads got only 0.6 cores"}},
		{0.2, 1, []string{"CPU time", "computed for only 20%"}},
	} {
		tuner := &tuner{}
		tuner.chooseClock(c.cores, c.threads)
		expectParts(t, tuner.report.Text(), c.says...)
		if len(tuner.report.Notes) != len(c.says)-1 {
			t.Errorf("%+v: got the notes %q", c, tuner.report.Notes)
		}
	}
}

func TestAnInstructionSetThatFusesSaysSo(t *testing.T) {
	for _, c := range (&tuner{Options: Options{Tolerance: 1e-6}}).instructionSets(flags.Args{}) {
		fuses := slices.Equal(c.Flags, []string{"-march=x86-64-v3"}) || slices.Equal(c.Flags, []string{"-march=x86-64-v4"})
		if strings.Contains(c.Promise, "round differently") != fuses {
			t.Errorf("%s: the promise is %q", c.Action, c.Promise)
		}
	}
}
