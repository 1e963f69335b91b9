package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/lsp"
	"loopls/lsp/lsptest"
	"loopls/tools/bench/corpus"
)

var waitRows = []row{{"stb_truetype", avx2}, {"lodepng", avx2}, {"lodepng_util", avx2}, {"stb_truetype", gccO3}}

// printWaits times what a user waits for after the first verdicts. A row is named like "waits lodepng avx2".
func printWaits(wanted *regexp.Regexp) {
	const columns = "%-13s %-8s %-11s %-26s %-26s %-22s %-24s %s\n"
	chosen := lists.Filter(waitRows, func(r row) bool { return wanted.MatchString("waits " + r.name()) })
	if len(chosen) > 0 {
		fmt.Printf(columns, "file", "target", "compiler", "save at once → lens", "save after a pause → lens", "first story", "one loop's fixes", "check --fixes")
	}
	for _, r := range chosen {
		s := prepare(r.file, r.target)
		var baseline samples
		for range *runs {
			baseline = append(baseline, must(corpus.Time(s.plainCompile())))
		}
		hasty, paused := s.timeSaves(0), s.timeSaves(typingPause)
		search := s.check(s.emptyCache())
		search.Args = slices.Insert(search.Args, 2, "--fixes")
		all := must(corpus.Time(search))
		fmt.Printf(columns, r.file, r.target.name, milliseconds(baseline.median()), hasty.lens.against(baseline), paused.lens.against(baseline),
			paused.story.medianAndWorst(), s.timeFixes().medianAndWorst(), fmt.Sprintf("%.1f compiles", float64(all)/float64(baseline.median())))
		s.remove()
	}
}

// timeFixes searches the fixes of refused loops all over the file, until the editor is asked or told.
func (s subject) timeFixes() (searches samples) {
	e := s.startEditor()
	defer e.quit()
	loops := e.Analyzed(s.path, func() { e.Open(s.path, s.text) }).Loops
	time.Sleep(time.Second) // A user first reads the verdict, while the server precompiles the headers.
	for _, l := range slices.Compact(spread(lists.Map(lists.Filter(loops, isRefused), keyword))) {
		at := must(json.Marshal(protocol.TextDocumentPositionParams{TextDocument: lsptest.ID(s.path), Position: l}))
		params := map[string]any{"command": "loopls.findFixes", "arguments": []json.RawMessage{at}}
		searches = append(searches, e.timeCall(protocol.MethodWorkspaceExecuteCommand, params))
	}
	return searches
}

func isRefused(l lsp.LoopEntry) bool { return l.Outcome == loop.GradeRefused }

func keyword(l lsp.LoopEntry) protocol.Position { return l.Range.Start }

func (s samples) medianAndWorst() string {
	return fmt.Sprintf("%s (%s)", milliseconds(s.median()), milliseconds(slices.Max(s)))
}
