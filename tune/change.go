package tune

import (
	"fmt"
	"maps"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/speedup"
	"loopls/report"
)

// A Change is one candidate, and what became of it. It edits one file, changes the whole build, or both.
type Change struct {
	Place, Function string // Of its loop, if it has edits.
	Action, Promise string
	Flags           []string

	Kept   bool
	Gain   speedup.Estimate // Over the best variant before it. It has no Pairs if the change was not timed.
	Remark string           // Why it was rejected, or how its gain is to be read.

	file   string
	edits  []loop.Edit // Of the text that its round began with.
	c, cxx []string    // The words that start another compiler, if it has one.
	group  string      // Changes of one group are alternatives.
	rival  *variant    // What it was last tried against, if it was.
	rounds bool        // It may change floating-point results though its promise holds.
}

// Edits reports whether the change is a part of the patch.
func (c *Change) Edits() bool { return len(c.edits) > 0 }

// excludes reports whether two changes cannot both be made. An edit that both have, such as a restrict, is made once.
func (c *Change) excludes(other *Change) bool {
	if c.group == other.group {
		return true
	}
	return c.file == other.file && slices.ContainsFunc(c.edits, func(a loop.Edit) bool {
		return slices.ContainsFunc(other.edits, func(b loop.Edit) bool { return a != b && a.Start <= b.End && b.Start <= a.End })
	})
}

// untried leaves out repetitions, and the changes that were tried before with the same compiler and flags.
// One that got no time before takes its own place in the report.
func (t *tuner) untried(changes []*Change, under recipe) (fresh []*Change) {
	for _, c := range changes {
		identity := c.identity(under)
		earlier := t.proposed[identity]
		if earlier != nil && (earlier.rival != nil || slices.Contains(fresh, earlier)) {
			continue
		}
		t.report.Changes = slices.DeleteFunc(t.report.Changes, func(listed *Change) bool { return listed == earlier })
		t.proposed[identity], fresh = c, append(fresh, c)
	}
	return fresh
}

// identity is the same for a change that is proposed again under the same build, though other edits have moved it.
func (c *Change) identity(under recipe) string {
	texts := lists.Map(c.edits, func(e loop.Edit) string { return e.Text })
	return fmt.Sprintf("%q %q %q %q", c.group, texts, c.Flags, under.choices)
}

func (c *Change) functionKey() string { return c.file + " " + c.Function }

// apply returns a recipe with changes made that do not exclude each other.
func (t *tuner) apply(base recipe, changes []*Change) (recipe, error) {
	r := recipe{texts: map[string][]byte{}, choices: base.choices}
	maps.Copy(r.texts, base.texts)
	edits := map[string][]loop.Edit{}
	for _, c := range changes {
		r.choices.Flags = lists.Distinct(slices.Concat(r.choices.Flags, c.Flags))
		if c.c != nil {
			r.choices.C, r.choices.CXX = c.c, c.cxx
		}
		if c.Edits() {
			edits[c.file] = append(edits[c.file], c.edits...)
		}
	}
	for name := range edits {
		text, edited := base.texts[name]
		if !edited {
			text = t.sources[name]
		}
		after, err := report.Edited(text, lists.Distinct(edits[name]))
		if err != nil {
			return recipe{}, &rejection{why: "overlaps another change"}
		}
		r.texts[name] = []byte(after)
	}
	return r, nil
}
