package cache

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// A use is one occurrence of a word, with the rest of its line.
type use struct {
	from          string // The folder of its file.
	before, after string
}

// defines reports whether the word is the name in a #define.
func (u use) defines() bool {
	directive, ok := strings.CutPrefix(u.before, "#")
	return ok && strings.TrimSpace(directive) == "define"
}

func (s *scanner) uses(word string) iter.Seq[use] {
	return func(yield func(use) bool) {
		for _, file := range s.sources {
			for end := 0; ; {
				i := bytes.Index(file.code[end:], []byte(word))
				if i < 0 {
					break
				}
				start := end + i
				end = start + len(word)
				if start > 0 && inWord(file.code[start-1]) || end < len(file.code) && inWord(file.code[end]) {
					continue
				}
				before := file.code[bytes.LastIndexAny(file.code[:start], "\r\n")+1 : start]
				if !yield(use{parent(file.path), strings.Trim(string(before), " \t\uFEFF"), string(firstLine(file.code[end:]))}) {
					return
				}
			}
		}
	}
}

func inWord(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// isUsed reports whether a macro occurs anywhere but in its own definitions.
func (s *scanner) isUsed(macro string) bool {
	for u := range s.uses(macro) {
		if !u.defines() {
			return true
		}
	}
	return false
}

func (s *scanner) isMacro(word string) bool { return len(s.definitions(word)) > 0 }

// definitions returns all that follows a macro's name in each #define of it.
func (s *scanner) definitions(macro string) []string {
	bodies, known := s.macros[macro]
	if !known {
		for u := range s.uses(macro) {
			if u.defines() && !slices.Contains(bodies, u.after) {
				bodies = append(bodies, u.after)
			}
		}
		s.macros[macro] = bodies
	}
	return bodies
}
