// Command preview measures how often provisional verdicts equal the final ones.
//
//	go run ./tools/bench/preview [-target NAME] [-gcc PROGRAM] [-open] [-v] [NAME|FILE...] [-- FLAGS]
//
// A name is that of a file in the corpus. It edits each function that has a loop, in a way that changes no code, and
// holds the preview of that edit against the analysis of the whole file.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/loop"
	"loopls/toolchain"
	"loopls/toolchain/process"
	"loopls/tools/bench/corpus"
)

var (
	target  = flag.String("target", "", "a preset or a triple")
	clang   = flag.String("clang", "", "the compiler")
	gcc     = flag.String("gcc", "", "a GCC, in its place")
	open    = flag.Bool("open", false, "preview as when a file is opened, with no earlier result")
	verbose = flag.Bool("v", false, "list each disagreement")
)

// A tally counts the previews of one file.
type tally struct {
	functions, final int             // Those with a compiled loop, and their loops.
	loops, equal     int             // Provisional verdicts, and those that were right.
	times            []time.Duration // Of the functions that were answered.
}

func main() {
	flag.Parse()
	names, flags := flag.Args(), []string{"-O2"}
	if i := slices.Index(names, "--"); i >= 0 {
		names, flags = names[:i], names[i+1:]
	}
	if len(names) == 0 {
		names = []string{"stb_image", "stb_vorbis", "stb_truetype"}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "file\tfunctions answered\tloops answered\tverdicts equal\tmedian\tworst") // Flush reports errors.
	for _, name := range names {
		file, err := corpus.Named(name)
		if err != nil {
			file = corpus.File{Name: filepath.Base(name), Path: name}
		}
		t, err := measure(context.Background(), file.Path, toolchain.Settings{Clang: *clang, GCC: *gcc, Flags: slices.Concat(file.Flags, flags)})
		if err != nil {
			log.Fatal(err)
		}
		answered := len(t.times)
		slices.Sort(t.times)
		if answered == 0 {
			t.times = []time.Duration{0}
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d ms\t%d ms\n", file.Name, share(answered, t.functions), share(t.loops, t.final), share(t.equal, t.loops),
			t.times[answered/2].Milliseconds(), slices.Max(t.times).Milliseconds())
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
}

func share(part, whole int) string {
	return fmt.Sprintf("%d/%d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}

func measure(ctx context.Context, file string, settings toolchain.Settings) (t tally, err error) {
	if file, err = filepath.Abs(file); err != nil {
		return t, err
	}
	cache, remove, err := process.Scratch()
	if err != nil {
		return t, err
	}
	defer remove()
	analyzer := analysis.New(analysis.Options{CacheDir: cache})
	in, err := analyzer.Freeze(ctx, analysis.Request{File: file, Target: *target, Settings: settings})
	if err != nil {
		return t, err
	}
	whole, err := analyzer.Analyze(ctx, in)
	if err != nil {
		return t, err
	}
	if errors := whole.Unit.Errors; len(errors) > 0 {
		return t, fmt.Errorf("%s: %s", errors[0].Place(), errors[0].Message)
	}
	if *open {
		analyzer = analysis.New(analysis.Options{}) // With nothing cached.
	} else if err := analyzer.Prepare(ctx, in, whole); err != nil {
		return t, err
	}
	for _, function := range whole.Source().Functions {
		final := compiledLoops(whole, function)
		if len(final) == 0 {
			continue
		}
		t.functions, t.final = t.functions+1, t.final+len(final)
		start := time.Now()
		preview, err := previewOf(ctx, analyzer, in, whole, function)
		if err != nil {
			return t, err
		}
		if preview != nil {
			t.times = append(t.times, time.Since(start))
			t.compare(preview.Loops, final)
		}
	}
	return t, nil
}

func compiledLoops(whole *analysis.Result, function frontend.Function) []loop.Loop {
	return slices.DeleteFunc(slices.Clone(whole.Unit.Loops), func(l loop.Loop) bool {
		refusal := l.Copies[0].Refusal(loop.PassVectorize)
		return l.File != whole.Unit.File || !function.Contains(whole.Source().Offset(l.Position)) || refusal != nil && refusal.Code == loop.NotCompiled
	})
}

func previewOf(ctx context.Context, analyzer *analysis.Analyzer, in analysis.Input, whole *analysis.Result, function frontend.Function) (*analysis.Preview, error) {
	if *open {
		return analyzer.Preview(ctx, in, nil, []int{whole.Source().Position(function.Body.Start).Line})
	}
	in.Text = slices.Insert(slices.Clone(in.Text), function.End-1, ' ')
	return analyzer.Preview(ctx, in, whole, nil)
}

func (t *tally) compare(provisional, final []loop.Loop) {
	for _, l := range provisional {
		t.loops++
		want, equal := "no such loop", false
		if i := slices.IndexFunc(final, func(f loop.Loop) bool { return f.Fingerprint == l.Fingerprint }); i >= 0 {
			want, equal = final[i].Summary, final[i].Outcome().Equal(l.Outcome())
		}
		if equal {
			t.equal++
		} else if *verbose {
			fmt.Printf("%s: in %s\n  provisional: %s\n  final:       %s\n", l.Place(), l.Function, l.Summary, want)
		}
	}
}
