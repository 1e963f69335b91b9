package main

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestFlagThatUnfusesAnotherLoopsSumAsksForAPromise(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", "void gain(short *v, int n) { for (int i = 0; i < n; i++) v[i] *= 3; }\n"+
		"float dot(float *a, float *b, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }\n")
	for flags, rounds := range map[string]bool{"-march=x86-64-v3": true, "-march=x86-64-v3 -ffp-contract=off": false, "-march=x86-64": false} {
		out := invoke(t, strings.Fields("check --gcc gcc-12 --fixes --function gain a.c -- -O2 "+flags)...).expect(t, 0, "-ftree-vectorize").out
		if strings.Contains(out, "a sum of products in `dot` may round differently") != rounds {
			t.Errorf("with %s:\n%s", flags, out)
		}
	}
}

func TestNoTrappingMathAsksForAPromiseWhereGCCMayFuse(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", "void mix(float *restrict a, float *b, float *c, int n) { for (int i = 0; i < n; i++) a[i] = (b[i] > 0 ? b[i] * 3 : 0) + c[i]; }\n")
	for flags, rounds := range map[string]bool{"-march=x86-64-v3": true, "-march=x86-64-v3 -ffp-contract=off": false, "-march=x86-64": false} {
		out := invoke(t, strings.Fields("check --gcc gcc-12 --fixes a.c -- -O3 "+flags)...).expect(t, 0, "-fno-trapping-math").out
		if strings.Contains(out, "or test their flags; without `-ffp-contract=off`") != rounds {
			t.Errorf("with %s:\n%s", flags, out)
		}
	}
}
