package lsp

import (
	"cmp"
	"slices"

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

// blank reports that the first analysis is due, and has found nothing so far.
func (d *document) blank() bool {
	return d.due != nothingDue && d.revision == 0 && !slices.ContainsFunc(d.sheets, func(sh *sheet) bool { return sh.preview != nil })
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

// reusable reports whether a preview may build on the final edition.
func (sh *sheet) reusable() bool { return sh.final != nil && (!sh.outdated || sh.failed()) }

func (sh *sheet) takePreview(a answer) {
	if sh.tried == nil {
		sh.unit = a.unit
	}
	if a.edition != nil {
		sh.preview = a.edition
	}
}

func (sh *sheet) takeResult(text *buffer.Text, a answer) {
	sh.preview, sh.tried, sh.unit, sh.origin, sh.problem = nil, text, a.unit, a.command.Origin, ""
	if a.err != nil {
		sh.problem = a.err.Error()
	}
	if sh.outdated = sh.failed(); !sh.outdated {
		sh.final = a.edition
	}
}
