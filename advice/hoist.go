package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/frontend"
)

// A local takes the place of an object that the loop read anew in each iteration.
type local struct {
	name, path  string
	declaration string
	uses        []frontend.Span
}

// hoist copies into locals the objects in memory that an expression reads.
func (s *site) hoist(earlier plan, expression string) (plan, bool) {
	var p plan
	for _, path := range paths(earlier.original(expression)) {
		value, read := s.facts.load(path)
		if !read || isName(path) && !value.global {
			continue
		}
		spelling := path
		uses := s.uses(spelling)
		if len(uses) == 0 {
			spelling = strings.TrimPrefix(path, "this->")
			uses = s.uses(spelling)
		}
		if len(uses) == 0 || !s.facts.fixed(path) || s.takesAddress(spelling) || s.testsPointer(path) {
			return nil, false
		}
		l := &local{name: s.freshName(earlier.with(p), spelling), path: path, uses: uses}
		typeName := cmp.Or(value.typeName, "__typeof__("+spelling+") ")
		if s.command.CXX {
			typeName = "auto "
		}
		l.declaration = typeName + l.name + " = " + spelling + ";"
		st := copyStep(spelling, l)
		if !s.readBeforeBody(path) {
			st.promise += ", and must be readable even if it runs for no iteration"
		}
		p = append(p, st)
	}
	return p, p != nil
}

func copyStep(spelling string, l *local) step {
	return step{action: "copy %s into a local", subjects: []string{spelling}, promise: "%s must not change while the loop runs", local: l}
}

// uses returns where the loop spells out a path.
func (s *site) uses(path string) []frontend.Span {
	code, words := s.tokens(), split(path)
	var found []frontend.Span
	for i := range code {
		end := i + len(words)
		if !code.startsWith(i, words...) || code.isMember(i) {
			continue
		}
		// In `a * n` the star multiplies, and `*n[0]` reads something else than `*n`.
		postfix := slices.Contains([]string{"[", "(", "."}, code.at(end)) || code.startsWith(end, "-", ">")
		if words[0] != "*" || !code.endsOperand(i-1) && !postfix {
			found = append(found, code[i:end].span())
		}
	}
	return found
}

// takesAddress reports whether the function points at the object, and so may mean to change it.
func (s *site) takesAddress(path string) bool {
	code, words := tokens(s.file.Lex(s.function.Body)), split("&"+path)
	for i := range code {
		end := i + len(words)
		isAnd := code.at(i-1) == "&" || code.endsOperand(i-1) && code.at(i-1) != ")"
		if code.startsWith(i, words...) && !isAnd && code.at(end) != "[" && !code.startsWith(end, "-", ">") {
			return true
		}
	}
	return false
}

// testsPointer reports whether the loop uses a pointer on the way to an object for more
// than reaching through it. `p ? p->n : 0` may not be read before the test.
func (s *site) testsPointer(path string) bool {
	code, words := s.tokens(), split(strings.TrimPrefix(path, "*"))
	for length := 1; length <= len(words); length++ {
		if length == len(words) && path[0] != '*' || length < len(words) && words[length] != "-" && words[length] != "[" {
			continue
		}
		for i := range code {
			reaches := code.startsWith(i+length, "-", ">") || code.at(i+length) == "[" || code.at(i-1) == "*"
			if code.startsWith(i, words[:length]...) && !code.isMember(i) && !reaches {
				return true
			}
		}
	}
	return false
}

// readBeforeBody reports whether reading the object before the loop can fault only where the loop's first test would.
func (s *site) readBeforeBody(path string) bool {
	condition := tokens(s.file.Lex(s.written.Condition))
	pointer := path
	if arrow := strings.LastIndex(path, "->"); arrow >= 0 && !strings.Contains(path[arrow:], "[") && path[0] != '*' {
		pointer = path[:arrow+len("->")]
	}
	plain := !strings.ContainsAny(path, "*>[") || pointer == "this->"
	return plain || !condition.has("&", "|", "?") && strings.Contains(strings.Join(condition.words(), ""), pointer)
}

// freshName returns a name for a copy of path that hides nothing the function uses.
func (s *site) freshName(p plan, path string) string {
	parts := namePattern.FindAllString(path, -1)
	choices := []string{lastField(path), strings.Join(parts, "_"), parts[0] + "_value"}
	code := tokens(s.file.Lex(s.function.Span))
	for n := 2; ; n++ {
		for _, name := range choices {
			taken := slices.ContainsFunc(p, func(st step) bool { return st.local != nil && st.local.name == name })
			if name != "" && !taken && code.variables(name) == nil && s.facts.module.Global(name) == "" {
				return name
			}
		}
		choices = []string{fmt.Sprintf("%s_value%d", parts[0], n)}
	}
}

// locals returns the edits and declarations of a plan's locals. Where one path leads to another, the longer is replaced.
func (s *site) locals(p plan) (edits []edit, declarations []string) {
	for _, st := range p {
		if st.local == nil {
			continue
		}
		count := len(edits)
		for _, use := range st.local.uses {
			if !slices.ContainsFunc(p, func(other step) bool {
				return other.local != nil && slices.ContainsFunc(other.local.uses, func(longer frontend.Span) bool {
					return longer != use && longer.Start <= use.Start && use.End <= longer.End
				})
			}) {
				edits = append(edits, edit{use, st.local.name})
			}
		}
		if len(edits) > count {
			declarations = append(declarations, st.local.declaration)
		}
	}
	return edits, declarations
}
