package edit

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/internal/lists"
)

// RemovePragma returns the step that removes a whole pragma.
func RemovePragma(pragma frontend.Pragma) Step {
	return Step{Action: "remove %s", Subject: "#pragma " + pragma.Text, Removed: []frontend.Span{pragma.Span}}
}

// RemoveOptions removes the loop's options that match. A pragma that is itself a hint goes as a whole.
// It returns nil if none matches, or if one cannot go.
func (p *Place) RemoveOptions(matches func(frontend.Option) bool) Plan {
	var plan Plan
	for _, pragma := range lists.Filter(p.Pragmas, Editable) {
		if p.Reads != nil && !p.Reads(pragma) {
			continue
		}
		for _, o := range lists.Filter(pragma.Options, matches) {
			switch {
			case o.Spec == nil || o.Spec != pragma.Form.Own:
				plan = append(plan, Step{Action: "remove %s", Subject: p.File.Code(o.Span), Removed: []frontend.Span{o.Span}})
			case pragma.Threads:
				return nil
			default:
				plan = append(plan, RemovePragma(pragma))
			}
		}
	}
	return plan
}

// rivals lists, for an option, the others that clang rejects beside it or that would undo it.
var rivals = map[string][]string{
	"unroll":       {"unroll_count", "nounroll"},
	"unroll_count": {"unroll", "nounroll"},
}

// pragmaEdits adds options to the loop's `clang loop` pragma, or to a new one, and removes others.
func (p *Place) pragmaEdits(added []Option, removed []frontend.Span) []Edit {
	var replaced []string
	for _, o := range added {
		replaced = append(append(replaced, o.Name), rivals[o.Name]...)
	}
	stays := func(o frontend.Option) bool {
		return !slices.Contains(removed, o.Span) && !slices.Contains(replaced, o.Name)
	}
	var edits []Edit
	for _, pragma := range lists.Filter(p.Pragmas, Editable) {
		options := pragma.Options
		kept := lists.Map(lists.Filter(options, stays), func(o frontend.Option) string { return p.File.Source(o.Span) })
		if slices.Contains(removed, pragma.Span) {
			edits = append(edits, p.remove(pragma.Span))
			continue
		}
		takesAdded := len(added) > 0 && pragma.Form == frontend.ClangLoop && len(options) > 0
		if takesAdded {
			kept, added = append(kept, Spell(added)), nil
		}
		switch {
		case len(kept) == 0 && len(options) > 0:
			edits = append(edits, p.remove(pragma.Span))
		case takesAdded || len(kept) < len(options):
			edits = append(edits, Replace(frontend.Span{Start: options[0].Start, End: options[len(options)-1].End}, strings.Join(kept, " ")))
		}
	}
	if len(added) > 0 {
		edits = append(edits, p.lineBefore(p.Start, p.pragmaIndent(), "#pragma clang loop "+Spell(added)))
	}
	return edits
}

// pragmaIndent follows the file: many keep their pragmas in the first column.
func (p *Place) pragmaIndent() string {
	for _, pragma := range slices.Concat(p.Pragmas, p.File.Pragmas) {
		if p.File.Text[pragma.Start] == '#' {
			if p.indent(pragma.Start) == "" && p.startsLine(p.Start) {
				return ""
			}
			break
		}
	}
	return p.indent(p.Start)
}
