package asm

import (
	"slices"
	"strings"
	"testing"

	"loopls/machine/target"
)

func TestForModelLeavesOutWhatTheModelsRefuse(t *testing.T) {
	body := strings.Split("vmrs APSR_nzcv, fpscr|ite le|addle.w r0, r1, r2|vmovgt.f32 s0, s1|teq r0, r1|le lr, .LBB0_2", "|")
	want := strings.Split("nop|add.w r0, r1, r2|vmov.f32 s0, s1|teq r0, r1", "|")
	if got := ForModel(body, target.OfCPU("arm-none-eabi", "cortex-m55")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := ForModel(body, target.OfCPU("arm-none-eabi", "cortex-m7")); !slices.Equal(got, body) {
		t.Errorf("for another core, got %q", got)
	}
}
