package userfile

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"loopls/loop"
)

const byteOrderMark = "\ufeff"

// edited returns text with the edits made. Inserted lines end as the lines
// around them do, and a byte-order mark stays first.
func edited(text []byte, edits []loop.Edit) ([]byte, error) {
	first := len(text) - len(bytes.TrimPrefix(text, []byte(byteOrderMark)))
	inOrder := slices.SortedStableFunc(slices.Values(edits), func(a, b loop.Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
	var out []byte
	copied := 0
	for _, e := range inOrder {
		start, end := max(e.Start, first), max(e.End, first)
		if start < copied || end < start || end > len(text) {
			return nil, errors.New("the edits overlap, or reach past its end")
		}
		ending := lineEnding(text, start)
		out = append(out, text[copied:start]...)
		out = append(out, strings.NewReplacer("\r\n", ending, "\n", ending).Replace(e.Text)...)
		copied = end
	}
	return append(out, text[copied:]...), nil
}

// lineEnding returns what ends the line that holds offset, or else the line before it.
func lineEnding(text []byte, offset int) string {
	at := bytes.LastIndexAny(text[:offset], "\r\n")
	if next := bytes.IndexAny(text[offset:], "\r\n"); next >= 0 {
		at = offset + next
	}
	switch {
	case at < 0:
		return "\n"
	case bytes.HasPrefix(text[at:], []byte("\r\n")), bytes.HasSuffix(text[:at+1], []byte("\r\n")):
		return "\r\n"
	}
	return string(text[at])
}
