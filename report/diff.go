package report

import (
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"loopls/internal/lists"
	"loopls/loop"
)

// Edited returns a file's text with edits made. It is an error if they overlap, or lie outside the text.
func Edited(text []byte, edits []loop.Edit) (string, error) {
	return udiff.Apply(string(text), lists.Map(edits, func(e loop.Edit) udiff.Edit {
		return udiff.Edit{Start: e.Start, End: e.End, New: e.Text}
	}))
}

// Diff returns edits of one file as a unified diff for `patch -p1`, which is empty if they change nothing.
// The path is the one to print. The diff has the file's own bytes, so make it printable before it goes to a terminal.
func Diff(path string, text []byte, edits []loop.Edit) (string, error) {
	before := string(text)
	after, err := Edited(text, edits)
	if err != nil {
		return "", err
	}
	// An edit may rewrite a whole nest, of which most lines stay.
	changes := udiff.Lines(before, after)
	return udiff.ToUnified(diffLabel("a/", path), diffLabel("b/", path), before, changes, udiff.DefaultContextLines)
}

// diffLabel ends a name that has a space with a tab, which tells patch where it ends.
func diffLabel(side, path string) string {
	label := side + Printable(strings.TrimPrefix(filepath.ToSlash(path), "/"))
	if strings.Contains(label, " ") {
		return label + "\t"
	}
	return label
}

// PrintableDiff is Printable for each line of a diff, but keeps its tabs.
func PrintableDiff(diff string) string {
	lines := strings.Split(strings.ReplaceAll(diff, "\r\n", "\n"), "\n")
	return strings.Join(lists.Map(lines, func(line string) string {
		return strings.Join(lists.Map(strings.Split(line, "\t"), Printable), "\t")
	}), "\n")
}
