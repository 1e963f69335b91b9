package edit

import (
	"strings"

	"loopls/internal/lists"
)

// Title says what the plan does, starting in lower case.
func (p Plan) Title() string {
	return strings.Join(lists.Map(lists.GroupBy(p, func(s Step) string { return s.Action }), func(alike []Step) string {
		if len(alike) > 1 && alike[0].Actions != "" {
			return about(alike[0].Actions, alike)
		}
		return about(alike[0].Action, alike)
	}), ", and ")
}

// Promises returns what the user must vouch for, each once.
func (p Plan) Promises() []string {
	promising := lists.Filter(p, func(s Step) bool { return s.Promise != "" })
	return lists.Map(lists.GroupBy(promising, func(s Step) string { return s.Promise }), func(alike []Step) string {
		return about(alike[0].Promise, alike)
	})
}

// about fills the subjects of steps into a phrase.
func about(phrase string, steps []Step) string {
	subjects := lists.Distinct(lists.Map(steps, func(s Step) string { return Quote(s.Subject) }))
	return strings.Replace(phrase, "%s", Enumerate(subjects, "and"), 1)
}

// Quote marks source text in a message.
func Quote(text string) string { return "`" + text + "`" }

// Enumerate writes "a, b and c".
func Enumerate(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
