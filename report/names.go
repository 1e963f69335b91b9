package report

import (
	"path/filepath"
	"slices"

	"loopls/frontend"
	"loopls/loop"
)

// parsedSources tell a renamed variable from a replaced one, which a report alone cannot. Only
// a guard whose names have changed asks, so most comparisons read no file.
type parsedSources map[string]*frontend.File

// livesOn reports whether the function around a loop still has a variable of an old name, which is not merely
// copied into one of the new names. It is false if the source is not at hand.
func (p parsedSources) livesOn(l loop.InUnit, old string, newNames []string) bool {
	path := Path(l.Unit, l.File)
	if p[path] == nil {
		p[path] = frontend.Parse(path, ReadSource(path), filepath.Ext(path) != ".c")
	}
	file := p[path]
	if len(file.Text) == 0 {
		return false
	}
	function := file.FunctionAt(file.Offset(l.Position))
	if function == nil {
		return false
	}
	tokens := file.Tokens(function.Span)
	return slices.Contains(tokens, old) && !isCopied(tokens, old, newNames)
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
