package records_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/analysis/records"
	"loopls/internal/testkit"
)

const gccSource = `void gain(float *restrict v, int n) {
  int i = 0;
  do v[i] *= 2;
  while (++i < n);
}
void block(float *restrict v) {
  for (int i = 0; i < 64; i++) v[i] *= 2;
}
`

func TestGCCsReports(t *testing.T) {
	const noRemainder = "not vectorized: the cost model of -O2"
	for flag, want := range map[string][]string{
		"-fsave-optimization-record":                 {noRemainder, "vectorized 4×1"},
		"-fopt-info-vec-all-internals=a.optinfo":     {noRemainder, "vectorized 4×1"},
		"-fdump-tree-vect-details":                   {noRemainder, "vectorized 4×1"},
		"-fopt-info-vec-optimized-missed=a.opt-info": {"not vectorized: the report has only GCC's last try", "vectorized"},
	} {
		t.Run(flag, func(t *testing.T) {
			dir := t.TempDir()
			t.Chdir(dir)
			testkit.Output(t, "gcc-12", "-O2", "-c", flag, testkit.Write(t, dir, "a.c", gccSource))
			found, err := records.Find([]string{dir})
			if err != nil || len(found) != 1 {
				t.Fatal(found, err)
			}
			reader := records.NewReader(dir)
			reader.Add(t.Context(), found[0])
			loops := reader.Units(1)[0].Loops
			var got []string
			for _, l := range loops {
				got = append(got, l.Summary)
			}
			if !slices.EqualFunc(got, want, strings.HasPrefix) || loops[0].Line != 3 {
				t.Errorf("got %q, want %q from line 3 on", got, want)
			}
		})
	}
}

func TestDamagedRecordOfGCC(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	testkit.Output(t, "gcc-12", "-O2", "-c", "-fsave-optimization-record", testkit.Write(t, dir, "a.c", gccSource))
	path := filepath.Join(dir, "a.c.opt-record.json.gz")
	if err := os.Truncate(path, 500); err != nil {
		t.Fatal(err)
	}
	reader := records.NewReader(dir)
	reader.Add(t.Context(), path)
	if units := reader.Units(1); len(units) != 1 || len(units[0].Errors) != 1 {
		t.Errorf("got %v, want one error", units)
	}
}
