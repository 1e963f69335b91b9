package vector_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

// randomBody returns a loop over one array whose accesses lie a few elements apart.
func randomBody(r *rand.Rand) string {
	stride := 1 + r.IntN(4)/3
	element := func() string { return fmt.Sprintf("a[%d * i + %d]", stride, r.IntN(14)) }
	head := []string{"for (long i = 0; i < n; i++)", "for (long i = n; i > 0; i--)"}[r.IntN(2)]
	if r.IntN(2) == 0 {
		return fmt.Sprintf("%s %s = %s * 3 + b[i];", head, element(), element())
	}
	return fmt.Sprintf("%s { %s = b[i] * 5; b[i] += %s; }", head, element(), element())
}

// The warning must come exactly where a hinted loop computes something else than a plain one.
func TestWrongCodeByRunning(t *testing.T) {
	testkit.Slow(t)
	const loops = 60
	r := rand.New(rand.NewPCG(3, 7))
	var code, calls strings.Builder
	bodies := make([]string, loops)
	for i := range bodies {
		bodies[i] = randomBody(r)
		const signature = "__attribute__((noinline)) void %s%d(unsigned *a, unsigned *restrict b, long n) {\n#pragma clang loop %s\n%s }\n"
		fmt.Fprintf(&code, signature, "hinted", i, "vectorize(assume_safety) vectorize_width(4) interleave_count(2)", bodies[i])
		fmt.Fprintf(&code, signature, "plain", i, "vectorize(disable) interleave(disable)", bodies[i])
		fmt.Fprintf(&calls, "  compare(hinted%d, plain%d);\n", i, i)
	}
	program := code.String() + `
int putchar(int);
typedef void kernel(unsigned *, unsigned *restrict, long);
static void compare(kernel *hinted, kernel *plain) {
  unsigned m[2][600];
  for (unsigned i = 0; i < 600; i++) m[0][i] = m[1][i] = i * i * 2654435761u;
  hinted(m[0], m[0] + 400, 100);
  plain(m[1], m[1] + 400, 100);
  putchar(__builtin_memcmp(m[0], m[1], sizeof m[0]) ? 'X' : '.');
}
int main(void) {
` + calls.String() + "}\n"

	eachClang(t, func(t *testing.T, clang string) {
		dir := t.TempDir()
		binary := filepath.Join(dir, "run")
		testkit.Output(t, clang, "-O2", "-w", testkit.Write(t, dir, "run.c", program), "-o", binary)
		outcomes := testkit.Output(t, binary)
		if wrong := strings.Count(outcomes, "X"); wrong < loops/10 || wrong > loops*9/10 {
			t.Fatalf("the loops are too much alike: %s", outcomes)
		}
		found := analyze(t, clang, "-O2", program)
		for i, body := range bodies {
			if warned := len(messages(found[6*i+3], string(loop.WrongCode))) > 0; warned != (outcomes[i] == 'X') {
				t.Errorf("%s: warned is %v, but the run gave %c", body, warned, outcomes[i])
			}
		}
	})
}
