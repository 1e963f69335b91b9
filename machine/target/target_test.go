package target

import (
	"strings"
	"testing"
)

func TestEveryRowCanBeFound(t *testing.T) {
	for _, row := range table {
		for _, prefix := range row.prefixes {
			if got := Of(prefix + "-unknown-none"); got.Name != row.Name || !got.Known() {
				t.Errorf("%s finds %q, want %q", prefix, got.Name, row.Name)
			}
		}
	}
	for _, triple := range []string{"", "nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa", "spirv64"} {
		if got := Of(triple); got.Known() {
			t.Errorf("%q finds %s", triple, got.Name)
		}
	}
}

func TestVectorMathFollowsTheSystem(t *testing.T) {
	for triple, want := range map[string]string{
		"x86_64-pc-linux-gnu":        "libmvec SVML",
		"x86_64-apple-macosx14.0.0":  "Accelerate SVML",
		"aarch64-unknown-linux-musl": "SLEEF",
		"arm64-apple-macosx14.0.0":   "Accelerate",
		"riscv32-unknown-linux-gnu":  "",
	} {
		var names []string
		for _, library := range Of(triple).VectorMath {
			names = append(names, library.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s has %q, want %q", triple, got, want)
		}
	}
}

func TestLacksVectors(t *testing.T) {
	for _, test := range []struct {
		triple, features string
		want             bool
	}{
		{"x86_64", "+cx8,+sse", false},
		{"x86_64", "+cx8,-sse", true},
		{"thumbv8.1m.main-none-eabi", "+dsp,+mve", false},
		{"riscv64", "+m,+zicsr", true},
		{"powerpc64le", "", false}, // The table does not say.
	} {
		if got := Of(test.triple).LacksVectors(test.features); got != test.want {
			t.Errorf("%s with %q: got %v", test.triple, test.features, got)
		}
	}
}
