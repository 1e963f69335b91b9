package clang

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

var lambda = regexp.MustCompile(`^([^(]+)\(.*::(?:\$_\d+|\{lambda.*\})::operator\(\)`)

// plainName returns a symbol as its user would write it, without the suffixes of clones and outlined regions.
func plainName(symbol string, options ...demangle.Option) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(symbol, "\x01"), ".")
	name, _, _ = strings.Cut(name, marks.PollyThreadFunction)
	if name == "" {
		return symbol
	}
	name = demangle.Filter(name, append(options, demangle.NoParams)...)
	if m := lambda.FindStringSubmatch(name); m != nil {
		return "lambda in " + m[1]
	}
	return name
}

// shownName is plainName for a reader: it shortens a template's arguments.
func shownName(symbol string) string {
	return names.Instance(lambdaType.ReplaceAllString(plainName(symbol), "lambda"))
}

// lambdaType matches a lambda as a template's argument, such as "f(float*, int)::$_0".
var lambdaType = regexp.MustCompile(`[\w:]+(\([^()]*\))?( const)?::(\$_\d+|\{lambda[^{}]*\})`)

// writtenName names a function as written, the same for all its template instances.
func writtenName(f *ir.Subprogram) string { return plainName(f.Symbol(), demangle.NoTemplateParams) }

// variant returns the instruction set of a target_clones copy: "avx2" for "f.avx2.0".
func variant(f *ir.Function) string {
	name, suffix, _ := strings.Cut(f.Name, ".")
	if f.Module.Function(name+".resolver") == nil {
		return ""
	}
	if last := strings.LastIndexByte(suffix, '.'); last > 0 && strings.Trim(suffix[last+1:], "0123456789") == "" {
		suffix = suffix[:last]
	}
	return strings.TrimPrefix(strings.TrimPrefix(suffix, "arch_"), "_M")
}

// instanceName returns the template instance that a copy comes from, such as "sum<float>", if the loop has several.
func instanceName(c *fate.Fate) string {
	first := c.Source.Function.Name
	if !slices.ContainsFunc(c.Source.Instances, func(i loopmeta.Instance) bool { return i.Function.Subprogram.Name != first }) {
		return ""
	}
	code := c.Outside
	if c.Loop != nil {
		code = c.Loop.Header.Instructions
	}
	for _, in := range code {
		for frame := in.Location; frame != nil; frame = frame.InlinedAt {
			if frame.InlinedAt == c.InlinedAt && strings.Contains(frame.Function.Name, "<") {
				return strings.Replace(names.Instance(frame.Function.Name), "operator()<", "lambda<", 1)
			}
		}
	}
	return ""
}

// describedFunctions finds functions by their place, with the class and namespace that line tables leave out.
// Those that share a place with another name, as a macro makes them, are nil.
func describedFunctions(lowered *ir.Module) map[loop.Position]*ir.Subprogram {
	described := map[loop.Position]*ir.Subprogram{}
	for _, f := range lowered.Functions {
		if s := f.Subprogram; s != nil {
			if other, taken := described[s.Position]; !taken {
				described[s.Position] = s
			} else if other != nil && writtenName(other) != writtenName(s) {
				described[s.Position] = nil
			}
		}
	}
	return described
}
