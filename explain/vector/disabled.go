package vector

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Build is what a compile command says about the vectorizer.
type Build struct {
	Level    string   // The -O flag in effect, such as "-O2".
	Off      string   // The flag that switches the vectorizer off, or "".
	Missing  []string // The flags that Hexagon lacks for it.
	doubtful bool     // An -O level follows Off, and overrides it in older releases.

	Sanitizer     string // The flags that add checks in front of the vectorizer.
	NoInline      string // The flag that stops inlining, or "".
	VectorLibrary string // The -fveclib flag, or "".
}

// ReadBuild applies the driver's rules to a command's flags, of which the last one wins.
func ReadBuild(flags []string, triple string) Build {
	b := Build{Level: "-O0"}
	var choice, overridden string
	hvx := false
	for _, flag := range flags {
		switch {
		case strings.HasPrefix(flag, "-O"):
			b.Level, overridden = flag, choice
		case flag == "-fvectorize", flag == "-ftree-vectorize", flag == "-fno-vectorize", flag == "-fno-tree-vectorize":
			choice, overridden = flag, ""
		case flag == "-mhvx", strings.HasPrefix(flag, "-mhvx="), flag == "-mno-hvx":
			hvx = flag != "-mno-hvx"
		case flag == "-ftrapv", strings.HasPrefix(flag, "-fsanitize=") && flag != "-fsanitize=address":
			b.Sanitizer = strings.TrimSpace(b.Sanitizer + " " + flag)
		case flag == "-fno-inline", flag == "-fno-inline-functions", flag == "-fsemantic-interposition":
			b.NoInline = flag
		case strings.HasPrefix(flag, "-fveclib=") && flag != "-fveclib=none":
			b.VectorLibrary = flag
		}
	}
	b.Sanitizer = cmp.Or(b.Sanitizer, "-fsanitize")
	asked := choice != "" && !strings.HasPrefix(choice, "-fno-")
	switch low := slices.Contains([]string{"-O0", "-O", "-O1", "-Og", "-Oz"}, b.Level); {
	case b.Level == "-O0", low && !asked:
		b.Off = b.Level
	case choice != "" && !asked:
		b.Off, b.doubtful = choice, overridden != ""
	}
	if strings.HasPrefix(triple, "hexagon") {
		if !hvx {
			b.Missing = append(b.Missing, "-mhvx")
		}
		if !asked {
			b.Missing = append(b.Missing, "-fvectorize")
		}
	}
	return b
}

// vectorUnits names, by the start of a triple, the features of which a target needs one to have vectors.
var vectorUnits = []struct {
	triple   string
	features []string
}{
	{"riscv", []string{"+zve32x", "+v"}},
	{"x86_64", []string{"+sse"}},
	{"i386", []string{"+sse"}},
	{"i686", []string{"+sse"}},
	{"aarch64", []string{"+neon", "+sve"}},
	{"arm", []string{"+neon", "+mve"}},
	{"thumb", []string{"+neon", "+mve"}},
	{"wasm", []string{"+simd128"}},
}

func hasFeature(f *ir.Function, features ...string) bool {
	enabled := strings.Split(f.Attribute("target-features"), ",")
	return slices.ContainsFunc(features, func(feature string) bool { return slices.Contains(enabled, feature) })
}

func lacksVectors(f *ir.Function) bool {
	for _, unit := range vectorUnits {
		if strings.HasPrefix(f.Module.Triple, unit.triple) {
			return !hasFeature(f, unit.features...)
		}
	}
	return false
}

func hasAttribute(m *ir.Module, line, attribute string) bool {
	return slices.Contains(strings.Fields(m.Attributes(line)), attribute)
}

func (c Copy) functionIs(attribute string) bool {
	return hasAttribute(c.Function.Module, c.Function.Header, attribute)
}

// disabled returns the flag, attribute or hint that keeps the vectorizer from the copy, or nil.
func (c Copy) disabled() *loop.Reason {
	b := c.Build
	off := func(message string, subjects ...string) *loop.Reason {
		return &loop.Reason{Code: loop.Disabled, Message: message, Subjects: parsed(subjects...)}
	}
	width, _ := c.hint("llvm.loop.vectorize.width")
	scalable, _ := c.hint("llvm.loop.vectorize.scalable.enable")
	enabled, _ := c.hint("llvm.loop.vectorize.enable")
	switch {
	case b.Level == "-O0":
		return off("`-O0` runs no optimizations", b.Level)
	case c.functionIs("optnone"):
		return off("the function is `optnone`", "optnone")
	case width == "1" && scalable != "true", enabled == "false":
		return c.disablingPragma()
	case c.said("NoImplicitFloat"):
		return off("`-mno-implicit-float` forbids vector registers", "-mno-implicit-float")
	case len(b.Missing) > 0: // No hint makes up for these.
		return off("Hexagon needs "+quote(strings.Join(b.Missing, " ")), b.Missing...)
	case c.isForced():
		return nil
	case b.doubtful && c.symptom(loop.Disabled) == nil:
		return nil
	case strings.HasPrefix(b.Off, "-f"):
		return off("switched off by "+quote(b.Off), b.Off)
	case b.Off != "":
		return off(quote(b.Off)+" does not run the vectorizer", b.Off)
	case lacksVectors(c.Function):
		return off("the flags select a CPU without vector instructions")
	}
	return nil
}

var disablingOption = regexp.MustCompile(`vectorize *\( *disable *\)|(vectorize_width|simdlen|safelen) *\( *1\b[^)]*\)|\bif *\([^)]*\)`)

func (c Copy) disablingPragma() *loop.Reason {
	for _, pragma := range c.Pragmas {
		if option := disablingOption.FindString(pragma.Text); option != "" {
			return &loop.Reason{Code: loop.Disabled, Message: "switched off by " + quote(option), Position: pragma.Position, Subjects: parsed(option)}
		}
	}
	return &loop.Reason{Code: loop.Disabled, Message: "switched off by its pragma"}
}
