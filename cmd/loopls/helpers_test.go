package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/report"
)

// repository is found before any test changes the working directory.
var repository, _ = filepath.Abs("../..")

func TestMain(m *testing.M) { testkit.RunWithKnownClangs(m) }

// An outcome is what one command printed, and how it ended.
type outcome struct {
	out, err string
	status   int
}

func invoke(t *testing.T, args ...string) outcome {
	t.Helper()
	var out, messages bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetErr(&messages)
	err := execute(t.Context(), root, &out)
	if err == nil {
		return outcome{out: out.String(), err: messages.String()}
	}
	return outcome{out.String(), messages.String() + err.Error(), exitStatus(err)}
}

// expect checks the status, and that each text is in the output or the error.
func (o outcome) expect(t *testing.T, status int, texts ...string) outcome {
	t.Helper()
	if o.status != status {
		t.Fatalf("exit status %d, want %d: %s\n%.3000s", o.status, status, o.err, o.out)
	}
	for _, text := range texts {
		if !strings.Contains(o.out+o.err, text) {
			t.Errorf("%q is missing from:\n%.3000s%s", text, o.out, o.err)
		}
	}
	return o
}

type jsonReport struct {
	loop.Report
	Comparison report.Comparison
}

func (o outcome) report(t *testing.T) (r jsonReport) {
	t.Helper()
	must(t, json.Unmarshal([]byte(o.out), &r))
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	testkit.Write(t, filepath.Dir(path), filepath.Base(path), text)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func edit(t *testing.T, path, from, to string) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, from) {
		t.Fatalf("%s lacks %q", path, from)
	}
	write(t, path, strings.Replace(text, from, to, 1))
}

func tool(t *testing.T, line string) {
	t.Helper()
	words := strings.Fields(line)
	testkit.Output(t, words[0], words[1:]...)
}

// enter makes an empty working directory, with a space in its name, and an empty cache.
func enter(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a project")
	must(t, os.Mkdir(dir, 0o750))
	t.Chdir(dir)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return dir
}

// enterProject enters a copy of testdata/project that has a compile database.
func enterProject(t *testing.T, moreFiles ...string) {
	t.Helper()
	dir := enter(t)
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(repository, "testdata/project"))))
	var database []map[string]string
	for _, file := range append(moreFiles, "src/mix.c", "src/trace.c") {
		database = append(database, map[string]string{"directory": dir, "file": file, "command": "clang-22 --target=x86_64-linux-gnu -O2 -Iinclude -c " + file})
	}
	text, err := json.Marshal(database)
	must(t, err)
	write(t, "compile_commands.json", string(text))
}

// saveBaseline writes old.json.
func saveBaseline(t *testing.T, args ...string) {
	t.Helper()
	write(t, "old.json", invoke(t, append([]string{"check", "--format", "json"}, args...)...).expect(t, 0).out)
}

// loseMix makes the loop of mix scalar.
func loseMix(t *testing.T) {
	t.Helper()
	edit(t, "src/mix.c", "a[i] + b[i]", "a[i] + clip(b[i])")
	edit(t, "src/mix.c", "void mix", "float clip(float);\n\nvoid mix")
}
