package tripcount_test

import (
	"flag"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"loopls/explain/tripcount"
	"loopls/internal/testkit"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the generated loops")
	programs = flag.Int("loops", 600, "how many loops to generate")
)

const (
	runsPerProgram = 30
	iterationCap   = 1000
)

func run(t testing.TB, stdin, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, stderr.String())
	}
	return string(out)
}

func lower(t testing.TB, clang, source string, flags ...string) string {
	t.Helper()
	return run(t, source, clang, append(flags, "-O2", "-w", "-g", "-S", "-emit-llvm", "-fno-discard-value-names",
		"-Xclang", "-disable-llvm-passes", "-Itestdata", "-o", "-", "-x", "c", "-")...)
}

// An observation is one entry into a loop: the variables then, and how often the body started.
type observation struct {
	count  int64
	capped bool
	values []string
}

var variables = []string{"A", "B", "S", "a", "b", "s", "i", "j", "k", "m", "n", "p", "e"}

func observe(t *testing.T, g generator, source string) [][]observation {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "loops")
	run(t, source, "clang-22", "-w", "-DRUN", "-DCAP="+strconv.Itoa(iterationCap), "-Itestdata", "-o", binary,
		"-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-base", "-fsanitize-trap=all", "-x", "c", "-")
	var input strings.Builder
	for i := range *programs * runsPerProgram {
		fmt.Fprintln(&input, i/runsPerProgram, g.argument(), g.argument(), g.argument()%9-1, g.IntN(50)-5, 2000+g.IntN(40), 2000+g.IntN(90))
	}
	observed, current := make([][]observation, *programs), 0
	for line := range strings.Lines(run(t, input.String(), binary)) {
		words := strings.Fields(line)
		number, err := strconv.Atoi(words[1])
		switch {
		case err != nil:
			t.Fatal(err)
		case words[0] == "test":
			current = number
		default:
			observed[current] = append(observed[current], observation{int64(number), words[0] == "capped", words[2:]})
		}
	}
	return observed
}

// evaluate uses Go's constants: they are unbounded, have min and max, and round a negative quotient the wrong way.
func evaluate(expr string, o observation) (constant.Value, error) {
	scope := types.NewPackage("", "")
	for i, name := range variables {
		value := constant.MakeFromLiteral(strings.TrimPrefix(o.values[i], "-"), token.INT, 0)
		if o.values[i][0] == '-' {
			value = constant.UnaryOp(token.SUB, value, 0)
		}
		scope.Scope().Insert(types.NewConst(token.NoPos, scope, name, types.Typ[types.UntypedInt], value))
	}
	result, err := types.Eval(token.NewFileSet(), scope, token.NoPos, strings.ReplaceAll(expr, "box->", ""))
	return result.Value, err
}

func check(p program, trip loop.Trip, observed []observation) error {
	for _, o := range observed {
		if o.capped && p.mayHang {
			continue
		}
		claimed, err := evaluate(trip.Expr.String(), o)
		if err != nil {
			return err
		}
		relation := token.GEQ
		if trip.Kind == loop.Exact && !o.capped {
			relation = token.EQL
		}
		if !constant.Compare(claimed, relation, constant.MakeInt64(o.count)) {
			return fmt.Errorf("that is %v, but it ran %d times with %v = %v", claimed, o.count, variables, o.values)
		}
	}
	return nil
}

func TestCountsAgreeWithRuns(t *testing.T) {
	testkit.Slow(t)
	g := generator{rand.New(rand.NewPCG(*seed, 0))}
	var all []program
	var source, table strings.Builder
	source.WriteString("#include \"harness.h\"\n")
	for i := range *programs {
		all = append(all, g.program())
		fmt.Fprintf(&source, "void f%d(unsigned long long A, unsigned long long B, unsigned long long S, struct box *box, int *p, int *e) %s\n", i, all[i].text)
		fmt.Fprintf(&table, "f%d, ", i)
	}
	observed := observe(t, g, source.String()+"test *tests[] = {"+table.String()+"};\n")
	for _, compile := range [][]string{{"clang-15"}, {"clang-19", "-fno-strict-aliasing"}, {"clang-22"}, {"clang-22", "-fsanitize=signed-integer-overflow"}} {
		module, err := ir.Parse(lower(t, compile[0], source.String(), compile[1:]...))
		if err != nil {
			t.Fatal(err)
		}
		counter, kinds, checked := tripcount.NewCounter(facts.New(module)), map[loop.TripKind]int{}, map[string]bool{}
		for i, p := range all {
			loops := module.Function("f" + strconv.Itoa(i)).Loops
			if len(loops) == 0 || len(loops) == 1 && strings.Contains(p.text, "for (j") {
				continue // Its body always leaves.
			}
			trip := counter.Trip(loops[len(loops)-1])
			if kinds[trip.Kind]++; trip.Kind == loop.Unknown {
				continue
			}
			checked[trip.Expr.String()] = true
			if err := check(p, trip, observed[i]); err != nil {
				t.Errorf("%s: %s\n\t%s %s: %v", compile[0], p.text, trip.Kind, trip.Expr.String(), err)
			}
		}
		t.Logf("%s: %v, %d different expressions", compile[0], kinds, len(checked))
		if kinds[loop.Unknown] > *programs/2 && len(compile) == 1 {
			t.Errorf("%s: most loops have no count: %v", compile[0], kinds)
		}
	}
}

func FuzzTrip(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(1, 0))}
	for range 4 {
		f.Add(lower(f, "clang-22", "#include \"harness.h\"\nvoid f(long A, long B, long S, struct box *box, int *p, int *e) "+g.program().text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		module, err := ir.Parse(text)
		if err != nil {
			return
		}
		counter := tripcount.NewCounter(facts.New(module))
		for _, function := range module.Functions {
			for _, l := range function.Loops {
				if trip := counter.Trip(l); (trip.Expr.String() == "") != (trip.Kind == loop.Unknown) {
					t.Errorf("got %+v", trip)
				}
			}
		}
	})
}
