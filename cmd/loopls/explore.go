package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/userfile"
	"loopls/loop"
	"loopls/report"
)

type exploreOptions struct {
	compilerOptions
	format      *choices
	trip, apply int
}

// explorations is what explore prints as JSON: one entry for each target and compiler.
type explorations struct {
	Schema       int                  `json:"schema"`
	Explorations []advice.Exploration `json:"explorations"`
}

func newExploreCommand() *cobra.Command {
	var o exploreOptions
	c := &cobra.Command{
		Use:     "explore [flags] FILE:LINE [-- COMPILER FLAGS]",
		Short:   "Try hints on one loop, and rank them",
		Example: "  loopls explore src/fir.c:12\n  loopls explore --trip 48 --apply 1 src/fir.c:12",
		RunE:    o.run,
	}
	o.register(c)
	o.format = addChoice(c, "format", "what to print", "text", "text", "json")
	c.Flags().IntVar(&o.trip, "trip", 0, "the count `N` that the loop usually runs for")
	c.Flags().IntVar(&o.apply, "apply", 0, "write the hint of this `RANK` into the file")
	return c
}

func (o *exploreOptions) run(c *cobra.Command, args []string) error {
	place, err := parsePlace(o.operands(c, args))
	if err != nil {
		return err
	}
	for name, value := range map[string]int{"trip": o.trip, "apply": o.apply} {
		if c.Flags().Changed(name) && value < 1 {
			return errors.New("--trip and --apply must be at least 1")
		}
	}
	requests := o.requests(place.File)
	if o.apply > 0 && len(requests) > 1 {
		return errors.New("--apply needs one target and one compiler, since each has its own ranking")
	}
	a, all := o.analyzer(), explorations{Schema: loop.Schema}
	for _, request := range requests {
		e, err := o.explore(c, a, buildsAt(c.Context(), a, request, place)[0], place)
		if err != nil {
			return err
		}
		all.Explorations = append(all.Explorations, e)
	}
	if o.format.has("json") {
		return loop.WriteJSON(c.OutOrStdout(), all)
	}
	var texts []string
	for _, e := range all.Explorations {
		texts = append(texts, explorationText(e))
	}
	_, err = io.WriteString(c.OutOrStdout(), strings.Join(texts, "\n"))
	return err
}

func (o *exploreOptions) explore(c *cobra.Command, a *analysis.Analyzer, request analysis.Request, place loop.Position) (advice.Exploration, error) {
	in, result, loops, err := loopsAt(c.Context(), a, request, place)
	if err != nil {
		return advice.Exploration{}, err
	}
	var bar progress
	defer func() { bar.end() }()
	// Of the loops that start on one line, the last is the innermost.
	e, err := advice.Advisor{Analyzer: a, Input: in, Result: result}.Explore(c.Context(), loops[len(loops)-1], advice.ExploreOptions{Trip: o.trip, Progress: func(done, total int) {
		if done == 1 {
			bar = newProgress(total)
		}
		bar.step()
	}})
	if err != nil {
		return advice.Exploration{}, err
	}
	if o.apply > 0 {
		err = o.write(c, in, e)
	}
	return loop.MapFiles(*e, result.Unit.RelativePath), err
}

// write applies the chosen candidate, unless the file has changed during the search.
func (o *exploreOptions) write(c *cobra.Command, in analysis.Input, e *advice.Exploration) error {
	candidates := e.Rankings[0].Candidates
	if len(e.Rankings) > 1 {
		return errors.New("--apply needs --trip, since a short and a long loop have different rankings")
	}
	if o.apply > len(candidates) {
		return fmt.Errorf("there is no rank %d: the last is %d", o.apply, len(candidates))
	}
	chosen := candidates[o.apply-1]
	if chosen.Current {
		c.PrintErrln("that is the loop as written, so nothing was changed")
		return nil
	}
	if err := userfile.Edit(in.File, in.Text, chosen.Edits); err != nil {
		return err
	}
	c.PrintErrln("applied:", chosen.Name())
	return nil
}

func explorationText(e advice.Exploration) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n", report.Printable(e.Place()+" in "+e.Function+" · "+e.Target+" · "+e.Compiler))
	for _, ranking := range e.Rankings {
		fmt.Fprintf(&b, "\nAt %s:\n", report.Count(ranking.Trip, "iteration"))
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		rows := "\tcycles\tinstructions\tspills\thint\tresult\n"
		for i, c := range ranking.Candidates {
			result := c.Result
			if c.Promise != "" {
				result += "; " + c.Promise
			}
			rows += fmt.Sprintf("%3d\t%s\t%d\t%d\t%s\t%s\n", i+1, c.CyclesText(), c.Instructions, c.Spills, c.Name(), report.Printable(result))
		}
		_, _ = io.WriteString(table, rows) // A Builder never fails.
		_ = table.Flush()
	}
	fmt.Fprintf(&b, "\n%s\nThose within 5%% tie, and the smaller code goes first.\nWrite a hint as `%s HINT`, or run again with --trip N --apply RANK.\n", e.Caveat(), e.Pragma)
	return b.String()
}
