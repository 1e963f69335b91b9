package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

const manualRule = "──── from the manual ────"

type explainOptions struct {
	compilerOptions
	format *choices
	trips  []int
	fixes  bool
}

// An explanation is a report on the chosen loops, with the code of each in the same order.
type explanation struct {
	loop.Report
	Inspections []loop.Inspection `json:"inspections"`
}

func newExplainCommand() *cobra.Command {
	var o explainOptions
	c := &cobra.Command{
		Use:     "explain [flags] FILE:LINE [-- COMPILER FLAGS]",
		Short:   "Tell everything about one loop",
		Example: "  loopls explain src/fir.c:12\n  loopls explain --trip 48 --target hexagon-hvx src/fir.c:12",
		RunE:    o.run,
	}
	o.register(c)
	o.format = addChoice(c, "format", "what to print", "text", "text", "json")
	c.Flags().IntSliceVar(&o.trips, "trip", nil, "the count `N` that the loop usually runs for; repeatable")
	c.Flags().BoolVar(&o.fixes, "fixes", false, "also search for fixes")
	return c
}

func (o *explainOptions) run(c *cobra.Command, args []string) error {
	place, err := parsePlace(o.operands(c, args))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(o.trips, func(count int) bool { return count < 1 }) {
		return errors.New("--trip must be at least 1")
	}
	a := o.analyzer()
	all := explanation{Report: loop.Report{Schema: loop.Schema}}
	var texts []string
	var requests []analysis.Request
	for _, request := range o.requests(place.File) {
		requests = append(requests, buildsAt(c.Context(), a, request, place)...)
	}
	for _, request := range requests {
		request.Detailed = true
		in, result, loops, err := loopsAt(c.Context(), a, request, place)
		if err != nil {
			return err
		}
		unit := result.Unit
		unit.Loops = loops
		for i := 0; o.fixes && i < len(loops); i++ {
			if loops[i], err = (advice.Advisor{Analyzer: a, Input: in, Result: result}).Fix(c.Context(), loops[i]); err != nil {
				return err
			}
		}
		// One run of the code generator then serves all the loops.
		if _, err := a.WithSpills(c.Context(), in, loops); err != nil {
			return err
		}
		for i, l := range unit.Loops {
			inspection, err := a.Inspect(c.Context(), in, l)
			if err != nil {
				return err
			}
			unit.Loops[i].Copies = inspection.Loop.Copies
			texts = append(texts, o.tell(unit, l, &inspection))
			all.Inspections = append(all.Inspections, loop.MapFiles(inspection, unit.RelativePath))
		}
		all.Units = append(all.Units, unit.Relative())
	}
	if o.format.has("json") {
		return loop.WriteJSON(c.OutOrStdout(), all)
	}
	_, err = io.WriteString(c.OutOrStdout(), strings.Join(texts, "\n"))
	return err
}

func (o *explainOptions) tell(u loop.Unit, l loop.Loop, inspection *loop.Inspection) string {
	at := l.Position
	at.File = u.RelativePath(at.File)
	story := report.Story(u, l, inspection)
	story = slices.Insert(story, 1, lists.Map(o.trips, func(count int) report.Section { return report.AtTrip(l, count) })...)
	text := fmt.Sprintf("%s\n    %s\n\n%s", report.Printable(at.Place()+" in "+l.Function+builtWith(u)), report.Sources{}.Line(&u, l.Position), story.Text())
	text += report.BackendCode(*inspection)
	var sections []string
	for _, f := range report.Findings(l) {
		if section := f.Explanation(); f.Severity != report.Hint && section != "" {
			sections = append(sections, section)
		}
	}
	for _, section := range lists.Distinct(sections) {
		text += "\n" + manualRule + "\n" + section + "\n"
	}
	return text
}

func builtWith(u loop.Unit) string {
	if u.Build == "" {
		return ""
	}
	return " (" + u.Build + ")"
}
