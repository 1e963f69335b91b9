// Command hwloops compares loopls's verdicts on hardware loops in real libraries with a plain compile of them, for Hexagon
// and Cortex-M. It fails unless the hardware loops and the generated code are the same, and few refusals are unexplained.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"loopls/analysis"
	"loopls/toolchain"
	"loopls/tools/bench/corpus"
)

// mostOther is the largest share of refusals that may have the cause "other".
const mostOther = 0.02

var (
	machineNames = flag.String("machines", "hexagon cortex-m55", "the machines, separated by spaces")
	compilers    = flag.String("clang", "clang-15 clang-19 clang-22", "the compilers, separated by spaces")
	levels       = flag.String("levels", "-O2 -Os", "the optimization levels, separated by spaces")
	extra        = flag.String("flags", "", "more flags for every compile")
	sample       = flag.Int("sample", 0, "print this many refusals, to be read against the source")
	seed         = flag.Uint64("seed", 1, "chooses the sample")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	files, err := chosenFiles(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, "machine\tcompiler\tlevel\thardware loops\tplain\ttail-predicated\tplain\trefusals\tother\tfunctions\twith changed code\t")
	passed := true
	var refusals []string
	for name := range strings.FieldsSeq(*machineNames) {
		for clang := range strings.FieldsSeq(*compilers) {
			for level := range strings.FieldsSeq(*levels) {
				t, err := measure(name, clang, level, files)
				if err != nil {
					log.Fatal(err)
				}
				other := float64(t.other) / float64(max(len(t.refusals), 1))
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%.1f%%\t%d\t%d\t\n", name, filepath.Base(clang), level,
					t.reported.loops, t.plain.loops, t.reported.predicated, t.plain.predicated, len(t.refusals), 100*other, t.functions, t.changed)
				passed = passed && t.miscounted == 0 && t.changed == 0 && other <= mostOther
				refusals = append(refusals, t.refusals...)
			}
		}
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	for _, i := range rand.New(rand.NewPCG(*seed, 0)).Perm(len(refusals))[:min(*sample, len(refusals))] {
		fmt.Println(refusals[i])
	}
	if !passed {
		log.Fatal("loopls and the plain compile disagree")
	}
}

var analyzer = analysis.New(analysis.Options{})

func measure(name, clang, level string, files []corpus.File) (t tally, err error) {
	m, known := machines[name]
	if !known {
		return t, fmt.Errorf("unknown machine %q", name)
	}
	for _, file := range files {
		flags := append(strings.Fields(m.flags+" "+level+" "+*extra), file.Flags...)
		request := analysis.Request{File: file.Path, Settings: toolchain.Settings{Clang: clang, Flags: flags}}
		if err := t.add(context.Background(), m, request); err != nil {
			return t, fmt.Errorf("%s with %s %s: %w", file.Name, clang, level, err)
		}
	}
	return t, nil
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
