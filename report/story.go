package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// Story tells everything about one loop: hover, the lens's click and explain all show it.
// The inspection may be nil.
func Story(u loop.Unit, l loop.Loop, inspection *loop.Inspection) Document {
	t := teller{unit: u, loop: l}
	if inspection != nil {
		t.loop.Copies, t.bodies = inspection.Loop.Copies, inspection.Copies
	}
	story := Document{{Title: "Trip count:", Text: join(separator, TripText(l.Trip), ProfileText(l.Profile))}}
	story = slices.Concat(story, t.copies(), timeStory(l))
	for _, s := range []Section{
		{Title: "Warnings", Items: lists.Map(l.Warnings, func(w loop.Warning) string { return join(" ", w.Message, t.place(w.Position)) })},
		{Title: "Hints", Items: lists.Map(l.Hints, HintText)},
		{Title: "Fixes", Items: lists.Map(l.Fixes, FixText)},
		{Title: when(l.NoFix != "", "No fix:"), Text: l.NoFix},
	} {
		if len(s.Items) > 0 || s.Text != "" {
			story = append(story, s)
		}
	}
	return append(story, Section{
		Text:  join(separator, OriginText(l.Origin), Toolchain(u)),
		Items: lists.Map(u.Notes, func(n loop.Note) string { return n.Message }),
	})
}

var origins = map[loop.Origin]string{
	loop.FromLibrary:  "the main loop of this library call",
	loop.FromCompiler: "a loop that the compiler made",
}

// OriginText says where a loop came from, or returns "" if the user wrote it.
func OriginText(o loop.Origin) string { return origins[o] }

// A build is what made a unit's code.
type build struct{ compiler, target, cpu, level string }

func buildOf(u loop.Unit) build {
	b := build{compiler: u.Compiler, target: u.Target, cpu: u.CPU}
	for _, flag := range u.Flags {
		if strings.HasPrefix(flag, "-O") {
			b.level = flag
		}
	}
	return b
}

// Toolchain names the compiler, target, CPU and level of a unit.
func Toolchain(u loop.Unit) string {
	b := buildOf(u)
	return join(separator, b.compiler, b.target, b.cpu, b.level)
}

// TripText puts a trip count into words.
func TripText(t loop.Trip) string {
	if t.Shared && t.Known() {
		t.Shared = false
		return TripText(t) + ", shared among threads"
	}
	if t.Joined && t.Known() {
		t.Joined = false
		return TripText(t) + " for the whole nest"
	}
	if t.IfNoWrap.Known() {
		return code(t.IfNoWrap.String()) + " if nothing wraps" + when(t.Kind == loop.AtMost, "; "+cmp.Or(when(t.Expr.Equal(t.IfNoWrap), "never more"), "at most "+code(t.Expr.String())))
	}
	return cmp.Or(when(t.Kind == loop.Exact, code(t.Expr.String())), when(t.Kind == loop.AtMost, "at most "+code(t.Expr.String())), "unknown")
}

// ProfileText says what a profile measured of a loop, or returns "" without one.
func ProfileText(p *loop.Profile) string {
	switch {
	case p == nil:
		return ""
	case p.Sampled:
		return join(", ", when(p.AverageTrip > 0, fmt.Sprintf("about %.0f on average", p.AverageTrip)), Count(int(p.Hotness), "sample")+" in the profile")
	case p.Hotness == 0:
		return "never ran in the profile"
	}
	return fmt.Sprintf("measured %g on average, %s in all", p.AverageTrip, Count(int(p.Hotness), "iteration"))
}

// FixText says what a fix does, what it gains and what it asks the user to vouch for.
func FixText(f loop.Fix) string {
	return f.Title + when(f.Gain > 0, ", "+GainText(f)) + when(f.Promise != "", ". You promise: "+f.Promise)
}

// GainText words an estimated speed-up.
func GainText(f loop.Fix) string {
	if f.Gain == 1 {
		return "about as fast"
	}
	return fmt.Sprintf("an estimated %g× as fast", f.Gain) + when(f.Guarded, " where that condition holds")
}

// HintText is HintVerdict with the metadata that the hint became.
func HintText(h loop.Hint) string {
	return join(" ", HintVerdict(h), when(len(h.Metadata) > 0, "(metadata: "+strings.Join(lists.Map(h.Metadata, code), ", ")+")"))
}

// A teller writes the story of one loop.
type teller struct {
	unit   loop.Unit
	loop   loop.Loop
	bodies []loop.Body
}

// isHere reports whether a position is none, or on the loop's own line.
func (t teller) isHere(p loop.Position) bool {
	return p.Line == 0 || p.File == t.loop.File && p.Line == t.loop.Line
}

// place names a position as briefly as the reader of this loop needs.
func (t teller) place(p loop.Position) string {
	switch {
	case t.isHere(p):
		return ""
	case p.File == t.loop.File:
		return fmt.Sprintf("(line %d)", p.Line)
	}
	return parenthesized(code(fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line)))
}

