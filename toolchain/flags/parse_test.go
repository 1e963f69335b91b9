package flags

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"

	"loopls/internal/testkit"
)

func TestFilter(t *testing.T) {
	for _, test := range []struct{ given, kept, dropped string }{
		{given: "-O3 -g -ffast-math -fno-unroll-loops -march=native -mavx2 -mno-sse4.2 -fno-builtin-memcpy -std=gnu11"},
		{given: "-fsanitize=address,undefined -fopenmp -fopenmp-simd -fveclib=libmvec -mprefer-vector-width=512 -G0"},
		{given: "-mllvm -polly -mllvm -polly-tile-sizes=8,8 -mllvm --slp-threshold=-5 -include stdio.h -DA=\"@x\" -UB"},
		{given: "-fprofile-use=p -fprofile-instr-use=/q -fprofile-sample-use=s", kept: "-fprofile-use=/d/p -fprofile-instr-use=/q -fprofile-sample-use=/d/s"},
		{given: "-I inc -I../up -isystem sys -iquote. -D A --sysroot s -target hexagon", kept: "-I/d/inc -I/up -isystem/d/sys -iquote/d -DA --sysroot=/d/s --target=hexagon"},
		{given: "-c a.c -o a.o -MD -MT a.o -MF a.d -Wall -Werror -Wl,-z,now -lm -fdiagnostics-color=always -O1", kept: "-O1"},
		{given: "-Wp,-D_FORTIFY_SOURCE=2 -Wp,-MD,a.d -Xpreprocessor -fopenmp -mllvm=-polly", kept: "-mllvm -polly -D_FORTIFY_SOURCE=2 -Xpreprocessor -fopenmp"},
		{given: "-ftree-loop-vectorize -funroll-all-loops -std=gnu23 --coverage -gsplit-dwarf", kept: "-fvectorize -std=gnu2x -fprofile-arcs", dropped: "-funroll-all-loops"},
		{given: "-mllvm -tail-folding-policy=must-fold-tail -mllvm -epilogue-tail-folding-policy=x -mllvm -enable-histogram-loop-vectorization"},
		{given: "--optimize=2 --optimize --optimize=s --debug --fast-math --optimize=x", kept: "-O2 -O -Os -g", dropped: "--fast-math,--optimize=x"},
		{given: "--target=aarch64-linux-gnu -arch x86_64", kept: "--target=aarch64-linux-gnu", dropped: "-arch x86_64"},
		{given: "-arch arm64 -Xarch_x86_64 -mavx2 -Xarch_arm64 -O3 -Xarch_arm64 -fplugin=x", kept: "--target=arm64-apple-darwin -O3", dropped: "-Xarch_arm64 -fplugin=x"},
		{given: "-O2 -fopt-info-vec --param max-unroll-times=4 -fipa-pta", kept: "-O2", dropped: "-fopt-info-vec,--param max-unroll-times=4,-fipa-pta"},
		{given: "-O2 -D@f -mllvm -stats-json -mcpu=help --target=../x --target=nvptx64 -I", kept: "-O2", dropped: "-D@f,-mllvm -stats-json,-mcpu=help,--target=../x,--target=nvptx64,-I"},
	} {
		args, dropped := Parse(strings.Fields(test.given), "/d")
		var written []string
		for f := range args.All() {
			written = append(written, f.String())
		}
		kept := strings.Join(written, " ")
		if test.kept == "" {
			test.kept = test.given
		}
		if kept != test.kept || strings.Join(dropped, ",") != test.dropped {
			t.Errorf("%s\nkeeps %s\ndrops %q", test.given, kept, dropped)
		}
	}
}

// checkFiltered holds for any input: the result names no danger, and passes the filter again unchanged.
func checkFiltered(t interface{ Errorf(string, ...any) }, words []string) {
	args, _ := Parse(words, "/nowhere")
	var passed []string
	for _, f := range args.flags {
		if strings.HasPrefix(f.Value, "@") || strings.HasPrefix(f.Value, "-") && f.Name != "-mllvm" && f.Name != "-target-feature" || !strings.HasPrefix(f.Name, "-") {
			t.Errorf("%q passes %q %q", words, f.Name, f.Value)
		}
		for _, danger := range []string{"-fplugin", "-fpass-plugin", "-load", "-B", "--config", "-o", "-MF", "-X", "-Wp", "-save", "-ftime", "-fmodules", "-module"} {
			if strings.HasPrefix(f.Name, danger) {
				t.Errorf("%q passes %q", words, f)
			}
		}
		passed = append(passed, f.clangWords()...)
	}
	if again, dropped := Parse(passed, "/nowhere"); !slices.Equal(byStage(again), byStage(args)) || dropped != nil {
		t.Errorf("%q became %q, and then %q without %q", words, args.flags, again.flags, dropped)
	}
}

func TestFilterProperties(t *testing.T) {
	testkit.Seed(t)
	pieces := slices.Concat(slices.Sorted(maps.Keys(equalsOptions)), slices.Sorted(maps.Keys(separate)), slices.Sorted(maps.Keys(spellings)))
	common := strings.Fields("-Xclang -Wp, -mllvm -include -include-pch -D -I -x -m -f -polly -fplugin -O2 = , @ - / .. a c")
	piece := rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(common), rapid.SampledFrom(common))
	word := rapid.Map(rapid.SliceOfN(piece, 1, 3), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) { checkFiltered(t, rapid.SliceOfN(word, 20, 60).Draw(t, "words")) })
}

func FuzzFlags(f *testing.F) {
	f.Add("-O2 -Iinc -D 'A=b c' -Xclang -load -Xclang x.so -Wp,-MD,a.d -mllvm -polly -include a.h")
	f.Add("/O2 /Iinc /DA /FI a.h -- a.c")
	f.Fuzz(func(t *testing.T, line string) {
		words, _ := shellquote.Split(line)
		checkFiltered(t, words)
		translated, _ := Microsoft{}.Translate(words)
		checkFiltered(t, translated)
	})
}

// byStage orders flags as the front end gets them. Forced includes are always handed to it directly.
func byStage(args Args) []Flag {
	stage := func(f Flag) int { return slices.Index([]string{toPreprocessor, toFrontEnd}, f.clangWords()[0]) }
	return slices.SortedStableFunc(args.All(), func(a, b Flag) int { return stage(a) - stage(b) })
}

func TestGCCsLongSpellings(t *testing.T) {
	given := "--optimize=3 --machine-avx2 --machine=fma --machine arch=znver3 --fast-math --no-tree-vectorize --warn-all --std=c99 --plugin=x --specs=y"
	args, dropped := Dialect{Family: GCC}.Parse(strings.Fields(given), "/d")
	if got := strings.Join(args.List(), " "); got != "-O3 -mavx2 -mfma -march=znver3 -ffast-math -fno-tree-vectorize -std=c99" {
		t.Errorf("kept %s", got)
	}
	if got := strings.Join(dropped, " "); got != "--plugin=x --specs=y" {
		t.Errorf("dropped %s", got)
	}
}
