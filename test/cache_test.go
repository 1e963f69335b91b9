package test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestCachedOutputIsThePlainOutput(t *testing.T) {
	testkit.Slow(t)
	binary := testkit.Binary(t)
	library, err := os.ReadFile("/usr/include/stb/stb_truetype.h")
	if err != nil {
		t.Fatal(err)
	}
	file := testkit.Write(t, t.TempDir(), "truetype.c", "#define STB_TRUETYPE_IMPLEMENTATION\n"+string(library))
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	for _, target := range []string{"avx2", "hexagon"} {
		check := func(options ...string) string {
			return testkit.Output(t, binary, append([]string{"check", "--format", "json", "--target", target, file}, options...)...)
		}
		plain := check("--no-cache")
		if stored, recalled := check(), check(); stored != plain || recalled != plain || !strings.Contains(plain, "stbtt_") {
			t.Errorf("%s: the reports have %d bytes without the cache, %d when stored and %d when recalled", target, len(plain), len(stored), len(recalled))
		}
	}
	if entries, _ := filepath.Glob(filepath.Join(cache, "loopls", "results", "*", "*")); len(entries) != 2 {
		t.Errorf("want one cache entry for each target, got %q", entries)
	}
}
