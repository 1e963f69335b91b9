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
	"loopls/internal/lists"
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

// typingPause is the usual time between an edit and its save.
const typingPause = 300 * time.Millisecond

// A function is one with loops, by its text and its lines from 0.
type function struct{ end, firstLine, lastLine int }

// isAnswered leaves out a function that is not compiled. That has only neutral loops, and would be answered at no cost.
func (f function) isAnswered(file lsp.FileLoops) bool {
	return slices.ContainsFunc(file.Loops, func(l lsp.LoopEntry) bool {
		return l.State != lsp.Stale && f.holds(l) && l.Outcome != loop.GradeNeutral
	})
}

func (f function) holds(l lsp.LoopEntry) bool {
	return f.firstLine <= int(l.Range.Start.Line) && int(l.Range.Start.Line) <= f.lastLine
}

// spread returns as many of a list as are to be timed, evenly apart.
func spread[T any](all []T) (chosen []T) {
	for i := range *edits {
		chosen = append(chosen, all[(2*i+1)*len(all)/(2**edits)])
	}
	return chosen
}

// saves are the times from saves of edited functions to their lenses, and from the whole file's result to a story.
type saves struct {
	functions   []function
	lens, story samples
}

// timeSaves edits functions with loops all over the file, and saves each after a pause.
func (s subject) timeSaves(pause time.Duration) (timed saves) {
	source := frontend.Parse(s.path, []byte(s.text), filepath.Ext(s.path) != ".c")
	e := s.startEditor()
	defer e.quit()
	whole := e.Analyzed(s.path, func() { e.Open(s.path, s.text) })
	functions := lists.Map(source.Functions, func(f frontend.Function) function {
		return function{f.End, source.Position(f.Start).Line - 1, source.Position(f.End).Line - 1}
	})
	timed.functions = spread(lists.Filter(functions, func(f function) bool { return f.isAnswered(whole) }))
	text := s.text
	for _, f := range slices.Backward(timed.functions) {
		text = text[:f.end-1] + ";" + text[f.end-1:]
		end := source.Position(f.end - 1)
		at := lsptest.At(end.Line-1, int(end.Column)-1)
		e.Edit(s.path, at, at, ";")
		time.Sleep(pause)
		loops := e.Analyzed(s.path, func() {
			start := time.Now()
			e.Save(s.path, text)
			e.AwaitFile(s.path, "the edited loop's lens", f.isAnswered)
			timed.lens = append(timed.lens, time.Since(start))
		}).Loops
		params := &lsp.ViewParams{TextDocument: lsptest.ID(s.path), Position: loops[slices.IndexFunc(loops, f.holds)].Range.Start, Kind: "story"}
		timed.story = append(timed.story, e.timeCall(lsp.MethodView, params))
	}
	return timed
}

// timeOpens opens the file on each of some functions, with an empty cache.
func (s subject) timeOpens(functions []function) (open samples) {
	for _, f := range functions {
		e := s.startEditor()
		start := time.Now()
		e.Open(s.path, s.text)
		e.Show(s.path, f.firstLine, f.firstLine+screen)
		e.AwaitFile(s.path, "the first verdicts", func(file lsp.FileLoops) bool { return len(file.Loops) > 0 })
		open = append(open, time.Since(start))
		e.quit()
	}
	return open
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
