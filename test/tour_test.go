package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// Shares differ from run to run.
var share = regexp.MustCompile(`\d+% of time`)

func TestTourPrintsWhatItShows(t *testing.T) {
	testkit.Slow(t)
	page, err := os.ReadFile("../docs/tour.md")
	if err != nil {
		t.Fatal(err)
	}
	dir, tools := t.TempDir(), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../examples/fade")); err != nil {
		t.Fatal(err)
	}
	testkit.Output(t, "go", "build", "-o", tools, "../cmd/loopls")
	var printed string
	var inSample bool
	for line := range strings.SplitSeq(share.ReplaceAllString(string(page), "share"), "\n") {
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch {
		case line == "```":
			inSample = !inSample
		case !inSample, line == "…", strings.HasPrefix(command, "cp "):
		case isCommand:
			run := exec.Command("sh", "-c", strings.Replace(command, "CC=clang", "CC=clang-22", 1))
			run.Dir, run.Env = dir, append(os.Environ(), "PATH="+tools+string(filepath.ListSeparator)+os.Getenv("PATH"))
			out, err := run.CombinedOutput()
			if printed = share.ReplaceAllString(string(out), "share"); err != nil {
				t.Fatalf("%s: %v\n%s", command, err, out)
			}
		case !strings.Contains(printed, line):
			t.Errorf("%q is missing from:\n%s", line, printed)
		}
	}
}
