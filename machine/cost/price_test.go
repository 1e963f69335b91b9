package cost

import (
	"testing"

	"loopls/machine/asm"
	"loopls/machine/target"
)

func TestCallsArePricedByTheirScalarFunction(t *testing.T) {
	for symbol, like := range map[string]string{
		"_ZGVdN8v_logf": "logf", "_ZGVsMxvv_pow": "pow", "__svml_sinf8": "sinf", "__svml_exp24": "exp2", "_tanhf": "tanhf", "erf": "atan",
	} {
		if got := callCycles(symbol); got != callCycles(like) || got == unknownCall {
			t.Errorf("%s takes %v cycles, and %s %v", symbol, got, like, callCycles(like))
		}
	}
}

func TestPrice(t *testing.T) {
	x86 := target.Of("x86_64-linux-gnu")
	// A header, a block that only some passes run, and a latch.
	branching := func(call string) asm.Pass {
		return asm.PassThrough([]asm.Block{
			{Instructions: []string{"jb .L1"}, Next: []int{1, 2}},
			{Instructions: []string{call}, Next: []int{2}},
			{Instructions: []string{"jne .L0"}, Next: []int{0}},
		}, 0)
	}
	masked := asm.Straight([]string{"vmaskmovps (%rsi), %ymm1, %ymm0", "vmaskmovps %ymm0, %ymm1, (%rdi)"})
	divisions := asm.Straight([]string{"idivl %ecx", "divq (%rsi)", "idiv r8d", "div r8", "divss %xmm0, %xmm1"})
	for name, c := range map[string]struct {
		code Code
		want float64
	}{
		"a call under a condition":      {Code{Pass: branching("callq tanhf@PLT"), Simulated: 1}, 1 + callCycles("tanhf")/2},
		"a call only for errno":         {Code{Pass: branching("callq sqrtf@PLT"), Simulated: 1}, 1},
		"divisions on any CPU":          {Code{Pass: divisions, Simulated: 90, CPU: "x86-64-v3"}, 6 + 10 + 6 + 10},
		"divisions on a named one":      {Code{Pass: divisions, Simulated: 90, CPU: "skylake"}, 90},
		"a masked store on any CPU":     {Code{Pass: masked, Simulated: 2, CPU: "x86-64-v3"}, 8},
		"a masked store on a named one": {Code{Pass: masked, Simulated: 2, CPU: "skylake"}, 2},
	} {
		if got := c.code.Price(x86).Cycles; got != c.want {
			t.Errorf("%s: got %v cycles, want %v", name, got, c.want)
		}
	}
}
