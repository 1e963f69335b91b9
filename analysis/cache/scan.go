package cache

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"loopls/toolchain/flags"
)

// A lookup is a place in the source that makes the preprocessor search for a file.
type lookup struct {
	name   string // "" if a macro computes it.
	from   string // The folder of the file that has it.
	quoted bool
	asks   bool // It only tests for the file, as __has_include does.
	embeds bool
}

// A scanner finds the lookups in some sources. It evaluates no #if, so
// it finds more than the compiler made, and gives a macro each of its definitions.
type scanner struct {
	sources       []source // The command's -D flags come first.
	configuration []byte   // The compiler's own flags.
	macros        map[string][]string
}

func newScanner(sources []source, args flags.Args, configuration []byte) *scanner {
	var defined source
	for _, definition := range args.Values("-D") {
		defined.code = append(defined.code, "#define "+strings.Replace(definition, "=", " ", 1)+"\n"...)
	}
	return &scanner{append([]source{defined}, sources...), configuration, map[string][]string{}}
}

// tellsTime reports whether the code depends on when it is compiled.
func (s *scanner) tellsTime() bool {
	for _, macro := range []string{"__TIME__", "__DATE__", "__TIMESTAMP__"} {
		for range s.uses(macro) {
			return true
		}
		if bytes.Contains(s.configuration, []byte(macro)) {
			return true
		}
	}
	return false
}

// lookups returns each lookup once.
func (s *scanner) lookups() map[lookup]bool {
	found := map[lookup]bool{}
	for _, directive := range []string{"include", "include_next", "import", "embed"} {
		for u := range s.uses(directive) {
			if u.before == "#" || u.before == "%:" {
				s.resolve(u.after, lookup{from: u.from, embeds: directive == "embed"}, nil, found)
			}
		}
	}
	for _, operator := range []string{"__has_include", "__has_include_next", "__has_embed"} {
		s.tests(operator, lookup{asks: true, embeds: operator == "__has_embed"}, nil, found)
	}
	return found
}

var (
	// definitionHead matches the start of a #define, with the macro's name and its parameters.
	definitionHead = regexp.MustCompile(`^#\s*define\s+(\w+)(?:\(([^)]*)\))?`)
	headerName     = regexp.MustCompile(`^\s*(?:"([^"]+)"|<([^>]+)>)`)
	macroUse       = regexp.MustCompile(`^\s*([A-Za-z_]\w*)\s*(\(|##)?`)
	identifier     = regexp.MustCompile(`\w+`)
)

// tests adds the lookups of an operator such as __has_include, and of the macros that stand for it.
func (s *scanner) tests(operator string, l lookup, within []string, found map[lookup]bool) {
	if slices.Contains(within, operator) {
		return
	}
	within = append(within, operator)
	for u := range s.uses(operator) {
		operand, isCall := strings.CutPrefix(strings.TrimSpace(u.after), "(")
		head := definitionHead.FindStringSubmatch(u.before)
		switch {
		case head == nil:
			// Anywhere but in a condition, this is the operator's own definition, or text.
			if l.from = u.from; isCall && strings.HasPrefix(u.before, "#") && !u.defines() {
				s.resolve(operand, l, nil, found)
			}
		case !isCall && u.before == head[0], isCall && passesOn(operand, head[2]):
			s.tests(head[1], l, within, found)
		case isCall && s.isUsed(head[1]):
			argument, _, _ := strings.Cut(operand, ")")
			parameters := identifier.FindAllString(head[2], -1)
			if slices.ContainsFunc(identifier.FindAllString(argument, -1), func(word string) bool { return slices.Contains(parameters, word) }) {
				operand = "" // Each use of the macro computes another name.
			}
			// The search starts beside the file that uses the macro, which another macro may hide.
			for _, file := range s.sources[1:] {
				l.from = parent(file.path)
				s.resolve(operand, l, nil, found)
			}
		}
	}
}

// passesOn reports whether an operand is just the macro's only parameter.
func passesOn(operand, parameters string) bool {
	argument, _, _ := strings.Cut(operand, ")")
	return strings.TrimSpace(argument) == strings.Replace(strings.TrimSpace(parameters), "...", "__VA_ARGS__", 1)
}

// resolve adds a lookup for each name that an operand can stand for. within are the macros that are being expanded.
func (s *scanner) resolve(operand string, l lookup, within []string, found map[lookup]bool) {
	if m := headerName.FindStringSubmatch(operand); m != nil {
		l.name, l.quoted = m[1]+m[2], m[1] != ""
		// From a macro, the words between < and > are expanded too.
		if within == nil || !slices.ContainsFunc(identifier.FindAllString(m[2], -1), s.isMacro) {
			found[l] = true
			return
		}
	}
	m := macroUse.FindStringSubmatch(operand)
	if m == nil || m[2] != "" || slices.Contains(within, m[1]) || bytes.Contains(s.configuration, []byte(m[1])) {
		l.name, l.quoted = "", true
		found[l] = true
		return
	}
	for _, body := range s.definitions(m[1]) {
		s.resolve(body, l, append(within, m[1]), found)
	}
}
