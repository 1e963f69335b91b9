package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/loop"
)

// probes are what instrumentation leaves in a loop before the vectorizer runs, with the flag that adds each.
var probes = []struct{ symbol, flag string }{
	{"@__ubsan_handle_", "-fsanitize"},
	{"@llvm.ubsantrap", "-fsanitize"},
	{"@__profc_", "-fprofile-instr-generate"},
	{"@__llvm_gcov_ctr", "--coverage"},
	{"@__cyg_profile_func_", "-finstrument-functions"},
}

func (e *explainer) instrumentation() *loop.Reason {
	if e.isLegal() {
		return nil
	}
	code := slices.Clone(e.code)
	for _, b := range e.Loop.Exiting() {
		for _, next := range b.Succs {
			if next.Terminator().Op == "unreachable" {
				code = append(code, next.Instructions...)
			}
		}
	}
	for _, in := range code {
		for _, probe := range probes {
			if !strings.Contains(in.Args, probe.symbol) || in.Op == "load" {
				continue
			}
			if probe.flag == "-fsanitize" {
				flag := cmp.Or(strings.Join(e.Flags.Sanitizers, " "), probe.flag)
				return e.blame(in, loop.Instrumentation, quote(flag)+" adds a check to each iteration", loop.Verbatim(flag))
			}
			if in.IsCall() || e.symptom(loop.Dependence) != nil && e.isOnlyCounting() {
				return e.blame(in, loop.Instrumentation, quote(probe.flag)+" adds bookkeeping to each iteration", loop.Verbatim(probe.flag))
			}
		}
	}
	return nil
}

// isOnlyCounting reports whether the loop has no obstacle that the user's own code would have too.
func (e *explainer) isOnlyCounting() bool {
	return e.symptom(loop.Call, loop.Uncountable, loop.EarlyExit) == nil && len(e.writtenDependences()) == 0
}

// lateProbes start the names of the calls that sanitizers add after the vectorizer has run.
var lateProbes = []string{"__asan_", "__tsan_", "__msan_", "__hwasan_", "__sanitizer_cov_"}
