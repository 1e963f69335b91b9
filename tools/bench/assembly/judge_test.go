package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"loopls/tools/bench/corpus"
)

const program = `void use(int);
static void add(int *restrict a, const int *b, int n) {
  for (int i = 0; i < n; i++) a[i] += b[i];
}
void vector(int *restrict a, const int *b, int n) { add(a, b, n); }
void scalar(int n) {
  for (int i = 0; i < n; i++) use(i);
}
void unrolled(int n) {
  while (n--)
    for (int i = 0; i < 2; i++) use(i);
}
void parallel(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) use(i);
}
void lanes(float *a, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) a[i] = __builtin_elementwise_asin(a[i] * 2);
}
`

func compileProgram(t *testing.T, on target) (path string, functions []*function) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "t.c")
	if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := on.flagsFor(corpus.File{Path: path, Flags: []string{"-fopenmp", "-gline-tables-only"}})
	listing, err := exec.Command(*clang, slices.Concat(flags, toListing, []string{path})...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return path, readListing(string(listing), on.machine)
}

func TestTrueClaimsPassAndFalseOnesFail(t *testing.T) {
	var (
		vectorized = result{Pass: "vectorize", Applied: true, Width: 4}
		refused    = result{Pass: "vectorize"}
		deleted    = result{Pass: "delete", Applied: true}
		hardware   = result{Pass: "hardware-loop", Applied: true, Register: "loop0"}
	)
	for _, on := range slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.name == "hexagon" }) {
		path, functions := compileProgram(t, on)
		at := func(line, column int) position { return position{path, line, column} }
		claim := func(start position, symbol string, r result) *sourceLoop {
			c := loopCopy{Symbol: symbol, Role: "main", Results: []result{r}}
			if r != deleted {
				c.Block = "body"
			}
			if symbol == "vector" {
				c.Call = at(5, 53)
			}
			return &sourceLoop{position: start, End: at(start.Line, 99), Origin: "written", Copies: []loopCopy{c}}
		}
		outer := &sourceLoop{position: at(10, 3), End: at(11, 99), Origin: "written"}
		onlyOnHexagon := map[bool]outcome{true: confirmed, false: contradicted}[on.machine.packets]
		for i, c := range []struct {
			loop *sourceLoop
			want outcome
		}{
			{claim(at(3, 3), "vector", vectorized), confirmed},
			{claim(at(3, 3), "vector", refused), contradicted},
			{claim(at(3, 3), "vector", deleted), contradicted},
			{claim(at(3, 3), "vector", hardware), onlyOnHexagon},
			{claim(at(7, 3), "scalar", refused), confirmed},
			{claim(at(7, 3), "scalar", vectorized), contradicted},
			{claim(at(7, 3), "scalar", hardware), contradicted},
			{claim(at(11, 5), "unrolled", deleted), confirmed},
			{claim(at(15, 3), "parallel", deleted), contradicted}, // It repeats in an outlined function.
			{claim(at(19, 3), "lanes", vectorized), contradicted}, // It makes a call for each lane.
		} {
			found, err := compiled{[]*sourceLoop{outer, c.loop}, functions}.judge(on.machine)
			if err != nil || len(found) != 1 || found[0].outcome != c.want {
				t.Errorf("%s, claim %d: got %+v, %v; want outcome %d", on.name, i, found, err, c.want)
			}
		}
	}
}

func TestAnswerMayChangeUnderDebugOnlyWithTheCode(t *testing.T) {
	with := func(answer, instruction string) compiled {
		return compiled{
			[]*sourceLoop{{answer: answer, Copies: []loopCopy{{Symbol: "f"}}}},
			[]*function{{name: "f", steps: []step{{instructions: []string{instruction}}}}},
		}
	}
	for want, debug := range map[outcome]compiled{confirmed: with("a", "add"), contradicted: with("b", "add"), unjudged: with("b", "sub")} {
		if got := compareWithDebug(with("a", "add"), debug); len(got) != 1 || got[0].outcome != want {
			t.Errorf("got %+v, want outcome %d", got, want)
		}
	}
}
