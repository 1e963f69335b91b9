package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const separator = " · "

// Printable makes text safe for one line of a terminal: no control or direction character is left.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintableLines is Printable for text of several lines.
func PrintableLines(text string) string {
	return strings.Join(mapped(strings.Split(text, "\n"), Printable), "\n")
}

// Count returns "1 loop" or "2 loops".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "py"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// plain drops the marks around source text.
func plain(text string) string { return Printable(strings.ReplaceAll(text, "`", "")) }

func code(source string) string { return "`" + strings.ReplaceAll(source, "`", "'") + "`" }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// join joins the parts that are not empty.
func join(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), between)
}

func parenthesized(parts ...string) string {
	text := join(", ", parts...)
	return when(text != "", "("+text+")")
}

// someOf lists up to limit items and counts the rest.
func someOf(items []string, limit int) string {
	if len(items) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	}
	return strings.Join(items, ", ")
}

func distinct[T comparable](items []T) []T {
	var list []T
	for _, group := range groupBy(items, func(item T) T { return item }) {
		list = append(list, group[0])
	}
	return list
}

// groupBy keeps the order in which keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, known := index[k]
		if !known {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func mapped[T, U any](items []T, f func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = f(item)
	}
	return list
}

// firstClause shortens a cause to fit a lens, at a clause's end where it has one.
func firstClause(message string) string {
	const comfortable, longest, shortest = 56, 90, 8
	var kept []rune
	inCode, depth := false, 0
	runes := []rune(message)
	long := len([]rune(plain(message))) > comfortable
	for i, r := range runes {
		endsClause := i+1 < len(runes) && runes[i+1] == ' ' && (r == ';' || long && (r == ',' || r == ':'))
		switch {
		case r == '`':
			inCode = !inCode
			continue
		case inCode:
		case r == '(':
			depth++
		case r == ')':
			depth--
		case endsClause && depth == 0 && len(kept) >= shortest && opensClause(r, string(runes[i+2:])):
			return string(kept)
		}
		if len(kept) == longest {
			return strings.TrimSpace(string(kept)) + "…"
		}
		kept = append(kept, r)
	}
	return string(kept)
}

// opensClause tells a comma between clauses from one in a list.
func opensClause(mark rune, rest string) bool {
	word, _, _ := strings.Cut(rest, " ")
	return mark != ',' || slices.Contains([]string{"which", "so", "because", "since", "whose", "as"}, word)
}
