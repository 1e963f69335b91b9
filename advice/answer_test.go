package advice

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestTheObstacleLeadsWhereOnlyALastResortWasTried(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const text = "int f(const char *s, int n) { for (int i = 0; i < n; i++) if (!s[i]) return i; return -1; }"
	l := analyzeText(t, "t.c", text, avx2).fixLast(t)
	if want := obstacle(l) + "; if you compile with `-O3`"; !strings.HasPrefix(l.NoFix, want) {
		t.Errorf("got %q; %s", titles(l), l.NoFix)
	}
}
