package tune

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kballard/go-shellquote"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/speedup"
	"loopls/report"
)

// A Report is what a search found.
type Report struct {
	Hot     []loop.Loop // Of the unchanged program, the hottest first.
	Changes []*Change   // In the order in which they were tried.
	Notes   []string

	// These are from fresh runs. Each is the zero value if it was not measured.
	Alone       speedup.Estimate // The patch, under the user's own build.
	OverChoices speedup.Estimate // The patch, where both sides have the choices. It is measured only if Alone is no gain.
	Total       speedup.Estimate // The patch and the choices together.

	Compiler     string   // To use in place of the build's, or "".
	Flags        []string // To add to the build's.
	Folder       string   // Where the patch applies, if not in the working directory.
	WallClock    bool     // Times are by the clock on the wall, and not CPU times.
	CutShort     bool     // The budget ended a search for candidates.
	Took, Budget time.Duration

	diff string
}

// Patch returns a unified diff, or "". Comments before it, which patch passes over, give its gain and its promises.
func (r *Report) Patch() string {
	if r.diff == "" {
		return ""
	}
	lines := append([]string{"Made by loopls tune. Gains are in " + r.clock() + "."}, r.gains()...)
	promising := lists.Filter(r.Changes, func(c *Change) bool { return c.Kept && c.Edits() && c.Promise != "" })
	if len(promising) == 0 {
		lines = append(lines, "It relies on no promise.")
	} else {
		lines = append(lines, "It relies on these promises, which equal results on one workload do not prove:")
	}
	for _, c := range promising {
		lines = append(lines, fmt.Sprintf("  %s in %s: %s", c.Place, c.Function, c.Promise))
	}
	if promising = lists.Filter(r.Changes, func(c *Change) bool { return c.Kept && !c.Edits() && c.Promise != "" }); len(promising) > 0 {
		lines = append(lines, "The flags rely on these, for all files:")
	}
	for _, c := range promising {
		lines = append(lines, fmt.Sprintf("  %s: %s", strings.Join(c.Flags, " "), c.Promise))
	}
	return strings.Join(lists.Map(lists.Distinct(lines), func(line string) string { return "# " + report.Printable(line) + "\n" }), "") + r.diff
}

// gains gives what was confirmed, a sentence each.
func (r *Report) gains() (lines []string) {
	subject := "With "
	if r.diff != "" {
		subject = "With the patch and "
		if r.Alone.Verdict == speedup.Faster {
			lines = append(lines, "With the patch alone: "+speedText(r.Alone)+".")
		} else {
			lines = append(lines, fmt.Sprintf("With the patch alone: %s, %s.", verdictText(r.Alone.Verdict), gainText(r.Alone)),
				fmt.Sprintf("Where the build has %s, the patch makes it %s.", r.choicesText(), speedText(r.OverChoices)))
		}
	}
	if r.Total.Verdict == speedup.Faster {
		lines = append(lines, subject+r.choicesText()+": "+speedText(r.Total)+".")
	}
	return lines
}

func (r *Report) choicesText() string { return commandText(r.Compiler, r.Flags) }

func commandText(compiler string, flags []string) string {
	return "`" + strings.TrimSpace(compiler+" "+strings.Join(flags, " ")) + "`"
}

func (r *Report) clock() string {
	if r.WallClock {
		return "elapsed time"
	}
	return "CPU time"
}

