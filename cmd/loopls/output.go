package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"loopls/loop"
	"loopls/report"
	"loopls/report/html"
	"loopls/report/sarif"
	"loopls/report/text"
)

// outputOptions are the flags of every command that prints a report.
type outputOptions struct {
	format, failOn, outcomes *choices
	filter                   report.Filter
	baselinePath             string
	baseline                 []loop.Unit
	folded                   map[string]bool // See text.Options.
}

func (o *outputOptions) register(c *cobra.Command, format string) {
	var grades []string
	for _, grade := range loop.Grades {
		grades = append(grades, string(grade))
	}
	o.format = addChoice(c, "format", "what to print", format, "text", "json", "sarif", "html")
	o.failOn = addChoice(c, "fail-on", "exit with 1 on any of", "", "regression", "spills", "hint", "warning")
	o.outcomes = addChoice(c, "outcome", "show only loops that are", "", grades...)
	c.Flags().StringArrayVar(&o.filter.Paths, "path", nil, "show only loops in files or folders that match `PATTERN`; repeatable")
	c.Flags().StringArrayVar(&o.filter.Functions, "function", nil, "show only loops in functions that match `PATTERN`; repeatable")
	c.Flags().IntVar(&o.filter.Top, "top", 0, "show only the `N` loops that matter most: the hottest, or without a measurement the most urgent")
	c.Flags().StringVar(&o.baselinePath, "baseline", "", "an earlier JSON report `FILE`: list what changed, and exit with 1 on a loss")
}

// prepare reads the baseline, so that a bad one is refused before any work is done.
func (o *outputOptions) prepare(c *cobra.Command) (err error) {
	if c.Flags().Changed("top") && o.filter.Top < 1 {
		return errors.New("--top must be at least 1")
	}
	for _, grade := range o.outcomes.chosen {
		o.filter.Outcomes = append(o.filter.Outcomes, loop.Grade(grade))
	}
	if !c.Flags().Changed("baseline") {
		if o.failOn.has("regression") || o.failOn.has("spills") {
			return errors.New("--fail-on regression and spills need a --baseline to compare with")
		}
		return nil
	}
	if o.baseline, err = report.ReadJSON(o.baselinePath); err != nil {
		return fmt.Errorf("cannot use the baseline: %w", err)
	}
	return nil
}

// finish prints units, which have relative paths, and returns what decides the exit status.
func (o *outputOptions) finish(c *cobra.Command, units []loop.Unit) error {
	var comparison *report.Comparison
	if o.baselinePath != "" {
		var err error
		if comparison, err = report.Compare(o.baseline, units, o.failOn.has("spills")); err != nil {
			return fmt.Errorf("cannot use the baseline: %w", err)
		}
	}
	missed, alarms := o.missed(units), o.alarms(units)
	view := report.NewView(units, comparison, o.filter)
	if err := o.write(c.OutOrStdout(), view); err != nil {
		return err
	}
	return cmp.Or(failure(units), missed, gate(comparison, alarms))
}

// missed refuses a misspelled filter, behind which a gate would always pass.
func (o *outputOptions) missed(units []loop.Unit) error {
	gated := o.baselinePath != "" || len(o.failOn.chosen) > 0
	admits := func(u loop.Unit) bool {
		return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool { return o.filter.AdmitsPlace(l.File, l.Function) })
	}
	if gated && len(o.filter.Paths)+len(o.filter.Functions) > 0 && !slices.ContainsFunc(units, admits) {
		return errors.New("no loop matches --path and --function, so the gate has nothing to judge; paths start at the project's root")
	}
	return nil
}

// alarms counts the hints and warnings that fail the run, also those that --outcome or --top hides.
func (o *outputOptions) alarms(units []loop.Unit) string {
	if !o.failOn.has("hint") && !o.failOn.has("warning") {
		return ""
	}
	totals := report.NewView(slices.Clone(units), nil, report.Filter{Paths: o.filter.Paths, Functions: o.filter.Functions}).Totals()
	if !o.failOn.has("hint") {
		totals.IgnoredHints = 0
	}
	if !o.failOn.has("warning") {
		totals.Warnings = 0
	}
	return totals.Alarms()
}

func (o *outputOptions) write(w io.Writer, view *report.View) error {
	switch o.format.String() {
	case "json":
		return report.WriteJSON(w, view)
	case "sarif":
		return sarif.Write(w, view, buildName())
	case "html":
		return html.Write(w, view)
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	// Whoever asks for certain loops wants to see each.
	if len(o.filter.Outcomes)+len(o.filter.Functions)+o.filter.Top > 0 {
		return text.Write(w, view, text.Options{Dir: dir})
	}
	return text.Write(w, view, text.Options{Dir: dir, Folded: o.folded})
}

// failure names the first error of the units, if there is one.
func failure(units []loop.Unit) error {
	for _, u := range units {
		if len(u.Errors) > 0 {
			return errors.New(report.Failure(u))
		}
	}
	return nil
}

func gate(comparison *report.Comparison, alarms string) error {
	var met []string
	if comparison != nil {
		if lost := comparison.Count(loop.Lost); lost > 0 {
			met = append(met, report.Count(lost, "optimization")+" lost since the baseline")
		}
	}
	if alarms != "" {
		met = append(met, alarms)
	}
	if met == nil {
		return nil
	}
	return gateError(strings.Join(met, ", "))
}
