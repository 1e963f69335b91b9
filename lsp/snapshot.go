package lsp

import (
	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/measure/looptime"
	"loopls/report"
)

// A snapshot holds the results for one version of the text. It never changes.
type snapshot struct {
	text     *buffer.Text
	input    analysis.Input
	unit     loop.Unit        // Says what the results are an answer to.
	result   *analysis.Result // Nil for a preview.
	results  []*loopResult
	included []*loopResult // The compiled loops of other files. They have no offsets.
}

// A loopResult is one target's answer for one loop. Its offsets are in its snapshot's text.
type loopResult struct {
	loop     loop.Loop
	keyword  int
	header   frontend.Span
	end      int
	written  bool          // As a loop statement, not by a macro or a call.
	function frontend.Span // Its time holds until this text changes.
	timeKey  looptime.Key
	grade    loop.Grade
	findings []report.Finding
	was      *loop.Loop // The loop before the last change, if its result differed.
}

// newSnapshot places the unit's loops in the text. before may be nil.
func newSnapshot(text *buffer.Text, input analysis.Input, unit loop.Unit, source *frontend.File, before *snapshot) *snapshot {
	e, path := &snapshot{text: text, input: input, unit: unit}, input.File
	keys := looptime.NewKeys(source)
	for _, l := range unit.Loops {
		if l.File != path {
			if l.IsCompiled() {
				e.included = append(e.included, &loopResult{loop: l, grade: l.Grade(), findings: report.Findings(l)})
			}
			continue
		}
		v := &loopResult{loop: l, keyword: text.Locate(l.Position), grade: l.Grade(), findings: report.Findings(l)}
		v.timeKey, v.function = keys.Of(l.Position)
		// A macro or a call that makes a loop has no header but its name.
		v.header = frontend.Span{Start: v.keyword, End: v.keyword + len(text.Token(v.keyword))}
		v.end = text.LogicalLine(v.keyword).End
		if written := source.LoopAt(v.keyword); written != nil {
			v.header, v.end, v.written = written.Header, written.End, true
		} else if l.End.File == path {
			v.end = max(v.end, text.Locate(l.End))
		}
		e.results = append(e.results, v)
	}
	if before != nil {
		e.notePrevious(before)
	}
	return e
}

// notePrevious notes what each changed result was before. Analyzing the same text again forgets nothing.
func (e *snapshot) notePrevious(before *snapshot) {
	for i, match := range report.Match(before.loops(), e.loops()) {
		if match < 0 {
			continue
		}
		v, old := e.results[i], before.results[match]
		if !old.loop.Outcome().SameResults(v.loop.Outcome()) {
			v.was = new(old.loop)
		} else if e.text.Equal(before.text) {
			v.was = old.was
		}
	}
}

func (e *snapshot) loops() []loop.Loop {
	loops := make([]loop.Loop, len(e.results))
	for i, v := range e.results {
		loops[i] = v.loop
	}
	return loops
}
