package advice

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/frontend/ast"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/machine/cost"
)

// A suite is a file of kernels, and the way to run them.
type suite struct {
	file   string
	flags  []string
	driver []string // What else the compiler needs to make a program.
	runner []string
}

var (
	qemuDriver = []string{"testdata/hexagon_driver.c", "-c"}
	suites     = []suite{
		{"kernels.c", avx2, []string{"testdata/driver.c", "-lmvec", "-lm"}, nil},
		{"hexagon.c", hexagon, qemuDriver, []string{"qemu-hexagon"}},
		{"hvx.c", slices.Concat(hexagon, []string{"-mhvx", "-fvectorize", "-DONLY_ADD"}), qemuDriver, []string{"qemu-hexagon"}},
	}
)

// run returns the words that the driver prints for each kernel.
func (s suite) run(t *testing.T, text []byte, flags []string) map[string][]string {
	t.Helper()
	dir := t.TempDir()
	kernels, program := testkit.Write(t, dir, s.file, string(text)), filepath.Join(dir, "program")
	testkit.Output(t, testkit.Clangs[0], slices.Concat(s.flags, flags, []string{"-w", "-DKERNELS=" + strconv.Quote(kernels), "-o", program}, s.driver)...)
	if s.runner != nil {
		testkit.Output(t, "ld.lld-22", "-static", "-o", program+".elf", program)
		program += ".elf"
	}
	command := slices.Concat(s.runner, []string{program})
	printed := map[string][]string{}
	for line := range strings.Lines(testkit.Output(t, command[0], command[1:]...)) {
		words := strings.Fields(line)
		printed[words[0]] = words[1:]
	}
	return printed
}

// agree allows floats to differ in their last digits only if rounding may differ.
func agree(before, after []string, rounding bool) bool {
	return len(before) > 0 && slices.EqualFunc(before, after, func(a, b string) bool {
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		return a == b || rounding && strings.Contains(a, ".") && math.Abs(x-y) <= 1e-5*max(math.Abs(x), 1)
	})
}

func TestKernels(t *testing.T) {
	testkit.Slow(t)
	for _, s := range suites {
		t.Run(s.file, func(t *testing.T) {
			t.Parallel()
			a := analyze(t, filepath.Join("testdata", s.file), s.flags)
			loops, before := a.fixAll(t), s.run(t, a.Input.Text, nil)
			t.Run("are offered their fixes", func(t *testing.T) { wantMarkedFixes(t, a, loops) })
			t.Run("compute the same with each", func(t *testing.T) { s.wantSameResults(t, a, loops, before) })
			if s.runner == nil {
				t.Run("gain nothing more from a pragma or fast math", func(t *testing.T) { s.wantNoneMissed(t, a, loops, before) })
			}
		})
	}
}

func wantMarkedFixes(t *testing.T, a analyzed, loops []loop.Loop) {
	t.Helper()
	source := a.Result.Source()
	for _, l := range loops {
		_, marker, _ := strings.Cut(source.Source(source.Line(l.Line)), "// want: ")
		for want := range strings.SplitSeq(marker, " | ") {
			offered := slices.ContainsFunc(titles(l), func(title string) bool { return want != "" && strings.Contains(title, want) })
			if !offered && (want != "none" || len(l.Fixes) > 0 || l.NoFix == "") {
				t.Errorf("%s: want %q, got %q; %s; %s", l.Function, want, titles(l), l.Summary, l.NoFix)
			}
		}
	}
}

// wantSameResults makes one program of all fixes that have the same flags and are the nth of their kernel.
func (s suite) wantSameResults(t *testing.T, a analyzed, loops []loop.Loop, before map[string][]string) {
	t.Helper()
	programs := map[string]map[string]loop.Fix{}
	for _, l := range loops {
		for nth, fix := range l.Fixes {
			key := strings.Join(append([]string{strconv.Itoa(nth)}, fix.Flags...), " ")
			if programs[key] == nil {
				programs[key] = map[string]loop.Fix{}
			}
			programs[key][l.Function] = fix
		}
	}
	for key, fixes := range programs {
		var edits []loop.Edit
		for _, fix := range fixes {
			edits = append(edits, fix.Edits...)
		}
		slices.SortFunc(edits, func(x, y loop.Edit) int { return x.Start - y.Start })
		after := s.run(t, Apply(a.Input.Text, edits), strings.Fields(key)[1:])
		for kernel, fix := range fixes {
			if !agree(before[kernel], after[kernel], strings.Contains(fix.Promise, "differ")) {
				t.Errorf("%s computes something else after %q, which promises %q", kernel, fix.Title, fix.Promise)
			}
		}
	}
}

// wantNoneMissed applies each blunt remedy to the scalar kernels that got no vector code from a fix.
func (s suite) wantNoneMissed(t *testing.T, a analyzed, loops []loop.Loop, before map[string][]string) {
	t.Helper()
	source := a.Result.Source()
	var left []loop.Loop
	for _, l := range loops {
		if l.Refusals(loop.PassVectorize) != nil && !slices.ContainsFunc(l.Fixes, func(f loop.Fix) bool { return strings.HasPrefix(f.After, "vectorized") }) {
			left = append(left, l)
		}
	}
	base := must(analyzer.Try(t.Context(), a.Input, a.Result))(t)
	for _, remedy := range []string{"-ffast-math", "vectorize(enable)", "vectorize(assume_safety)", "vectorize_width(4)", "vectorize_predicate(enable)", "distribute(enable)"} {
		var edits []edit.Edit
		var flags []string
		for _, l := range left {
			if remedy[0] == '-' {
				flags = []string{remedy}
			} else {
				name, value, _ := strings.Cut(strings.TrimSuffix(remedy, ")"), "(")
				place := edit.NewPlace(l, ast.NewFile(source, nil), false)
				patch, _ := place.Render(edit.Plan{edit.AddOption(name, value)})
				edits = append(edits, patch.Edits...)
			}
		}
		in, _ := withFlags(a.Input, flags)
		in.Text = edit.Apply(in.Text, edits, 0)
		trial, after := must(analyzer.Try(t.Context(), in, a.Result))(t), s.run(t, in.Text, flags)
		for _, l := range left {
			i := slices.IndexFunc(loops, func(other loop.Loop) bool { return other.Position == l.Position })
			// Kahan's sum agrees on this input, but fast math removes its very purpose.
			forced := trial.Unit.Loops[i]
			if goals[rewrite.VectorCode].score(forced) == 0 || !agree(before[l.Function], after[l.Function], l.Function != "kahan") {
				continue
			}
			scalar, vector := must(base.Inspect(t.Context(), l))(t), must(trial.Inspect(t.Context(), forced))(t)
			run := cost.Run{Trip: usualTrip, Ideal: true}
			if was, is := run.PerIteration(scalar), run.PerIteration(vector); is < faster*was {
				t.Errorf("%s has no fix, but %s makes it %s: %.2f cycles, down from %.2f", l.Function, remedy, forced.Summary, is, was)
			}
		}
	}
}
