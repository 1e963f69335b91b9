package advice

import (
	"regexp"
	"slices"
	"strings"

	"loopls/frontend"
)

// tokens is a run of code. Each punctuation mark is a token, so `->` is two.
type tokens []frontend.Token

// at returns the text of token i, or "" outside the run.
func (ts tokens) at(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].Text
}

// isOneOf reports whether token i is one of the punctuation marks.
func (ts tokens) isOneOf(i int, marks string) bool {
	return len(ts.at(i)) == 1 && strings.ContainsAny(ts.at(i), marks)
}

func (ts tokens) span() frontend.Span {
	return frontend.Span{Start: ts[0].Start, End: ts[len(ts)-1].End}
}

func (ts tokens) has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t frontend.Token) bool { return slices.Contains(texts, t.Text) })
}

func (ts tokens) words() []string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.Text
	}
	return words
}

// startsWith reports whether the words stand at token i.
func (ts tokens) startsWith(i int, words ...string) bool {
	for k, word := range words {
		if ts.at(i+k) != word {
			return false
		}
	}
	return true
}

// isMember reports whether token i follows `.`, `->` or `::`.
func (ts tokens) isMember(i int) bool {
	return ts.at(i-1) == "." || ts.startsWith(i-2, ":", ":") || ts.startsWith(i-2, "-", ">") && ts.at(i-3) != "-"
}

// endsOperand reports whether an operator after token i is a binary one.
func (ts tokens) endsOperand(i int) bool {
	text := ts.at(i)
	return text == ")" || text == "]" || wordPattern.MatchString(text) && text != "return" && text != "else"
}

// variables returns the indexes at which a name stands for a variable.
func (ts tokens) variables(name string) []int {
	var found []int
	for i, t := range ts {
		if t.Text == name && !ts.isMember(i) {
			found = append(found, i)
		}
	}
	return found
}

var nesting = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

// until returns the index of the first of the marks from token i on that is in no bracket
// opened since, or else of the bracket that closes the one around i, or the run's length.
func (ts tokens) until(i int, marks ...string) int {
	for depth := 0; i < len(ts); i++ {
		if depth == 0 && slices.Contains(marks, ts[i].Text) {
			break
		}
		if depth += nesting[ts[i].Text]; depth < 0 {
			break
		}
	}
	return i
}

// enclosing returns the index of the bracket that token i is in, or -1.
func (ts tokens) enclosing(i int) int {
	for depth := 0; i > 0; {
		i--
		if depth += nesting[ts[i].Text]; depth > 0 {
			return i
		}
	}
	return -1
}

// arguments splits the list whose parenthesis opens at token i.
func (ts tokens) arguments(i int) []tokens {
	var list []tokens
	for ts.at(i) == "(" && list == nil || ts.at(i) == "," {
		end := ts.until(i+1, ",")
		list, i = append(list, ts[i+1:end]), end
	}
	return list
}

var (
	wordPattern  = regexp.MustCompile(`^[\w$]+$`)
	namePattern  = regexp.MustCompile(`[A-Za-z_$][\w$]*`)
	tokenPattern = regexp.MustCompile(`[\w$]+|\S`)
	// A path names one object, and reading it has no effect: `n`, `*n`, `s->rows[y].width`.
	pathPattern = regexp.MustCompile(`^\*?[A-Za-z_$][\w$]*(?:(?:->|\.)[A-Za-z_$][\w$]*|\[[\w$]+\])*`)
)

// split cuts an expression that loopls spelled into tokens.
func split(expression string) []string { return tokenPattern.FindAllString(expression, -1) }

// root returns the variable that an expression starts from.
func root(expression string) string { return namePattern.FindString(expression) }

func isName(expression string) bool { return expression != "" && root(expression) == expression }

// paths returns the objects that an expression reads: `*n` and `s->step` of `*n - s->step`.
func paths(expression string) []string {
	var found []string
	for rest := expression; rest != ""; {
		path := pathPattern.FindString(rest)
		if path != "" && !strings.HasPrefix(rest[len(path):], "(") {
			found = append(found, path)
		}
		rest = rest[max(len(path), 1):]
	}
	return found
}
