package html

import (
	"fmt"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// page is the data that the script draws. It puts all of it on the screen as text nodes.
type page struct {
	Totals       report.Totals     `json:"totals"`
	Headline     string            `json:"headline"`
	Filter       string            `json:"filter,omitempty"` // The options that chose the loops.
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

// An identity names a loop on one target in a link, which still holds after the report is written again.
type identity struct {
	File        int    `json:"file"`
	Fingerprint string `json:"loop"`
	Target      string `json:"target"`
}

type row struct {
	identity
	Digest   string          `json:"digest,omitempty"` // Of its text. Loops with one header swap fingerprints when another is added.
	Line     int             `json:"line"`
	Column   loop.ByteColumn `json:"column"`
	Function string          `json:"function"`
	Grade    loop.Grade      `json:"grade"`
	Summary  string          `json:"summary"`
	Trip     string          `json:"trip"`
	Profile  *loop.Profile   `json:"profile,omitempty"`
	Time     *rowTime        `json:"time,omitempty"`
	Causes   []string        `json:"causes,omitempty"`
	Rules    []string        `json:"rules,omitempty"`   // The explanations that bear on it.
	Alarmed  bool            `json:"alarmed,omitempty"` // It has a warning, or a hint that was not honored.
	Fixes    []fix           `json:"fixes,omitempty"`
	Story    report.Document `json:"story"`
}

type fix struct {
	Text  string   `json:"text"`
	Diffs []string `json:"diffs,omitempty"`
}

type rowTime struct {
	Self  float64 `json:"self"`
	Share float64 `json:"share"`
	Text  string  `json:"text"` // For the line above the loop.
	// Place is the same for loops that have one time between them.
	Place string `json:"place"`
}

type change struct {
	identity
	Line      int            `json:"line"`
	Function  string         `json:"function"`
	Label     string         `json:"label"` // Its compiler and target.
	Direction loop.Direction `json:"direction"`
	Message   string         `json:"message"`
	Before    string         `json:"before"`
}

func newPage(v *report.View) *page {
	p := &page{Totals: v.Totals(), Grades: loop.Grades, Compared: v.Comparison != nil, Explanations: map[string]string{}, fileIndex: map[string]int{}}
	add := func(list *[]string, text string) {
		if text != "" && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	p.Headline, p.Filter, p.Run = p.Totals.Headline(), v.Filter.String(), v.RunText()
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
	for _, e := range slices.Concat(v.SourceLoops()...) {
		p.addLoop(e, v.Labels)
	}
	if p.Compared {
		p.Limits = v.Comparison.Notes
		for _, c := range v.Comparison.Changes {
			p.Changes = append(p.Changes, change{
				identity: p.identify(c.Unit, c.File, c.Fingerprint), Line: c.Line, Function: c.Function,
				Label: strings.TrimPrefix(c.Compiler+", "+c.Target, ", "), Direction: c.Direction, Message: c.Message, Before: c.Before,
			})
		}
	}
	return p
}

func (p *page) addLoop(e report.Entry, labels report.Labels) {
	unit := *e.Unit
	// The overview has all notes. A story keeps those that limit what it can say.
	unit.Notes = lists.Filter(unit.Notes, func(n loop.Note) bool { return n.Code == loop.RecordsOnly || n.Code == loop.StaleRecord })
	told := *e.Loop
	told.Fixes = nil // They follow the story, with their diffs.
	r := row{
		identity: p.identify(e.Unit, e.File, e.Fingerprint), Line: e.Line, Function: e.Function, Grade: e.Grade(), Summary: report.Summary(*e.Loop),
		Column: e.Column, Digest: textDigest(*e.Loop),
		Profile: e.Profile, Causes: report.Causes(*e.Loop), Story: report.Story(unit, told, nil), Alarmed: len(e.Alarms()) > 0,
		Fixes: lists.Map(e.Fixes, func(f loop.Fix) fix { return fix{report.FixText(f), diffs(e.Unit, f)} }),
	}
	if e.Time != nil {
		at := e.TimedAt()
		r.Time = &rowTime{e.Time.Self, e.Time.Share, report.TimeText(e.Time), fmt.Sprint(p.file(e.Unit, at.File), at.Line, at.Column)}
		r.Summary = report.WithRemainder(*e.Loop, r.Summary)
	}
	if e.Trip.Known() {
		r.Trip = report.Plain(report.TripText(e.Trip))
	}
	if origin := report.OriginText(e.Origin); origin != "" {
		r.Summary += " · " + origin
	}
	r.Summary = labels.Before(unit, r.Summary)
	for _, f := range report.Findings(*e.Loop) {
		if f.Pass != "" {
			r.Rules = lists.Distinct(append(r.Rules, f.Rule()))
		}
		if _, known := p.Explanations[f.Rule()]; !known && f.Pass != "" {
			p.Explanations[f.Rule()] = f.Explanation()
		}
	}
	p.Loops = append(p.Loops, r)
}

func (p *page) identify(u *loop.Unit, file, fingerprint string) identity {
	return identity{p.file(u, file), fingerprint, report.Family(*u) + " " + report.TargetName(*u)}
}

// textDigest is "" for a loop whose text was not at hand.
func textDigest(l loop.Loop) string {
	if l.Sketch.Header == 0 && l.Sketch.Body == 0 {
		return ""
	}
	return fmt.Sprintf("%08x", uint32(loop.Digest(l.Function, fmt.Sprint(l.Sketch.Header, l.Sketch.Body))))
}

// diffs returns one for each file that a fix edits, as far as the sources are at hand and unchanged.
func diffs(u *loop.Unit, f loop.Fix) (all []string) {
	for _, edits := range lists.GroupBy(f.Edits, func(e loop.Edit) string { return e.File }) {
		diff, err := report.Diff(edits[0].File, report.ReadSource(report.Path(u, edits[0].File)), edits)
		if err == nil && !u.HasNote(loop.StaleRecord) {
			all = append(all, report.PrintableDiff(diff))
		}
	}
	return all
}

func (p *page) file(u *loop.Unit, name string) int {
	path := report.Path(u, name)
	if _, known := p.fileIndex[path]; !known {
		p.fileIndex[path] = len(p.Files)
		p.Files = append(p.Files, file{name, strings.TrimPrefix(string(report.ReadSource(path)), "\ufeff")})
	}
	// One old shard is enough to put verdicts on the wrong lines.
	if u.HasNote(loop.StaleRecord) {
		p.Files[p.fileIndex[path]].Text = ""
	}
	return p.fileIndex[path]
}
