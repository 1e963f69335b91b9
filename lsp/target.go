package lsp

import (
	"cmp"
	"slices"
	"strings"

	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
	"loopls/toolchain"
	"loopls/toolchain/flags"
)

// A column is one of the answers that the settings ask for side by side.
type column struct {
	name       string // The target, as in the settings.
	clang, gcc string // As in toolchain.Settings.
	// These say whether other columns differ in that respect.
	besideCompiler, besideTarget bool
}

func (b build) columns() (columns []column) {
	names, compilers := lists.Distinct(b.Targets), b.forFolder("").EachCompiler()
	for _, name := range names {
		for _, c := range compilers {
			columns = append(columns, column{name, c.Clang, c.GCC, len(compilers) > 1, len(names) > 1})
		}
	}
	return columns
}

// A targetState is all that is known of one document for one target, from one compiler.
type targetState struct {
	column
	build toolchain.Build // A column has a state for each build of the document.

	final   *snapshot // The last whole analysis that compiled.
	preview *snapshot // Newer than final, and of some loops only.
	// outdated says that a header or the command has changed since final, or that the file no longer compiles.
	outdated bool

	unit    loop.Unit    // From the last attempt, whether or not it compiled.
	tried   *buffer.Text // The text of that attempt.
	origin  string       // Where its flags came from.
	problem string       // Why no compiler could be started.
}

// setTargets gives the document a state for each column. Results for a target that stays are kept, as stale.
func (d *document) setTargets(b build) {
	old := d.targets
	d.targets = nil
	for _, c := range b.columns() {
		t := &targetState{}
		if i := slices.IndexFunc(old, func(t *targetState) bool { return t.name == c.name && t.build.Number == 0 }); i >= 0 {
			t = old[i]
			old = slices.Concat(old[:i], old[i+1:])
		}
		t.column = c
		d.targets = append(d.targets, t)
	}
	d.markOutdated()
}

// setBuilds gives the document the states that a job has results for, in their order.
func (d *document) setBuilds(results []targetResult) {
	old := d.targets
	d.targets = lists.Map(results, func(found targetResult) *targetState {
		t := &targetState{column: found.column}
		if i := slices.IndexFunc(old, func(t *targetState) bool { return t.column == found.column && t.build.Number == found.build.Number }); i >= 0 {
			t = old[i]
		}
		t.build = found.build
		return t
	})
}

// columnCount is how many answers stand side by side. A header's includers give one together.
func (d *document) columnCount() int {
	return len(lists.Filter(d.targets, func(t *targetState) bool { return !t.build.AddsIncluder() }))
}

// withResult adds a target's result to those of one loop. Of a header's includers, the first that compiles the loop speaks.
func withResult(results []placedResult, v placedResult) []placedResult {
	last := len(results) - 1
	if last < 0 || !v.target.build.AddsIncluder() || results[last].target.column != v.target.column {
		return append(results, v)
	}
	if !results[last].loop.IsCompiled() && v.loop.IsCompiled() {
		results[last] = v
	}
	return results
}

func (d *document) markOutdated() {
	for _, t := range d.targets {
		t.outdated, t.preview = true, nil
	}
}

// awaitsFirstResult reports that the first analysis is pending, and has found nothing so far.
func (d *document) awaitsFirstResult() bool {
	previewed := slices.ContainsFunc(d.targets, func(t *targetState) bool { return t.preview != nil })
	return d.pending != idle && d.revision == 0 && !previewed
}

func (d *document) failed() bool { return slices.ContainsFunc(d.targets, (*targetState).failed) }

func (t *targetState) failed() bool { return t.problem != "" || len(t.unit.Errors) > 0 }

// isLoneHeader reports a header that no compile command covers, such as a library's. Its errors may come from the guessed flags.
func (t *targetState) isLoneHeader(path string) bool {
	return !flags.IsSource(path) && t.unit.HasNote(loop.NoCompileCommand)
}

// requestName is the name that analysis takes, which is empty for the compile command's own target.
func (t *targetState) requestName() string {
	if t.name == ownTarget {
		return ""
	}
	return t.name
}

// request returns a request that is for this column.
func (t *targetState) request(r analysis.Request) analysis.Request {
	r.Target, r.Settings.Clang, r.Settings.GCC = t.requestName(), t.clang, t.gcc
	r.Build = t.build
	return r
}

// label names the column beside others.
func (t *targetState) label() string {
	compiler := cmp.Or(report.CompilerName(t.unit), t.gcc, t.clang)
	var parts []string
	if t.besideCompiler {
		parts = append(parts, report.Printable(compiler))
	}
	if t.besideTarget || !t.besideCompiler && t.build.Label == "" {
		parts = append(parts, t.targetLabel())
	}
	if t.build.Label != "" {
		parts = append(parts, report.Printable(t.build.Label))
	}
	return strings.Join(parts, " ")
}

func (t *targetState) targetLabel() string {
	preset, _ := toolchain.PresetNamed(t.name)
	return report.Printable(cmp.Or(preset.Label, t.requestName(), t.unit.CPU, t.name))
}

// reusable reports whether a preview may build on the final snapshot.
func (t *targetState) reusable() bool { return t.final != nil && (!t.outdated || t.failed()) }

func (t *targetState) takePreview(found targetResult) {
	if t.tried == nil {
		t.unit = found.unit
	}
	if found.snapshot != nil {
		t.preview = found.snapshot
	}
}

func (t *targetState) takeResult(text *buffer.Text, found targetResult) {
	t.preview, t.tried, t.unit, t.origin, t.problem = nil, text, found.unit, found.command.Origin, ""
	if found.err != nil {
		t.problem = found.err.Error()
	}
	if t.outdated = t.failed(); !t.outdated {
		t.final = found.snapshot
	}
}
