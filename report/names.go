package report

import (
	"path/filepath"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// parsedSources tell a renamed variable from a replaced one, which a report alone cannot. Only
// a guard whose names have changed asks, so most comparisons read no file.
type parsedSources map[string]*frontend.File

// livesOn reports whether the function around a loop still has a variable of an old name, which is not merely
// copied into one of the new names. It is false if the source is not at hand.
func (p parsedSources) livesOn(l loop.InUnit, old string, newNames []string) bool {
	tokens := p.functionAround(l)
	return slices.Contains(tokens, old) && !isCopied(tokens, old, newNames)
}

// blockRoutines do what a loop does that only copies or fills memory.
var blockRoutines = strings.Fields("memcpy memmove memset bcopy bzero copy copy_n copy_backward fill fill_n")

// callsBlockRoutine reports whether the function around a loop calls one of blockRoutines.
func (p parsedSources) callsBlockRoutine(l loop.InUnit) bool {
	tokens := p.functionAround(l)
	for i := 1; i < len(tokens); i++ {
		if tokens[i] == "(" && slices.Contains(blockRoutines, strings.TrimPrefix(tokens[i-1], "__builtin_")) {
			return true
		}
	}
	return false
}

// functionAround returns the tokens of a loop's function, or none if its source is not at hand.
func (p parsedSources) functionAround(l loop.InUnit) []string {
	path := Path(l.Unit, l.File)
	if p[path] == nil {
		p[path] = frontend.Parse(path, ReadSource(path), filepath.Ext(path) != ".c")
	}
	file := p[path]
	if len(file.Text) == 0 {
		return nil
	}
	function := file.FunctionAt(file.Offset(l.Position))
	if function == nil {
		return nil
	}
	return file.Tokens(function.Span)
}

// isCopied looks for `step = k;`, `step = (long)k;` or `step = p->k;`.
func isCopied(tokens []string, from string, to []string) bool {
	for i := 0; i+2 < len(tokens); i++ {
		if !slices.Contains(to, tokens[i]) || tokens[i+1] != "=" || tokens[i+2] == "=" {
			continue
		}
		value := tokens[i+2:]
		if end := slices.IndexFunc(value, func(t string) bool { return t == ";" || t == "," }); end > 0 && slices.Contains(value[:end], from) {
			return true
		}
	}
	return false
}
