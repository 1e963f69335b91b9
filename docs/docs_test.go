package docs

import (
	"strings"
	"testing"
)

func TestSectionEndsAtTheNextHeading(t *testing.T) {
	section := Section("reasons.md", "fp-reorder")
	if heading, rest, _ := strings.Cut(section, "\n"); !strings.HasSuffix(heading, "`fp-reorder`") || rest == "" || strings.Contains(rest, "\n## ") {
		t.Errorf("got:\n%s", section)
	}
	if got := Section("reasons.md", "no-such-code") + Section("no-such-page.md", "call"); got != "" {
		t.Errorf("got:\n%s", got)
	}
}
