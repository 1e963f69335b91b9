package results

import (
	"strings"
	"testing"
)

func printed(text string) Results {
	return Results{Streams: []Stream{{Name: "out", Data: []byte(text)}}}
}

func TestDifference(t *testing.T) {
	for _, c := range []struct {
		want, got  string
		tolerance  float64
		difference string
	}{
		{"1.0 x\n", "1.0 x\n", 0, ""},
		{"a\n1.0\n", "a\n1.00\n", 0, `out has "1.00" in line 2, not "1.0"`},
		{"a\n", "a", 0, "line ends"},
		{"a\n", "a\nb\n", 0.1, "line 2"},
		{"sum=100.0,  -2e3\n", "sum=100.01, -2000.1\n", 1e-3, ""},
		{"  9.9999\n", " 10.0000\n", 1e-3, ""},
		{"100.0\n", "100.2\n", 1e-3, "line 1"},
		{"1.0\n", "-1.0\n", 0.5, "line 1"},
		{"0.0\n", "-0.0\n", 1e-9, ""},
		{"1.0\n", "nan\n", 0.5, "line 1"},
		{"1e308\n", "1e999\n", 0.5, "line 1"},
		{"1 2\n", "1\n", 0.5, "line 1"},
		{"frame1000\n", "frame1001\n", 0.1, "line 1"},
		{"0x1000\n", "0x1001\n", 0.1, "line 1"},
		{"\x001000", "\x001001", 0.1, "differs at byte 5 (it is no text"},
	} {
		got := printed(c.want).Difference(printed(c.got), c.tolerance)
		if (got == "") != (c.difference == "") || !strings.Contains(got, c.difference) {
			t.Errorf("%q against %q within %g: got %q, want %q", c.got, c.want, c.tolerance, got, c.difference)
		}
	}
}

func TestStatusAndMissingFiles(t *testing.T) {
	failed, unwritten := printed("1"), printed("1")
	failed.Status, unwritten.Streams[0].Missing = 3, true
	for want, got := range map[string]Results{"the exit status is 3, not 0": failed, "out is not written": unwritten} {
		if difference := printed("1").Difference(got, 0.5); difference != want {
			t.Errorf("got %q, want %q", difference, want)
		}
	}
}
