package remarks

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"loopls/internal/testkit"
)

const source = `void feedback(int *a, int n) { for (int i = 0; i < n; i++) a[2 * i + 2] += a[2 * i] * a[i]; }
void scale(int *restrict a, int n) { for (int i = 0; i < n; i++) a[i] *= 3; }
void again(int *a) { scale(a, 3); }
`

func record(t testing.TB, clang string) []byte {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "record")
	file := testkit.Write(t, dir, "it's a rather long name, Line: 3 дом.c", source)
	testkit.Output(t, clang, "-O2", "-c", "-o", os.DevNull, "-fsave-optimization-record", "-foptimization-record-file="+path, file)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func readAll(text []byte) (all []Remark, err error) {
	for r, err := range Read(bytes.NewReader(text), "/", nil) {
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

func TestReadAgreesWithTheYAMLLibrary(t *testing.T) {
	for _, clang := range testkit.Clangs {
		text := record(t, clang)
		all, err := readAll(text)
		if err != nil || len(all) == 0 {
			t.Fatalf("%s: %d remarks, %v", clang, len(all), err)
		}
		library := yaml.NewDecoder(bytes.NewReader(text))
		for _, got := range all {
			var want map[string]any
			if err := library.Decode(&want); err != nil {
				t.Fatal(err)
			}
			place, _ := want["DebugLoc"].(map[string]any)
			if got.Pass != want["Pass"] || got.Name != want["Name"] || got.Function != want["Function"] ||
				place != nil && (got.File != filepath.Join("/", place["File"].(string)) || got.Line != place["Line"] || int(got.Column) != place["Column"]) {
				t.Errorf("%s: got %+v, want %v", clang, got, want)
			}
			args, _ := want["Args"].([]any)
			for i, arg := range args {
				if mine := got.Args[i]; arg.(map[string]any)[mine.Key] != mine.Value {
					t.Errorf("%s: got %q, want %q", clang, mine.Value, arg)
				}
			}
		}
		if err := library.Decode(new(any)); !errors.Is(err, io.EOF) {
			t.Errorf("%s: remarks were missed", clang)
		}
	}
}

func TestCutRecordIsAnError(t *testing.T) {
	text := record(t, testkit.Clangs[0])
	if _, err := readAll(text[:len(text)-20]); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("--- !Passed\nPass: loop-vectorize\nName: Vectorized\nDebugLoc: { File: 'a.c',\n       Line: 1, Column: 2 }\n" +
		"Function: f\nArgs:\n  - VectorizationFactor: '4'\n    DebugLoc: { File: \"b\", Line: 1, Column: 2 }\n...\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := readAll([]byte(text))
		if len(Attempts(all)) > len(all) || len(all) > strings.Count(text, "--- !") {
			t.Error("more was read than is there")
		}
	})
}
