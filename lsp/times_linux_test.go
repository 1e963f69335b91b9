package lsp_test

import (
	"os/exec"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

const busy = `volatile float sink;
void spin(void) {
  for (int i = 0; i < 50000000; i++)
    sink += 1;
}
int main(void) {
  spin();
  while (sink < 0)
    sink++;
}
`

func TestLensesShowTimeUntilTheFunctionIsEdited(t *testing.T) {
	testkit.Slow(t)
	s := start(t)
	path := s.open("busy.c", busy)
	s.wantLenses(path, "2:2 not vectorized.*", "7:2 not vectorized.*")

	measure := exec.Command("sh", "-c", clang+` -O2 -g busy.c && "$0" check --run ./a.out busy.c`, s.cmd.Path)
	measure.Dir, measure.Env, measure.Stderr = s.root, s.cmd.Env, t.Output()
	must(t, measure.Run())
	const timed = `^(9\d|100)% of time · not vectorized`
	s.awaitTitle(path, timed)
	wantMatch(t, "the hover", s.Hover(path, at(2, 3)), `(?s)Time:.*% of the run.*0% of that is in vector code`)

	elsewhere := "// A comment.\n" + strings.Replace(busy, "sink++", "sink += 2", 1)
	if file := s.resave(path, elsewhere); file.Loops[0].Time < 0.9 || file.Loops[1].Time != 0 {
		t.Errorf("after an edit to another function: %+v", file.Loops)
	}
	s.Replace(path, strings.Replace(elsewhere, "sink += 1", "sink += 3", 1))
	s.wantLenses(path, `3:2 not vectorized.*\(stale\)`, "8:2 not vectorized.*")
	if file := s.resave(path, strings.Replace(elsewhere, "sink += 1", "sink += 3", 1)); file.Loops[0].Time != 0 {
		t.Errorf("after an edit to its function: %+v", file.Loops)
	}
	wantMatch(t, "the lens after undoing the edit", s.resave(path, busy).Loops[0].Title, timed)
}
