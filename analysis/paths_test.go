package analysis

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain"
)

func TestPathThatIsNotUTF8IsRefused(t *testing.T) {
	a, dir := New(Options{}), t.TempDir()
	latin1 := testkit.Write(t, dir, "caf\xe9.c", "void halve(float *v, int n) { while (n--) v[n] /= 2; }\n")
	for _, file := range []string{latin1, testkit.Write(t, dir, "includer.c", "#include \"caf\xe9.c\"\n")} {
		in, err := a.Freeze(t.Context(), Request{File: file, Settings: toolchain.Settings{Clang: testkit.Clangs[0]}})
		if err != nil {
			t.Fatal(err)
		}
		result, err := a.Analyze(t.Context(), in)
		if err != nil || len(result.Unit.Errors) != 1 || !strings.Contains(result.Unit.Errors[0].Message, `caf\xe9.c": clang cannot report`) {
			t.Errorf("%q: got %+v, %v", file, result.Unit, err)
		}
	}
}
