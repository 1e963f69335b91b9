package buffer

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const utf16Kind = protocol.PositionEncodingKindUTF16

// marked returns a text without its ^, and the offset of that, or -1.
func marked(s string) (*Text, int) {
	return New([]byte(strings.Replace(s, "^", "", 1)), utf16Kind), strings.Index(s, "^")
}

func TestFollow(t *testing.T) {
	for name, c := range map[string][2]string{
		"lines above":     {"a\n^for (;;)\n", "b\nc\na\n^for (;;)\n"},
		"line endings":    {"a\nb\n ^for (;;)\n", "a\r\nb\r\n ^for (;;)\r\n"},
		"header edited":   {"a\n^for (i;;)\nb", "a\n  ^for (before;;)\nb"},
		"reindented":      {"for (a)\n^for (b)\n", "\tfor (a)\n\t\t^for (b)\n"},
		"deleted":         {"a\n^for (;;)\nb\n", "a\nb\n"},
		"other keyword":   {"^for (;;)\n", "while (1)\n"},
		"neighbour added": {"^for (a)\n", " for (b)\n ^for (a)\n"},
		"neighbour kept":  {"^for (a)\nfor (b)\n", " for (b)\n"},
		"twin put before": {"a\n^for\n x\n", "a\nfor\n y\n^for\n x\n"},
		"twin put after":  {"a\n^for\n x\n", "a\n^for\n x\nfor\n x\n"},
		"twin in braces":  {"}\n^for {\n x\n}\n", "}\nfor {\n y\n}\n^for {\n x\n}\n"},
		"twin is left":    {"a\n^for\n x\nfor\n y\n", "a\nfor\n y\n"},
		"twin is deleted": {"a\nfor\n x\n^for\n y\n", "a\n^for\n y\n"},
		"outgrown twin":   {"f\n for\n  x\n}\ng\n ^for\n  y\n  z\n}\n", "g\n ^for\n  y\n  z\n}\nf\n for\n  x\n}\n"},
		"twins exchanged": {"f\n for\n  x\n}\ng\n ^for\n  y\n}\n", "g\n ^for\n  y\n}\nf\n for\n  x\n}\n"},
	} {
		from, offset := marked(c[0])
		to, want := marked(c[1])
		got, ok := Compare(from, to).Follow(offset)
		if ok != (want >= 0) || ok && got != want {
			t.Errorf("%s: got %d, %v, want %d", name, got, ok, want)
		}
	}
}

func TestReplace(t *testing.T) {
	text := New([]byte("é😀x\r\ny\rz"), utf16Kind)
	for want, r := range map[string][4]uint32{
		"é😀_\r\ny\rz": {0, 3, 0, 4},
		"é😀x_y\rz":    {0, 99, 1, 0},
		"é😀x\r\ny\r_": {2, 0, 3, 0},
		"é😀x\r\n_":    {1, 0, 99, 7},
		"":            {1, 0, 0, 0},
	} {
		got := ""
		start, end := protocol.Position{Line: r[0], Character: r[1]}, protocol.Position{Line: r[2], Character: r[3]}
		if edited, err := text.Replace(protocol.Range{Start: start, End: end}, "_"); err == nil {
			got = string(edited.Bytes())
		}
		if got != want {
			t.Errorf("%v: got %q, want %q", r, got, want)
		}
	}
}

// FuzzFollow checks that a position which is followed stands on the same token, and survives the trip to the editor.
func FuzzFollow(f *testing.F) {
	f.Add("for (;;)\r\n  x😀 for\n", "// é\nfor (;;)\n\tx😀 for")
	f.Add("a\r\n\r\n", "a\n\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		from, to := New([]byte(before), utf16Kind), New([]byte(after), utf16Kind)
		moves := Compare(from, to)
		for offset := range before {
			moved, ok := moves.Follow(offset)
			if !ok || from.Token(offset) == "" {
				continue
			}
			if to.Token(moved) != from.Token(offset) {
				t.Fatalf("%q at %d became %q at %d", from.Token(offset), offset, to.Token(moved), moved)
			}
			if back := from.Offset(from.Position(offset)); back != offset {
				t.Fatalf("offset %d came back as %d", offset, back)
			}
		}
	})
}
