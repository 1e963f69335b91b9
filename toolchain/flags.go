package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A flag is one option with its value.
type flag struct {
	class class
	name  string // As clang is given it, up to the value: "-I", "-march=", "-mllvm".
	value string
}

func (f flag) words() []string {
	switch f.name {
	case "-include", "-imacros": // The driver would swap the header for a precompiled one, perhaps GCC's.
		return []string{"-Xclang", f.name, "-Xclang", f.value}
	case "-mllvm":
		return []string{f.name, f.value}
	}
	return []string{f.name + f.value}
}

func (f flag) String() string {
	if len(f.words()) > 1 {
		return f.name + " " + f.value
	}
	return f.name + f.value
}

// Args has passed the allow-list. It holds no input, action or output.
type Args struct{ flags []flag }

// List returns the arguments for clang. They set the language, so put `-x ir` before an input that is IR.
func (a Args) List() []string {
	// Crash reproducers are files that nobody would remove.
	words := []string{"-fno-crash-diagnostics", "-Qunused-arguments", "-Wno-unknown-warning-option"}
	for _, f := range a.flags {
		words = append(words, f.words()...)
	}
	return slices.Clip(words)
}

func (a Args) with(flags ...flag) Args { return Args{slices.Concat(a.flags, flags)} }

func (a Args) except(unwanted func(flag) bool) Args {
	return Args{slices.DeleteFunc(slices.Clone(a.flags), unwanted)}
}

func (a Args) without(classes ...class) Args {
	return a.except(func(f flag) bool { return slices.Contains(classes, f.class) })
}

// last returns the flag of a class that takes effect, or the zero flag.
func (a Args) last(c class) flag {
	for _, f := range slices.Backward(a.flags) {
		if f.class == c {
			return f
		}
	}
	return flag{}
}

