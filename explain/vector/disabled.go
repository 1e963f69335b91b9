package vector

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/target"
)

func hasFeature(f *ir.Function, features ...string) bool {
	enabled := strings.Split(f.Attribute("target-features"), ",")
	return slices.ContainsFunc(features, func(feature string) bool { return slices.Contains(enabled, feature) })
}

func lacksVectors(f *ir.Function) bool {
	return target.Of(f.Module.Triple).LacksVectors(f.Attribute("target-features"))
}

func hasAttribute(m *ir.Module, line, attribute string) bool {
	return slices.Contains(strings.Fields(m.Attributes(line)), attribute)
}

func (c Input) functionIs(attribute string) bool {
	return hasAttribute(c.Function.Module, c.Function.Header, attribute)
}

// disabled returns the flag, attribute or hint that keeps the vectorizer from the copy, or nil.
func (c Input) disabled() *loop.Reason {
	b := c.Flags.Vectorizer
	off := func(message string, settings ...string) *loop.Reason {
		r := &loop.Reason{Code: loop.Disabled, Message: message}
		for _, setting := range settings {
			r.Subjects = append(r.Subjects, loop.Verbatim(setting))
		}
		return r
	}
	width, _ := c.hint(marks.VectorizeWidth)
	scalable, _ := c.hint(marks.ScalableEnable)
	enabled, _ := c.hint(marks.VectorizeEnable)
	switch {
	case c.Flags.Level == "-O0":
		return off("`-O0` runs no optimizations", c.Flags.Level)
	case c.functionIs("optnone"):
		return off("the function is `optnone`", "optnone")
	case width == "1" && scalable != "true", enabled == "false":
		return c.disablingPragma()
	case c.said("NoImplicitFloat"):
		return off("`-mno-implicit-float` forbids vector registers", "-mno-implicit-float")
	case len(b.Missing) > 0: // No hint makes up for these.
		return off(target.Of(c.Function.Module.Triple).Name+" needs "+quote(strings.Join(b.Missing, " ")), b.Missing...)
	case c.isForced():
		return nil
	case b.MaybeOn && c.symptom(loop.Disabled) == nil:
		return nil
	case b.Off != "" && b.Off != c.Flags.Level:
		return off("switched off by "+quote(b.Off), b.Off)
	case b.Off != "":
		return off(quote(b.Off)+" does not run the vectorizer", b.Off)
	case lacksVectors(c.Function):
		return off("the flags select a CPU without vector instructions")
	}
	return nil
}

var disablingOption = regexp.MustCompile(`vectorize *\( *disable *\)|(vectorize_width|simdlen|safelen) *\( *1\b[^)]*\)|\bif *\([^)]*\)`)

func (c Input) disablingPragma() *loop.Reason {
	for _, pragma := range c.Pragmas {
		if option := disablingOption.FindString(pragma.Text); option != "" {
			return &loop.Reason{
				Code: loop.Disabled, Message: "switched off by " + quote(option), Position: pragma.Position, Subjects: []loop.Expr{loop.Verbatim(option)},
			}
		}
	}
	return &loop.Reason{Code: loop.Disabled, Message: "switched off by its pragma"}
}
