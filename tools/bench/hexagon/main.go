// Command hexagon compares loopls's Hexagon verdicts on real libraries with a plain compile of them.
// It fails unless the hardware loops and the generated code are the same, and few refusals are unexplained.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"

	"loopls/analysis"
	"loopls/toolchain"
	"loopls/tools/bench/corpus"
)

// mostOther is the largest share of refusals that may have the cause "other".
const mostOther = 0.02

func main() {
	compilers := flag.String("clang", "clang-15 clang-19 clang-22", "the compilers, separated by spaces")
	levels := flag.String("levels", "-O2 -Os", "the optimization levels, separated by spaces")
	extra := flag.String("flags", "", "more flags for every compile")
	flag.Parse()
	log.SetFlags(0)
	files, err := chosenFiles(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	analyzer := analysis.New(analysis.Options{})
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, "compiler\tlevel\thardware loops\tplain set-ups\trefusals\tother\tfunctions\twith changed code\t")
	passed := true
	for clang := range strings.FieldsSeq(*compilers) {
		for level := range strings.FieldsSeq(*levels) {
			var t tally
			for _, file := range files {
				flags := append(strings.Fields("--target=hexagon "+level+" "+*extra), file.Flags...)
				request := analysis.Request{File: file.Path, Settings: toolchain.Settings{Clang: clang, Flags: flags}}
				if err := t.add(context.Background(), analyzer, request); err != nil {
					log.Fatalf("%s with %s %s: %v", file.Name, clang, level, err)
				}
			}
			other := float64(t.other) / float64(max(t.refused, 1))
			_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%.1f%%\t%d\t%d\t\n", clang, level, t.reported, t.setups, t.refused, 100*other, t.functions, t.changed)
			passed = passed && t.miscounted == 0 && t.changed == 0 && other <= mostOther
		}
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	if !passed {
		log.Fatal("loopls and the plain compile disagree")
	}
}

func chosenFiles(names []string) ([]corpus.File, error) {
	if len(names) == 0 {
		return corpus.Libraries()
	}
	files := make([]corpus.File, len(names))
	for i, name := range names {
		var err error
		if files[i], err = corpus.Named(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}
