package main

import (
	"fmt"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"loopls/loop"
	"loopls/lsp"
	"loopls/lsp/lsptest"
	"loopls/tools/bench/corpus"
)

// timeDetails times what a user asks about single loops, once their verdicts are known.
func (s subject) timeDetails() {
	e := s.startEditor()
	loops := e.Analyzed(s.path, func() { e.Open(s.path, s.text) }).Loops
	loops = slices.DeleteFunc(loops, func(l lsp.LoopEntry) bool { return l.Outcome != loop.GradeDone })
	var stories, completions, explains samples
	for i := range *edits {
		params := &lsp.ViewParams{TextDocument: lsptest.ID(s.path), Position: loops[i*len(loops) / *edits].Range.Start, Kind: "story"}
		stories = append(stories, e.timeCall(lsp.MethodView, params))
	}
	const pragma = "#pragma clang loop vec"
	line := int(loops[0].Range.Start.Line)
	e.Edit(s.path, lsptest.At(line, 0), lsptest.At(line, 0), pragma+"\n")
	for range 100 {
		params := &protocol.TextDocumentPositionParams{TextDocument: lsptest.ID(s.path), Position: lsptest.At(line, len(pragma))}
		completions = append(completions, e.timeCall(protocol.MethodTextDocumentCompletion, params))
	}
	e.quit()
	args := slices.Concat([]string{"explain", "--clang", *clang, fmt.Sprintf("%s:%d", s.path, line+1), "--"}, s.flags)
	for range *runs {
		explains = append(explains, must(corpus.Time(loopls(s.emptyCache(), args...))))
	}
	fmt.Printf("explain %s; a loop's story %s at first, then %s; completion %s, at worst %s\n", milliseconds(explains.median()),
		milliseconds(stories[0]), milliseconds(stories.median()), milliseconds(completions.median()), milliseconds(slices.Max(completions)))
}

// timeCall leaves the answer undecoded, since that is the editor's time.
func (e editor) timeCall(method string, params any) time.Duration {
	start := time.Now()
	e.Call(method, params, nil)
	return time.Since(start)
}
