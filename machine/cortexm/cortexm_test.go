package cortexm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

var analyzer = analysis.New(analysis.Options{})

const (
	gcc   = "arm-none-eabi-gcc"
	clang = "clang-22"
)

// analyze returns the first loop of a text. target is a preset, or "".
func analyze(t *testing.T, compiler, target, flags, text string) (analysis.Input, loop.Loop) {
	t.Helper()
	testkit.Slow(t)
	settings := toolchain.Settings{Clang: compiler, Flags: strings.Fields(flags)}
	if compiler == gcc {
		settings.Clang, settings.GCC = "", gcc
	}
	input, err := analyzer.Freeze(t.Context(), analysis.Request{File: testkit.Write(t, t.TempDir(), "a.c", text), Target: target, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Unit.Loops) == 0 {
		t.Fatal(result.Unit.Errors)
	}
	return input, result.Unit.Loops[0]
}

// looping puts a statement into a counted loop.
func looping(body string) string {
	const text = "#include <stdint.h>\nvoid use(int);\nvoid f(int *restrict a, float *restrict x, int64_t *w, int n, int k) {\n  for (int i = 0; i < n; i++) %s\n}\n"
	return fmt.Sprintf(text, body)
}

func TestGCCGivesItsOwnAnswer(t *testing.T) {
	for body, want := range map[string]string{
		"a[i] = k = k * 3 + a[i];":         "hardware loop ·",
		"a[i] *= k;":                       "vectorized 4×1 · hardware loop · not tail-predicated: GCC's vectorizer",
		"use(i);":                          "no hardware loop: calls use",
		"w[i] /= k;":                       "no hardware loop: w[i] / k calls __aeabi_ldivmod",
		"{ if (!a[i]) break; a[i] += k; }": "no hardware loop: it has several exits",
		"for (int j = 0; j < k; j++) a[j] += a[i];":                            "no hardware loop: GCC makes hardware loops of innermost loops only",
		"{" + strings.Repeat("k ^= k >> 3; k += k << 5;", 200) + "a[i] = k; }": "is too long",
	} {
		if _, l := analyze(t, gcc, "cortex-m55", "-O3", looping(body)); !strings.Contains(l.Summary, want) {
			t.Errorf("%.40s: got %q, want %q", body, l.Summary, want)
		}
	}
}

func TestFlagMistakesAreNamed(t *testing.T) {
	const bare, m55 = "-O3 --target=arm-none-eabi ", "-mfloat-abi=hard -mcpu=cortex-m55"
	for _, test := range []struct{ compiler, flags, message, cure string }{
		{clang, bare + "-mcpu=cortex-m55", "the default, `-mfloat-abi=soft`, switches Helium off", "-mfloat-abi=softfp"},
		{clang, bare + m55 + "+nomve", "`-mcpu=cortex-m55+nomve` switches Helium off", "-mcpu=cortex-m55"},
		{clang, bare + m55 + "+nomve.fp", "`-mcpu=cortex-m55+nomve.fp` switches Helium's floats off", "-mcpu=cortex-m55"},
		{clang, bare + "-mfloat-abi=hard -march=armv8.1-m.main+mve+fp", "has no Helium floats without `+mve.fp`", "-march=armv8.1-m.main+mve+fp+mve.fp"},
		{clang, "-O3 --target=arm-none-eabihf -mcpu=cortex-m55 -msoft-float", "`-msoft-float` switches Helium off", "-mfloat-abi=softfp"},
		{clang, bare + m55 + "+nomve -march=armv8.1-m.main+mve.fp", "`-mcpu=cortex-m55+nomve` switches Helium off", "-mcpu=cortex-m55"},
		{gcc, "-O3 -march=armv8.1-m.main+fp " + m55, "has no Helium without `+mve`", "-march=armv8.1-m.main+fp+mve.fp"},
		{gcc, "-O3 -mcpu=cortex-m55", "the default, `-mfloat-abi=soft`, switches Helium off", "-mfloat-abi=softfp"},
		{gcc, "-O3 -mfloat-abi=hard -march=armv8.1-m.main+fp", "has no Helium without `+mve`", "-march=armv8.1-m.main+fp+mve.fp"},
	} {
		_, l := analyze(t, test.compiler, "", test.flags, looping("x[i] *= 3;"))
		reason := l.MainCopies()[0].Refusal(loop.PassVectorize)
		if reason == nil || !strings.Contains(reason.Message, test.message) || !loop.FirstKnown(reason.Subjects...).Equal(loop.Verbatim(test.cure)) {
			t.Errorf("%s %s: got %+v", test.compiler, test.flags, reason)
		}
		// A folder's report leaves out the loops that nothing counts against.
		if !slices.Contains(l.Causes(), loop.Cause{Pass: loop.PassVectorize, Code: loop.Disabled}) {
			t.Errorf("%s %s: the flag is not among the causes %v", test.compiler, test.flags, l.Causes())
		}
	}
}

func TestAHelperCallNamesTheFlag(t *testing.T) {
	const bare = "-O2 --target=arm-none-eabi "
	for _, test := range []struct{ flags, body, want string }{
		{bare + "-mcpu=cortex-m55", "((_Float16 *)x)[i] *= 3;", "`-mfloat-abi=soft`, leaves the FPU unused"},
		{bare + "-mfloat-abi=hard -march=armv8.1-m.main+mve.fp", "((double *)w)[i] *= 3.1;", "has no doubles without `+fp.dp`"},
	} {
		_, l := analyze(t, clang, "", test.flags, looping(test.body))
		if reason := l.MainCopies()[0].Refusal(loop.PassHardwareLoop); reason == nil || !strings.Contains(reason.Message, test.want) {
			t.Errorf("%s: got %+v, want %q", test.flags, reason, test.want)
		}
	}
}

func TestGCCCountsDownWhereAVariableIsCopied(t *testing.T) {
	const text = `#include <arm_mve.h>
void f(const int32_t *in, int32_t *out, int n) {
  for (; n > 0; n -= 4, in += 4, out += 4) vst1q(out, vld1q_z(in, vctp32q(n)));
}
`
	_, l := analyze(t, gcc, "cortex-m55", "-O2", text)
	if reason := l.MainCopies()[0].Refusal(loop.PassHardwareLoop); reason == nil || !strings.Contains(reason.Message, "must be copied") {
		t.Errorf("got %+v", reason)
	}
}

func TestAWarningNamesTheFlagToo(t *testing.T) {
	const text = "void f(float *x, int n) {\n#pragma clang loop vectorize(enable)\n  for (int i = 0; i < n; i++) x[i] *= 3;\n}\n"
	_, l := analyze(t, clang, "", "-O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -mfpu=fpv5-d16", text)
	if len(l.Warnings) != 1 || !strings.Contains(l.Warnings[0].Message, "`-mfpu=fpv5-d16` switches Helium's floats off") {
		t.Errorf("got %+v", l.Warnings)
	}
}

// A Helium load or store takes a Cortex-M55 two cycles, so no model may give less for a vector that is loaded and stored.
func TestCyclesComeFromTheCoresModel(t *testing.T) {
	for _, test := range []struct {
		compiler, cpu, body string
		least, most         float64
	}{
		{clang, "cortex-m55", "a[i] *= k;", 4, 8},
		{gcc, "cortex-m55", "a[i] *= k;", 4, 8},
		{clang, "cortex-m85", "a[i] *= k;", 2, 8},
		{clang, "cortex-m55", "a[i] = k = x[i] > 0 ? k * 3 : k;", 5, 20}, // These compare floats, and use `it`.
		{clang, "cortex-m85", "a[i] = k = x[i] > 0 ? k * 3 : k;", 3, 20},
	} {
		input, l := analyze(t, test.compiler, test.cpu, "-O3 -fno-unroll-loops", looping(test.body))
		inspection, err := analyzer.Inspect(t.Context(), input, l)
		if err != nil {
			t.Fatal(err)
		}
		if body := inspection.Copies[0]; body.Model != test.cpu || body.Cycles < test.least || body.Cycles > test.most {
			t.Errorf("%+v: %g cycles on %q", test, body.Cycles, body.Model)
		}
	}
}
