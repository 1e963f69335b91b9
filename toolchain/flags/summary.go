package flags

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"loopls/machine/target"
)

// A Summary is what a command's flags mean for loops, by the rules of its compiler's driver.
// Fields that hold a flag hold it as the user wrote it, so that a message can quote it.
type Summary struct {
	Level      string // The -O flag in effect, such as "-O2".
	Vectorizer Vectorizer

	Sanitizers    []string // The flags that add checks before the vectorizer runs.
	NoInline      string   // The flag that stops inlining, or "".
	VectorLibrary string   // The -fveclib or -mveclibabi flag, or "".

	SignedWraps bool // Signed overflow is defined, as with -fwrapv.
	NoMathErrno bool // A flag says that math functions need not set errno.
	OpenMPSIMD  bool // `#pragma omp simd` counts.
	C89         bool // The language is C from before 1999.
	DebugInfo   bool // There is more debug information than line tables.
	IntelSyntax bool // x86 assembly is written Intel's way.
	// OptInPipeliner says that a flag runs the pipeliner on a target whose loops get no verdict from the backend.
	OptInPipeliner bool

	Profile Profile
	// InputFiles are the absolute paths that flags have the compiler read, such as a profile.
	// It lists them among no headers. Some may be folders, or missing.
	InputFiles []string
	// LLVM holds the switches after -mllvm that are on, without their dashes: "enable-unroll-and-jam".
	LLVM map[string]bool
}

// Vectorizer says whether the flags let the loop vectorizer run.
type Vectorizer struct {
	Asked bool   // -fvectorize or -ftree-vectorize is in effect.
	Off   string // The flag that switches it off, which may be the -O level, or "".
	// MaybeOn says that an -O level follows Off, and so overrides it in older releases of clang.
	MaybeOn bool
	// Missing are the flags that the target needs for vector loops, and lacks. No hint makes up for them.
	Missing []string
	// CostModel is "" for a compiler that has only one. CostModelFrom is the flag that chooses it, which may be the -O level.
	CostModel     CostModel
	CostModelFrom string
}

// A Profile is the kind of profile that guides the optimizer.
type Profile int

// The kinds of profile.
const (
	NoProfile      Profile = iota
	CountedProfile         // From an instrumented run.
	SampledProfile         // From a sampling profiler.
)

// Summary says what the arguments mean when they compile for t.
func (a Args) Summary(t target.Target) Summary {
	s := Summary{
		Level:       cmp.Or(a.Last(Level).Name, "-O0"),
		NoInline:    a.LastOf("-fno-inline", "-fno-inline-functions", "-fsemantic-interposition").Name,
		SignedWraps: a.isOn("-fwrapv") || a.LastOf("-fstrict-overflow", "-fno-strict-overflow").Name == "-fno-strict-overflow",
		OpenMPSIMD:  a.isOn("-fopenmp-simd") || a.isOn("-fopenmp") || a.Has("-fopenmp="),
		IntelSyntax: a.LastOf("-masm=").Value == "intel",
		NoMathErrno: a.noMathErrno(),
		C89:         a.isC89(),
		DebugInfo:   a.hasDebugInfo(),
		Sanitizers:  a.sanitizers(),
		Profile:     a.profile(),
		InputFiles:  a.inputFiles(),
		LLVM:        a.llvmSwitches(),
	}
	s.OptInPipeliner = t.Family == "aarch64" && s.LLVM["aarch64-enable-pipeliner"]
	if library := a.LastOf("-fveclib="); library.Value != "none" {
		s.VectorLibrary = library.String()
	}
	// The driver starts the vectorizer, and goes by the flags that it reads itself.
	driver := a.Except(func(f Flag) bool { return f.Via != "" })
	if s.Vectorizer = driver.vectorizer(cmp.Or(driver.Last(Level).Name, "-O0"), t); a.Has("-vectorize-loops") {
		s.Vectorizer.Off = ""
	}
	if a.dialect.Family == GCC {
		s.Vectorizer, s.VectorLibrary = a.gccVectorizer(s.Level), a.LastOf("-mveclibabi=").String()
		s.Profile = NoProfile // Its counts steer GCC, but loopls does not read them.
	}
	return s
}

