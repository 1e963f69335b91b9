package advice

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/internal/testkit"
	"loopls/loop"
)

var rangeSeeds = flag.Int("range-seeds", 1, "how many programs TestSplitRangesKeepResults generates")

// rangeGrammar makes loops whose results show each index that they compute. No parameter lets them overflow or leave an array.
var rangeGrammar = map[string][]string{
	"type":   {"int", "int", "int", "unsigned", "long", "unsigned long"},
	"narrow": {"<type>", "<type>", "unsigned char", "short", "unsigned short"},
	"start":  {"0", "0", "0", "1", "2"},
	"test":   {"i < n", "i < n", "i < n", "i <= n", "n > i", "i < LENGTH"},
	"step":   {"i++", "i++", "i++", "++i", "i += 2"},
	"near":   {"i", "i", "i + 1", "i - 1", "i + 2", "i - TWO", "i + k", "i - k", "n - i", "k - i"},
	"limit":  {"0", "0", "1", "TWO", "n", "n - 1", "n - 1", "n - 2", "k", "k + 1", "n - k", "n / 2", "size"},
	"op":     {"<", "<", "<=", ">", ">", ">=", "==", "!="},
	"cond":   {"<near> <op> <limit>", "<near> <op> <limit>", "<near> <op> <limit> && <near> <op> <limit>", "<near> <op> <limit> || in[i] > 0", "!i"},
	"index": {
		"<cond> ? <near> : <limit>", "<cond> ? <limit> : <near>", "MIN(<near>, <limit>)", "MAX(<near>, <limit>)",
		"MIN(MAX(<near>, 0), n - 1)", "clamp(<near>, 0, n - 1)", "(<cond>)", "(i + 1) % (n + 2)",
	},
	"ring":   {"(<near>) % size", "(<near>) % size", "(<near>) & size", "(<near>) & (size - 1)", "(<near>) & 31", "(p + i) % 33u", "(k + size - i) % size"},
	"use":    {"out[i] += in[p];", "out[i] = p; out[p] ^= 5;"},
	"choice": {"p + 1 == size ? 0 : p + 1", "p >= size - 1 ? 0 : p + 1", "p ? p - 1 : size - 1"},
	"wrap": {
		"if (++p == size) p = 0;", "if (++p >= size) p -= size;", "p++; if (p > size) p = 1;", "if (p++ == size) p = 0;", "p = <choice>;",
		"p = (p + 1) % size;", "p = (p + 1) & size;", "p++; p &= size - 1;", "p = (p - 1) & 31;", "if (p == 0) p = size; p--;",
		"if (p-- <= 0) p = 40;", "if (p < size - 1) p++; else p = 0;", "if (p >= size) p = 0; p++;",
	},
	"body": {
		"out[i] = <index>;", "out[i] = (<index>) * 3 + (<index>);", "<narrow> j = <index>; out[i] = j;",
		"<type> j = <near>; if (j <op> <limit>) j = <limit>; else if (j <op> <limit>) j -= 3; out[i] = j;",
		"if (<cond>) out[i] = 7; else out[i] = <index>;", "if (<cond>) continue; out[i] = in[i];", "if (<cond>) { p += 2; out[i] = p; }",
		"for (int t = -1; t <= TWO; t++) out[i] += MIN(MAX(i + t, 0), <limit>);",
		"real[i] = (<cond> ? real[i + 1] * 0.3f : 1) + (<cond> ? 0.7f : 0.9f) * 0.3f + in[i] / (<cond> ? 3 : 7.0);",
		"<type> j = <ring>; out[i] = j;", "<type> j = <ring>, m = <ring>; out[i] = j - 2 * m;", "out[i] = in[p++ & 63];",
		"<use> <wrap>", "<use> <wrap>", "<use> <wrap>", "<wrap> <use>", "<wrap> <use>",
		"out[i] = p - q; q = p; p = <near>;", "<narrow> now = in[i]; out[i] = now - q; q = now;", "p = q; out[i] = p; q = in[i + 1] + i;",
		"real[i] = last + 1; last = in[i] * 0.3f;", "if (in[i] > 0) out[i] = in[q++ & 7]; else q += 1;", "out[i] = in[q & 7]; q += i + <start>;",
		"if (i < n) out[i] = out[n - 1 - i] + in[i];", "out[i + <start>] += out[a] / 2;", "out[70 - i] ^= out[a] + 1;",
	},
}

const rangeProgram = `#include <stdio.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define TWO 2
#define LENGTH 45
static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
typedef long kernel(long *restrict, const short *restrict, float *restrict, int, int, int, int);
%s
static kernel *const kernels[] = {%s};
int main(void) {
  static const int counts[] = {0, 1, 2, 3, 41, 70}, offsets[] = {-40, -2, -1, 0, 1, 3, 38, 90}, sizes[] = {1, 5, 31, 32, 45};
  static long out[1024]; static short in[1024]; static float real[128];
  for (unsigned f = 0; f < sizeof kernels / sizeof *kernels; f++) {
    unsigned long digest = 0;
    for (int run = 0; run < 6 * 8 * 5; run++) {
      for (int i = 0; i < 1024; i++) out[i] = i, in[i] = i * 7 %% 23 - 9, real[i %% 128] = i * 1.37f;
      digest += kernels[f](out + 256, in + 256, real, counts[run %% 6], offsets[run / 6 %% 8], sizes[run / 48], run %% 7 * 6);
      for (int i = 0; i < 128; i++) digest = digest * 31 + out[250 + i] + (long)(real[i] * 65536.0);
    }
    printf("f%%u %%lx\n", f, digest);
  }
}
`

