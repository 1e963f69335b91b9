package vector_test

import (
	"path/filepath"
	"testing"

	"loopls/explain/vector"
	"loopls/internal/testkit"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/toolchain/flags"
)

type noText struct{}

func (noText) AccessAt(loop.Position) string     { return "" }
func (noText) ExpressionAt(loop.Position) string { return "" }

// FuzzLoops takes every loop of a module for a refused one and for a vector one, whatever it is.
func FuzzLoops(f *testing.F) {
	testkit.Slow(f)
	for _, name := range []string{"aliasing", "carried", "dependence", "exits", "plan"} {
		file := filepath.Join(testkit.Root(f), "testdata", "cases", "vectorize", name+".c")
		for _, level := range []string{"-O0", "-O2"} {
			m, err := ir.Parse(testkit.Output(f, "clang-22", level, "-fno-unroll-loops", "-S", "-emit-llvm", "-fno-discard-value-names", "-o", "-", file))
			if err != nil {
				f.Fatal(err)
			}
			for _, function := range m.Functions {
				f.Add(m.Extract([]*ir.Function{function}))
			}
		}
	}
	f.Fuzz(studyAll)
}

func studyAll(t *testing.T, text string) {
	m, err := ir.Parse(text)
	if err != nil {
		return
	}
	c := vector.Input{
		Flags: flags.Summary{Level: "-O2"}, Index: vector.NewIndex(facts.New(m)), Names: names.New(m), Text: noText{},
		Demangle: func(s string) string { return s }, Unrolled: 1,
	}
	codes := []loop.Code{loop.Dependence, loop.MayAlias, loop.Recurrence, loop.Uncountable, loop.Call, loop.ControlFlow, loop.FPReorder, loop.NotProfitable}
	for _, c.Function = range m.Functions {
		for _, c.Loop = range c.Function.Loops {
			c.Source = c.Loop
			for _, code := range codes {
				c.Symptoms = []vector.Symptom{{Code: code, Message: "refused"}}
				if reason := vector.Explain(c); reason.Code == "" || reason.Message == "" {
					t.Errorf("%s has the reason %+v", c.Function.Name, reason)
				}
			}
			if plan, _ := vector.Plan(c, vector.Shape{Width: 4, Interleave: 2}); plan.MinTrip < 1 {
				t.Errorf("%s has the plan %+v", c.Function.Name, plan)
			}
			vector.SIMD(c)
		}
	}
}
