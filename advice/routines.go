package advice

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// clang picks a routine of a vector library by its number of lanes alone. So SSE2 code can call
//
//	%r = call <4 x double> @_ZGVdN4v_cos(<4 x double> %x)
//
// with the argument in two SSE registers, where the routine reads one AVX register.

// An instructionSet is what a vector routine expects of its caller.
type instructionSet struct {
	name    string
	feature string // As in a function's "target-features".
	bits    int    // Of the registers that hold the arguments, where a CPU may prefer narrower ones.
}

var (
	setAVX    = instructionSet{name: "AVX", feature: "+avx"}
	setAVX2   = instructionSet{name: "AVX2", feature: "+avx2"}
	setAVX512 = instructionSet{name: "AVX-512", feature: "+avx512f", bits: 512}
	setSVE    = instructionSet{name: "SVE", feature: "+sve"}

	// The vector function ABI puts a letter for the set after `_ZGV`. Those that every CPU of an architecture has are left out.
	setsByPrefix = map[string]instructionSet{"_ZGVc": setAVX, "_ZGVd": setAVX2, "_ZGVe": setAVX512, "_ZGVs": setSVE}
	// The names of Intel's SVML have no such letter, so the size of the vector tells.
	svmlSetsByBits = map[int]instructionSet{256: setAVX, 512: setAVX512}
)

func expectedSet(call *ir.Instruction) (set instructionSet, ok bool) {
	routine := call.Callee()
	if strings.HasPrefix(routine, "__svml_") {
		set, ok = svmlSetsByBits[call.Block.Function.Module.Bits(call.Type())]
		return set, ok
	}
	set, ok = setsByPrefix[routine[:min(len(routine), len("_ZGVd"))]]
	return set, ok
}

func (set instructionSet) usedBy(f *ir.Function) bool {
	legalBits, _ := strconv.Atoi(f.Attribute("min-legal-vector-width")) // Without the attribute it is 0.
	return slices.Contains(strings.Split(f.Attribute("target-features"), ","), set.feature) && legalBits >= set.bits
}

// miscall describes the first call of a vector routine whose instruction set its caller lacks. It is "" if there is none.
func miscall(functions []*ir.Function) string {
	for _, f := range functions {
		for _, block := range f.Blocks {
			for _, in := range block.Instructions {
				if set, ok := expectedSet(in); ok && !set.usedBy(f) {
					return fmt.Sprintf("clang calls the %s routine `%s` from code that does not use %[1]s, which gives wrong results", set.name, in.Callee())
				}
			}
		}
	}
	return ""
}

// miscallIn is miscall for the functions that hold a loop's code, or for all if the change is a flag.
// A compiler that leaves no IR is given no vector library by any fix.
func miscallIn(optimized *ir.Module, l loop.Loop, flags []string) string {
	if optimized == nil {
		return ""
	}
	return miscall(slices.DeleteFunc(slices.Clone(optimized.Functions), func(f *ir.Function) bool {
		return len(flags) == 0 && !slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Symbol == f.Name })
	}))
}

// otherFile stands for the files that take the same flags, which loopls does not see. Its loops store
// narrower values than they compute, so clang picks the widest routines that it ever would.
const otherFile = `
void doubles(float *out, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) out[i] = (float)__builtin_cos(i);
}
void floats(short *out, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) out[i] = (short)__builtin_cosf((float)i);
}
`

// miscallElsewhere is miscall for any file that is compiled with more flags.
func (w *workspace) miscallElsewhere(ctx context.Context, flags []string) (string, error) {
	in, _ := withFlags(w.Input, flags) // The loop was compiled with them.
	if len(flags) == 0 || in.Command.Summary.VectorLibrary == "" {
		return "", nil
	}
	in.Command.File, in.Command.IncludedAs, in.Text = in.File, "", []byte(otherFile)
	trial, err := w.try(ctx, in)
	if err != nil || trial.Optimized == nil {
		return "loopls cannot tell which vector routines other files would call", err
	}
	return miscall(trial.Optimized.Functions), nil
}
