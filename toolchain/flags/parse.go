package flags

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/internal/paths"
)

// No value may start with "@" or "-": the driver hands some to the front end
// as words of their own, and it would read them as response files or options.
var (
	isWord       = regexp.MustCompile(`^\w[\w.,+:!-]*$`).MatchString
	isNumber     = regexp.MustCompile(`^\d+$`).MatchString
	isParameter  = regexp.MustCompile(`^[a-z][\w-]*=-?\w[\w-]*$`).MatchString
	isMacro      = regexp.MustCompile(`^[\pL_$][^\x00]*$`).MatchString
	isFeature    = regexp.MustCompile(`^-(m[a-z0-9][\w.+-]*|ffixed-[a-z]+\d+)$`).MatchString
	isNotFeature = regexp.MustCompile(`^-m(llvm|mlir|odule|ulti|igrate|ain-file|t-migrate)`).MatchString
	isBuiltinOff = regexp.MustCompile(`^-fno-builtin-\w+$`).MatchString
	isWarningOff = regexp.MustCompile(`^-Wno-(error=)?[\w+#-]+$`).MatchString
)

// IsTriple reports whether name is a triple that a command may ask for.
func IsTriple(name string) bool { return isWord(name) && target.Of(name).Known() }

// PrecompiledFrom returns the header that a precompiled one is named after.
func PrecompiledFrom(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".pch"), ".gch")
}

// Parse is [Dialect.Parse] for clang.
func Parse(words []string, dir string) (args Args, dropped []string) {
	return Dialect{}.Parse(words, dir)
}

// Parse builds arguments from the words that are on the allow-list, with
// paths resolved against dir. It also returns the flags that it left out and
// that might have mattered.
func (d Dialect) Parse(words []string, dir string) (args Args, dropped []string) {
	args.dialect = d
	for _, r := range d.read(words, dir) {
		switch r.Class {
		case refused:
			dropped = append(dropped, strings.Join(r.words, " "))
		case inert:
		default:
			// CMake names a precompiled header and then its source.
			if r.Name != "-include" || args.Last(Preprocessor) != r.Flag {
				args.flags = append(args.flags, r.Flag)
			}
		}
	}
	return args, dropped
}

// readFlag reads the first flag of words, and says how many words it took.
func (d Dialect) readFlag(words []string, dir string) (f Flag, count int) {
	word := d.shortSpelling(words[0], dir)
	word = cmp.Or(d.options().translations[word], word)
	if len(words) > 1 {
		if strings.HasPrefix(word, onlyForArch) {
			if f, _ = d.readFlag(words[1:2], dir); f.Name == "--target=" {
				f = Flag{Class: refused}
			}
			f.Via = word
			return f, 2
		}
		if f, ok := d.readPair(word, words[1], dir); ok {
			return f, 2
		}
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		if f, ok := d.readPair(name, value, dir); ok && (name == "-mllvm" || strings.HasPrefix(name, "--")) {
			return f, 1
		}
	}
	return d.readWord(word, dir), 1
}

// readPair reads an option whose value is a word of its own.
func (d Dialect) readPair(name, value, dir string) (Flag, bool) {
	switch name {
	case "-mllvm":
		if d.Family != GCC && isTuningOption(value) {
			return Flag{Class: Code, Name: name, Value: value}, true
		}
		return Flag{Class: refused}, true
	case "-include", "--include", "-imacros", "--imacros":
		return forcedInclude("-"+strings.TrimLeft(name, "-"), value, dir), true
	case "-include-pch": // Its header is read instead, since that may have changed.
		if header := paths.Absolute(dir, PrecompiledFrom(value)); header != paths.Absolute(dir, value) && paths.Exists(header) {
			return forcedInclude("-include", header, dir), true
		}
		return Flag{Class: refused}, true
	case archOption: // It has a meaning only beside the command's triple.
		return Flag{Class: Triple, Name: name, Value: value}, true
	case "--machine":
		return d.readWord(d.shortSpelling(name+"="+value, dir), dir), true
	case "--param":
		if d.Family == GCC {
			return d.readWord(name+"="+value, dir), true
		}
		if strings.HasPrefix(value, "ssp-buffer-size=") {
			return Flag{Class: inert}, true
		}
	}
	if joined, ok := spellings[name]; ok {
		return d.readWord(joined+value, dir), true
	}
	for _, option := range shortOptions {
		if name == option.name {
			return option.read(name, value, dir), true
		}
	}
	c, ok := separate[name]
	return Flag{Class: c}, ok
}

// isTuningOption reports whether word may follow -mllvm.
func isTuningOption(word string) bool {
	option, setting, hasSetting := strings.Cut(word, "=")
	known := strings.HasPrefix(option, "-") && llvmOptions[strings.TrimLeft(option, "-")]
	return known && (!hasSetting || isWord(strings.TrimPrefix(setting, "-")))
}

// forcedInclude keeps a name that is not in dir relative, for the compiler to find on the include path.
func forcedInclude(name, header, dir string) Flag {
	if path := paths.Absolute(dir, header); paths.Exists(path) {
		header = path
	}
	// clang pastes the name into an #include line.
	if header == "" || strings.ContainsAny(header[:1], "@-") || strings.ContainsAny(header, "\"\n\r\x00") {
		return Flag{Class: refused}
	}
	return Flag{Class: Preprocessor, Name: name, Value: header}
}

// readWord reads a flag that is one word.
func (d Dialect) readWord(word, dir string) Flag {
	if c, ok := exact[word]; ok {
		return Flag{Class: c, Name: word}
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		if name == "--target" {
			return targetFlag(value)
		}
		if option, ok := d.options().equals[name]; ok {
			return option.read(name+"=", value, dir)
		}
	}
	for _, option := range shortOptions {
		if value, ok := strings.CutPrefix(word, option.name); ok {
			return option.read(option.name, value, dir)
		}
	}
	name, isSwitch := strings.CutPrefix(word, "-f")
	header, isInclude := strings.CutPrefix(word, "-include")
	switch {
	case isSwitch && d.options().switches[strings.TrimPrefix(name, "no-")], isBuiltinOff(word):
		return Flag{Class: Code, Name: word}
	case isInclude:
		return forcedInclude("-include", header, dir)
	case isFeature(word) && !isNotFeature(word) && separate[word] != refused:
		return Flag{Class: Machine, Name: word}
	case isWarningOff(word): // Some warnings are errors unless they are switched off.
		return Flag{Class: Hidden, Name: word}
	case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "@"), // An input file.
		strings.HasPrefix(word, "-o"),
		slices.ContainsFunc(inertPrefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) }):
		return Flag{Class: inert}
	}
	return Flag{Class: refused}
}

func (v valued) read(name, value, dir string) Flag {
	switch {
	case v.valid != nil && v.valid(value) && value != "help":
		return Flag{Class: v.class, Name: name, Value: value}
	case v.valid != nil, value == "", strings.HasPrefix(value, "-"), strings.Contains(value, "\x00"):
		return Flag{Class: refused}
	case v.class == Preprocessor && strings.HasPrefix(value, "="): // Under the sysroot.
		return Flag{Class: v.class, Name: name, Value: value}
	}
	return Flag{Class: v.class, Name: name, Value: paths.Absolute(dir, value)}
}
