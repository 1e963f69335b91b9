package analysis

import (
	"bytes"
	"context"
	"encoding/gob"
	"io"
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

func TestStoppedWorkerGivesNoAnswer(t *testing.T) {
	file := testkit.Write(t, t.TempDir(), "a.c", mixer)
	in, err := New(Options{}).Freeze(t.Context(), Request{File: file, Settings: toolchain.Settings{Clang: testkit.Clangs[0]}})
	var task, answer bytes.Buffer
	if err != nil || gob.NewEncoder(&task).Encode(in) != nil {
		t.Fatal("no task: ", err)
	}
	for _, sent := range []int{0, task.Len() / 2, task.Len()} {
		if err := Work(t.Context(), bytes.NewReader(task.Bytes()[:sent]), &answer); err != nil || answer.Len() > 0 {
			t.Errorf("cancelled after %d bytes: %v, %s", sent, err, &answer)
		}
	}
	signalled, stop := context.WithCancel(t.Context())
	stop()
	open, sender := io.Pipe()
	defer sender.Close()
	if err := Work(signalled, io.MultiReader(&task, open), &answer); err == nil || answer.Len() > 0 {
		t.Errorf("after a signal: %v, %s", err, &answer)
	}
}