const rangeKernel = `long f%d(long *restrict out, const short *restrict in, float *restrict real, int count, int offset, int length, int a) {
  %[2]s n = count, i;
  %[3]s k = offset, size = length, q = 3;
  <narrow> p = a;
  float last = 0;
  for (i = <start>; <test>; <step>) {
    <body>
  }
  return %[4]s;
}
`

var nonterminal = regexp.MustCompile(`<[a-z]+>`)

func derive(random *rand.Rand, text string) string {
	return nonterminal.ReplaceAllStringFunc(text, func(name string) string {
		choices := rangeGrammar[strings.Trim(name, "<>")]
		return derive(random, choices[random.IntN(len(choices))])
	})
}

func generateRanges(random *rand.Rand, count int) string {
	var kernels, names []string
	for i := range count {
		own := derive(random, "<type>")
		others := []string{own, own, own, derive(random, "<type>")}[random.IntN(4)]
		result := []string{"0", "i + p + q"}[random.IntN(2)]
		kernels, names = append(kernels, derive(random, fmt.Sprintf(rangeKernel, i, own, others, result))), append(names, fmt.Sprint("f", i))
	}
	return fmt.Sprintf(rangeProgram, strings.Join(kernels, ""), strings.Join(names, ", "))
}

// restructured makes in each outermost loop the first new loops that are proposed without a promise, whether or not they pay.
func (a analyzed) restructured(t *testing.T) (text string, count int) {
	w := a.newWorkspace(t.Context())
	trial := must(w.unedited())(t)
	var edits []edit.Edit
	for _, l := range a.Result.Unit.Loops {
		if l.Depth > 0 || l.Origin != loop.Written || l.Function == "main" {
			continue
		}
		site := must(w.site(l))(t)
		site.Read(trial.Lowered)
		for _, plan := range slices.Concat(site.Cures(rewrite.Problem{Goal: rewrite.VectorCode, Reason: loop.Reason{Code: loop.Dependence}, Loop: l})...) {
			if patch, ok := site.Render(plan); ok && patch.Restructures() && len(plan.Promises()) == 0 {
				edits, count = append(edits, patch.Edits...), count+1
				break
			}
		}
	}
	return string(edit.Apply(a.Input.Text, edits, 0)), count
}

func printedBy(t *testing.T, text string) []string {
	t.Helper()
	path := testkit.Write(t, t.TempDir(), "ranges.c", text)
	program := filepath.Join(filepath.Dir(path), "ranges")
	if out, err := exec.CommandContext(t.Context(), testkit.Clangs[0], "-w", "-march=x86-64-v3", path, "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.Split(string(must(exec.CommandContext(t.Context(), program).Output())(t)), "\n")
}

func TestSplitRangesKeepResults(t *testing.T) {
	testkit.Slow(t)
	const kernels = 150
	kernel := func(text string, i int) string {
		_, rest, _ := strings.Cut(text, fmt.Sprintf("long f%d(", i))
		body, _, _ := strings.Cut(rest, "\n}\n")
		return body
	}
	for seed := range uint64(*rangeSeeds) {
		before := generateRanges(rand.New(rand.NewPCG(seed, 16)), kernels)
		after, count := analyzeText(t, "ranges.c", before, []string{"-O0", "-march=x86-64-v3"}).restructured(t)
		if t.Logf("seed %d: %d of %d loops were rewritten", seed, count, kernels); count < kernels/3 {
			t.Errorf("too few to show anything")
		}
		want, got := printedBy(t, before), printedBy(t, after)
		for i := range kernels {
			if got[i] != want[i] {
				t.Errorf("seed %d: the results changed from\n%s\nto\n%s", seed, kernel(before, i), kernel(after, i))
			}
		}
	}
}

// A start of INT_MAX may stand for "never".
func TestANewSumInALimitIsPromised(t *testing.T) {
	testkit.Slow(t)
	for test, want := range map[string]string{
		"i - start < length":               "`start + length` must fit the type of `i`",
		"i < start + length":               "",
		"i >= start && i < start + length": "`start + length` must fit the type of `i`",
	} {
		text := `void f(float *restrict a, float *restrict b, int n, int start, int length) {
  for (int i = 0; i < n; i++) {
    if (` + test + `) a[i] = b[i]; else b[i] = 1;
  }
}`
		l := analyzeText(t, "t.c", text, []string{"-O2", "--target=x86_64-linux-gnu"}).fixLast(t)
		if len(l.Fixes) == 0 || l.Fixes[0].Promise != want {
			t.Errorf("%s: got %+v, want the promise %q", test, l.Fixes, want)
		}
	}
}
