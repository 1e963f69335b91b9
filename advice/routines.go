package advice

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/routine"
)

// miscall describes the first call of a vector routine that is not sure to fit its caller. It is "" if there is none.
// With a library, that includes the calls which the backend may add.
func miscall(functions []*ir.Function, library string) string {
	for _, f := range functions {
		for _, block := range f.Blocks {
			for _, in := range block.Instructions {
				if call := routine.At(in); call.Fit() != routine.Fits {
					return "clang would call " + call.Harm()
				}
				if call, ok := routine.MayReplace(in); ok && library != "" && call.Fit() != routine.Fits {
					return "clang may call " + call.Harm()
				}
			}
		}
	}
	return ""
}

// miscallIn is miscall for the functions that hold a loop's code, or for all if the change is a flag.
// A compiler that leaves no IR is given no vector library by any fix.
func (w *workspace) miscallIn(optimized *ir.Module, l loop.Loop, flags []string) string {
	if optimized == nil {
		return ""
	}
	in, _ := withFlags(w.Input, flags) // The loop was compiled with them.
	changed := lists.Filter(optimized.Functions, func(f *ir.Function) bool {
		return len(flags) > 0 || slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Symbol == f.Name })
	})
	return miscall(changed, in.Command.Summary.VectorLibrary)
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
func (w *workspace) miscallElsewhere(flags []string) (string, error) {
	in, _ := withFlags(w.Input, flags) // The loop was compiled with them.
	if len(flags) == 0 || in.Command.Summary.VectorLibrary == "" {
		return "", nil
	}
	in.Command.File, in.Command.IncludedAs, in.Text = in.File, "", []byte(otherFile)
	trial, err := w.try(in)
	if err != nil || trial.Optimized == nil {
		return "loopls cannot tell which vector routines other files would call", err
	}
	if harm := miscall(trial.Optimized.Functions, in.Command.Summary.VectorLibrary); harm != "" {
		return "in other loops built with these flags, " + harm, nil
	}
	return "", nil
}
