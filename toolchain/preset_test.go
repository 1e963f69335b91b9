package toolchain

import (
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

const usesTheLibrary = `#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>
#include <limits.h>
_Static_assert(sizeof(int64_t) == 8 && sizeof(intptr_t) == sizeof(void *), "");
`

func TestPresetsCompileTheCLibrary(t *testing.T) {
	slow(t)
	root := project(t, map[string]string{"a.c": usesTheLibrary + sum, databaseName: commands("gcc -O2 -march=haswell -mavx2 -mtune=znver2 -m64 -fcf-protection")})
	cpus := map[string]string{
		"sse2": "x86-64", "sse4": "x86-64-v2", "avx2": "x86-64-v3", "avx512": "x86-64-v4", "neon": "armv8-a", "sve": "armv8-a+sve",
		"rvv": "rv64gcv", "hexagon": "hexagonv6", "hexagon-hvx": "hexagonv69",
	}
	r := Resolver{CacheDir: t.TempDir()}
	for _, clang := range testkit.Clangs {
		for _, preset := range Presets() {
			c, err := r.Resolve(t.Context(), filepath.Join(root, "a.c"), preset.Name, Settings{Clang: clang})
			must(t, err)
			if !strings.HasPrefix(c.CPU, cpus[preset.Name]) || strings.Contains(strings.Join(c.Flags(), " "), "avx2") {
				t.Errorf("%s, %s: CPU %s, flags %q", clang, preset.Name, c.CPU, c.Flags())
			}
			mustCompile(t, c)
		}
	}
}

func TestTargetsKeepWhatStillApplies(t *testing.T) {
	file := filepath.Join(project(t, map[string]string{"a.c": sum}), "a.c")
	for _, test := range []struct{ target, given, flags, cpu string }{
		{"hexagon", "-O2 -mv67", "--target=hexagon -O2 -mv67", "hexagonv67"},
		{"hexagon-hvx", "-O2 --target=hexagon -mv68", "-mv69 -mhvx -fvectorize -O2 --target=hexagon -mv68", "hexagonv68"},
		{"x86-64-v4", "-O2 -mno-avx -mprefer-vector-width=512", "-march=x86-64-v4 -O2 -mprefer-vector-width=512", "x86-64-v4"},
		{"aarch64-linux-gnu", "-O2 -mcpu=cortex-a76", "-O2 -mcpu=cortex-a76 --target=aarch64-linux-gnu", "cortex-a76"},
	} {
		c := resolve(t, file, test.target, Settings{Flags: strings.Fields(test.given)})
		wantFlags(t, c, test.flags)
		if c.CPU != test.cpu {
			t.Errorf("%s: CPU is %s, want %s", test.target, c.CPU, test.cpu)
		}
	}
	_, err := shared.Resolve(t.Context(), file, "avx9", Settings{})
	wantError(t, err, "one of sse2")
}

func TestWith(t *testing.T) {
	c := resolve(t, filepath.Join(t.TempDir(), "a.c"), "hexagon", Settings{Clang: "clang-19"})
	more, err := c.With("-mv69", "-O3")
	must(t, err)
	if c.CPU != "hexagonv60" || more.CPU != "hexagonv69" || more.Summary.Level != "-O3" {
		t.Errorf("%s became %s at %s", c.CPU, more.CPU, more.Summary.Level)
	}
	_, err = c.With("-fplugin=x.so")
	wantError(t, err, "-fplugin=x.so")
}

func TestSubstituteHeaders(t *testing.T) {
	file := filepath.Join(project(t, map[string]string{"a.c": "#include <stdio.h>\n"}), "a.c")
	s := Settings{Flags: []string{"-O2"}}
	c := resolve(t, file, "hexagon", s)
	if len(c.NotesFor(nil)) != 0 || len(c.NotesFor([]string{newlibHeaders + "/stdio.h"})) != 1 {
		t.Errorf("the note does not follow the headers that were read: %q", c.Notes)
	}

	installed := newlibHeaders
	newlibHeaders = t.TempDir()
	t.Cleanup(func() { newlibHeaders = installed })
	c = resolve(t, file, "hexagon", s)
	if message := c.Explain(compile(t, c).Stderr); !strings.Contains(message, "libnewlib-dev") {
		t.Errorf("the package is not named in %q", message)
	}
}

func TestErrorNamesTheVectorUnitsFlag(t *testing.T) {
	file := filepath.Join(project(t, map[string]string{"a.c": "HVX_Vector v;\n"}), "a.c")
	for preset, want := range map[string]bool{"hexagon": true, "hexagon-hvx": false, "avx2": false} {
		c := resolve(t, file, preset, Settings{})
		if message := c.Explain(compile(t, c).Stderr); strings.Contains(message, "HVX is off without `-mhvx`") != want {
			t.Errorf("%s gives %q", preset, message)
		}
	}
}