func (a Args) values(names ...string) (values []string) {
	for _, f := range a.flags {
		if slices.Contains(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// No value may start with "@" or "-": the driver hands some to the front end
// as words of their own, and it would read them as response files or options.
var (
	isWord        = regexp.MustCompile(`^\w[\w.,+:!-]*$`).MatchString
	isNumber      = regexp.MustCompile(`^\d+$`).MatchString
	isMacro       = regexp.MustCompile(`^[\pL_$][^\x00]*$`).MatchString
	isFeature     = regexp.MustCompile(`^-(m[a-z0-9][\w.+-]*|ffixed-[a-z]\d+)$`).MatchString
	isNotFeature  = regexp.MustCompile(`^-m(llvm|mlir|odule|ulti|igrate|ain-file|t-migrate)`).MatchString
	isBuiltinOff  = regexp.MustCompile(`^-fno-builtin-\w+$`).MatchString
	isWarningOff  = regexp.MustCompile(`^-Wno-(error=)?[\w+#-]+$`).MatchString
	architectures = map[string]string{"arm64": "arm64-apple-macos", "x86_64": "x86_64-apple-macos"}
)

// filter builds arguments from the words that are on the allow-list, with
// paths resolved against dir. It also returns the flags that it left out and
// that might have mattered.
func filter(words []string, dir string) (args Args, dropped []string) {
	words = unwrap(words)
	for len(words) > 0 {
		f, count := readFlag(words, dir)
		switch f.class {
		case refused:
			dropped = append(dropped, strings.Join(words[:count], " "))
		case inert:
		default:
			// CMake names a precompiled header and then its source.
			if f.name != "-include" || args.last(preprocessor) != f {
				args.flags = append(args.flags, f)
			}
		}
		words = words[count:]
	}
	return args, dropped
}

// unwrap opens the options that pass words to a later stage, so that those words face the same allow-list.
func unwrap(words []string) (plain []string) {
	for _, word := range words {
		if passed, ok := strings.CutPrefix(word, "-Wp,"); ok {
			parts := strings.Split(passed, ",")
			if parts[0] != "-MD" && parts[0] != "-MMD" {
				plain = append(plain, parts...)
			}
		} else if word != "-Xclang" && word != "-Xpreprocessor" {
			plain = append(plain, strings.TrimPrefix(word, "-Xclang="))
		}
	}
	return plain
}

// readFlag reads the first flag of words, and says how many words it took.
func readFlag(words []string, dir string) (f flag, count int) {
	word := cmp.Or(translations[words[0]], words[0])
	if len(words) > 1 {
		if f, ok := readPair(word, words[1], dir); ok {
			return f, 2
		}
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		if f, ok := readPair(name, value, dir); ok && (name == "-mllvm" || strings.HasPrefix(name, "--")) {
			return f, 1
		}
	}
	return readWord(word, dir), 1
}

// readPair reads an option whose value is a word of its own.
func readPair(name, value, dir string) (flag, bool) {
	switch name {
	case "-mllvm":
		option, setting, hasSetting := strings.Cut(value, "=")
		if strings.HasPrefix(option, "-") && llvmOptions[strings.TrimLeft(option, "-")] && (!hasSetting || isWord(strings.TrimPrefix(setting, "-"))) {
			return flag{code, name, value}, true
		}
		return flag{class: refused}, true
	case "-include", "--include", "-imacros", "--imacros":
		return forcedInclude("-"+strings.TrimLeft(name, "-"), value, dir), true
	case "-include-pch": // Its header is read instead, since that may have changed.
		if header := absolute(dir, precompiledFrom(value)); header != absolute(dir, value) && exists(header) {
			return forcedInclude("-include", header, dir), true
		}
		return flag{class: refused}, true
	case "-arch":
		return readWord("--target="+architectures[value], dir), true
	case "--param":
		if strings.HasPrefix(value, "ssp-buffer-size=") {
			return flag{class: inert}, true
		}
	}
	if joined, ok := spellings[name]; ok {
		return readWord(joined+value, dir), true
	}
	for _, option := range shortOptions {
		if name == option.name {
			return option.read(name, value, dir), true
		}
	}
	c, ok := separate[name]
	return flag{class: c}, ok
}

// forcedInclude keeps a name that is not in dir relative, for clang to find on the include path.
func forcedInclude(name, header, dir string) flag {
	if path := absolute(dir, header); exists(path) {
		header = path
	}
	// clang pastes the name into an #include line.
	if header == "" || strings.ContainsAny(header[:1], "@-") || strings.ContainsAny(header, "\"\n\r\x00") {
		return flag{class: refused}
	}
	return flag{preprocessor, name, header}
}

func readWord(word, dir string) flag {
	if c, ok := exact[word]; ok {
		return flag{class: c, name: word}
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		if option, ok := equalsOptions[name]; ok {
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
	case isSwitch && switches[strings.TrimPrefix(name, "no-")], isBuiltinOff(word):
		return flag{class: code, name: word}
	case isInclude:
		return forcedInclude("-include", header, dir)
	case isFeature(word) && !isNotFeature(word) && separate[word] != refused:
		return flag{class: machine, name: word}
	case isWarningOff(word): // Some warnings are errors unless they are switched off.
		return flag{class: plumbing, name: word}
	case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "@"), // An input file.
		strings.HasPrefix(word, "-o"),
		slices.ContainsFunc(inertPrefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) }):
		return flag{class: inert}
	}
	return flag{class: refused}
}

func (v valued) read(name, value, dir string) flag {
	switch {
	case v.valid != nil && v.valid(value) && value != "help":
		return flag{v.class, name, value}
	case v.valid != nil, value == "", strings.HasPrefix(value, "-"), strings.Contains(value, "\x00"):
		return flag{class: refused}
	case v.class == preprocessor && strings.HasPrefix(value, "="): // Under the sysroot.
		return flag{v.class, name, value}
	}
	return flag{v.class, name, absolute(dir, value)}
}
