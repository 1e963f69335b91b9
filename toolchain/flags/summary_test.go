package flags

import (
	"reflect"
	"strings"
	"testing"

	"loopls/machine/target"
)

func summaryOf(t *testing.T, line, triple string) Summary {
	t.Helper()
	args, dropped := Parse(strings.Fields(line), "/d")
	if dropped != nil {
		t.Fatalf("%q were dropped", dropped)
	}
	return args.Summary(target.Of(triple))
}

func TestVectorizer(t *testing.T) {
	for _, test := range []struct {
		triple, line string
		want         Vectorizer
	}{
		{"x86_64", "-O2", Vectorizer{}},
		{"x86_64", "-fvectorize", Vectorizer{Asked: true, Off: "-O0"}},
		{"x86_64", "-O2 -Oz", Vectorizer{Off: "-Oz"}},
		{"x86_64", "-O1 -ftree-vectorize", Vectorizer{Asked: true}},
		{"x86_64", "-O2 -fvectorize -fno-vectorize", Vectorizer{Off: "-fno-vectorize"}},
		{"x86_64", "-O2 -fno-tree-vectorize -O3", Vectorizer{Off: "-fno-tree-vectorize", MaybeOn: true}},
		{"hexagon", "-O2", Vectorizer{Missing: []string{"-mhvx", "-fvectorize"}}},
		{"hexagon", "-O2 -mhvx=v68 -fvectorize", Vectorizer{Asked: true}},
		{"hexagon", "-O2 -mhvx -fvectorize -mno-hvx", Vectorizer{Asked: true, Missing: []string{"-mhvx"}}},
	} {
		if got := summaryOf(t, test.line, test.triple).Vectorizer; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s %s: got %+v, want %+v", test.triple, test.line, got, test.want)
		}
	}
}

func TestSummary(t *testing.T) {
	for line, want := range map[string]Summary{
		"-fwrapv -ffast-math -fopenmp -ansi -gdwarf-4 -masm=intel": {
			SignedWraps: true, NoMathErrno: true, OpenMPSIMD: true, C89: true, DebugInfo: true, IntelSyntax: true,
		},
		"-fwrapv -fno-wrapv -ffast-math -fmath-errno -fopenmp-simd -fno-openmp-simd -std=c89 -std=c11 -g -g0": {},
		"-ansi -xc++ -fveclib=SVML -fveclib=none -fsanitize=address -gline-tables-only":                       {},
		"-fno-strict-overflow -fveclib=libmvec -fno-inline -ftrapv -fsanitize=undefined": {
			SignedWraps: true, VectorLibrary: "-fveclib=libmvec", NoInline: "-fno-inline", Sanitizers: []string{"-ftrapv", "-fsanitize=undefined"},
		},
		"-fprofile-use=p -fprofile-generate=out":   {Profile: CountedProfile, InputFiles: []string{"/d/p", "/d/p/default.profdata"}},
		"-fauto-profile=s -fsanitize-ignorelist=i": {Profile: SampledProfile, InputFiles: []string{"/d/s", "/d/i"}},
		"-mllvm --polly -mllvm -force-hvx-float=1 -mllvm -disable-lsr=false": {
			LLVM: map[string]bool{"polly": true, "force-hvx-float": true, "disable-lsr": false},
		},
	} {
		if want.Level = "-O2"; want.LLVM == nil {
			want.LLVM = map[string]bool{}
		}
		if got := summaryOf(t, "-O2 "+line, "x86_64"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", line, got, want)
		}
	}
}
