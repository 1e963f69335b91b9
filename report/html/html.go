// Package html writes a report as one page that needs no server and no network.
package html

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/report"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// page is the data that the script draws. It puts all of it on the screen as text nodes.
type page struct {
	Totals       report.Totals     `json:"totals"`
	Grades       []loop.Grade      `json:"grades"`
	Run          string            `json:"run,omitempty"` // What a sampled run left outside the loops.
	Notes        []string          `json:"notes,omitempty"`
	Errors       []string          `json:"errors,omitempty"`
	Files        []file            `json:"files,omitempty"`
	Loops        []row             `json:"loops,omitempty"`
	Changes      []change          `json:"changes,omitempty"`
	Compared     bool              `json:"compared"`
	Limits       []string          `json:"limits,omitempty"` // Of the comparison.
	Explanations map[string]string `json:"explanations"`     // The manual's section on each cause.

	fileIndex map[string]int
}

type file struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type row struct {
	File     int             `json:"file"`
	Line     int             `json:"line"`
	Function string          `json:"function"`
	Grade    loop.Grade      `json:"grade"`
	Summary  string          `json:"summary"`
	Trip     string          `json:"trip"`
	Profile  *loop.Profile   `json:"profile,omitempty"`
	Time     *rowTime        `json:"time,omitempty"`
	Causes   []string        `json:"causes,omitempty"`
	Story    report.Document `json:"story"`
}

type rowTime struct {
	Self  float64 `json:"self"`
	Share float64 `json:"share"`
	Text  string  `json:"text"` // For the line above the loop.
}

type change struct {
	report.Change
	Source int `json:"source"`
}

// Write writes the page, with the sources of its loops inside it.
func Write(w io.Writer, v *report.View) error {
	t, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(script))
	return t.Execute(w, map[string]any{
		"Data": newPage(v), "ScriptHash": base64.StdEncoding.EncodeToString(digest[:]),
		"Style": template.CSS(style), "Script": template.JS(script),
	})
}

func newPage(v *report.View) *page {
	p := &page{Totals: v.Totals(), Grades: loop.Grades, Compared: v.Comparison != nil, Explanations: map[string]string{}, fileIndex: map[string]int{}}
	add := func(list *[]string, text string) {
		if text != "" && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	p.Run = v.RunText()
	add(&p.Notes, p.Totals.Alarms())
	for _, u := range v.Units {
		add(&p.Notes, report.Toolchain(u))
		for _, n := range u.Notes {
			add(&p.Notes, n.Message)
		}
		if len(u.Errors) > 0 {
			add(&p.Errors, report.Failure(u))
		}
	}
	for _, e := range v.Entries {
		p.addLoop(e, v.Labels)
	}
	if p.Compared {
		p.Limits = v.Comparison.Notes
		for _, c := range v.Comparison.Changes {
			c.Target = strings.TrimPrefix(c.Compiler+", "+c.Target, ", ")
			p.Changes = append(p.Changes, change{c, p.file(c.Unit, c.File)})
		}
	}
	return p
}

func (p *page) addLoop(e report.Entry, labels report.Labels) {
	unit := *e.Unit
	unit.Notes = nil // The overview has them.
	r := row{
		File: p.file(e.Unit, e.File), Line: e.Line, Function: e.Function, Grade: e.Grade(), Summary: report.Summary(*e.Loop),
		Profile: e.Profile, Causes: report.Causes(*e.Loop), Story: report.Story(unit, *e.Loop, nil),
	}
	if e.Time != nil {
		r.Time, r.Summary = &rowTime{e.Time.Self, e.Time.Share, report.TimeText(e.Time)}, report.WithRemainder(*e.Loop, r.Summary)
	}
	if e.Trip.Known() {
		r.Trip = report.Plain(report.TripText(e.Trip))
	}
	if origin := report.OriginText(e.Origin); origin != "" {
		r.Summary += " · " + origin
	}
	r.Summary = labels.Before(unit, r.Summary)
	for _, f := range report.Findings(*e.Loop) {
		if _, known := p.Explanations[f.Rule()]; !known && f.Pass != "" {
			p.Explanations[f.Rule()] = f.Explanation()
		}
	}
	p.Loops = append(p.Loops, r)
}

func (p *page) file(u *loop.Unit, name string) int {
	path := report.Path(u, name)
	if _, known := p.fileIndex[path]; !known {
		p.fileIndex[path] = len(p.Files)
		f := file{Name: name}
		if !u.HasNote(loop.StaleRecord) {
			f.Text = strings.TrimPrefix(string(report.ReadSource(path)), "\ufeff")
		}
		p.Files = append(p.Files, f)
	}
	return p.fileIndex[path]
}
