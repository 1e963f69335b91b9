package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestExploreRanksAndApplies(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	const text = "\ufeffvoid sums(int *a, int rows, int n) {\r\n  while (rows--)\r\n    for (int i = 1; i < n; i++)\r\n      a[i] += a[i - 1];\r\n}\r\n"
	write(t, "t.c", text)
	explore := func(args ...string) outcome {
		return invoke(t, append(append([]string{"explore", "--clang", "clang-22", "--target", "x86-64-v3"}, args...), "--", "-O2")...)
	}
	explore("t.c:3").expect(t, 0, "t.c:3:5 in sums", "At 48 iterations", "At 100000 iterations", "as written", "estimates from llvm-mca")
	explore("t.c:2").expect(t, 2, "innermost")
	explore("t.c:3", "--apply", "1").expect(t, 2, "--apply needs --trip")

	must(t, os.Link("t.c", "other.c"))
	refused := explore("t.c:3", "--trip", "7", "--apply", "3").expect(t, 2, "t.c was not written: it has other hard links")
	if strings.Contains(refused.err, "applied") || read(t, "t.c") != text {
		t.Errorf("a refused write changed the file, or claimed to: %s", refused.err)
	}
	must(t, os.Remove("other.c"))

	var all explorations
	must(t, json.Unmarshal([]byte(explore("t.c:3", "--trip", "7", "--apply", "3", "--format", "json").expect(t, 0, "applied: ").out), &all))
	ranking := all.Explorations[0].Rankings[0]
	want := strings.Replace(text, "    for", "    #pragma clang loop "+ranking.Candidates[2].Hint+"\r\n    for", 1)
	if got := read(t, "t.c"); ranking.Trip != 7 || got != want {
		t.Errorf("at %d iterations it wrote\n%s", ranking.Trip, got)
	}
}