// copies gives one section to each group of main copies that read alike, and one to all other copies.
func (t teller) copies() Document {
	type told struct {
		Section
		where      string
		size, cost string
	}
	var mains, others []told
	for i, c := range t.loop.Copies {
		verdict := join(separator, lists.Map(shownVerdicts(c), phrase)...)
		size, cycles, limit := t.figures(i)
		if c.Role == loop.Main {
			mains = append(mains, told{Section{Title: verdict, Items: t.details(c)}, t.where(c), size, join(" ", cycles, limit)})
		} else if text := sideCopy(c, join(", ", size, cycles)); text != "" {
			others = append(others, told{Section: Section{Text: text}, where: t.where(c)})
		}
	}
	named := slices.ContainsFunc(t.loop.MainCopies(), t.isElsewhere)
	// Copies that would print the same lines are printed once.
	key := func(c told) string { return fmt.Sprint(c.Section) }
	where := func(group []told) string {
		return when(named, "in "+someOf(lists.Distinct(lists.Map(group, func(c told) string { return c.where })), mostPhrases))
	}
	var sections Document
	for _, group := range lists.GroupBy(mains, key) {
		s := group[0].Section
		s.Text = join(" ", where(group), when(len(group) > 1, parenthesized(Count(len(group), "copy"))))
		for i, c := range group {
			if len(group) == 1 {
				s.Items = append(s.Items, c.size, c.cost)
			} else if c.size != "" {
				s.Items = append(s.Items, fmt.Sprintf("copy %d%s: %s", i+1, when(named, ", in "+c.where), join(", ", c.size, c.cost)))
			}
		}
		s.Items = slices.DeleteFunc(s.Items, func(item string) bool { return item == "" })
		sections = append(sections, s)
	}
	if len(others) > 0 {
		sections = append(sections, Section{Title: "Other copies", Items: lists.Map(lists.GroupBy(others, key), func(group []told) string {
			return join(", ", group[0].Text, when(len(mains) > 1, where(group)))
		})})
	}
	return sections
}

// isElsewhere reports whether the loop's own function does not say all about where a copy is.
func (t teller) isElsewhere(c loop.Copy) bool {
	return c.Function != t.loop.Function || c.Variant != "" || !t.isHere(c.Call)
}

func (t teller) where(c loop.Copy) string {
	return join(" ", code(c.Function), when(c.Variant != "", "for "+c.Variant), t.place(c.Call))
}

// sideCopy describes a remainder or fallback, or returns "" if it is the plain scalar loop that one expects.
func sideCopy(c loop.Copy, figures string) string {
	var facts []string
	for _, v := range shownVerdicts(c) {
		if v.Kind != loop.LeftAsLoop && (v.Reason == nil || v.Pass == loop.PassHardwareLoop) {
			facts = append(facts, fullPhrase(v))
		}
	}
	text := join(separator, append(facts, figures)...)
	return when(text != "", string(c.Role)+": "+text)
}

func (t teller) details(c loop.Copy) []string {
	trip := t.loop.Trip
	var items []string
	if c.Trip != nil {
		trip = *c.Trip
		items = append(items, "trip count here: "+TripText(trip))
	}
	items = append(items, t.refusals(c)...)
	if t.loop.VectorBodyNeverRuns(c) {
		items = append(items, "the vector body never runs, so scalar code does every iteration")
	} else if !t.unit.HasNote(loop.RecordsOnly) {
		items = append(items, plan(c, trip)...)
	}
	items = append(items, hexagonDetails(c)...)
	items = append(items, hexagonShares(c, t.loop.Copies, trip)...)
	return items
}

func (t teller) refusals(c loop.Copy) []string {
	refused := slices.DeleteFunc(slices.Clone(c.Results), func(r loop.Result) bool {
		return r.Applied() || r.Pass == loop.PassVectorize && c.IsVectorCode()
	})
	// The title already says what was refused, unless that is several things or one that it leaves out.
	titled := len(refused) == 1 && slices.ContainsFunc(c.Verdicts(), func(v loop.Verdict) bool { return v.Reason != nil })
	var items []string
	for _, r := range refused {
		label := when(!titled, verb(r.Reason.Refused(r.Pass))+":")
		items = append(items, join(" ", label, r.Reason.Message, t.place(r.Reason.Position)))
		for _, related := range r.Reason.Related {
			items = append(items, join(" ", related.Message, t.place(related.Position)))
		}
		if r.Reason.Clang != "" && !strings.Contains(r.Reason.Message, r.Reason.Clang) {
			items = append(items, cmp.Or(Family(t.unit), "the compiler")+" says: “"+firstObjections(r.Reason.Clang)+"”")
		}
	}
	return lists.Distinct(items)
}

// firstObjections cuts short the list of symptoms that clang prints for one cause.
func firstObjections(words string) string {
	const shown = 2 // The later ones follow from the first.
	if parts := strings.Split(words, "; "); len(parts) > shown {
		return strings.Join(parts[:shown], "; ") + "; …"
	}
	return words
}

// figures is what an inspection or a backend run measured of copy i. Hexagon's packets are told elsewhere.
func (t teller) figures(i int) (size, cycles, limit string) {
	c := t.loop.Copies[i]
	if i < len(t.bodies) && t.bodies[i].Instructions > 0 {
		b := t.bodies[i]
		size = Count(b.Instructions, "instruction") + when(b.Elements > 1, fmt.Sprintf(" for %d elements", b.Elements))
		if b.Cycles > 0 && c.Machine == nil {
			cycles = fmt.Sprintf("about %.3g cycles per element", b.Cycles/float64(max(b.Elements, 1))) + when(b.Branches, " if every branch ran")
			limit = "(llvm-mca" + when(b.Model != "", " for "+b.Model) + ")" + when(b.Bottleneck != "", "; bottleneck: "+b.Bottleneck)
		} else if b.Cycles == 0 && b.Bottleneck != "" && c.Role == loop.Main {
			cycles = "bottleneck: " + b.Bottleneck
		}
	}
	switch {
	case c.SpillsAndReloads() > 0:
		size = join(", ", size, Count(c.Spills.Value(), "spill"), Count(c.Reloads.Value(), "reload"))
	case c.Spills != nil && size != "":
		size += ", no spills"
	}
	return size, cycles, limit
}
