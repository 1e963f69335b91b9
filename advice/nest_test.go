package advice

import (
	"strings"
	"testing"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/frontend"
	"loopls/internal/testkit"
)

// searchWith looks for a fix of a text's last loop, starting from a step that puts other text in the place of old.
func searchWith(t *testing.T, text, old, other string, shares ...float64) *search {
	t.Helper()
	a := analyzeText(t, "t.c", text, avx2)
	w := a.newWorkspace(t.Context())
	site := must(w.site(a.last()))(t)
	s := &search{tester: must(w.newTester(t.Context(), site))(t), goal: rewrite.VectorCode}
	start := strings.Index(text, old)
	step := edit.Step{Action: "restructure", Shares: shares, Edits: []edit.Edit{edit.Replace(frontend.Span{Start: start, End: start + len(old)}, other)}}
	if err := s.tryEach(t.Context(), stage{Site: site}, nil, []edit.Plan{{step}}, site.Loop, 1); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestANewNestGetsTheCuresThatItsLoopsLack(t *testing.T) {
	testkit.Slow(t)
	const (
		head  = "float sqrtf(float);\nint f(float *restrict out, const float *restrict in, int n, int state) {\n  "
		fused = "for (int i = 0; i < n; i++) { state = state * 3 + 1; out[i] = sqrtf(in[i]); }"
		split = "for (int i = 0; i < n; i++) state = state * 3 + 1;\n  for (int i = 0; i < n; i++) out[i] = sqrtf(in[i]);"
	)
	s := searchWith(t, head+fused+"\n  return state;\n}\n", fused, split)
	if s.found == nil {
		t.Fatal(s.failure)
	}
	if title := s.found.fix().Title; !strings.HasPrefix(title, "Restructure, and compile with `-fno-math-errno` → vectorized") {
		t.Errorf("the title is %q", title)
	}
}

func TestABorderThatGainsIsNoFix(t *testing.T) {
	testkit.Slow(t)
	const (
		head   = "void f(int *restrict a, int *restrict b, int n, int m) {\n  "
		whole  = "for (int i = 1; i < n; i++) a[i] += a[i - 1] * 3;"
		border = "for (int i = 0; i < m; i++) b[i] += 2;\n  " + whole
	)
	if s := searchWith(t, head+whole+"\n}\n", whole, border, 0, 1); s.found != nil {
		t.Errorf("got %q", s.found.fix().Title)
	}
}

func TestAHintThatMovesInwardIsPricedLikeTheOldNest(t *testing.T) {
	testkit.Slow(t)
	a := analyzeText(t, "t.c", `void f(float *restrict out, const float *restrict in, int h, int w) {
#pragma clang loop vectorize(enable)
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) out[y * w + x] = in[x] * 3;
}`, avx2)
	l := must(a.Fix(t.Context(), a.Result.Unit.Loops[0]))(t)
	if len(l.Fixes) != 1 || l.Fixes[0].Gain < 0.5 || l.Fixes[0].Gain > 2 {
		t.Errorf("the inner loop is vectorized before and after, but got %+v", l.Fixes)
	}
}

func TestPeelingAroundAnInnerLoopIsPricedLikeTheOldNest(t *testing.T) {
	testkit.Slow(t)
	a := analyzeText(t, "t.c", `#define AT(j, n) ((j) < 0 ? 0 : (j) > (n) - 1 ? (n) - 1 : (j))
void f(int *restrict out, const int *restrict in, int n) {
  for (int i = 0; i < n; i++) {
    int s = 0;
    for (int k = -2; k <= 2; k++) s += in[AT(i + k, n)];
    out[i] = s;
  }
}`, avx2)
	l := must(a.Fix(t.Context(), a.Result.Unit.Loops[0]))(t)
	if len(l.Fixes) == 0 || l.Fixes[0].Gain < 8 {
		t.Errorf("eight lanes take the place of scalar code with clamps, but got %+v", l.Fixes)
	}
}
