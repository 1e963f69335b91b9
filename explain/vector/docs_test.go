package vector_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/docs"
	"loopls/internal/testkit"
	"loopls/loop"
)

func TestManualExamples(t *testing.T) {
	testkit.Slow(t)
	codes := strings.Fields(`dependence may-alias stride fp-reorder call recurrence uncountable early-exit control-flow unsupported-operation
		instrumentation not-profitable outer-loop disabled not-compiled untraced reorders-floats wrong-code scalarized dead-vector-loop slower`)
	example := regexp.MustCompile("(?s)```c\n(?:// (-[^\n]*)\n)?(.*?)```")
	for _, code := range codes {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			examples := example.FindAllStringSubmatch(docs.Section("reasons.md", code), -1)
			if len(examples) == 0 {
				t.Fatal("no example")
			}
			for _, e := range examples {
				before, after, found := strings.Cut(e[2], "// "+code+":")
				if !found {
					t.Fatalf("no comment in %s", e[2])
				}
				want, _, _ := strings.Cut(after, "\n")
				flags := avx2 + " " + e[1]
				if strings.Contains(e[1], "--target") {
					flags = "-O2 " + e[1]
				}
				said := messages(analyze(t, "clang-22", flags, e[2])[strings.Count(before, "\n")+1], code)
				if !slices.ContainsFunc(said, func(message string) bool { return strings.Contains(message, strings.TrimSpace(want)) }) {
					t.Errorf("want%s, got %q", want, said)
				}
			}
		})
	}
}

// messages returns those of a loop's refusals and warnings that have a code.
func messages(l loop.Loop, code string) []string {
	var said []string
	for _, c := range l.MainCopies() {
		if reason := c.Refusal(loop.PassVectorize); reason != nil && string(reason.Code) == code {
			said = append(said, reason.Message)
		}
	}
	for _, w := range l.Warnings {
		if string(w.Code) == code {
			said = append(said, w.Message)
		}
	}
	return said
}
