package facts_test

import (
	"testing"

	"loopls/internal/testkit"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
)

var lowering = []string{"-g", "-Xclang", "-disable-llvm-passes"}

// compile returns the facts of some C code: lowered, or optimized if there are no flags.
func compile(t *testing.T, clang, code string, flags ...string) *facts.Module {
	t.Helper()
	file := testkit.Write(t, t.TempDir(), "case.c", code)
	args := []string{"--target=x86_64-linux-gnu", "-O2", "-w", "-S", "-emit-llvm", "-fno-discard-value-names", "-o", "-", file}
	module, err := ir.Parse(testkit.Output(t, clang, append(args, flags...)...))
	if err != nil {
		t.Fatal(err)
	}
	return facts.New(module)
}

func function(m *facts.Module, name string) *facts.Function { return m.Function(m.IR.Function(name)) }

// access returns the load or store of a function that the source spells so.
func access(t *testing.T, m *facts.Module, f *facts.Function, op, spelling string) *ir.Instruction {
	t.Helper()
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			if in.Op == op && m.Names.Access(in).String() == spelling {
				return in
			}
		}
	}
	t.Fatalf("%s has no %s of %s", f.Name, op, spelling)
	return nil
}
