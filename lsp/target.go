package lsp

import (
	"cmp"
	"slices"

	"loopls/loop"
	"loopls/lsp/buffer"
	"loopls/report"
	"loopls/toolchain"
)

// A targetState is all that is known of one document for one target.
type targetState struct {
	name string // As in the settings.

	final   *snapshot // The last whole analysis that compiled.
	preview *snapshot // Newer than final, and of some loops only.
	// outdated says that a header or the command has changed since final, or that the file no longer compiles.
	outdated bool

	unit    loop.Unit    // From the last attempt, whether or not it compiled.
	tried   *buffer.Text // The text of that attempt.
	origin  string       // Where its flags came from.
	problem string       // Why no compiler could be started.
}

// setTargets gives the document a state for each target. Results for a target that stays are kept, as stale.
func (d *document) setTargets(names []string) {
	old := d.targets
	d.targets = nil
	for _, name := range names {
		named := func(t *targetState) bool { return t.name == name }
		switch i := slices.IndexFunc(old, named); {
		case slices.ContainsFunc(d.targets, named):
		case i >= 0:
			d.targets = append(d.targets, old[i])
		default:
			d.targets = append(d.targets, &targetState{name: name})
		}
	}
	d.markOutdated()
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

// requestName is the name that analysis takes, which is empty for the compile command's own target.
func (t *targetState) requestName() string {
	if t.name == ownTarget {
		return ""
	}
	return t.name
}

// label names the target beside others.
func (t *targetState) label() string {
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
