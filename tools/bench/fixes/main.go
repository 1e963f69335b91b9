// Command fixes measures the search for fixes on real libraries.
//
//	go run ./tools/bench/fixes [-target NAME] [-clang PROGRAM] [-apply=false] [-time=false] [-v] [NAME...]
//
// It counts the refused inner loops that get a fix, applies each fix alone to the whole file to see
// that it gives what it said, and times each loop's search as the editor makes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
	"loopls/toolchain/process"
	"loopls/tools/bench/corpus"
)

var (
	target  = flag.String("target", "x86-64-v3", "a preset or a triple")
	clang   = flag.String("clang", "", "the compiler")
	apply   = flag.Bool("apply", true, "apply each fix and analyze the whole file again")
	timed   = flag.Bool("time", true, "time the search for each loop that has a fix")
	verbose = flag.Bool("v", false, "list each loop's fixes, or why it has none")

	analyzer *analysis.Analyzer
)

type tally struct {
	refused, fixed int // Inner loops.
	fixes, held    int
	whole          time.Duration
	edits, flags   []time.Duration // For one loop, by whether a fix of it needs flags.
}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	files, err := corpus.Libraries()
	if err != nil {
		return err
	}
	cache, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	analyzer = analysis.New(analysis.Options{CacheDir: cache})
	rows, total := "file\trefused inner loops\twith a fix\tfixes\tas promised\twhole search\tone loop, median / worst\twith flags\n", tally{}
	for _, file := range files {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), file.Name) {
			continue
		}
		t, err := measure(ctx, file)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		rows += t.row(file.Name)
		total = tally{
			total.refused + t.refused, total.fixed + t.fixed, total.fixes + t.fixes, total.held + t.held,
			total.whole + t.whole, append(total.edits, t.edits...), append(total.flags, t.flags...),
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(rows + total.row("all"))) // Flush reports errors.
	if err := table.Flush(); err != nil || !*apply || total.held == total.fixes {
		return err
	}
	return fmt.Errorf("%d fixes did not give what they said", total.fixes-total.held)
}

func (t tally) row(name string) string {
	spread := func(times []time.Duration) string {
		if len(times) == 0 {
			return "-"
		}
		slices.Sort(times)
		return fmt.Sprintf("%d / %d ms", times[len(times)/2].Milliseconds(), slices.Max(times).Milliseconds())
	}
	held := map[bool]string{true: fmt.Sprint(t.held), false: "-"}[*apply]
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%s\t%.1f s\t%s\t%s\n", name, t.refused, t.fixed, t.fixes, held, t.whole.Seconds(), spread(t.edits), spread(t.flags))
}

func measure(ctx context.Context, file corpus.File) (t tally, err error) {
	in, err := analyzer.Freeze(ctx, analysis.Request{File: file.Path, Target: *target, Settings: toolchain.Settings{Clang: *clang, Flags: append(file.Flags, "-O2")}})
	if err != nil {
		return t, err
	}
	result, err := analyzer.Analyze(ctx, in)
	if err != nil {
		return t, err
	}
	if len(result.Unit.Errors) > 0 {
		return t, errors.New(result.Unit.Errors[0].Message)
	}
	start := time.Now()
	loops, err := advice.Advisor{Analyzer: analyzer, Input: in, Result: result}.FixAll(ctx, advice.Wanted)
	t.whole = time.Since(start)
	err = errors.Join(err, analyzer.Prepare(ctx, in, result)) // As the server does.
	for i := 0; i < len(loops) && err == nil; i++ {
		l := loops[i]
		if isRefused(l) {
			t.refused, t.fixed = t.refused+1, t.fixed+min(len(l.Fixes), 1)
		}
		if *verbose && l.NoFix != "" {
			fmt.Printf("%s:%d %s\n    no fix: %s\n", file.Name, l.Line, l.Summary, l.NoFix)
		}
		if len(l.Fixes) > 0 {
			err = t.examine(ctx, in, result, l)
		}
	}
	return t, err
}

// isRefused reports an inner loop with a cause that counts against it.
func isRefused(l loop.Loop) bool { return len(report.Causes(l)) > 0 }

func (t *tally) examine(ctx context.Context, in analysis.Input, result *analysis.Result, l loop.Loop) error {
	if *verbose {
		fmt.Printf("%s %s\n", l.Place(), l.Summary)
	}
	for _, fix := range l.Fixes {
		t.fixes++
		if *verbose {
			fmt.Println("    fix:", report.FixText(fix))
		}
		if !*apply {
			continue
		}
		got, err := summariesAfter(ctx, in, result.Unit, l, fix)
		if err != nil {
			return err
		}
		if slices.Contains(got, fix.After) {
			t.held++
		} else {
			fmt.Printf("%s: %s\n    gives %q\n", l.Place(), fix.Title, got)
		}
	}
	if !*timed {
		return nil
	}
	start := time.Now()
	_, err := advice.Advisor{Analyzer: analyzer, Input: in, Result: result}.Fix(ctx, l)
	times := &t.edits
	if slices.ContainsFunc(l.Fixes, func(f loop.Fix) bool { return len(f.Flags) > 0 }) {
		times = &t.flags
	}
	if *times = append(*times, time.Since(start)); *verbose {
		fmt.Println("    found in", time.Since(start).Round(time.Millisecond))
	}
	return err
}

// summariesAfter finds the loop again by how many loops stand before it. Where a rewrite adds loops,
// it returns the summaries of all that may have come of this one.
func summariesAfter(ctx context.Context, in analysis.Input, before loop.Unit, l loop.Loop, fix loop.Fix) ([]string, error) {
	text, err := os.ReadFile(l.File)
	if err != nil {
		return nil, err
	}
	if in.Command, err = in.Command.With(fix.Flags...); err != nil {
		return nil, err
	}
	if l.File == in.File {
		in.Text = advice.Apply(text, fix.Edits)
	} else {
		in.Overlay = map[string][]byte{l.File: advice.Apply(text, fix.Edits)}
	}
	result, err := analyzer.Analyze(ctx, in)
	if err != nil {
		return nil, err
	}
	neighbors := func(u loop.Unit) []loop.Loop {
		return slices.DeleteFunc(slices.Clone(u.Loops), func(other loop.Loop) bool { return other.Function != l.Function || other.Origin != loop.Written })
	}
	nth := slices.IndexFunc(neighbors(before), func(other loop.Loop) bool { return other.Fingerprint == l.Fingerprint })
	after := neighbors(result.Unit)
	added := max(len(after)-len(neighbors(before)), 0)
	if nth+added >= len(after) {
		return []string{fmt.Sprint("no loop; ", result.Unit.Errors)}, nil
	}
	return lists.Map(after[nth:nth+added+1], func(l loop.Loop) string { return l.Summary }), nil
}
