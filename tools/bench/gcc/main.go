// Gcc holds loopls's answers on real libraries against GCC's own reports and assembly, which it reads with its own code.
// It fails if a loop has no answer, a vector loop is missed or invented, too many causes are unknown, or the code differs.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"loopls/analysis"
	"loopls/gcc"
	"loopls/loop"
	"loopls/toolchain"
	"loopls/tools/bench/corpus"
)

// maxOtherPercent is the share of refusals that may have the cause "other". GCC says less of its reasons than clang.
const maxOtherPercent = 5

var (
	compilers = flag.String("gcc", "gcc-12 x86_64-conda-linux-gnu-gcc aarch64-linux-gnu-gcc", "the compilers")
	levels    = flag.String("levels", "-O2 -O3", "the optimization levels")
	sameCode  = flag.Bool("code", true, "compile once more, to compare all of the code with that of a plain compile")
	keep      = flag.String("keep", "", "a folder in which to leave each report")
)

// figures are the counts for one compiler and level.
type figures struct {
	loops, unanswered, unlisted int
	announced, missed, invented int
	dropped                     int // Announced, and then removed by GCC.
	cycles, lost                int
	refusals, other             int
	otherCode                   int
}

func main() {
	flag.Parse()
	files, err := corpus.Chosen(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "compiler\tloops\tno answer\tnot listed\tvector loops\tdropped\tmissed\tinvented\tcycles\tlost\trefusals\tother\tother code\t")
	failed := false
	for _, compiler := range strings.Fields(*compilers) {
		for _, level := range strings.Fields(*levels) {
			var f figures
			for _, file := range files {
				if err := f.add(compiler, level, file); err != nil {
					log.Fatalf("%s with %s: %v", file.Name, compiler, err)
				}
			}
			percent := 100 * float64(f.other) / float64(max(f.refusals, 1))
			fmt.Fprintf(table, "%s %s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d (%.1f%%)\t%d\t\n", filepath.Base(compiler), level, f.loops, f.unanswered,
				f.unlisted, f.announced, f.dropped, f.missed, f.invented, f.cycles, f.lost, f.refusals, f.other, percent, f.otherCode)
			failed = failed || f.unanswered+f.unlisted+f.missed+f.invented+f.lost+f.otherCode > 0 || percent > maxOtherPercent
		}
	}
	if err := table.Flush(); err != nil || failed {
		os.Exit(1)
	}
}

func (f *figures) add(compiler, level string, file corpus.File) error {
	flags := append([]string{level}, file.Flags...)
	if !strings.Contains(compiler, "aarch64") {
		flags = append(flags, "-march=x86-64-v3")
	}
	ours, err := analyze(file.Path, toolchain.Settings{GCC: compiler, Flags: flags})
	if err != nil {
		return err
	}
	theirs, err := compilePlainly(compiler, flags, file.Path)
	if err != nil {
		return err
	}
	title := strings.Join([]string{filepath.Base(compiler), level, filepath.Base(file.Name)}, " ")
	c := comparison{figures: f, ours: ours, theirs: theirs, title: title}
	c.answers()
	c.vectorLoops()
	c.assembly()
	if *sameCode && !slices.Equal(statements(ours.assembly), statements(theirs.assembly)) {
		c.report(&f.otherCode, "the code differs")
	}
	if *keep == "" {
		return nil
	}
	text, err := json.Marshal(loop.Report{Schema: loop.Schema, Units: []loop.Unit{ours.Unit}})
	return errors.Join(err, os.WriteFile(filepath.Join(*keep, strings.ReplaceAll(title, " ", "_")+".json"), text, 0o600))
}

// An answer is what loopls says of a file.
type answer struct {
	loop.Unit
	bodies   [][]loop.Body // For each copy of each loop.
	assembly string        // As its own run of GCC prints it.
}

func analyze(path string, settings toolchain.Settings) (a answer, err error) {
	ctx, analyzer := context.Background(), analysis.New(analysis.Options{})
	in, err := analyzer.Freeze(ctx, analysis.Request{File: path, Settings: settings, Detailed: true})
	if err != nil {
		return a, err
	}
	in.Command.Compiler.MCA = "" // No cycles are needed.
	result, err := analyzer.Analyze(ctx, in)
	if err != nil {
		return a, err
	}
	if a.Unit = result.Unit; len(a.Errors) > 0 {
		return a, errors.New(a.Errors[0].Message)
	}
	for _, l := range a.Loops {
		inspection, err := analyzer.Inspect(ctx, in, l)
		if err != nil {
			return a, err
		}
		a.bodies = append(a.bodies, inspection.Copies)
	}
	if *sameCode {
		out, err := gcc.Compile(ctx, gcc.Input{Command: in.Command})
		a.assembly = out.Text
		return a, err
	}
	return a, nil
}
