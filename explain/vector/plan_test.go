package vector_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"loopls/loop"
)

const kernels = `int sums(float *y, const float *x, const float *gain, const int *v, int n) {
  int total = 0, top = 0; float last = 0;
#pragma clang loop vectorize_width(4) interleave_count(2)
  for (int i = 0; i < n; i++) {
    total += v[i];
    if (v[i] > top) top = v[i];
    float now = x[i];
    y[i] = (now - last) * *gain;
    last = now;
  }
  return total * top;
}
void patterns(float *restrict out, const float *pairs, const float *table, const int *index, int n) {
#pragma clang loop vectorize_width(16)
  for (int i = 0; i < n; i++)
    out[i] = pairs[2 * i] + table[index[i]];
}
int known[1024];
int find(int key) {
  for (int i = 0; i < 1024; i++)
    if (known[i] == key) return i;
  return -1;
}
`

func plan(t *testing.T, l loop.Loop) loop.Vectorized {
	t.Helper()
	for _, c := range l.MainCopies() {
		if v, ok := loop.Find[loop.Vectorized](c); ok {
			return v
		}
	}
	t.Fatalf("not vectorized: %s", l.Summary)
	return loop.Vectorized{}
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func patterns(v loop.Vectorized) (all []string) {
	for _, a := range v.Accesses {
		all = append(all, fmt.Sprint(a.Expr, " ", a.Pattern))
	}
	return all
}

func TestPlan(t *testing.T) {
	eachClang(t, func(t *testing.T, clang string) {
		loops := analyze(t, clang, "-O2 --target=x86_64-linux-gnu -march=x86-64-v4", kernels)
		sums := plan(t, loops[4])
		var carried, overlaps []string
		for _, c := range sums.Carried {
			carried = append(carried, strings.TrimSpace(c.Variable.String()+" "+c.Kind+" "+c.Operation))
		}
		for _, pair := range sums.Overlaps {
			overlaps = append(overlaps, min(pair[0].String(), pair[1].String())+" "+max(pair[0].String(), pair[1].String()))
		}
		expect(t, "carried", carried, "last recurrence", "top reduction max", "total reduction +")
		expect(t, "overlaps", overlaps, "gain y", "x y")
		expect(t, "accesses", patterns(sums), "*gain uniform", "v[i] contiguous", "x[i] contiguous", "y[i] contiguous")
		if sums.MinTrip < 8 || sums.Guard.Known() {
			t.Errorf("got %+v", sums)
		}

		mixed := plan(t, loops[15])
		expect(t, "accesses", patterns(mixed), "index[i] contiguous", "out[i] contiguous", "pairs[2 * i] strided", "table[index[i]] gathered")
		// The last pair is incomplete, so one iteration is always left to the remainder.
		if want := mixed.Width*mixed.Interleave + 1; mixed.MinTrip != want {
			t.Errorf("the vector body runs from %d on, want %d", mixed.MinTrip, want)
		}
	})
}

func TestEarlyExit(t *testing.T) {
	for _, target := range []string{avx2, "-O2 --target=aarch64-linux-gnu -march=armv8-a+sve"} {
		if v := plan(t, analyze(t, "clang-22", target, kernels)[20]); !v.EarlyExit {
			t.Errorf("%s: got %+v", target, v)
		}
	}
}

// Fixes are derived from these fields.
func TestSubjects(t *testing.T) {
	type cause struct {
		Detail   loop.Detail
		Subjects []string
		Proven   bool
		Column   loop.ByteColumn
	}
	bodies := map[string]cause{
		"for (int i = 0; i < s->n; i++) s->p[i]++;":       {loop.ReloadedBound, []string{"s->n", "s->p"}, false, 39},
		"for (int i = 0; i < n; i++) a[i] = b[k[i]];":     {loop.Overlap, []string{"a", "b"}, false, 34},
		"for (int i = 1; i < n; i++) a[i] *= a[i - 1];":   {"", []string{"a[i - 1]", "a[i]"}, true, 37},
		"for (int i = 0; i < n; i++) a[i] = sqrtf(b[i]);": {loop.SetsErrno, []string{"sqrtf"}, false, 36},
		"for (int i = 0; i < n; i++) a[k[i]] += 1;":       {loop.UnknownDistance, []string{"a[k[i]]"}, false, 37},
	}
	code := "float sqrtf(float); struct s { char *p; int n; };"
	lines := map[int]string{}
	for body := range bodies {
		code += fmt.Sprintf(" void f%d(struct s *s, float *a, float *b, int *k, int n) {\n%s }", len(lines), body)
		lines[len(lines)+2] = body
	}
	eachClang(t, func(t *testing.T, clang string) {
		for line, l := range analyze(t, clang, avx2, code) {
			r := l.MainCopies()[0].Refusal(loop.PassVectorize)
			if got, want := (cause{r.Detail, printed(r.Subjects), r.Proven, r.Column}), bodies[lines[line]]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, want %+v", lines[line], got, want)
			}
		}
	})
}

func TestOrderedReduction(t *testing.T) {
	const code = `float both(const float *a, const short *b, int n, int *peak) {
  float sum = 0; int top = 0, all = 0;
  for (int i = 0; i < n; i++) { top = b[i] > top ? b[i] : top; all += b[i]; sum += a[i]; }
  *peak = top * all;
  return sum;
}`
	// Without a remainder, variables that share a line cannot be told apart.
	apart := strings.NewReplacer("; all +=", ";\nall +=", "; sum +=", ";\nsum +=").Replace(code)
	for target, code := range map[string]string{"--target=aarch64-linux-gnu": code, "--target=riscv64-linux-gnu -march=rv64gcv": apart} {
		var carried []string
		for _, c := range plan(t, analyze(t, "clang-22", "-O2 "+target, code)[3]).Carried {
			carried = append(carried, fmt.Sprint(c.Variable, " ", c.Operation, " ", c.Ordered))
		}
		expect(t, target, carried, "all + false", "sum + true", "top max false")
	}
}

func printed(exprs []loop.Expr) (texts []string) {
	for _, e := range exprs {
		texts = append(texts, e.String())
	}
	return texts
}
