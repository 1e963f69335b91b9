package advice

import (
	"slices"
	"strings"

	"loopls/frontend"
)

// A step is one change. Its parts say what to do and not where, so that the steps of a plan can share a place.
type step struct {
	action   string   // What it does, with %s for its subjects.
	subjects []string // Source text.
	promise  string   // It may have %s too.

	flags      []string
	edits      []edit
	options    []string        // For `#pragma clang loop`. Each replaces an option of its name.
	dropped    []frontend.Span // Of the options and pragmas to remove.
	bodyPragma string          // For the start of the loop's body.
	statement  string          // To run before the loop.
	local      *local
	special    string // A condition under which a copy of the loop is to run.
}

// A plan is the steps of one fix.
type plan []step

func (p plan) with(more plan) plan { return slices.Concat(p, more) }

// keys names the plan's changes, one for each subject.
func (p plan) keys() []string {
	var keys []string
	for _, s := range p {
		for _, subject := range s.subjects {
			keys = union(keys, s.action+subject)
		}
	}
	return keys
}

// covers reports whether p makes all changes of another plan.
func (p plan) covers(other plan) bool {
	keys := p.keys()
	return len(union(keys, other.keys()...)) == len(keys)
}

func (p plan) flags() []string {
	var flags []string
	for _, s := range p {
		flags = append(flags, s.flags...)
	}
	return flags
}

// title says what the plan does, starting in lower case.
func (p plan) title() string {
	return strings.Join(p.say(func(s step) string { return s.action }), ", and ")
}

func (p plan) promises() []string { return p.say(func(s step) string { return s.promise }) }

// say returns each different phrase of the steps once, about the subjects of all that share it.
func (p plan) say(phraseOf func(step) string) []string {
	var phrases []string
	subjects := map[string][]string{}
	for _, s := range p {
		if phrase := phraseOf(s); phrase != "" {
			phrases, subjects[phrase] = union(phrases, phrase), union(subjects[phrase], s.subjects...)
		}
	}
	for i, phrase := range phrases {
		phrases[i] = strings.Replace(phrase, "%s", enumerate(quoted(subjects[phrase]), "and"), 1)
		if len(subjects[phrase]) > 1 {
			phrases[i] = strings.Replace(phrases[i], "into a local", "into locals", 1)
		}
	}
	return phrases
}

// original spells an expression of the edited text without the plan's locals.
func (p plan) original(expression string) string {
	for _, s := range p {
		if name := root(expression); s.local != nil && name == s.local.name {
			return strings.Replace(expression, name, s.local.path, 1)
		}
	}
	return expression
}

func addFlags(promise string, flags ...string) step {
	return step{action: "compile with %s", subjects: []string{strings.Join(flags, " ")}, promise: promise, flags: flags}
}

func addOptions(options ...string) step {
	return step{action: "add %s", subjects: []string{strings.Join(options, " ")}, options: options}
}

func quote(text string) string { return "`" + text + "`" }

func quoted(texts []string) []string {
	list := make([]string, len(texts))
	for i, text := range texts {
		list[i] = quote(text)
	}
	return list
}

// enumerate writes "a, b and c".
func enumerate(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
