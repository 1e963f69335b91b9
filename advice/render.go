package advice

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"loopls/frontend"
)

// render turns a plan into edits. It reports false if the text leaves no safe place for a step.
func (s *site) render(p plan) (patch, bool) {
	edits, statements := s.locals(p)
	var options, bodyPragmas []string
	var dropped []frontend.Span
	special := ""
	for _, st := range p {
		edits, options, dropped = append(edits, st.edits...), union(options, st.options...), append(dropped, st.dropped...)
		if special = cmp.Or(special, st.special); st.statement != "" {
			statements = append(statements, st.statement)
		}
		if st.bodyPragma != "" {
			bodyPragmas = union(bodyPragmas, st.bodyPragma)
		}
	}
	// In this order, the body's brace closes before one around the whole loop, and statements stand before pragmas.
	if len(bodyPragmas) > 0 {
		more, ok := s.inBody(bodyPragmas)
		if edits = append(edits, more...); !ok {
			return patch{}, false
		}
	}
	if len(statements) > 0 {
		more, ok := s.before(statements, special != "")
		if edits = append(edits, more...); !ok {
			return patch{}, false
		}
	}
	edits, ok := merged(append(edits, s.pragmaEdits(options, dropped)...))
	result := patch{edits: edits, flags: p.flags()}
	if ok && special != "" {
		result.edits, result.lead, ok = s.specialize(special, edits)
	}
	// An edit travels as JSON, which would mangle a Latin-1 comment or string that it copies.
	ok = ok && !slices.ContainsFunc(result.edits, func(e edit) bool { return !utf8.ValidString(e.text) })
	return result, ok && len(result.edits)+len(result.flags) > 0
}

// rivals lists, for an option, the others that clang rejects beside it or that would undo it.
var rivals = map[string][]string{
	"unroll":       {"unroll_count", "nounroll"},
	"unroll_count": {"unroll", "nounroll"},
}

// pragmaEdits adds options to the loop's `clang loop` pragma, or to a new one, and removes others.
func (s *site) pragmaEdits(options []string, dropped []frontend.Span) []edit {
	var replaced []string
	for _, option := range options {
		replaced = append(append(replaced, root(option)), rivals[root(option)]...)
	}
	goes := func(o frontend.Option) bool {
		return slices.Contains(dropped, o.Span) || slices.Contains(replaced, o.Name)
	}
	var edits []edit
	added := strings.Join(options, " ")
	for _, p := range s.pragmas {
		if !s.editable(p) {
			continue
		}
		kept := slices.DeleteFunc(slices.Clone(p.Options), goes)
		takes := added != "" && p.Form == &frontend.Forms[0] && len(p.Options) > 0 && !slices.Contains(dropped, p.Span)
		switch {
		case !takes && (slices.Contains(dropped, p.Span) || len(kept) == 0 && len(p.Options) > 0):
			edits = append(edits, s.remove(p.Span))
		case takes || len(kept) < len(p.Options):
			var words []string
			for _, o := range kept {
				words = append(words, s.file.Source(o.Span))
			}
			if takes {
				words, added = append(words, added), ""
			}
			edits = append(edits, edit{frontend.Span{Start: p.Options[0].Start, End: p.Options[len(p.Options)-1].End}, strings.Join(words, " ")})
		}
	}
	if added != "" {
		edits = append(edits, s.lineBefore(s.start, s.pragmaIndent(), "#pragma clang loop "+added))
	}
	return edits
}

// pragmaIndent follows the file: many keep their pragmas in the first column.
func (s *site) pragmaIndent() string {
	for _, p := range slices.Concat(s.pragmas, s.file.Pragmas) {
		if s.file.Text[p.Start] == '#' {
			if s.indent(p.Start) == "" && s.startsLine(s.start) {
				return ""
			}
			break
		}
	}
	return s.indent(s.start)
}
