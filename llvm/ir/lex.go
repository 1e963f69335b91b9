package ir

import (
	"encoding/hex"
	"iter"
	"strings"
)

func digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '.' || c == '_' || c == '$' || c == '-'
}

// nameLength measures the bare or quoted name at the start of s.
func nameLength(s string) int {
	if strings.HasPrefix(s, `"`) {
		return strings.IndexByte(s[1:], '"') + 2
	}
	n := 0
	for n < len(s) && isNameByte(s[n]) {
		n++
	}
	return n
}

// references yields each name that starts with the sigil, sigil included, outside strings.
func references(text string, sigil byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); i++ {
			switch text[i] {
			case '"':
				i += nameLength(text[i:]) - 1
			case sigil:
				n := nameLength(text[i+1:])
				if n > 0 && !yield(text[i:i+1+n]) {
					return
				}
				i += n
			}
		}
	}
}

// Unquote removes the quotes and \XX escapes of an IR name or string. Other text is returned as it is.
func Unquote(s string) string {
	if len(s) < 2 || s[0] != '"' || s[len(s)-1] != '"' {
		return s
	}
	s = s[1 : len(s)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' {
			if decoded, err := hex.DecodeString(s[i+1 : min(i+3, len(s))]); err == nil && len(decoded) == 1 {
				c = decoded[0]
				i++
			}
			i++
		}
		out = append(out, c)
	}
	return string(out)
}

// indexOutside finds the first stop byte that is in no bracket or string, or returns len(s).
func indexOutside(s string, stop byte) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == stop && depth == 0 {
			return i
		}
		switch c {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth--
		case '"':
			i += nameLength(s[i:]) - 1
		}
	}
	return len(s)
}

func splitOutside(s string, separator byte) []string {
	var parts []string
	for s != "" {
		end := indexOutside(s, separator)
		if part := strings.TrimSpace(s[:end]); part != "" {
			parts = append(parts, part)
		}
		s = s[min(end+1, len(s)):]
	}
	return parts
}

// Split cuts a list at the commas that are in no bracket or string.
func Split(list string) []string { return splitOutside(list, ',') }

// arguments returns what stands between the first parenthesis of s and its partner.
func arguments(s string) string {
	s = s[min(indexOutside(s, '(')+1, len(s)):]
	return s[:indexOutside(s, ')')]
}
