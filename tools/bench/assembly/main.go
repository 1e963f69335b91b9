// Assembly holds every ✓, ✗ and "deleted" against the final instructions of a plain compile, and
// every answer against the one under -g. It fails on a contradiction.
//
// It shares no code with loopls, so that one mistake cannot be made on both sides. It reads clang's
// assembly, finds the cycles of its control flow, and gives each to the source loop that holds its
// code and its exits, through all inlined calls. From the report it takes only the claims, and where
// each loop starts and ends. A claim that the line tables cannot settle is counted as unjudged.
//
//	go run ./tools/bench/assembly [FLAGS] [CODE BASE or FILE]...
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"loopls/tools/bench/corpus"
)

var (
	loopls      = flag.String("loopls", "bin/loopls", "the program to check")
	clang       = flag.String("clang", "clang-22", "the compiler; an older one does not print inlined calls in its assembly")
	optimize    = flag.String("level", "-O2", "the optimization level")
	targetNames = flag.String("targets", "x86-64-v3 aarch64 hexagon hexagon-hvx", "the targets")
	withDebug   = flag.Bool("debug", true, "compare the answers with those under -g")
	keep        = flag.String("keep", "", "a `folder` that keeps the assembly and the reports between runs")
	verbose     = flag.Bool("v", false, "list the unjudged claims too")
)

func main() {
	flag.Parse()
	bases := flag.Args()
	if len(bases) == 0 {
		bases = corpus.CodeBases
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "code\ttarget\tconfirmed\tunjudged\tcontradicted\tsame under -g\tcode differs\tanswer differs\t")
	failed := false
	for _, base := range bases {
		files, err := corpus.CodeBase(base)
		if err != nil {
			log.Fatal(err)
		}
		for name := range strings.FieldsSeq(*targetNames) {
			i := slices.IndexFunc(targets, func(t target) bool { return t.name == name })
			if i < 0 {
				log.Fatalf("%s is no target", name)
			}
			var claims, debug tally
			for _, file := range files {
				found, underDebug, err := check(file, targets[i])
				if err != nil {
					log.Fatalf("%s for %s: %v", file.Name, name, err)
				}
				claims.add(name, found)
				debug.add(name, underDebug)
			}
			fmt.Fprintf(table, "%s\t%s\t%s%s\n", base, name, claims, debug)
			failed = failed || claims[contradicted]+debug[contradicted] > 0 || claims[confirmed] == 0
		}
	}
	if err := table.Flush(); err != nil || failed {
		os.Exit(1)
	}
}

func check(file corpus.File, t target) (claims, underDebug []finding, err error) {
	plain, err := compile(file, t, false)
	if err != nil {
		return nil, nil, err
	}
	if claims, err = plain.judge(t.machine); err != nil || !*withDebug {
		return claims, nil, err
	}
	debug, err := compile(file, t, true)
	return claims, compareWithDebug(plain, debug), err
}

func (c compiled) judge(m machine) ([]finding, error) {
	all, err := findSites(c.loops)
	if err != nil {
		return nil, err
	}
	return gather(c.functions, all, m).judge(c.loops), nil
}

// A tally counts findings by their outcome.
type tally [contradicted + 1]int

func (t *tally) add(target string, findings []finding) {
	for _, f := range findings {
		t[f.outcome]++
		if f.outcome == contradicted {
			fmt.Printf("%s: %s: contradicted: %s (%s)\n  %s\n", target, f.loop.position, f.claim, f.loop.Summary, f.shown)
		} else if f.outcome == unjudged && *verbose {
			fmt.Printf("%s: %s: unjudged: %s (%s)\n  %s\n", target, f.loop.position, f.claim, f.loop.Summary, f.shown)
		}
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d\t%d\t%d\t", t[confirmed], t[unjudged], t[contradicted])
}
