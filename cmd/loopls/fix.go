package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/internal/userfile"
	"loopls/loop"
	"loopls/report"
)

type fixOptions struct {
	compilerOptions
	apply int
}

func newFixCommand() *cobra.Command {
	var o fixOptions
	c := &cobra.Command{
		Use:     "fix [flags] FILE[:LINE] [-- COMPILER FLAGS]",
		Short:   "Show the fixes of a file or a loop as diffs, or apply one",
		Example: "  loopls fix src/fir.c\n  loopls fix src/fir.c:12 --apply 1",
		RunE:    o.run,
	}
	o.register(c)
	c.Flags().IntVar(&o.apply, "apply", 0, "write the fix with the number `N` into the file")
	return c
}

// A searched is a loop with its fixes, in one build.
type searched struct {
	loop.Loop
	unit loop.Unit
	text []byte // Of its file, as it was compiled.
}

func (o *fixOptions) run(c *cobra.Command, args []string) error {
	place, err := parseFileOrPlace(o.operands(c, args))
	if err != nil {
		return err
	}
	if c.Flags().Changed("apply") && o.apply < 1 {
		return errors.New("--apply must be at least 1")
	}
	a := o.analyzer()
	var requests []analysis.Request
	for _, request := range o.requests(place.File) {
		if place.Line > 0 {
			requests = append(requests, buildsAt(c.Context(), a, request, place)...)
		} else {
			requests = append(requests, a.EachBuild(c.Context(), request)[0])
		}
	}
	var all []searched
	for _, request := range requests {
		found, err := searchFixes(c.Context(), a, request, place)
		if err != nil {
			return err
		}
		all = append(all, found...)
	}
	if o.apply > 0 {
		return applyFix(c, all, o.apply)
	}
	return listFixes(c, all, len(requests) > 1)
}

// parseFileOrPlace gives a file alone the line 0. A file wins over a place that its name looks like.
func parseFileOrPlace(operands []string) (loop.Position, error) {
	if len(operands) != 1 {
		return loop.Position{}, errors.New("name one file or one loop, as FILE or FILE:LINE")
	}
	info, missing := os.Stat(operands[0])
	if place, err := parsePlace(operands); missing != nil && err == nil {
		return place, nil
	}
	if missing == nil && info.IsDir() {
		return loop.Position{}, fmt.Errorf("%s is a folder: name one file, or use `loopls check --fixes`", operands[0])
	}
	file, err := filepath.Abs(operands[0])
	return loop.Position{File: file}, err
}

// searchFixes returns the loops at a place, or all that are written in its file.
func searchFixes(ctx context.Context, a *analysis.Analyzer, request analysis.Request, place loop.Position) ([]searched, error) {
	in, result, err := compiled(ctx, a, request)
	if err != nil {
		return nil, err
	}
	isChosen := func(l loop.Loop) bool { return l.File == place.File }
	if place.Line > 0 {
		chosen, err := choose(result.Unit.Loops, place)
		if err != nil {
			return nil, err
		}
		// The fixes of a nest belong to its inner loops.
		isChosen = func(l loop.Loop) bool {
			return slices.ContainsFunc(chosen, func(outer loop.Loop) bool { return l.Position == outer.Position || l.Within(outer.Position, outer.End) })
		}
	}
	loops, err := advice.Advisor{Analyzer: a, Input: in, Result: result}.FixAll(ctx, isChosen)
	return lists.Map(lists.Filter(loops, isChosen), func(l loop.Loop) searched { return searched{l, result.Unit, in.Text} }), err
}

func applyFix(c *cobra.Command, all []searched, number int) error {
	count := 0
	for _, l := range all {
		if count += len(l.Fixes); count < number {
			continue
		}
		fix := l.Fixes[len(l.Fixes)-1-(count-number)]
		if len(fix.Edits) == 0 {
			return fmt.Errorf("fix %d edits no source, and loopls edits no build file: add %s to this file's flags", number, strings.Join(fix.Flags, " "))
		}
		if err := userfile.Edit(l.File, l.text, fix.Edits); err != nil {
			return err
		}
		c.PrintErrln("applied:", report.Printable(report.FixText(fix)))
		if len(fix.Flags) > 0 {
			c.PrintErrln("it also needs these flags:", strings.Join(fix.Flags, " "))
		}
		return nil
	}
	return fmt.Errorf("there is no fix %d: %s found", number, countFixes(count))
}

func countFixes(n int) string {
	if n == 1 {
		return "1 fix"
	}
	return fmt.Sprintf("%d fixes", n)
}

// listFixes numbers the fixes through all loops. With several builds, it says which each loop is from.
func listFixes(c *cobra.Command, all []searched, several bool) error {
	var b strings.Builder
	count := 0
	for _, l := range all {
		if len(l.Fixes) == 0 && l.NoFix == "" {
			continue
		}
		path := pathFromHere(l.File)
		heading := fmt.Sprintf("%s:%d:%d in %s", path, l.Line, l.Column, l.Function)
		if several {
			heading += " · " + report.Toolchain(l.unit) + builtWith(l.unit)
		}
		fmt.Fprintf(&b, "%s\n  %s\n", color.New(color.Bold).Sprint(report.Printable(heading)), report.Printable(l.Summary))
		if len(l.Fixes) == 0 {
			fmt.Fprintf(&b, "  no fix: %s\n", report.Printable(l.NoFix))
		}
		for _, fix := range l.Fixes {
			diff, err := report.Diff(path, l.text, fix.Edits)
			if err != nil {
				return err
			}
			count++
			fmt.Fprintf(&b, "\n%s%s", describeFix(count, fix), shownDiff(diff))
		}
		b.WriteString("\n")
	}
	b.WriteString(countFixes(count) + ".")
	if count > 0 {
		b.WriteString(" To write one, run the same command with --apply N.")
	}
	_, err := io.WriteString(c.OutOrStdout(), b.String()+"\n")
	return err
}

func describeFix(number int, fix loop.Fix) string {
	lines := []string{fmt.Sprintf("Fix %d: %s", number, fix.Title)}
	if fix.Gain > 0 {
		lines = append(lines, "  gain: "+report.GainText(fix))
	}
	lines = append(lines, "  promise: "+cmp.Or(fix.Promise, "none"))
	if len(fix.Flags) > 0 {
		lines = append(lines, "  flags: "+strings.Join(fix.Flags, " "))
	}
	return strings.Join(lists.Map(lines, report.Printable), "\n") + "\n"
}

// shownDiff colours a diff for a terminal. Anywhere else it keeps the file's bytes, so that patch can read it.
func shownDiff(diff string) string {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return diff
	}
	colors := map[byte]color.Attribute{'+': color.FgGreen, '-': color.FgRed, '@': color.FgCyan}
	lines := strings.Split(report.PrintableDiff(diff), "\n")
	for i, line := range lines {
		if line != "" && colors[line[0]] != 0 {
			lines[i] = color.New(colors[line[0]]).Sprint(line)
		}
	}
	return strings.Join(lines, "\n")
}

// pathFromHere returns a path relative to the current folder, if it lies under that.
func pathFromHere(path string) string {
	dir, _ := os.Getwd() // Without it, the path stays absolute.
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
