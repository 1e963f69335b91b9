package facts

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// symbolName also finds a global inside a constant expression.
var symbolName = regexp.MustCompile(`@("[^"]*"|[\w.$]+)`)

// ReachesThreadLocal reports whether an instruction names a variable of which each thread has its own.
// C++ and OpenMP's runtime may ask a function for its address.
func (f *Function) ReachesThreadLocal(in *ir.Instruction) bool {
	if callee := in.Callee(); strings.HasPrefix(callee, "_ZTW") || callee == "__kmpc_threadprivate_cached" {
		return true
	}
	return slices.ContainsFunc(symbolName.FindAllString(in.Args, -1), func(symbol string) bool {
		return strings.Contains(f.Module.Global(ir.Unquote(symbol[len("@"):])), " thread_local")
	})
}
