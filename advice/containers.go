package advice

import (
	"slices"
	"strings"

	"loopls/frontend"
)

// hoistSize copies a bound such as `c.size()` into a local, if the loop does nothing else to the container than subscript it.
func (s *site) hoistSize(earlier plan) (plan, bool) {
	if s.written == nil || !s.command.CXX {
		return nil, false
	}
	test := tokens(s.file.Lex(s.written.Condition))
	bound := strings.TrimPrefix(strings.Join(test[min(test.until(0, "<", "!")+1, len(test)):].words(), ""), "=")
	method, called := strings.CutSuffix(bound, "()")
	if name := lastField(method); !called || test.has("&", "|", "?") || pathPattern.FindString(method) != method || name != "size" && name != "length" {
		return nil, false
	}
	container := strings.TrimSuffix(method[:strings.LastIndexAny(method, ".>")], "-")
	code, words := s.tokens(), split(container)
	for i, t := range code {
		calls := t.IsName() && code.at(i+1) == "(" && !slices.Contains([]string{"for", "while", "if", lastField(method)}, t.Text)
		if calls || code.startsWith(i, words...) && !code.isMember(i) && code.at(i+len(words)) != "[" && !code.startsWith(i, split(bound)...) {
			return nil, false
		}
	}
	variables := namePattern.FindAllString(container, -1)
	if slices.ContainsFunc(s.facts.stores, func(store access) bool { return slices.Contains(variables, store.text) }) {
		return nil, false
	}
	l := &local{name: s.freshName(earlier, method), path: bound, uses: s.uses(bound)}
	l.declaration = "auto " + l.name + " = " + bound + ";"
	return plan{copyStep(bound, l)}, true
}

// restrictContainers tells clang that no element is part of the objects whose member functions the loop calls: first of each alone, then of all.
func (s *site) restrictContainers() ladder {
	var rungs ladder
	var pairs [][2]string
	for _, object := range union(nil, s.facts.passed...) {
		// A short string keeps its characters inside itself.
		if s.function == nil || slices.ContainsFunc(s.function.Parameters, func(p frontend.Parameter) bool {
			return p.Name == object && strings.Contains(strings.ToLower(s.file.Code(p.Span)), "string")
		}) {
			continue
		}
		pair := [2]string{object, object + "[…]"}
		if p, ok := s.restrict([][2]string{pair}); ok {
			rungs, pairs = append(rungs, p), append(pairs, pair)
		}
	}
	if len(pairs) > 1 {
		rungs = append(rungs, only(s.restrict(pairs))...)
	}
	return rungs
}
