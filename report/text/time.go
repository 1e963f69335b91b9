package text

import (
	"fmt"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// hottestShown is how many loops the last lines name. After a long report, those are all that a terminal still shows.
const hottestShown = 3

// time sums up a sampled run.
func (p printer) time(v *report.View) {
	var hottest []string
	for _, targets := range lists.GroupBy(v.Entries, report.Entry.Spot) {
		if first := targets[0]; first.OwnTime() > 0 && len(hottest) < hottestShown {
			at := loop.Position{File: first.File}
			hottest = append(hottest, fmt.Sprintf("%s %s:%d", report.Percent(first.OwnTime()), p.place(first.Unit, at), first.Line))
		}
	}
	if len(hottest) > 0 {
		p.line("hottest loops: ", report.Printable(strings.Join(hottest, ", ")))
	}
	if text := v.RunText(); text != "" {
		p.line(text)
	}
}
