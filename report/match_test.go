package report

import (
	"slices"
	"strings"
	"testing"

	"loopls/loop"
)

// sketchedLoops makes loops from lines of the form "function | header | body".
func sketchedLoops(lines ...string) []loop.Loop {
	var loops []loop.Loop
	for _, line := range lines {
		parts := strings.Split(line, "|")
		loops = append(loops, loop.Loop{Function: parts[0], Origin: loop.Written, Sketch: loop.NewSketch(strings.Fields(parts[1]), strings.Fields(parts[2]))})
	}
	return loops
}

func TestMatch(t *testing.T) {
	const scale, sum, shift = "f | i < n | a [ i ] * = gain ;", "f | i < n | s + = a [ i ] * w [ i ] ;", "f | i < n | out [ i ] = in [ i ] > > 2 ;"
	before := sketchedLoops(scale, sum)
	for name, c := range map[string]struct {
		after []string
		want  []int
	}{
		"twin added first":         {[]string{shift, scale, sum}, []int{-1, 0, 1}},
		"twins swapped":            {[]string{sum, scale}, []int{1, 0}},
		"first twin removed":       {[]string{sum}, []int{1}},
		"edited, and one added":    {[]string{shift, "f | i < n | a [ i ] * = gain * 2 ;", "f | i < n | s + = a [ i ] * w [ i ] + bias ;"}, []int{-1, 0, 1}},
		"header edited":            {[]string{scale, "f | i < t -> n | s + = a [ i ] * w [ i ] ;"}, []int{0, 1}},
		"body rewritten":           {[]string{scale, "f | i < n | g ( )"}, []int{0, 1}},
		"replaced":                 {[]string{scale, "f | p | p = p -> next"}, []int{0, -1}},
		"function renamed":         {[]string{"g" + scale[1:], "g" + sum[1:]}, []int{0, 1}},
		"renamed, one edited":      {[]string{"g" + scale[1:], "g" + sum[1:] + " log ( s ) ;"}, []int{0, 1}},
		"moved to a helper":        {[]string{scale, "g" + sum[1:] + " log ( s ) ;"}, []int{0, 1}},
		"copied to a function":     {[]string{scale, sum, "g" + sum[1:]}, []int{0, 1, -1}},
		"unrelated function":       {[]string{scale, "g" + shift[1:]}, []int{0, -1}},
		"grown beside a near twin": {[]string{scale, "f | i < n | s + = a [ i ] * v [ i ] ;", sum + " if ( s > limit ) break ;"}, []int{0, -1, 1}},
	} {
		if got := Match(before, sketchedLoops(c.after...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestMatchLooksInsideAWrappingLoop(t *testing.T) {
	inner := "a [ j ] * = gain + bias ;"
	flat := sketchedLoops("f | i < n | a [ i ] * = gain + bias ;")
	nest := sketchedLoops("f | i < n | for ( j < n ) "+inner+" g ( i ) ;", "f | j < n | "+inner)
	nest[1].Depth++
	if wrapped, unwrapped := Match(flat, nest), Match(nest, flat); !slices.Equal(wrapped, []int{-1, 0}) || !slices.Equal(unwrapped, []int{1}) {
		t.Errorf("wrapped: %v, unwrapped: %v", wrapped, unwrapped)
	}
}

func TestMatchWithoutText(t *testing.T) {
	before := sketchedLoops("f| a | x + + ;", "f| a | y - - ;", "g| a | z ;")
	after := []loop.Loop{{Function: "f"}, {Function: "f"}, {Function: "g"}, {Function: "g"}}
	for i := range after {
		after[i].Origin = loop.Written
	}
	if got, want := Match(before, after), []int{0, 1, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
