package facts_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/llvm/facts"
)

var (
	seed      = flag.Uint64("seed", 1, "seed of the generated nests")
	nestCount = flag.Int("nests", 100, "how many nests to generate")
)

// harness makes each access print its address and its iteration, when built with -DRUN.
// A function's arguments are the array, a row's length n, and an offset k.
const harness = `
#ifdef RUN
int printf(const char *, ...);
int pass[2];
#define OUTER pass[0] = 0;
#define INNER if (++pass[0] > 12) return; pass[1] = 0;
#define BODY if (++pass[1] > 12) return;
#define TOUCH(which, type, index) printf("%d %d %d %ld %d\n", which, pass[0], pass[1], (long)(index) * (long)sizeof(type), (int)sizeof(type));
#else
#define OUTER
#define INNER
#define BODY
#define TOUCH(which, type, index) ((type *)a)[index] = which;
#endif
`

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) header(counter string, bounds ...string) string {
	kind := g.pick("int", "int", "int", "int", "int", "long", "unsigned", "unsigned long", "unsigned char")
	text := g.pick("@ = 0; @ < #; @++", "@ = 0; @ < #; @++", "@ = 1; @ <= #; @++", "@ = 0; @ < #; @ += 2",
		"@ = #; @ > 0; @--", "@ = k; @ < #; @++", "@ = 0; @ < #; @ += k", "@ = 253; @ != #; @++")
	return "for (" + kind + " " + strings.NewReplacer("@", counter, "#", g.pick(bounds...)).Replace(text) + ")"
}

func (g generator) subscript() string {
	return g.pick("y * n + x", "y * n + x", "y * 4 + x", "y * 8 + x", "x * n + y", "x", "y", "x + y", "2 * x", "2 * x + 4 * y",
		"x - y", "n - x", "x * k", "x / 2", "(x & 3)", "(unsigned char)(x + 254)", "x * y", "0")
}

// nest returns two loops around two stores to one array.
func (g generator) nest() string {
	subscript := g.subscript()
	touch := func(which int) string {
		if g.IntN(5) == 0 {
			subscript = g.subscript()
		}
		condition := g.pick("", "", "", "", "", "if (x > 1)", "if (x < y)", "if (k > 0)")
		kind := g.pick("int", "int", "int", "int", "int", "int", "int", "char")
		offset := g.pick("", "", "+ 1", "- 1", "+ 2", "+ n", "- n + 1", "+ k", "+ 4", "- 7")
		return fmt.Sprintf("%s TOUCH(%d, %s, %s %s)", condition, which, kind, subscript, offset)
	}
	return fmt.Sprintf("OUTER %s { INNER %s { BODY %s %s } }", g.header("y", "n", "3", "5"), g.header("x", "n", "n", "n - 1", "4", "y"), touch(0), touch(1))
}

// A touch is one executed access.
type touch struct {
	iteration     [2]int64
	address, size int64
}

func (a touch) overlaps(b touch) bool {
	return a.address < b.address+b.size && b.address < a.address+a.size
}

// enumerate runs each nest with several arguments. It returns, for each nest and run, the touches of both accesses.
func enumerate(t *testing.T, code string) [][][2][]touch {
	t.Helper()
	var calls strings.Builder
	for i := range *nestCount {
		fmt.Fprintf(&calls, "for (int n = 0; n < 7; n++) for (int k = -2; k < 4; k++) { printf(\"-1 %d 0 0 0\\n\"); f%d(0, n, k); }\n", i, i)
	}
	dir := t.TempDir()
	binary := filepath.Join(dir, "run")
	testkit.Output(t, testkit.Clangs[0], "-w", "-DRUN", "-o", binary, testkit.Write(t, dir, "run.c", code+"int main(void) {\n"+calls.String()+"}\n"))
	runs, nest := make([][][2][]touch, *nestCount), int64(0)
	for line := range strings.Lines(testkit.Output(t, binary)) {
		var n [5]int64
		for i, word := range strings.Fields(line) {
			var err error
			if n[i], err = strconv.ParseInt(word, 10, 64); err != nil {
				t.Fatal(err)
			}
		}
		if which := n[0]; which < 0 {
			nest = n[1]
			runs[nest] = append(runs[nest], [2][]touch{})
		} else {
			run := &runs[nest][len(runs[nest])-1]
			run[which] = append(run[which], touch{[2]int64{n[1], n[2]}, n[3], n[4]})
		}
	}
	return runs
}

// allows reports whether a dependence has room for a meeting of two touches.
func allows(d facts.Dependence, from, to touch) bool {
	for i, level := range d.Levels {
		distance := to.iteration[i] - from.iteration[i]
		direction := []facts.Direction{facts.Earlier, facts.Same, facts.Later}[1+cmp.Compare(distance, 0)]
		if level.Direction&direction == 0 || level.HasDistance && level.Distance != distance {
			return false
		}
	}
	return d.Certainty != facts.None
}

// contradiction returns two touches that meet where a dependence says that none do, or the reverse.
func contradiction(d facts.Dependence, from, to []touch) error {
	for _, a := range from {
		for _, b := range to {
			itself := d.From == d.To && a == b
			if meet, allowed := a.overlaps(b), allows(d, a, b); !itself && meet != allowed && (meet || d.Certainty == facts.Certain) {
				return fmt.Errorf("%v and %v", a, b)
			}
		}
	}
	return nil
}

func TestDependencesAgreeWithRuns(t *testing.T) {
	testkit.Slow(t)
	g := generator{rand.New(rand.NewPCG(*seed, 0))}
	code, texts := harness, make([]string, *nestCount)
	for i := range texts {
		texts[i] = g.nest()
		code += fmt.Sprintf("void f%d(char *a, int n, int k) { %s }\n", i, texts[i])
	}
	runs, m := enumerate(t, code), compile(t, testkit.Clangs[0], code, lowering...)
	answers := map[facts.Certainty]int{}
	for i, text := range texts {
		f := function(m, fmt.Sprint("f", i))
		l := f.Loop(f.Loops[0])
		accesses := l.AllAccesses()
		for _, pair := range [][2]int{{0, 1}, {1, 0}, {0, 0}} {
			d := l.Dependence(accesses[pair[0]], accesses[pair[1]])
			answers[d.Certainty]++
			for _, run := range runs[i] {
				if err := contradiction(d, run[pair[0]], run[pair[1]]); err != nil {
					t.Errorf("%s\n\t%s, but see %v", text, describe(m, d), err)
					break
				}
			}
		}
	}
	t.Log(answers)
	if least := *nestCount / 10; answers[facts.None] < least || answers[facts.Certain] < least {
		t.Errorf("too few answers say anything: %v", answers)
	}
}