// isOn reports whether a switch such as -fwrapv or -mhvx is given, and not taken back by -fno-wrapv or -mno-hvx.
func (a Args) isOn(name string) bool {
	const letter = len("-f")
	last := a.LastOf(name, name+"=", name[:letter]+"no-"+name[letter:])
	return strings.TrimSuffix(last.Name, "=") == name
}

// levelsWithoutVectorizer run it only if -fvectorize asks. -O0 never does.
var levelsWithoutVectorizer = []string{"-O", "-O1", "-Og", "-Oz"}

func (a Args) vectorizer(level string, t target.Target) Vectorizer {
	choices := []string{"-fvectorize", "-ftree-vectorize", "-fno-vectorize", "-fno-tree-vectorize"}
	choice := a.LastOf(choices...).Name
	declined := strings.HasPrefix(choice, "-fno-")
	v := Vectorizer{Asked: choice != "" && !declined}
	switch {
	case level == "-O0", slices.Contains(levelsWithoutVectorizer, level) && !v.Asked:
		v.Off = level
	case declined:
		v.Off, v.MaybeOn = choice, a.LastOf(choice, level).Name == level
	}
	if t.VectorUnitFlag != "" && !a.isOn(t.VectorUnitFlag) {
		v.Missing = append(v.Missing, t.VectorUnitFlag)
	}
	// All that the driver adds for -fvectorize on Hexagon is this switch, and the user's own comes after it.
	switch on, given := a.llvmSwitches()["hexagon-autohvx"]; {
	case !t.VectorizerOptIn || on:
	case given:
		v.Off, v.MaybeOn = "-mllvm -hexagon-autohvx=false", false
	case !v.Asked:
		v.Missing = append(v.Missing, "-fvectorize")
	}
	return v
}

func (a Args) noMathErrno() bool {
	last := a.LastOf("-fmath-errno", "-fno-math-errno", "-ffast-math", "-Ofast").Name
	return last != "" && last != "-fmath-errno"
}

func (a Args) isC89() bool {
	standard := a.LastOf("-std=", "-ansi")
	old := standard.Name == "-ansi" || slices.Contains([]string{"c89", "c90", "gnu89", "gnu90"}, standard.Value)
	return old && a.Language() != CXX
}

func (a Args) hasDebugInfo() bool {
	full := strings.Fields("-g -g2 -g3 -ggdb -ggdb2 -ggdb3 -glldb -gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-5")
	return slices.Contains(full, a.LastOf(append(full, "-g0", "-ggdb0")...).Name)
}

func (a Args) sanitizers() (names []string) {
	for _, f := range a.flags {
		// The address sanitizer adds its checks after the vectorizer has run.
		if f.Name == "-ftrapv" || f.Name == "-fsanitize=" && f.Value != "address" {
			names = append(names, f.String())
		}
	}
	return names
}

var countedProfiles = []string{"-fprofile-use=", "-fprofile-instr-use="}

func (a Args) profile() Profile {
	switch {
	case a.Has("-fprofile-sample-use=", "-fauto-profile="):
		return SampledProfile
	case a.Has(countedProfiles...):
		return CountedProfile
	}
	return NoProfile
}

func (a Args) inputFiles() (files []string) {
	for _, f := range a.flags {
		if f.Class == Input {
			files = append(files, f.Value)
		}
	}
	for _, folder := range a.Values(countedProfiles...) {
		files = append(files, filepath.Join(folder, "default.profdata")) // What clang reads if it is given a folder.
	}
	return files
}

func (a Args) llvmSwitches() map[string]bool {
	on := map[string]bool{}
	for _, option := range a.Values("-mllvm") {
		name, value, _ := strings.Cut(strings.TrimLeft(option, "-"), "=")
		on[name] = value == "" || value == "true" || value == "1"
	}
	return on
}
