// Claims holds the numbers that loopls prints against real runs. It generates loops, asks the built program
// about them, and puts a counter into each vector body of the optimized IR. It then runs each loop on many
// arguments beside a plain copy, which counts the iterations and gives the right results. Guards and
// counts are evaluated by compiling their text as C. It fails if any claim is wrong.
//
// It shares no code with loopls, so that one mistake cannot be made on both sides.
//
//	go run ./tools/bench/claims [FLAGS]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"
)

func main() {
	var (
		loopls = flag.String("loopls", "bin/loopls", "the program to check")
		clangs = flag.String("clangs", "clang-15 clang-19 clang-22", "the compilers")
		loops  = flag.Int("loops", 2000, "how many loops to generate for each")
		seed   = flag.Uint64("seed", 1, "the first file's seed; each further file takes the next")
		keep   = flag.String("keep", "", "a `folder` in which to keep the generated files")
	)
	flag.Parse()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "compiler\tclaim\tchecked\twrong\t")
	failed := false
	for clang := range strings.FieldsSeq(*clangs) {
		total := newTally()
		for file := range (*loops + loopsPerFile - 1) / loopsPerFile {
			found, err := trial{loopls: *loopls, clang: clang, seed: *seed + uint64(file), dir: *keep}.run()
			if err != nil {
				log.Fatal(err)
			}
			for _, fault := range found.faults {
				fmt.Println(fault)
			}
			total.add(found)
		}
		for _, kind := range claimKinds {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t\n", clang, kind, total.checked[kind], total.wrong[kind])
		}
		failed = failed || len(total.faults) > 0
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	if failed {
		os.Exit(1)
	}
}
