package lsp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"loopls/internal/testkit"
	"loopls/lsp/lsptest"
)

func TestRehearsalIsShownOnlyForItsOwnText(t *testing.T) {
	testkit.Slow(t)
	const pause = time.Second // In which a rehearsal starts, and most likely ends.
	text := "#include \"step.h\"\n" + each
	for i := range 150 {
		text += strings.Replace(gain, "gain", fmt.Sprint("gain", i), 1)
	}
	vectorizable := strings.Replace(text, "notify(samples[j])", "samples[j] += STEP", 1)
	for name, test := range map[string]struct {
		afterPause func(s *session, file string) (saved string)
		vectorized bool
	}{
		"saved as it is": {func(*session, string) string { return vectorizable }, true},
		"edited again": {func(s *session, file string) string {
			other := strings.Replace(text, "notify(samples[j])", "notify(j)", 1)
			s.Replace(file, other)
			return other
		}, false},
		"header edited": {func(s *session, _ string) string {
			s.Open(s.write("step.h", "#define STEP j\n"), "#define STEP (notify(j), 1)\n")
			return vectorizable
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.write("step.h", "#define STEP j\n")
			file := s.open("large.c", text)
			everVectorized := func() (found bool) {
				s.Await("the updates", func(state *lsptest.State) bool {
					for _, update := range state.Files[file] {
						found = found || len(update.Loops) > 0 && strings.HasPrefix(update.Loops[0].Title, "vectorized")
					}
					return true
				})
				return found
			}
			s.Replace(file, vectorizable)
			if time.Sleep(pause); everVectorized() {
				t.Fatal("unsaved text was answered")
			}
			saved := test.afterPause(s, file)
			s.Analyzed(file, func() { s.Save(file, saved) })
			if got := everVectorized(); got != test.vectorized {
				t.Errorf("shown as vectorized: %v", got)
			}
		})
	}
}