// Text returns all but the patch, for a terminal.
func (r *Report) Text() string {
	var b strings.Builder
	r.writeHot(&b)
	writeByBuild(&b, "In the patch", lists.Filter(r.Changes, func(c *Change) bool { return c.Kept && c.Edits() }))
	writeTable(&b, "For the build", lists.Filter(r.Changes, func(c *Change) bool { return c.Kept && !c.Edits() }))
	writeByBuild(&b, "Rejected", lists.Filter(r.Changes, func(c *Change) bool { return !c.Kept }))
	lines := lists.Map(lists.Distinct(r.Notes), func(note string) string { return "note: " + note })
	if r.CutShort || slices.ContainsFunc(r.Changes, func(c *Change) bool { return c.Remark == noTime }) {
		lines = append(lines, "note: the budget ran out before all was tried, so a larger --budget or a shorter run may find more")
	}
	if r.diff == "" {
		lines = append(lines, "The patch is empty: no edit was measured to make the run faster with the same results.")
	} else if r.Folder != "" {
		lines = append(lines, "Apply the patch with: "+shellquote.Join("patch", "-p1", "-d", r.Folder))
	}
	summary := fmt.Sprintf("%s in %s, of a budget of %s. Gains are in %s, with 95%% intervals.",
		report.Count(len(r.Changes), "candidate"), rounded(r.Took), r.Budget, r.clock())
	for _, line := range slices.Concat(lines, r.gains(), []string{summary}) {
		b.WriteString(report.Printable(line) + "\n")
	}
	return b.String()
}

func (r *Report) writeHot(b *strings.Builder) {
	if len(r.Hot) == 0 {
		fmt.Fprintf(b, "No loop of these files takes %.1f%% of the time.\n\n", 100*leastShare)
		return
	}
	writeRows(b, "Hot loops", lists.Map(r.Hot, func(l loop.Loop) []string {
		place := fmt.Sprintf("%s:%d in %s", l.File, l.Line, l.Function)
		verdict := report.WithRemainder(l, report.Verdict(l))
		if calls := report.CallsText(l.Time); calls != "" {
			verdict = calls + " · " + verdict
		}
		return []string{fmt.Sprintf("%4s", report.Percent(l.OwnTime())), place, verdict}
	}))
}

// writeByBuild writes a table for each build that changes were tried on: what `-O3` does for clang says nothing of GCC.
func writeByBuild(b *strings.Builder, heading string, changes []*Change) {
	for _, same := range lists.GroupBy(changes, (*Change).where) {
		writeTable(b, heading+same[0].where(), same)
	}
}

func (c *Change) where() string {
	if c.rival == nil || !c.rival.hasChoices() {
		return ""
	}
	return ", where the build has " + commandText(c.rival.compiler(), c.rival.choices.Flags)
}

func writeTable(b *strings.Builder, heading string, changes []*Change) {
	var rows [][]string
	for _, c := range changes {
		place, gain := "all files", "-"
		if c.Edits() {
			place = c.Place
		}
		if c.Gain.Pairs > 0 {
			gain = gainText(c.Gain)
		}
		rows = append(rows, []string{gain, place, c.Action})
		if c.Kept && c.Promise != "" {
			rows = append(rows, []string{"", "", "  promise: " + c.Promise})
		}
		if c.Remark != "" {
			rows = append(rows, []string{"", "", "  " + c.Remark})
		}
	}
	if len(rows) > 0 {
		writeRows(b, heading, rows)
	}
}

func writeRows(b *strings.Builder, heading string, rows [][]string) {
	b.WriteString(heading + "\n")
	table := tabwriter.NewWriter(b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintf(table, "  %s\n", strings.Join(lists.Map(row, report.Printable), "\t")) // A builder takes all.
	}
	_ = table.Flush()
	b.WriteString("\n")
}

func (c *Change) label() string {
	if c.Edits() {
		return c.Action + " at " + c.Place
	}
	return c.Action
}

func gainText(e speedup.Estimate) string {
	return fmt.Sprintf("%.2f× (%.2f to %.2f)", e.Factor, e.Low, e.High)
}

func speedText(e speedup.Estimate) string {
	return fmt.Sprintf("%.2f× as fast (%.2f to %.2f, from %d fresh pairs of runs)", e.Factor, e.Low, e.High, e.Pairs)
}

func verdictText(v speedup.Verdict) string {
	return map[speedup.Verdict]string{
		speedup.Faster: "faster", speedup.Slower: "slower", speedup.NoFaster: "no faster", speedup.Unclear: "no gain that stands out from the noise",
	}[v]
}
