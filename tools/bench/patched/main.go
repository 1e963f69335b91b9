// Command patched applies fixes to copies of real libraries, and sees that they still compute the same.
//
//	go run ./tools/bench/patched [-clang PROGRAM] [-march CPU] [-promises] [-sample N] [-v] [LIBRARY...]
//
// Each loop gets the first of its fixes that has no promise. Then the library's own tests must pass, and a round trip
// must print what it printed before. A fix is verified alone, so those of one function go into different batches,
// and each batch is applied to the original. A build with coverage tells how many of the loops those programs run.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain/process"
	"loopls/tools/bench/corpus"
)

var (
	clang    = flag.String("clang", "clang-22", "the compiler")
	march    = flag.String("march", "x86-64-v3", "a CPU whose code runs on this machine")
	promises = flag.Bool("promises", false, "also apply fixes with a promise that does not concern rounding; the library may break it")
	sample   = flag.Int("sample", 0, "print this many random refused loops of each library that have no fix")
	verbose  = flag.Bool("v", false, "print each fix as a diff")
)

// A choice is the fix that a loop gets.
type choice struct {
	loop loop.Loop
	fix  loop.Fix
	unit string // The source that is compiled to get the loop.
}

func main() {
	flag.Parse()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(libraries, func(l library) bool { return l.name == name }) {
			log.Fatalf("%s is none of %s", name, lists.Map(libraries, func(l library) string { return l.name }))
		}
	}
	fmt.Printf(rowFormat, "library", "loops", "with a fix", "applied", "of them run", "batches", "own tests", "result")
	var failures []error
	for _, l := range libraries {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), l.name) {
			continue
		}
		if err := examine(l); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", l.name, err))
		}
	}
	if err := errors.Join(failures...); err != nil {
		log.Fatal(err)
	}
}

const rowFormat = "%-15v %6v %11v %8v %12v %8v %10v  %v\n"

func examine(l library) error {
	dir, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	copied, err := newCopy(l, dir)
	if err != nil {
		return err
	}
	want, err := copied.test(nil)
	if err != nil {
		return fmt.Errorf("before any fix: %w", err)
	}
	units, err := corpus.Fixes(copied.dir, slices.Concat([]string{"--clang", *clang}, copied.sources, []string{"--"}, copied.flags)...)
	if err != nil {
		return err
	}
	loops, choices := choose(units)
	run, err := copied.countRun(choices)
	if err != nil {
		return err
	}
	if *verbose {
		if err := printDiffs(copied, choices); err != nil {
			return err
		}
	}
	if err := printSample(copied, loops); err != nil {
		return err
	}
	all, verdict := batches(choices), "same"
	var failures []error
	for _, batch := range all {
		if err := copied.check(batch, want); err != nil {
			failures, verdict = append(failures, err), "FAILED"
		}
	}
	fixable := lists.Filter(loops, func(l loop.Loop) bool { return len(l.Fixes) > 0 })
	fmt.Printf(rowFormat, l.name, len(loops), len(fixable), len(choices), run, len(all), len(l.tests), verdict)
	return errors.Join(failures...)
}

func isAllowed(f loop.Fix) bool { return f.Promise == "" || (*promises && !f.Rounds) }

// choose returns the loops, and a fix for those that have one. A header's loop counts in the first unit that has it.
func choose(units []loop.Unit) (loops []loop.Loop, choices []choice) {
	seen := map[loop.Position]bool{}
	for _, unit := range units {
		for _, l := range unit.Loops {
			if seen[l.Position] {
				continue
			}
			seen[l.Position], loops = true, append(loops, l)
			if i := slices.IndexFunc(l.Fixes, isAllowed); i >= 0 {
				choices = append(choices, choice{l, l.Fixes[i], unit.File})
			}
		}
	}
	return loops, choices
}

// batches puts the first choice of each function into one batch, the second into the next, and so on.
func batches(choices []choice) (all [][]choice) {
	for _, ofFunction := range lists.GroupBy(choices, func(c choice) [2]string { return [2]string{c.loop.File, c.loop.Function} }) {
		for i, c := range ofFunction {
			if i == len(all) {
				all = append(all, nil)
			}
			all[i] = append(all[i], c)
		}
	}
	return all
}

// check tests a batch. If it fails, it halves the batch to name the fixes that are at fault.
func (c *workCopy) check(batch []choice, want string) error {
	got, err := c.test(batch)
	if err == nil && got == want {
		return nil
	}
	if err == nil {
		err = errors.New("the round trip's output changed")
	}
	if half := len(batch) / 2; half > 0 {
		if narrower := errors.Join(c.check(batch[:half], want), c.check(batch[half:], want)); narrower != nil {
			return narrower
		}
	}
	titles := lists.Map(batch, func(c choice) string { return c.loop.Place() + " " + c.fix.Title })
	return fmt.Errorf("%s: %w", strings.Join(titles, "; "), err)
}

func printDiffs(copied *workCopy, choices []choice) error {
	for _, c := range choices {
		fmt.Println(c.loop.Place(), report.FixText(c.fix))
		for _, edits := range byFile(c.fix.Edits) {
			text, err := os.ReadFile(copied.path(edits[0].File))
			if err != nil {
				return err
			}
			diff, err := report.Diff(edits[0].File, text, edits)
			if err != nil {
				return err
			}
			fmt.Println(report.PrintableDiff(diff))
		}
	}
	return nil
}

func printSample(copied *workCopy, loops []loop.Loop) error {
	left := lists.Filter(loops, func(l loop.Loop) bool { return len(l.Fixes) == 0 && l.Grade() == loop.GradeRefused })
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(left))[:min(*sample, len(left))] {
		l := left[i]
		text, err := os.ReadFile(copied.path(l.File))
		if err != nil {
			return err
		}
		lines := slices.Collect(strings.Lines(string(text)))
		fmt.Printf("%s %s\nno fix: %s\n%s\n", l.Place(), l.Summary, l.NoFix, strings.Join(lines[l.Line-1:max(l.End.Line, l.Line)], ""))
	}
	return nil
}

func byFile(edits []loop.Edit) [][]loop.Edit {
	return lists.GroupBy(edits, func(e loop.Edit) string { return e.File })
}
