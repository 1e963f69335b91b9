package vector

import (
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// constructs says what the user wrote, by how the name of the runtime's function starts. The first that fits counts.
var constructs = []struct {
	callee marks.Prefix
	words  string
}{
	{marks.StartsTeam, "starts an OpenMP parallel region"},
	{"__kmpc_serialized_parallel", "starts an OpenMP parallel region"},
	{"__kmpc_push_", "starts an OpenMP parallel region"},
	{"__kmpc_omp_taskwait", "waits for OpenMP tasks"},
	{"__kmpc_omp_task", "creates OpenMP tasks"},
	{"__kmpc_task", "creates OpenMP tasks"},
	{"__kmpc_critical", "contains an OpenMP `critical` section"},
	{"__kmpc_ordered", "contains an OpenMP `ordered` section"},
	{"__kmpc_barrier", "waits at an OpenMP barrier"},
	{"__kmpc_for_static", "shares work among OpenMP's threads"},
	{"__kmpc_dispatch_init", "shares work among OpenMP's threads"},
	{"__kmpc_", "contains an OpenMP construct that calls the runtime"},
	{"__tgt_", "starts an OpenMP `target` region"},
}

// describeConstruct returns nil unless a call is one of OpenMP's runtime.
func (e *explainer) describeConstruct(call *ir.Instruction) *loop.Reason {
	for _, construct := range constructs {
		if construct.callee.Starts(call.Callee()) {
			return detailed(e.blame(call, loop.Call, construct.words), loop.OpenMPRuntime)
		}
	}
	return nil
}

// readsEndOfShare reports a load of the last iteration that the runtime gave to this thread.
func readsEndOfShare(load *ir.Instruction) bool {
	return marks.OpenMPUpperBounds.Starts(load.Pointer())
}

// declaresSIMD reports a function with `omp declare simd`. clang only names the variants, as in "_ZGVdN8v_f", and never calls or makes one.
func declaresSIMD(m *ir.Module, symbol string) bool {
	line := m.Global(symbol)
	if f := m.Function(symbol); f != nil {
		line = f.Header
	}
	return strings.Contains(m.Attributes(line), `"_ZGV`)
}
