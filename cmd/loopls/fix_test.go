package main

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestFixListsDiffsAndAppliesOne(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	const text = "\ufeff// caf\xe9\r\nfloat sqrtf(float);\r\n" +
		"void roots(float *restrict v, int n) {\r\n\tfor (int i = 0; i < n; i++)\r\n\t\tv[i] = sqrtf(v[i]);\r\n}\r\n" +
		"void clear(char **row, int n) {\r\n\tfor (int i = 0; i < n; i++)\r\n\t\t(*row)[i] ^= 1;\r\n}\r\n"
	write(t, "my file.c", text)
	fix := func(args ...string) outcome {
		return invoke(t, append(append([]string{"fix", "--clang", "clang-22", "--target", "x86-64-v3"}, args...), "--", "-O2")...)
	}
	fix("my file.c").expect(t, 0, "my file.c:4:2 in roots", "Fix 1: Compile with", "  flags: -fno-math-errno", "  gain: an estimated",
		"Fix 2: ", "  promise: ", "--- a/my file.c\t\n", "-\t\t(*row)[i] ^= 1;\r\n")
	fix("my file.c", "--apply", "1").expect(t, 2, "edits no source", "-fno-math-errno")
	fix("my file.c:4", "--apply", "2").expect(t, 2, "there is no fix 2: 1 fix found")
	fix("my file.c", "--apply", "0").expect(t, 2, "at least 1")
	fix(".").expect(t, 2, "is a folder")
	if read(t, "my file.c") != text {
		t.Fatal("the file has changed")
	}

	// What --apply writes is what the diff said.
	listed := fix("my file.c:8").expect(t, 0).out
	first, _, _ := strings.Cut(listed, "\nFix 2")
	write(t, "first.diff", first)
	tool(t, "patch --binary -p1 -o patched.c -i first.diff")
	fix("my file.c:8", "--apply", "1").expect(t, 0, "applied: ", "You promise")
	if got := read(t, "my file.c"); got == text || got != read(t, "patched.c") {
		t.Errorf("it wrote\n%q\nafter it showed\n%s", got, listed)
	}
}
