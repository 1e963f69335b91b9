package edit

import (
	"math/rand/v2"
	"strings"
	"testing"

	"loopls/frontend"
)

// randomEdits returns edits of a text of some length, as a Patch has them.
func randomEdits(random *rand.Rand, length int, letter string) []Edit {
	var edits []Edit
	for start := random.IntN(6); start <= length; {
		end := min(start+random.IntN(4), length)
		edits = append(edits, Replace(frontend.Span{Start: start, End: end}, strings.Repeat(letter, random.IntN(4))))
		start = end + 1 + random.IntN(6)
	}
	return edits
}

func TestThenDoesWhatBothPatchesDo(t *testing.T) {
	random, text := rand.New(rand.NewPCG(1, 2)), []byte("abcdefghijklmnopqrst")
	for range 2000 {
		first := Patch{Edits: randomEdits(random, len(text), "1"), Nest: frontend.Span{End: len(text)}}
		edited := Apply(text, first.Edits, 0)
		second := Patch{Edits: randomEdits(random, len(edited), "2")}
		both := first.Then(second, edited)
		got, want := Apply(text, both.Edits, 0), Apply(edited, second.Edits, 0)
		if string(got) != string(want) {
			t.Fatalf("%v, then %v: got %s, want %s", first.Edits, second.Edits, got, want)
		}
		if nest := both.NewNest(both.Edits); nest != (frontend.Span{End: len(want)}) {
			t.Fatalf("%v, then %v: the nest is %v of %d bytes", first.Edits, second.Edits, nest, len(want))
		}
	}
}
