package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"loopls/frontend"
	"loopls/loop"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

type editor struct {
	*lsptest.Client
	server *exec.Cmd
}

func (s subject) startEditor() editor {
	server := loopls(s.emptyCache())
	options := lsptest.Options{Root: filepath.Dir(s.path), UTF8: true, Settings: map[string]any{s.compiler.setting: *s.compiler.program, "flags": s.flags}}
	return editor{lsptest.Start(fatal{}, server, options), server}
}

func (e editor) quit() {
	e.Exit()
	check(e.server.Wait())
}

// screen is how many lines an editor shows.
const screen = 50

// timeEditor opens the file on, and then edits, functions with loops that are spread evenly over it.
func (s subject) timeEditor() (open, save samples) {
	source := frontend.Parse(s.path, []byte(s.text), filepath.Ext(s.path) != ".c")
	lines := func(f frontend.Function) (first, last int) {
		return source.Position(f.Start).Line - 1, source.Position(f.End).Line - 1
	}
	answered := func(f frontend.Function) func(lsp.FileLoops) bool {
		first, last := lines(f)
		return func(file lsp.FileLoops) bool {
			return slices.ContainsFunc(file.Loops, func(l lsp.LoopEntry) bool {
				// A function that is not compiled has only neutral loops, and would be answered at no cost.
				line := int(l.Range.Start.Line)
				return l.State != lsp.Stale && first <= line && line <= last && l.Outcome != loop.GradeNeutral
			})
		}
	}
	e := s.startEditor()
	whole := e.Analyzed(s.path, func() { e.Open(s.path, s.text) })
	functions := slices.DeleteFunc(slices.Clone(source.Functions), func(f frontend.Function) bool { return !answered(f)(whole) })
	var chosen []frontend.Function
	for i := range *edits {
		chosen = append(chosen, functions[(2*i+1)*len(functions)/(2**edits)])
	}
	text := s.text
	for _, f := range slices.Backward(chosen) {
		text = text[:f.End-1] + ";" + text[f.End-1:]
		end := source.Position(f.End - 1)
		at := lsptest.At(end.Line-1, int(end.Column)-1)
		e.Edit(s.path, at, at, ";")
		time.Sleep(*pause)
		e.Analyzed(s.path, func() {
			start := time.Now()
			e.Save(s.path, text)
			e.AwaitFile(s.path, "the edited loop's lens", answered(f))
			save = append(save, time.Since(start))
		})
	}
	e.quit()
	for _, f := range chosen {
		e := s.startEditor()
		first, _ := lines(f)
		start := time.Now()
		e.Open(s.path, text)
		e.Show(s.path, first, first+screen)
		e.AwaitFile(s.path, "the first verdicts", func(file lsp.FileLoops) bool { return len(file.Loops) > 0 })
		open = append(open, time.Since(start))
		e.quit()
	}
	return open, save
}

// loadServer opens twenty copies of the file, asks for hovers and lenses while they compile, and then lets the server idle.
func (s subject) loadServer() {
	e := s.startEditor()
	defer e.quit()
	first := e.Analyzed(s.path, func() { e.Open(s.path, s.text) })
	var hovers, lenses samples
	for n := range 19 {
		path := filepath.Join(filepath.Dir(s.path), fmt.Sprintf("copy%d.c", n))
		check(os.WriteFile(path, []byte(s.text), 0o600))
		for e.Open(path, s.text); !e.settled(path); time.Sleep(5 * time.Millisecond) {
			at := &protocol.TextDocumentPositionParams{TextDocument: lsptest.ID(s.path), Position: first.Loops[len(hovers)%len(first.Loops)].Range.Start}
			hovers = append(hovers, e.timeCall(protocol.MethodTextDocumentHover, at))
			lenses = append(lenses, e.timeCall(protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: at.TextDocument}))
		}
	}
	fmt.Printf("While a compile runs: hover %s, at p99 %s; lenses %s, at p99 %s\n",
		milliseconds(hovers.median()), milliseconds(hovers.quantile(0.99)), milliseconds(lenses.median()), milliseconds(lenses.quantile(0.99)))
	const idle = 5 * time.Second
	time.Sleep(time.Second)
	before := e.clockTicks()
	time.Sleep(idle)
	fmt.Printf("With 20 copies of %s open: %d MB resident, %d MB at the peak, %d clock ticks in %s of idling\n",
		filepath.Base(s.path), e.megabytes("VmRSS"), e.megabytes("VmHWM"), e.clockTicks()-before, idle)
}

func (e editor) procFields(file, after string) []string {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", e.server.Process.Pid, file)))), after)
	return strings.Fields(rest)
}

func (e editor) megabytes(key string) int {
	return must(strconv.Atoi(e.procFields("status", key+":")[0])) >> 10
}

func (e editor) clockTicks() int {
	fields := e.procFields("stat", ") ")
	return must(strconv.Atoi(fields[11])) + must(strconv.Atoi(fields[12]))
}

func (e editor) settled(path string) (done bool) {
	e.Await("the state", func(s *lsptest.State) bool {
		done = s.File(path).Revision > 0
		return true
	})
	return done
}
