// Package text prints a report for a person at a terminal.
package text

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/fatih/color"

	"loopls/loop"
	"loopls/report"
)

type mark struct {
	sign  string
	color *color.Color
}

var (
	bold, faint        = color.New(color.Bold), color.New(color.Faint)
	green, yellow, red = color.New(color.FgGreen), color.New(color.FgYellow), color.New(color.FgRed)

	grades     = map[loop.Grade]mark{loop.GradeDone: {"✓", green}, loop.GradePartly: {"~", yellow}, loop.GradeRefused: {"✗", red}, loop.GradeNeutral: {"·", faint}}
	directions = map[loop.Direction]mark{loop.Lost: {"✗", red}, loop.Gained: {"✓", green}, loop.Changed: {"~", yellow}}
)

const (
	longestQuote = 110 // Characters. With its indent, a quotation fits in 120 columns.
	commonCauses = 6   // As many as fit on one line.
)

// Options say how to print.
type Options struct {
	Dir string // Paths are shown from here.
	// Folded are the sources, by absolute path, whose loops are only counted if they need nothing.
	Folded map[string]bool
}

func (o Options) folds(e report.Entry) bool { return o.Folded[report.Path(e.Unit, e.Unit.File)] }

// Write prints the loops, or with a baseline what changed, then notes and counts.
func Write(w io.Writer, v *report.View, options Options) error {
	p := printer{Options: options, out: bufio.NewWriter(w), sources: report.Sources{}, labels: v.Labels}
	var left string
	switch {
	case v.Comparison != nil:
		p.changes(v)
	case len(options.Folded) > 0:
		shown, folded := options.fold(spotsOf(v))
		p.loops(shown)
		left = options.foldedCounts(shown, folded)
	default:
		p.loops(spotsOf(v))
	}
	p.units(v)
	if left != "" {
		p.line(paint(faint, "left out: "+left+"; --all shows everything"))
	}
	p.totals(v)
	return p.out.Flush()
}

type printer struct {
	Options
	out     *bufio.Writer
	sources report.Sources
	labels  report.Labels
}

// line leaves a failed write for Flush to report.
func (p printer) line(parts ...string) { _, _ = p.out.WriteString(strings.Join(parts, "") + "\n") }

func paint(c *color.Color, text string) string { return c.Sprint(report.Printable(text)) }

func (p printer) place(u *loop.Unit, at loop.Position) string {
	at.File = report.Path(u, at.File)
	if rel, err := filepath.Rel(p.Dir, at.File); err == nil && len(rel) < len(at.File) {
		at.File = rel
	}
	if at.Line == 0 {
		return at.File
	}
	return at.Place()
}

func (p printer) quote(u *loop.Unit, at loop.Position) string {
	source := []rune(p.sources.Line(u, at))
	if len(source) > longestQuote {
		return string(source[:longestQuote]) + "…"
	}
	return string(source)
}

func (p printer) heading(u *loop.Unit, at loop.Position, function string, facts ...string) {
	about := " in " + function
	for _, fact := range facts {
		if fact != "" {
			about += " · " + fact
		}
	}
	p.line(paint(bold, p.place(u, at)), paint(faint, about))
	if source := p.quote(u, at); source != "" {
		p.line("    ", source)
	}
}

func (p printer) marked(m mark, u *loop.Unit, text string) {
	p.line("  ", paint(m.color, m.sign+" "+p.labels.Before(*u, text)))
}

// loops prints each loop once, with a verdict for each compiler and target.
func (p printer) loops(spots []spot) {
	for _, s := range spots {
		first, trip := s[0], ""
		if first.Trip.Known() {
			trip = "trip count " + report.Plain(report.TripText(first.Trip))
		}
		facts := []string{report.TimeText(first.Time), report.OriginText(first.Origin), trip, report.ProfileText(first.Profile)}
		p.heading(first.Unit, first.Position, first.Function, facts...)
		for _, e := range s {
			p.verdict(e)
		}
		p.line()
	}
}

