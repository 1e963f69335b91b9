// Package results holds what a run of a program left behind, and says whether two runs left the same.
package results

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Results are those of one run.
type Results struct {
	Status  int
	Streams []Stream // Standard output, and then each output file.
}

// A Stream is standard output, or a file.
type Stream struct {
	Name    string
	Data    []byte
	Missing bool // The run did not write the file.
}

// Difference describes the first way in which got departs from r, or returns "".
// With a tolerance, numbers in text may differ by that part of the larger, and blanks are free.
func (r Results) Difference(got Results, tolerance float64) string {
	if got.Status != r.Status {
		return fmt.Sprintf("the exit status is %d, not %d", got.Status, r.Status)
	}
	for i, want := range r.Streams {
		if difference := want.difference(got.Streams[i], tolerance); difference != "" {
			return want.Name + " " + difference
		}
	}
	return ""
}

func (s Stream) difference(got Stream, tolerance float64) string {
	switch {
	case got.Missing && !s.Missing:
		return "is not written"
	case bytes.Equal(s.Data, got.Data):
		return ""
	case bytes.IndexByte(s.Data, 0) >= 0:
		where := fmt.Sprintf("differs at byte %d", commonLength(s.Data, got.Data)+1)
		if tolerance > 0 {
			return where + " (it is no text, so only --check can allow for rounding)"
		}
		return where
	}
	want, have := s.Data, got.Data
	for line := 1; len(want) > 0 || len(have) > 0; line++ {
		var wantLine, haveLine []byte
		wantLine, want, _ = bytes.Cut(want, []byte("\n"))
		haveLine, have, _ = bytes.Cut(have, []byte("\n"))
		if !bytes.Equal(wantLine, haveLine) && (tolerance == 0 || !closeLines(wantLine, haveLine, tolerance)) {
			at := commonLength(wantLine, haveLine)
			return fmt.Sprintf("has %q in line %d, not %q", excerpt(haveLine, at), line, excerpt(wantLine, at))
		}
	}
	if tolerance == 0 {
		return "differs in its last line ends"
	}
	return ""
}

func commonLength(a, b []byte) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func excerpt(line []byte, at int) []byte {
	const reach = 20 // Enough for the whole of a double.
	return line[max(at-reach, 0):min(at+reach, len(line))]
}

// token matches a number, a word or another character. A word takes its digits with it, as in x86 or 0x1f.
var token = regexp.MustCompile(`0[xX]\w+|([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|\w+|\S`)

func closeLines(a, b []byte, tolerance float64) bool {
	as, bs := token.FindAllSubmatch(a, -1), token.FindAllSubmatch(b, -1)
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		if !bytes.Equal(as[i][0], bs[i][0]) && !closeNumbers(as[i][1], bs[i][1], tolerance) {
			return false
		}
	}
	return true
}

func closeNumbers(a, b []byte, tolerance float64) bool {
	x, errX := strconv.ParseFloat(string(a), 64)
	y, errY := strconv.ParseFloat(string(b), 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= tolerance*max(math.Abs(x), math.Abs(y))
}
