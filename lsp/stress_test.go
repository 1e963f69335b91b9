//go:build linux

package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.uber.org/goleak"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

// stressPieces are whole lines, so that any mix of them compiles. @ becomes a new number.
var stressPieces = []string{
	"void gain@(sample *restrict p, int n) { for (int i = 0; i < n; i++) p[i] *= 3; }\n",
	"sample sum@(sample *p, int n) { sample s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }\n",
	"void clear@(sample *p, int n) { /* é😀 */ while (n-- > 0) *p++ = 0; }\n",
	"// note @\n",
}

type stress struct {
	*session
	random  *rand.Rand
	header  string
	buffers map[string][]string // The lines of each open file.
	calls   sync.WaitGroup
	lastID  int
}

// The server runs in this process, so that the race detector and the goroutine count see it.
func TestStressEndsAsCheckDoes(t *testing.T) {
	testkit.Slow(t)
	reaper := goleak.IgnoreAnyFunction("loopls/toolchain/process.(*reaper).runShell") // It lives as long as the program.
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent(), reaper)
	defer slog.SetLogLoggerLevel(slog.SetLogLoggerLevel(slog.LevelWarn))
	s := &stress{session: newSession(t), random: rand.New(rand.NewPCG(1, 2)), buffers: map[string][]string{}, lastID: 1}
	s.header = s.write("sample.h", floats)
	var files []string
	for i := range 20 {
		files = append(files, s.write(fmt.Sprintf("f%02d.c", i), "#include \"sample.h\"\n"))
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan error)
	go func() {
		served <- lsp.Serve(context.Background(), serverIn, serverOut, lsp.Options{Analyzer: analysis.New(analysis.Options{CacheDir: t.TempDir()})})
	}()
	s.Client = lsptest.Connect(t, clientIn, clientOut, lsptest.Options{Root: s.root, UTF8: true, Settings: object{"clang": clang}})
	s.Open(s.header, floats)

	for step := range 1000 {
		s.step(files[s.random.IntN(len(files))], step)
	}
	// Only what is unsaved is touched, so that a refresh that was lost stays lost.
	for _, file := range files {
		disk, err := os.ReadFile(file)
		must(t, err)
		if text := strings.Join(s.buffers[file], ""); text == "" {
			s.reopen(file)
		} else if text != string(disk) {
			s.Save(file, text)
		}
	}
	s.compareWithCheck(files)

	s.calls.Wait()
	s.Exit()
	must(t, <-served)
	must(t, serverOut.Close())
	wantNoCompilers(t)
}

func (s *stress) reopen(file string) {
	text, err := os.ReadFile(file)
	must(s.t, err)
	s.buffers[file] = slices.Collect(strings.Lines(string(text)))
	s.Open(file, string(text))
}

func (s *stress) step(file string, number int) {
	lines := s.buffers[file]
	if lines == nil {
		s.reopen(file)
		return
	}
	line := 1 + s.random.IntN(len(lines))
	switch choice := s.random.IntN(100); {
	case choice < 35:
		piece := strings.ReplaceAll(stressPieces[s.random.IntN(len(stressPieces))], "@", fmt.Sprint(number))
		s.buffers[file] = slices.Insert(lines, line, piece)
		s.Edit(file, at(line, 0), at(line, 0), piece)
	case choice < 45 && line < len(lines):
		s.buffers[file] = slices.Delete(lines, line, line+1)
		s.Edit(file, at(line, 0), at(line+1, 0), "")
	case choice < 70:
		s.Save(file, strings.Join(lines, ""))
	case choice < 78:
		delete(s.buffers, file)
		s.Close(file)
	case choice < 80:
		text := []string{floats, doubles}[s.random.IntN(2)]
		s.Replace(s.header, text)
		s.Save(s.header, text)
	case choice < 90:
		s.calls.Go(func() {
			_, _ = s.Try(s.t.Context(), lsp.MethodView, &lsp.ViewParams{TextDocument: lsptest.ID(file), Position: at(line, 50), Kind: "ir"}, nil)
		})
		s.Hover(file, at(line, 45))
		s.Notify(protocol.MethodCancelRequest, object{"id": s.lastID + 1})
		s.Notify(protocol.MethodCancelRequest, object{"id": s.lastID + 2})
		s.lastID += 2
	case choice < 93:
		// Some runs must finish, or every one would be cancelled before it started.
		s.Analyzed(file, func() { s.Save(file, strings.Join(lines, "")) })
	}
}

func (s *stress) compareWithCheck(files []string) {
	check := exec.Command(s.cmd.Path, append([]string{"check", "--format=json", "--clang", clang}, files...)...)
	check.Dir, check.Env = s.cmd.Dir, s.cmd.Env
	out, err := check.Output()
	must(s.t, err)
	var report loop.Report
	must(s.t, json.Unmarshal(out, &report))

	was, total := regexp.MustCompile(` \(was: .*\)$`), 0
	for i, file := range files {
		var want []string
		for _, l := range report.Units[i].Loops {
			want = append(want, fmt.Sprintf("%d:%d %s", l.Line-1, l.Column-1, l.Summary))
		}
		s.AwaitFile(file, fmt.Sprintf("%q", want), func(f lsp.FileLoops) bool {
			return !f.Status.Busy && slices.EqualFunc(f.Loops, want, func(l lsp.LoopEntry, want string) bool {
				return place(l.Range)+" "+was.ReplaceAllString(l.Title, "") == want
			})
		})
		total += len(want)
	}
	if total < len(files) {
		s.t.Errorf("only %d loops were compared", total)
	}
}

// A preloaded compiler is killed as the server stops, but not waited for. Left alone, it would stay for minutes.
func wantNoCompilers(t *testing.T) {
	t.Helper()
	deadline := time.Now().Add(10 * time.Second)
	for len(childCommands(t)) > 0 && time.Now().Before(deadline) {
		time.Sleep(10 * time.Millisecond)
	}
	if left := childCommands(t); len(left) > 0 {
		t.Errorf("processes are left: %q", left)
	}
}

func childCommands(t *testing.T) (commands []string) {
	t.Helper()
	lists, err := filepath.Glob("/proc/self/task/*/children")
	must(t, err)
	for _, list := range lists {
		children, _ := os.ReadFile(list) // A thread may have ended.
		for pid := range strings.FieldsSeq(string(children)) {
			command, _ := os.ReadFile("/proc/" + pid + "/cmdline")
			// The reaper lives as long as the program, to clean up after it.
			if !strings.Contains(string(command), "loopls-reaper") {
				commands = append(commands, string(command))
			}
		}
	}
	return commands
}
