package lsp

import (
	"cmp"
	"slices"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
	"loopls/toolchain"
)

// A sheet is all that is known of one document for one target.
type sheet struct {
	name string // As in the settings.

	final   *edition // The last whole analysis that compiled.
	preview *edition // Newer than final, and of some loops only.
	// outdated says that a header or the command has changed since final, or that the file no longer compiles.
	outdated bool

	unit    loop.Unit    // From the last attempt, whether or not it compiled.
	tried   *buffer.Text // The text of that attempt.
	origin  string       // Where its flags came from.
	problem string       // Why no compiler could be started.
}

// An edition is the verdicts on one version of the text. It never changes.
type edition struct {
	text     *buffer.Text
	input    analysis.Input
	unit     loop.Unit        // Says what the verdicts are an answer to.
	result   *analysis.Result // Nil for a preview.
	verdicts []*verdict
}

// A verdict is one target's answer for one loop. Its offsets are in its edition's text.
type verdict struct {
	loop     loop.Loop
	keyword  int
	header   frontend.Span
	end      int
	written  bool // As a loop statement, not by a macro or a call.
	grade    report.Grade
	findings []report.Finding
	was      *loop.Loop // The loop before the last change, if its verdict differed.
}

// retarget gives the document a sheet for each target. Results for a target that stays are kept, as stale.
func (d *document) retarget(names []string) {
	old := d.sheets
	d.sheets = nil
	for _, name := range names {
		named := func(sh *sheet) bool { return sh.name == name }
		switch i := slices.IndexFunc(old, named); {
		case slices.ContainsFunc(d.sheets, named):
		case i >= 0:
			d.sheets = append(d.sheets, old[i])
		default:
			d.sheets = append(d.sheets, &sheet{name: name})
		}
	}
	d.outdate()
}

func (d *document) outdate() {
	for _, sh := range d.sheets {
		sh.outdated, sh.preview = true, nil
	}
}

func (d *document) failed() bool { return slices.ContainsFunc(d.sheets, (*sheet).failed) }

func (sh *sheet) failed() bool { return sh.problem != "" || len(sh.unit.Errors) > 0 }

func (sh *sheet) target() string {
	if sh.name == ownTarget {
		return ""
	}
	return sh.name
}

// label names the target beside others.
func (sh *sheet) label() string {
	preset, _ := toolchain.PresetNamed(sh.name)
	return report.Printable(cmp.Or(preset.Label, sh.target(), sh.unit.CPU, sh.name))
}

// current returns the result that a preview may build on, or nil.
func (sh *sheet) current() *analysis.Result {
	if sh.final == nil || sh.outdated && !sh.failed() {
		return nil
	}
	return sh.final.result
}

func (sh *sheet) takePreview(path string, text *buffer.Text, a answer) {
	c := a.input.Command
	unit := loop.Unit{Compiler: c.Compiler.Name, Target: c.Triple, CPU: c.CPU, Flags: c.Flags()}
	if sh.tried == nil {
		sh.unit = unit
	}
	if a.preview != nil {
		sh.preview = sh.newEdition(path, text, a.input, a.preview.Loops, a.preview.Source)
		sh.preview.unit = unit
	}
}

func (sh *sheet) takeResult(path string, text *buffer.Text, a answer) {
	sh.preview, sh.tried, sh.origin = nil, text, a.input.Command.Origin
	if a.err != nil {
		sh.unit, sh.problem, sh.outdated = loop.Unit{}, a.err.Error(), true
		return
	}
	sh.unit, sh.problem = a.result.Unit, ""
	if sh.failed() {
		sh.outdated = true
		return
	}
	e := sh.newEdition(path, text, a.input, a.result.Unit.Loops, a.result.Source())
	e.result, e.unit = a.result, a.result.Unit
	sh.final, sh.outdated = e, false
}

func (sh *sheet) newEdition(path string, text *buffer.Text, input analysis.Input, loops []loop.Loop, source *frontend.File) *edition {
	e := &edition{text: text, input: input}
	for _, l := range loops {
		if l.File != path {
			continue
		}
		v := &verdict{loop: l, keyword: text.Locate(l.Position), grade: report.Outcome(l), findings: report.Findings(l)}
		// A macro or a call that makes a loop has no header but its name.
		v.header = frontend.Span{Start: v.keyword, End: v.keyword + len(text.Token(v.keyword))}
		v.end = text.LogicalLine(v.keyword).End
		if written := source.LoopAt(v.keyword); written != nil {
			v.header, v.end, v.written = written.Header, written.End, true
		} else if l.End.File == path {
			v.end = max(v.end, text.Locate(l.End))
		}
		e.verdicts = append(e.verdicts, v)
	}
	if sh.final != nil {
		e.recall(sh.final)
	}
	return e
}

// recall notes what each changed verdict was before. Analyzing the same text again forgets nothing.
func (e *edition) recall(before *edition) {
	for i, match := range report.Match(before.loops(), e.loops()) {
		if match < 0 {
			continue
		}
		v, old := e.verdicts[i], before.verdicts[match]
		if report.Headline(old.loop) != report.Headline(v.loop) {
			v.was = new(old.loop)
		} else if e.text.Equal(before.text) {
			v.was = old.was
		}
	}
}

func (e *edition) loops() []loop.Loop {
	loops := make([]loop.Loop, len(e.verdicts))
	for i, v := range e.verdicts {
		loops[i] = v.loop
	}
	return loops
}
