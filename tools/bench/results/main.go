// Results checks that fixes keep a program's results. It generates loops from the grammar in shapes.txt, asks the
// built program for their fixes, and applies each. Every loop then runs before and after on the same inputs: as
// the user's compiler optimizes it, and unoptimized under ASan and UBSan. It fails on any difference.
//
// The generator need not write correct programs. An input counts only if the old loop runs clean on it under the
// sanitizers, and if it keeps the fix's promise. That run also shows which memory the old loop touches, and the new one
// must stay within it.
//
// It shares no code with loopls, so that one mistake cannot be made on both sides.
//
//	go run ./tools/bench/results [FLAGS]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
)

func main() {
	var (
		loopls = flag.String("loopls", "bin/loopls", "the program to check")
		fixes  = flag.Int("fixes", 5000, "how many fixes to run, at least")
		seed   = flag.Uint64("seed", 1, "the first file's seed; each further file takes the next")
		shape  = flag.String("shape", "any", "the `rule` of the grammar from which the loops come")
		loops  = flag.Int("loops", 40, "how many functions a file has")
		more   = flag.String("grammar", "", "a `file` with further rules")
		keep   = flag.String("keep", "", "a `folder` in which to keep the generated files")
	)
	flag.Parse()
	text := shapes
	if *more != "" {
		rules, err := os.ReadFile(*more)
		if err != nil {
			log.Fatal(err)
		}
		text += string(rules)
	}
	total := newTally()
	for ; total.fixes < *fixes; *seed++ {
		t := trial{loopls: *loopls, setup: setups[*seed%uint64(len(setups))], seed: *seed, dir: *keep}
		found, err := t.run(generate(parseGrammar(text), *shape, t.setup, *seed, *loops))
		if err != nil {
			log.Fatal(err)
		}
		for _, fault := range found.faults {
			fmt.Println(fault)
		}
		log.Printf("%s: %d fixes, %d wrong", t, found.fixes, len(found.faults))
		total.add(found)
	}
	fmt.Print(total)
	if len(total.faults) > 0 {
		os.Exit(1)
	}
}
