package main

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	enterProject(t)
	saveBaseline(t, "src/mix.c")
	closed, err := os.Create("out")
	must(t, err)
	must(t, closed.Close())
	for _, line := range []string{
		"--help", "--version", "completion bash", "doctor src/mix.c", "explain src/mix.c:6", "check src/mix.c",
		"merge old.json", "merge --format sarif old.json", "merge --format html old.json",
	} {
		root := newRootCommand()
		root.SetArgs(strings.Fields(line))
		if err := execute(t.Context(), root, closed); !errors.Is(err, os.ErrClosed) || exitStatus(err) != exitTrouble {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
