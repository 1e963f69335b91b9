// Package flags reads a compiler's flags.
package flags

import (
	"path/filepath"
	"slices"
	"strings"

	"loopls/machine/target"
)

// A Summary is what a command's flags mean for loops, by the rules of clang's driver.
// Fields that hold a flag hold it as the user wrote it, so that a message can quote it.
type Summary struct {
	Level      string // The -O flag in effect, such as "-O2".
	Vectorizer Vectorizer

	Sanitizers    []string // The flags that add checks before the vectorizer runs.
	NoInline      string   // The flag that stops inlining, or "".
	VectorLibrary string   // The -fveclib flag, or "".

	SignedWraps bool // Signed overflow is defined, as with -fwrapv.
	NoMathErrno bool // A flag says that math functions need not set errno.
	OpenMPSIMD  bool // `#pragma omp simd` counts.
	C89         bool // The language is C from before 1999.
	DebugInfo   bool // There is more debug information than line tables.
	IntelSyntax bool // x86 assembly is written Intel's way.

	Profile Profile
	// InputFiles are the absolute paths that flags have the compiler read, such as a profile.
	// It lists them among no headers. Some may be folders, or missing.
	InputFiles []string
	// LLVM holds the switches after -mllvm that are on, without their dashes: "enable-unroll-and-jam".
	LLVM map[string]bool
}

// Vectorizer says whether the flags let the loop vectorizer run.
type Vectorizer struct {
	Asked bool   // -fvectorize is in effect.
	Off   string // The flag that switches it off, which may be the -O level, or "".
	// MaybeOn says that an -O level follows Off, and so overrides it in older releases of clang.
	MaybeOn bool
	// Missing are the flags that the target needs for vector loops, and lacks. No hint makes up for them.
	Missing []string
}

// A Profile is the kind of profile that guides the optimizer.
type Profile int

// The kinds of profile.
const (
	NoProfile      Profile = iota
	CountedProfile         // From an instrumented run.
	SampledProfile         // From a sampling profiler.
)

// Summarize reads arguments that have passed the allow-list.
func Summarize(words []string, t target.Target) Summary {
	s := Summary{Level: "-O0", LLVM: map[string]bool{}}
	var choice, overridden string
	unit := t.VectorUnitFlag == ""
	for i, word := range words {
		name, value, _ := strings.Cut(word, "=")
		if i > 0 && words[i-1] == "-mllvm" {
			s.LLVM[strings.TrimLeft(name, "-")] = value == "" || value == "true" || value == "1"
			continue
		}
		if strings.HasPrefix(word, "-O") {
			s.Level, overridden = word, choice
		}
		switch name {
		case "-fvectorize", "-ftree-vectorize", "-fno-vectorize", "-fno-tree-vectorize":
			choice, overridden = word, ""
		case t.VectorUnitFlag:
			unit = true
		case strings.Replace(t.VectorUnitFlag, "-m", "-mno-", 1):
			unit = false
		case "-ftrapv", "-fsanitize":
			if value != "address" {
				s.Sanitizers = append(s.Sanitizers, word)
			}
		case "-fno-inline", "-fno-inline-functions", "-fsemantic-interposition":
			s.NoInline = word
		case "-fveclib":
			if value != "none" {
				s.VectorLibrary = word
			}
		case "-fwrapv", "-fno-strict-overflow":
			s.SignedWraps = true
		case "-fno-math-errno", "-ffast-math", "-Ofast":
			s.NoMathErrno = true
		case "-fopenmp", "-fopenmp-simd":
			s.OpenMPSIMD = true
		case "-ansi", "-std":
			s.C89 = slices.Contains([]string{"", "c89", "c90", "gnu89", "gnu90"}, value)
		case "-xc++":
			s.C89 = false
		case "-g0", "-ggdb0":
			s.DebugInfo = false
		case "-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3", "-glldb", "-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5":
			s.DebugInfo = true
		case "-masm":
			s.IntelSyntax = value == "intel"
		case "-fprofile-use", "-fprofile-instr-use":
			s.Profile = max(s.Profile, CountedProfile)
			s.InputFiles = append(s.InputFiles, filepath.Join(value, "default.profdata"))
		case "-fprofile-sample-use", "-fauto-profile":
			s.Profile = SampledProfile
		}
		if strings.HasPrefix(name, "-f") && filepath.IsAbs(value) {
			s.InputFiles = append(s.InputFiles, value)
		}
	}
	v := &s.Vectorizer
	v.Asked = choice != "" && !strings.HasPrefix(choice, "-fno-")
	switch low := slices.Contains([]string{"-O", "-O1", "-Og", "-Oz"}, s.Level); {
	case s.Level == "-O0", low && !v.Asked:
		v.Off = s.Level
	case choice != "" && !v.Asked:
		v.Off, v.MaybeOn = choice, overridden != ""
	}
	if !unit {
		v.Missing = append(v.Missing, t.VectorUnitFlag)
	}
	if t.VectorizerOptIn && !v.Asked {
		v.Missing = append(v.Missing, "-fvectorize")
	}
	return s
}
