package codegen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain"
)

// A run that cannot be cut up falls back in silence, so only this test would notice that sharing has stopped.
func TestEachClangSharesItsRuns(t *testing.T) {
	testkit.Slow(t)
	for _, clang := range []string{"clang-15", "clang-19", "clang-22"} {
		var members []Input
		dir, resolver := t.TempDir(), &toolchain.Resolver{}
		for _, name := range []string{"first", "second one", "third"} {
			file, text := filepath.Join(dir, name+".c"), []byte("void "+name[:3]+"(int *v, int n) { while (n--) v[n]++; }\n")
			if err := os.WriteFile(file, text, 0o600); err != nil {
				t.Fatal(err)
			}
			command, err := resolver.Resolve(t.Context(), file, "", toolchain.Settings{Clang: clang, Flags: []string{"-O2"}})
			if err != nil {
				t.Fatal(err)
			}
			members = append(members, Input{Command: command, Files: map[string][]byte{file: text}})
		}
		batch := NewBatch(func() []Input { return members })
		in := members[1]
		in.Batch = batch
		_, lowerErr := Lower(t.Context(), in)
		optimized, optimizeErr := Optimize(t.Context(), in)
		_, preprocessErr := Preprocess(t.Context(), in)
		if lowerErr != nil || optimizeErr != nil || preprocessErr != nil {
			t.Fatal(lowerErr, optimizeErr, preprocessErr)
		}
		if record := string(optimized.Record); optimized.Function("sec") == nil || !strings.Contains(record, "second one.c") || strings.Contains(record, "third.c") {
			t.Errorf("%s: the second file got this record:\n%s", clang, record)
		}
		shares := 0
		for _, run := range batch.runs.Range {
			shares += len(run.(func() map[string]share)())
		}
		if shares != 3*len(members) {
			t.Errorf("%s: three runs gave %d shares", clang, shares)
		}
	}
}
