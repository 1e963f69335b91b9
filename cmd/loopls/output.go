package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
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
}

func (o *outputOptions) register(c *cobra.Command, format string) {
	var grades []string
	for _, grade := range report.Grades {
		grades = append(grades, string(grade))
	}
	o.format = addChoice(c, "format", "what to print", format, "text", "json", "sarif", "html")
	o.failOn = addChoice(c, "fail-on", "exit with 1 on any of", "", "regression", "spills", "hint", "warning")
	o.outcomes = addChoice(c, "outcome", "show only loops that are", "", grades...)
	c.Flags().StringArrayVar(&o.filter.Paths, "path", nil, "show only loops in files or folders that match `PATTERN`; repeatable")
	c.Flags().StringArrayVar(&o.filter.Functions, "function", nil, "show only loops in functions that match `PATTERN`; repeatable")
	c.Flags().StringVar(&o.baselinePath, "baseline", "", "an earlier JSON report `FILE`: list what changed, and exit with 1 on a loss")
}

// prepare reads the baseline, so that a bad one is refused before any work is done.
func (o *outputOptions) prepare(c *cobra.Command) (err error) {
	for _, grade := range o.outcomes.chosen {
		o.filter.Outcomes = append(o.filter.Outcomes, report.Grade(grade))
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
	view := report.NewView(units, comparison, o.filter)
	if err := o.write(c.OutOrStdout(), view); err != nil {
		return err
	}
	return cmp.Or(failure(units), o.gate(view))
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
	return text.Write(w, view, dir)
}

// failure names the first error of the units, if there is one.
func failure(units []loop.Unit) error {
	for _, u := range units {
		if len(u.Errors) > 0 {
			first := u.Errors[0]
			if first.Line > 0 {
				return fmt.Errorf("%s: %s", first.Place(), first.Message)
			}
			return fmt.Errorf("cannot analyze %s: %s", u.File, first.Message)
		}
	}
	return nil
}

func (o *outputOptions) gate(view *report.View) error {
	var met []string
	if view.Comparison != nil {
		if lost := view.Comparison.Count(report.Lost); lost > 0 {
			met = append(met, report.Count(lost, "optimization")+" lost since the baseline")
		}
	}
	if len(o.failOn.chosen) > 0 {
		totals := view.Totals()
		if o.failOn.has("hint") && totals.IgnoredHints > 0 || o.failOn.has("warning") && totals.Warnings > 0 {
			met = append(met, totals.Alarms())
		}
	}
	if met == nil {
		return nil
	}
	return gateError(strings.Join(met, ", "))
}
