package compdb

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
)

// unnamedCalls describes a header whose loops can be reached without naming a function: by an operator, a constructor or a destructor.
type unnamedCalls struct {
	types      []string // The header's classes and their aliases. It is nil if there are no such calls.
	operators  []string // As a caller writes them: "+=".
	constructs bool     // A constructor or a destructor has a loop.
}

func unnamedCallsOf(functions, types []string) (u unnamedCalls) {
	for _, name := range functions {
		if symbol, ok := strings.CutPrefix(name, "operator"); ok && !identifier.MatchString(symbol[:min(len(symbol), 1)]) {
			u.types = types
			// A call or a conversion has no symbol that other code lacks.
			if symbol = strings.TrimSuffix(strings.TrimSpace(symbol), "]"); symbol != "" && symbol != "()" && !identifier.MatchString(symbol) {
				u.operators = append(u.operators, symbol)
			}
		} else if slices.Contains(types, strings.TrimPrefix(name, "~")) {
			u.types, u.constructs = types, true
		}
	}
	return u
}

var typeDeclaration = regexp.MustCompile(`\b(?:class|struct|union)\s+(?:\w+\s+)??(\w+)\s*(?:final\s*)?[:{]|\busing\s+(\w+)\s*=|\btypedef\b[^;{]*\b(\w+)\s*;`)

// readTypes returns the names of the classes that a header defines, and of its aliases.
func readTypes(text []byte) (types []string) {
	for _, match := range typeDeclaration.FindAllSubmatch(commentOrString.ReplaceAll(text, nil), -1) {
		types = append(types, string(bytes.Join(match[1:], nil)))
	}
	return lists.Distinct(types)
}

// The clues besides the operators' own symbols.
const (
	namesType   = "names a type"
	makesObject = "makes an object"
)

// readClues returns the signs that a text makes one of the calls. Only one that names a type has any.
func (u unnamedCalls) readClues(text []byte) (clues []string) {
	types := lists.Filter(u.types, func(name string) bool { return bytes.Contains(text, []byte(name)) })
	if len(types) == 0 {
		return nil
	}
	code := commentOrString.ReplaceAll(text, nil)
	anyType := `\b(?:` + strings.Join(types, "|") + `)\b`
	if !regexp.MustCompile(anyType).Match(code) {
		return nil
	}
	clues = append(lists.Filter(u.operators, func(symbol string) bool { return bytes.Contains(code, []byte(symbol)) }), namesType)
	// A reference, a pointer or a qualifier makes no object.
	if u.constructs && regexp.MustCompile(anyType+`(?:<[^;()]*>)?\s*[\w({>]`).Match(code) {
		clues = append(clues, makesObject)
	}
	return clues
}
