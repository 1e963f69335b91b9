package analysis

import (
	"bytes"
	"context"
	"log"
	"os"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

const asWorker = "work"

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != asWorker {
		m.Run()
	} else if err := Work(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func TestWorkerGivesTheSameResult(t *testing.T) {
	padding := strings.Repeat("\n", longFile)
	for name, c := range map[string]struct{ target, text string }{
		"loops":            {"", "#include \"unsaved.h\"\n" + ballast + mixer},
		"hardware loops":   {"hexagon", "#include <string.h>\n" + ballast + mixer},
		"a missing header": {"hexagon", "#include <absent.h>\n"},
	} {
		dir := t.TempDir()
		request := Request{
			File: testkit.Write(t, dir, "a b.c", c.text+padding), Target: c.target,
			Overlay:  map[string][]byte{testkit.Write(t, dir, "unsaved.h", "#error saved\n"): {}},
			Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: []string{"-O3", "-DCAFE=caf\xe9"}},
		}
		var written [2]bytes.Buffer
		for i, worker := range [][]string{nil, {os.Args[0], asWorker}} {
			a := New(Options{Worker: worker})
			in, err := a.Freeze(t.Context(), request)
			if err != nil {
				t.Fatal(err)
			}
			result, err := a.Analyze(t.Context(), in)
			if err != nil || result.detached != (worker != nil) {
				t.Fatalf("%s: by a worker: %v, %v", name, result.detached, err)
			}
			if err := loop.WriteJSON(&written[i], result.portable()); err != nil {
				t.Fatal(err)
			}
		}
		if here, there := written[0].String(), written[1].String(); here != there {
			t.Errorf("%s:\nhere  %s\nthere %s", name, here, there)
		}
	}
}
