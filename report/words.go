package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"loopls/internal/lists"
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
	return strings.Join(lists.Map(strings.Split(text, "\n"), Printable), "\n")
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

// Plain drops the marks around source text.
func Plain(text string) string { return Printable(strings.ReplaceAll(text, "`", "")) }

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

// The most items that a sentence lists. More are not read, and would push the rest of it out of sight.
const (
	mostNames   = 5
	mostPhrases = 4
	mostPaths   = 3
)

// someOf lists up to limit items and counts the rest.
func someOf(items []string, limit int) string {
	if len(items) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	}
	return strings.Join(items, ", ")
}

// The lengths, in characters, to which a cause is cut in a lens.
const (
	comfortableCause = 56 // With the verb before it, it fits in 80 columns, and is cut only at a semicolon.
	longestCause     = 90 // More would run off the side of most editors.
	shortestCause    = 8  // Less is a word or two, which says nothing alone.
)

// firstClause abbreviates a cause to fit a lens, at a clause's end where it has one.
// It is for display only: the whole cause is in the hover.
func firstClause(message string) string {
	var kept []rune
	inCode, depth := false, 0
	runes := []rune(message)
	long := len([]rune(Plain(message))) > comfortableCause
	for i, r := range runes {
		spaceFollows := i+1 < len(runes) && runes[i+1] == ' '
		endsClause := spaceFollows && (r == ';' || long && (r == ',' || r == ':'))
		switch {
		case r == '`':
			inCode = !inCode
			continue
		case inCode:
		case r == '(':
			depth++
		case r == ')':
			depth--
		case endsClause && depth == 0 && len(kept) >= shortestCause && opensClause(r, string(runes[i+2:])):
			return string(kept)
		}
		if len(kept) == longestCause {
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
