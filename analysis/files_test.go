package analysis

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/analysis/backend"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

const twoLoops = `// Gain and feedback.
void gain(float *restrict v, int n) {
#pragma clang loop vectorize_width(4) \
    interleave_count(2)
  for (int i = 0; i < n; i++)
    v[i] *= 2;
}
void feedback(int *a, int n) {
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1] * 3;
}
`

func analyzeText(t *testing.T, path string, overlay map[string][]byte) loop.Unit {
	t.Helper()
	return analyzeWith(t, Request{File: path, Overlay: overlay, Settings: toolchain.Settings{Flags: []string{"-O2"}}})
}

func analyzeWith(t *testing.T, request Request) loop.Unit {
	t.Helper()
	a := New(Options{})
	in, err := a.Freeze(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	result, err := a.Analyze(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return result.Unit
}

func answers(u loop.Unit) string {
	var lines []string
	for _, e := range u.Errors {
		lines = append(lines, e.Message)
	}
	for _, l := range u.Loops {
		lines = append(lines, strings.TrimPrefix(l.Place(), u.File), l.Summary, l.Trip.Expr.String(), l.Fingerprint)
		for _, h := range l.Hints {
			lines = append(lines, h.Option, string(h.Status))
		}
	}
	return strings.Join(lines, " | ")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := answers(analyzeText(t, testkit.Write(t, t.TempDir(), "a.c", twoLoops), nil))
	if !strings.Contains(want, ":5:3 | vectorized 4×2") || !strings.Contains(want, "interleave_count | honored") {
		t.Fatalf("the clean file gives %s", want)
	}
	for path, text := range map[string]string{
		"crlf/a.c":              strings.ReplaceAll(twoLoops, "\n", "\r\n"),
		"bom/a.c":               "\uFEFF" + twoLoops,
		"latin1/a.c":            strings.Replace(twoLoops, "Gain", "G\xe4in \xff", 1),
		"line/a.c":              strings.Replace(twoLoops, "// Gain and feedback.", `#line 90 "gain.y"`, 1),
		"with space/дом/a.c":    twoLoops,
		`it's; #$x, "q": %/a.c`: twoLoops,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			onDisk := testkit.Write(t, t.TempDir(), path, "#error the buffer must be used\n")
			if got := answers(analyzeText(t, onDisk, map[string][]byte{onDisk: []byte(text)})); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
	unsaved := filepath.Join(t.TempDir(), "a.c")
	if got := answers(analyzeText(t, unsaved, map[string][]byte{unsaved: []byte(twoLoops)})); got != want {
		t.Errorf("a buffer that was never saved gives %s", got)
	}
}

func TestHeaderIncludedThroughALink(t *testing.T) {
	root := t.TempDir()
	testkit.Write(t, root, "compile_flags.txt", "-O2\n-Iinclude\n")
	testkit.Write(t, root, "main.c", "#include <dsp/k.h>\nvoid f(float *v) { gain(v, 800); }\n")
	testkit.Write(t, root, "include/other.h", "")
	header := testkit.Write(t, root, "src/k.h", "#error the buffer must be used\n")
	if err := os.Symlink("../src", filepath.Join(root, "include/dsp")); err != nil {
		t.Fatal(err)
	}
	buffer := map[string][]byte{header: []byte(strings.ReplaceAll(twoLoops, "void ", "static inline void "))}
	for _, clang := range testkit.Clangs {
		got := answers(analyzeWith(t, Request{File: header, Overlay: buffer, Settings: toolchain.Settings{Clang: clang}}))
		if !strings.HasPrefix(got, ":5:3 | vectorized 4×2") || !strings.Contains(got, ":9:3 | not compiled: main.c does not use feedback") {
			t.Errorf("%s gives %s", clang, got)
		}
	}
}

func TestHeaderBorrowsAFileThatCallsIt(t *testing.T) {
	const include = "#include \"k.h\"\n"
	root, a := t.TempDir(), New(Options{})
	testkit.Write(t, root, "compile_flags.txt", "-O2\n-I.\n")
	testkit.Write(t, root, "k.c", include)
	testkit.Write(t, root, "a_namesake.c", twoLoops)
	header := testkit.Write(t, root, "k.h", twoLoops)
	for text, want := range map[string]string{include + "void f(float *v) { gain(v, 800); }": "user.c", include: "k.c"} {
		testkit.Write(t, root, "far/user.c", text)
		if in, err := a.Freeze(t.Context(), Request{File: header}); err != nil || filepath.Base(in.Command.File) != want {
			t.Errorf("the includer is %s (%v), want %s", in.Command.File, err, want)
		}
	}
}

func TestLibraryLoopIsInTheQualifiedFunction(t *testing.T) {
	const text = "#include <numeric>\nnamespace dsp { int total(int *a, int n) { return std::accumulate(a, a + n, 0); } }\n"
	unit := analyzeText(t, testkit.Write(t, t.TempDir(), "a.cpp", text), nil)
	if len(unit.Loops) != 1 || unit.Loops[0].Function != "dsp::total" {
		t.Errorf("got %+v", unit)
	}
}

func TestSilentCompilerIsAnError(t *testing.T) {
	clang := testkit.Write(t, t.TempDir(), "clang", "#!/bin/sh\ncase \"$*\" in *-emit-llvm*) exec >/dev/null;; esac\nexec clang-22 \"$@\"\n")
	if err := os.Chmod(clang, 0o700); err != nil {
		t.Fatal(err)
	}
	unit := analyzeWith(t, Request{File: testkit.Write(t, t.TempDir(), "a.c", twoLoops), Settings: toolchain.Settings{Clang: clang}})
	if got := answers(unit); !strings.HasSuffix(got, "wrote no LLVM IR") {
		t.Errorf("got %s", got)
	}
}

func TestOversizedFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.c")
	_, err := New(Options{}).Freeze(t.Context(), Request{File: path, Overlay: map[string][]byte{path: make([]byte, backend.MaxFileSize+1)}})
	if err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("got %v, want the limit", err)
	}
}