func (p printer) verdict(e report.Entry) {
	p.marked(grades[e.Grade()], e.Unit, report.WithRemainder(*e.Loop, report.Verdict(*e.Loop)))
	findings := report.Findings(*e.Loop)
	var quoted loop.Position
	for _, f := range findings {
		if f.Severity == report.Information && len(f.Related) > 0 && (f.Related[0].Line != quoted.Line || f.Related[0].File != quoted.File) {
			quoted = f.Related[0].Position
			p.cause(e, quoted)
		}
	}
	p.warnings(findings)
	for _, fix := range e.Fixes {
		p.line("  ", paint(green, "→ fix: "), report.Printable(report.FixText(fix)))
	}
	if lacksFix(e) && !p.folds(e) {
		p.line("  ", paint(faint, "→ no fix: "+e.NoFix))
	}
}

func (p printer) cause(e report.Entry, at loop.Position) {
	source := p.quote(e.Unit, at)
	switch {
	case source == "" || at.File == e.File && at.Line == e.Line:
	case at.File == e.File:
		p.line("    ", paint(faint, fmt.Sprintf("line %d: %s", at.Line, source)))
	default:
		p.line("    ", paint(faint, p.place(e.Unit, at)+": "+source))
	}
}

func (p printer) warnings(findings []report.Finding) {
	for _, f := range findings {
		if f.Severity == report.Warning {
			p.line("  ", paint(yellow, "! "+f.Message), paint(faint, " ["+f.Code+"]"))
		}
	}
}

// changes also lists the loops with warnings, since those can fail the same run.
func (p printer) changes(v *report.View) {
	for _, c := range v.Comparison.Changes {
		p.heading(c.Unit, c.Position, c.Function)
		p.marked(directions[c.Direction], c.Unit, string(c.Direction)+": "+c.Message)
		p.line("    ", paint(faint, "was: "+c.Before))
		p.line()
	}
	for _, e := range v.Entries {
		if findings := report.Findings(*e.Loop); len(findings) > 0 && findings[0].Severity == report.Warning {
			p.heading(e.Unit, e.Position, e.Function)
			p.warnings(findings)
			p.line()
		}
	}
}

// units prints errors, and each note and toolchain once.
func (p printer) units(v *report.View) {
	said := map[string]bool{"": true}
	once := func(c *color.Color, label, text string) {
		if !said[text] {
			said[text] = true
			p.line(paint(c, label), report.Printable(text))
		}
	}
	for i := range v.Units {
		u := &v.Units[i]
		for _, stray := range u.Unplaced {
			once(faint, "no loop found for: ", p.place(u, stray.Position)+" in "+stray.Function+": "+stray.Message)
		}
		for _, n := range u.Notes {
			once(yellow, "note: ", n.Message)
		}
	}
	if v.Comparison != nil {
		for _, note := range v.Comparison.Notes {
			once(yellow, "note: ", note)
		}
	}
	for i := range v.Units {
		u := &v.Units[i]
		for _, e := range u.Errors {
			e.File = cmp.Or(e.File, u.File)
			once(red, "error: ", p.place(u, e.Position)+": "+e.Message)
		}
	}
	for _, u := range v.Units {
		once(faint, "compiler: ", report.Toolchain(u))
	}
}

func (p printer) totals(v *report.View) {
	t := v.Totals()
	var outcomes, causes []string
	for _, grade := range loop.Grades {
		if n := t.Outcomes[grade]; n > 0 {
			outcomes = append(outcomes, paint(grades[grade].color, fmt.Sprintf("%d %s", n, grade)))
		}
	}
	p.line(strings.TrimSuffix(paint(bold, t.Headline())+": "+strings.Join(outcomes, ", "), ": "))
	for _, c := range t.Causes[:min(commonCauses, len(t.Causes))] {
		causes = append(causes, fmt.Sprintf("%d %s", c.Loops, report.Printable(c.Name)))
	}
	if len(causes) > 0 {
		p.line("commonest causes: ", strings.Join(causes, ", "))
	}
	p.time(v)
	if alarms := t.Alarms(); alarms != "" {
		p.line(paint(yellow, alarms))
	}
	if t.Failed > 0 {
		p.line(paint(red, report.Count(t.Failed, "file")+" could not be analyzed"))
	}
	if c := v.Comparison; c != nil {
		counts := fmt.Sprintf("%d lost, %d gained, %d changed", c.Count(loop.Lost), c.Count(loop.Gained), c.Count(loop.Changed))
		if t.Failed > 0 {
			counts += "; not known for " + report.Count(t.Failed, "file")
		}
		p.line(paint(bold, "since the baseline: "+counts))
	}
}
