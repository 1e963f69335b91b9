package flags

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

// NoPrecompiledHeaders stops GCC from reading x.h.gch in place of x.h. That file is an image of the
// compiler's memory, which a checkout must not supply, and GCC does not notice when it is out of date.
// No flag says so, but only the first header of a compile may be precompiled, and this one comes first.
var NoPrecompiledHeaders = Flag{Class: Hidden, Name: "-imacros", Value: os.DevNull}

// gccWords returns the flag as GCC is given it.
func (f Flag) gccWords() []string {
	switch {
	case f.Class == Triple: // A GCC has one target.
		return nil
	case f.Name == "--sysroot=":
		// The driver would look there for specs files, which name programs. This form reaches only the preprocessor.
		return []string{"-isysroot", f.Value}
	}
	return f.Written()
}

// A CostModel is how much GCC's vectorizer may spend on checks and remainders, as -fvect-cost-model takes it.
type CostModel string

// VeryCheap allows no run-time check, and before GCC 15 no scalar remainder.
const VeryCheap CostModel = "very-cheap"

// firstVectorizingAtO2 is the first GCC whose -O2 runs the vectorizer.
const firstVectorizingAtO2 = 12

// gccVectorizer mirrors default_options_table, enable_fdo_optimizations and finish_options in GCC's opts.cc.
func (a Args) gccVectorizer(level string) Vectorizer {
	// The more specific flag wins, wherever it stands.
	choice := cmp.Or(a.LastOf("-ftree-loop-vectorize", "-fno-tree-loop-vectorize").Name, a.LastOf("-ftree-vectorize", "-fno-tree-vectorize").Name)
	declined := strings.HasPrefix(choice, "-fno-")
	profiled := a.Has("-fprofile-use", "-fprofile-use=", "-fauto-profile=")
	v := Vectorizer{Asked: choice != "" && !declined}

	byLevel := slices.Contains([]string{"-O3", "-O4", "-Ofast"}, level) || level == "-O2" && a.dialect.Major >= firstVectorizingAtO2
	switch {
	case declined:
		v.Off = choice
	case level == "-O0", level == "-Og", !byLevel && !v.Asked && !profiled:
		v.Off = level
	}

	switch given := a.LastOf("-fvect-cost-model=", "-fvect-cost-model", "-fno-vect-cost-model"); {
	case given.Name == "-fno-vect-cost-model":
		v.CostModel, v.CostModelFrom = "unlimited", given.String()
	case given.Name != "":
		v.CostModel, v.CostModelFrom = CostModel(cmp.Or(given.Value, "dynamic")), given.String()
	case profiled || !slices.Contains([]string{"-O2", "-Os", "-Oz"}, level):
		v.CostModel, v.CostModelFrom = "dynamic", level
	case v.Asked || a.dialect.Major < firstVectorizingAtO2:
		v.CostModel, v.CostModelFrom = "cheap", level
	default:
		v.CostModel, v.CostModelFrom = VeryCheap, level
	}
	return v
}
