// Command explore times the hints that loopls explore ranks, on this machine.
//
//	go run ./tools/bench/explore [-clang PROGRAM] [-march CPU] [-v] [KERNEL...]
//
// For each kernel and trip count it holds the first choice against clang's default and against the fastest candidate.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"loopls/advice"
	"loopls/analysis"
	"loopls/toolchain"
	"loopls/toolchain/process"
)

var (
	//go:embed testdata/kernels.c
	kernels string
	//go:embed testdata/timer.c
	timer []byte

	clang   = flag.String("clang", "", "the compiler")
	march   = flag.String("march", "x86-64-v3", "a CPU whose code runs on this machine")
	verbose = flag.Bool("v", false, "list every candidate")
)

// A race is one kernel at one trip count.
type race struct {
	advice.Ranking
	times []float64 // Nanoseconds per element, for each candidate.
}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	var rows strings.Builder
	rows.WriteString("kernel\ttrip\tdefault ns\tfirst choice ns\tbest ns\tdefault / first\tfirst / best\tfirst choice\n")
	gains, losses := map[int][]float64{}, map[int][]float64{}
	var trips []int
	for text := range strings.SplitSeq(kernels, "\n\n") {
		name, _, _ := strings.Cut(strings.TrimPrefix(text, "void "), "(")
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), name) {
			continue
		}
		races, err := measure(ctx, name, text)
		if err != nil {
			return err
		}
		trips = nil
		for _, r := range races {
			plain := r.times[slices.IndexFunc(r.Candidates, func(c advice.Candidate) bool { return c.Current })]
			first, best := r.times[0], slices.Min(r.times)
			fmt.Fprintf(&rows, "%s\t%d\t%.4f\t%.4f\t%.4f\t%.2f\t%.2f\t%s\n", name, r.Trip, plain, first, best, plain/first, first/best, r.Candidates[0].Name())
			trips, gains[r.Trip], losses[r.Trip] = append(trips, r.Trip), append(gains[r.Trip], plain/first), append(losses[r.Trip], first/best)
			for i := 0; *verbose && i < len(r.times); i++ {
				c := r.Candidates[i]
				fmt.Fprintf(&rows, "\t\t\t%.4f\t\t%s cycles\t%d instr\t%s: %s\n", r.times[i], c.CyclesText(), c.Instructions, c.Name(), c.Result)
			}
		}
	}
	for _, trip := range trips {
		fmt.Fprintf(&rows, "geometric mean\t%d\t\t\t\t%.2f\t%.2f\t\n", trip, geometricMean(gains[trip]), geometricMean(losses[trip]))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(rows.String())) // Flush reports errors.
	return table.Flush()
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

func measure(ctx context.Context, name, text string) ([]race, error) {
	dir, remove, err := process.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	path, flags := filepath.Join(dir, "kernel.c"), []string{"-O2", "-march=" + *march}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return nil, err
	}
	a := analysis.New(analysis.Options{})
	in, err := a.Freeze(ctx, analysis.Request{File: path, Settings: toolchain.Settings{Clang: *clang, Flags: flags}})
	if err != nil {
		return nil, err
	}
	result, err := a.Analyze(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(result.Unit.Loops) != 1 {
		return nil, fmt.Errorf("%s: %v", name, result.Unit.Errors)
	}
	exploration, err := advice.Advisor{Analyzer: a, Input: in, Result: result}.Explore(ctx, result.Unit.Loops[0], advice.ExploreOptions{})
	if err != nil {
		return nil, err
	}
	var races []race
	for _, ranking := range exploration.Rankings {
		times, err := timeAll(ctx, in, name, ranking, flags)
		if err != nil {
			return nil, err
		}
		races = append(races, race{ranking, times})
	}
	return races, nil
}

// timeAll builds one program with every candidate, and runs it.
func timeAll(ctx context.Context, in analysis.Input, name string, ranking advice.Ranking, flags []string) ([]float64, error) {
	dir, variants, list := filepath.Dir(in.File), "", ""
	for i, c := range ranking.Candidates {
		variant := fmt.Sprint("variant", i)
		variants += strings.Replace(string(advice.Apply(in.Text, c.Edits)), name, variant, 1) + "\n"
		list += "X(" + variant + ")"
	}
	for file, text := range map[string][]byte{"variants.c": []byte(variants), "timer.c": timer} {
		if err := os.WriteFile(filepath.Join(dir, file), text, 0o600); err != nil {
			return nil, err
		}
	}
	// Equal alignment keeps the luck of placement out of the race.
	build := exec.CommandContext(ctx, in.Command.Compiler.Path, append(flags, "-falign-functions=64", "-DVARIANTS="+list, "variants.c", "timer.c", "-o", "timer")...)
	build.Dir, build.Stderr = dir, os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	out, err := exec.CommandContext(ctx, filepath.Join(dir, "timer"), strconv.Itoa(ranking.Trip)).Output()
	if err != nil {
		return nil, err
	}
	var times []float64
	for word := range strings.FieldsSeq(string(out)) {
		time, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil, err
		}
		times = append(times, time)
	}
	return times, nil
}
