// Command tune measures what `loopls tune` gains on real programs, and how often it takes noise for a gain.
// It fails if a figure misses its goal.
//
// Each result is also checked as a user would: the patch is applied with patch, and the program is built with the listed
// flags, compared and timed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loopls/measure/speedup"
	"loopls/toolchain/process"
	"loopls/tools/bench/programs"
	"loopls/tune"
	"loopls/tune/results"
)

const (
	// tolerance is about the rounding error of one 16-bit sample at the workloads' loudness.
	tolerance = 1e-3
	longest   = 10 * time.Minute
)

// A setting is one way to tune a program.
type setting struct {
	name, compiler string
	tolerance      float64
	patchOnly      bool    // The figure leaves out the build's choices.
	goal           float64 // What was reached by hand on speexdsp.
}

var settings = []setting{
	{name: "equal", compiler: "gcc", goal: 1.9},
	{name: "tolerance", compiler: "gcc", tolerance: tolerance, goal: 2.4},
	{name: "edits", compiler: "clang-22", tolerance: tolerance, patchOnly: true, goal: 1.25},
}

var (
	program = flag.String("program", "", "only this one: speexdsp, libgsm, libimagequant, or flat, which has nothing to gain")
	only    = flag.String("setting", "", "only this one: equal, tolerance or edits")
	budget  = flag.Duration("budget", tune.DefaultBudget, "of each search on a real program")
	seconds = flag.Float64("seconds", 0.5, "about how long a run of a real program takes")
	runs    = flag.Int("runs", 20, "how often the flat program is tuned")
	verbose = flag.Bool("v", false, "print each search's progress, table and patch")
)

func main() {
	flag.Parse()
	var outcomes []error
	for _, p := range programs.All {
		for _, s := range settings {
			if slices.Contains([]string{"", p.Name}, *program) && slices.Contains([]string{"", s.name}, *only) {
				outcomes = append(outcomes, inScratch(func(dir string) error { return measure(p, s, dir) }))
			}
		}
	}
	if *program == "flat" || *program == "" && *only == "" {
		outcomes = append(outcomes, inScratch(falseGains))
	}
	if len(outcomes) == 0 {
		log.Fatal("there is no such program or setting")
	}
	if err := errors.Join(outcomes...); err != nil {
		log.Fatal(err)
	}
}

func inScratch(work func(dir string) error) error {
	dir, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	return work(dir)
}

// search tunes in a folder, and comes back: the sources are fetched by a script of this tree.
func search(dir string, options tune.Options) (*tune.Report, error) {
	back, err := os.Getwd()
	if err := errors.Join(err, os.Chdir(dir)); err != nil {
		return nil, err
	}
	options.Paths, options.Progress = []string{"."}, func(step string) {
		if *verbose {
			log.Print(step)
		}
	}
	found, err := tune.Run(context.Background(), options)
	if err == nil && *verbose {
		fmt.Print(found.Text(), found.Patch())
	}
	return found, errors.Join(err, os.Chdir(back))
}

func measure(p programs.Program, s setting, dir string) error {
	p.Rounds = max(int(*seconds*float64(p.Rounds)), 1)
	original := filepath.Join(dir, "original")
	if err := p.Build(original, s.compiler); err != nil {
		return err
	}
	found, err := search(original, tune.Options{Build: "make -j2", Run: p.Command(1), Tolerance: s.tolerance, Budget: *budget})
	if err != nil {
		return fmt.Errorf("%s, %s: %w", p.Name, s.name, err)
	}
	compiler, flags, gain := s.compiler, "", factor(found.Alone)
	if !s.patchOnly && found.Total.Verdict == speedup.Faster {
		flags, gain = strings.Join(found.Flags, " "), factor(found.Total)
		if found.Compiler != "" {
			compiler = found.Compiler
		}
	}
	tuned := filepath.Join(dir, "tuned")
	if err := rebuild(p, tuned, found.Patch(), compiler, flags); err != nil {
		return err
	}
	again, err := timeBoth(original, tuned, p.Command(1), s.tolerance)
	if err != nil {
		return fmt.Errorf("%s, %s: %w", p.Name, s.name, err)
	}
	fmt.Printf("%s from %s -O2, %s: %.2f× with %s %s (%.2f× when rebuilt); the patch alone %.2f×; %d candidates in %s\n",
		p.Name, s.compiler, s.name, gain, compiler, flags, again, factor(found.Alone), len(found.Changes), found.Took.Round(time.Second))
	if p.Name == "speexdsp" && (gain < s.goal || found.Took > longest) {
		return fmt.Errorf("%s, %s: the goal is %g× within %s", p.Name, s.name, s.goal, longest)
	}
	return nil
}

func factor(e speedup.Estimate) float64 {
	if e.Verdict != speedup.Faster {
		return 1
	}
	return e.Factor
}

func rebuild(p programs.Program, dir, patch, compiler, flags string) error {
	if err := p.Build(dir, compiler); err != nil {
		return err
	}
	cmd := exec.Command("sh", "-c", `patch -p1 && make -B -j2 CFLAGS="-O2 -g $0"`, flags)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(patch)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the patch does not apply or build: %w\n%s", err, out)
	}
	return nil
}

// timeBoth returns how many times as fast the tuned program is, by the least CPU time of a few runs.
func timeBoth(original, tuned, line string, tolerance float64) (float64, error) {
	const repeats = 5
	var times [2][]time.Duration
	var printed [2]results.Results
	for range repeats {
		for i, dir := range []string{original, tuned} {
			cmd := exec.Command("sh", "-c", line)
			cmd.Dir = dir
			out, err := cmd.Output()
			if err != nil {
				return 0, err
			}
			times[i] = append(times[i], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
			printed[i].Streams = []results.Stream{{Name: "the output", Data: out}}
		}
	}
	if difference := printed[0].Difference(printed[1], tolerance); difference != "" {
		return 0, errors.New("when rebuilt, " + difference)
	}
	return slices.Min(times[0]).Seconds() / slices.Min(times[1]).Seconds(), nil
}
