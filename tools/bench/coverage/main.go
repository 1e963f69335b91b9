// Coverage holds loopls's answers on real libraries against what clang itself prints.
// It fails if a loop has no answer, a vector loop is missing or invented, or too many causes are unknown.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"loopls/analysis"
	"loopls/loop"
	"loopls/toolchain"
	"loopls/tools/bench/corpus"
)

// maxOtherPercent is the share of refusals that may have the cause "other": rare enough that most users never meet one.
const maxOtherPercent = 2

var (
	clangs = flag.String("clang", "clang-15 clang-19 clang-22", "the compilers")
	flags  = flag.String("flags", "-O2 -march=x86-64-v3", "the flags")
)

// figures are the counts for one compiler.
type figures struct {
	loops, unanswered, unlisted  int
	announced, missing, invented int
	unrolled, unrollsDiffer      int
	refusals, other              int
}

func main() {
	flag.Parse()
	files, err := corpus.Chosen(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "compiler\tloops\tno answer\tnot listed\tvector loops\tmissing\tinvented\tunrolled\tdiffer\trefusals\tother\t")
	failed := false
	for _, clang := range strings.Fields(*clangs) {
		var f figures
		for _, file := range files {
			if err := f.add(clang, file); err != nil {
				log.Fatalf("%s with %s: %v", file.Name, clang, err)
			}
		}
		percent := 100 * float64(f.other) / float64(f.refusals)
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d (%.1f%%)\t\n", clang, f.loops, f.unanswered, f.unlisted,
			f.announced, f.missing, f.invented, f.unrolled, f.unrollsDiffer, f.refusals, f.other, percent)
		failed = failed || f.unanswered+f.unlisted+f.missing+f.invented > 0 || percent > maxOtherPercent
	}
	if err := table.Flush(); err != nil || failed {
		os.Exit(1)
	}
}

func (f *figures) add(clang string, file corpus.File) error {
	all := slices.Concat(strings.Fields(*flags), file.Flags)
	loops, err := analyze(file.Path, toolchain.Settings{Clang: clang, Flags: all})
	if err != nil {
		return err
	}
	printed, err := exec.Command(clang, append(all, "-c", "-w", "-o", os.DevNull, "-fno-caret-diagnostics",
		"-Rpass=loop-vectorize|loop-unroll", file.Path)...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, printed)
	}
	report := func(count *int, what string) {
		*count++
		fmt.Printf("%s %s: %s\n", clang, file.Name, what)
	}
	vectors, unrolls := f.count(loops, report)
	for _, m := range remark.FindAllStringSubmatch(string(printed), -1) {
		line, _ := strconv.Atoi(m[2])
		message := m[3]
		if !strings.HasSuffix(file.Path, m[1]) {
			continue
		}
		if v := vectorized.FindStringSubmatch(message); v != nil {
			f.announced++
			if !take(&vectors, line, v[1]+"×"+v[2]) {
				report(&f.missing, "missing vector loop at line "+m[2])
			}
		} else if u := unrolled.FindStringSubmatch(message); u != nil {
			f.unrolled++
			if !take(&unrolls, line, u[1]) {
				report(&f.unrollsDiffer, "missing unrolling at line "+m[2])
			}
		}
	}
	written, err := loopLines(clang, all, file.Path)
	for _, line := range written {
		if !slices.ContainsFunc(loops, line.isOf) {
			report(&f.unlisted, fmt.Sprint("no loop at line ", line.number))
		}
	}
	for _, c := range vectors {
		report(&f.invented, "invented vector loop at "+c.loop.Place())
	}
	for _, c := range unrolls {
		report(&f.unrollsDiffer, "invented unrolling at "+c.loop.Place())
	}
	return err
}

var (
	remark     = regexp.MustCompile(`(?m)^(.*):(\d+):\d+: remark: (.*)$`)
	vectorized = regexp.MustCompile(`^vectorized .*width: (?:vscale x )?(\d+), interleaved count: (\d+)`)
	unrolled   = regexp.MustCompile(`^unrolled loop by a factor of (\d+)`)
)

func analyze(path string, settings toolchain.Settings) ([]loop.Loop, error) {
	analyzer := analysis.New(analysis.Options{})
	in, err := analyzer.Freeze(context.Background(), analysis.Request{File: path, Settings: settings})
	if err != nil {
		return nil, err
	}
	result, err := analyzer.Analyze(context.Background(), in)
	if err != nil {
		return nil, err
	}
	if len(result.Unit.Errors) > 0 {
		return nil, errors.New(result.Unit.Errors[0].Message)
	}
	return slices.DeleteFunc(result.Unit.Loops, func(l loop.Loop) bool { return l.File != path || l.Origin == loop.FromLibrary }), nil
}

// A claim is a width or a factor that loopls gives to a copy of a loop.
type claim struct {
	loop  loop.Loop
	value string
}

func (f *figures) count(loops []loop.Loop, report func(*int, string)) (vectors, unrolls []claim) {
	for _, l := range loops {
		f.loops++
		if main := l.MainCopies(); len(main) == 0 || slices.ContainsFunc(main, func(c loop.Copy) bool { return len(c.Results) == 0 }) {
			report(&f.unanswered, "no answer at "+l.Place())
		}
		for _, c := range l.Copies {
			if v, ok := loop.Find[loop.Vectorized](c); ok {
				vectors = append(vectors, claim{l, fmt.Sprintf("%d×%d", v.Width, v.Interleave)})
			}
			if u, ok := loop.Find[loop.Unrolled](c); ok && !u.Full {
				unrolls = append(unrolls, claim{l, fmt.Sprint(u.Factor)})
			}
			if reason := c.Refusal(loop.PassVectorize); reason != nil && reason.Code != loop.NotCompiled {
				f.refusals++
				if reason.Code == loop.Other {
					report(&f.other, "other at "+l.Place()+": "+reason.Message)
				}
			}
		}
	}
	return vectors, unrolls
}

// take removes the claim that a remark on a line bears out, preferring a loop that starts there.
func take(claims *[]claim, line int, value string) bool {
	i := slices.IndexFunc(*claims, func(c claim) bool { return c.value == value && c.loop.Line == line })
	if i < 0 {
		i = slices.IndexFunc(*claims, func(c claim) bool { return c.value == value && near(c.loop, line) })
	}
	if i >= 0 {
		*claims = slices.Delete(*claims, i, i+1)
	}
	return i >= 0
}

// near reports whether clang may speak of the loop on that line. Once a loop has lost
// its metadata, clang names a statement inside it or just before it.
func near(l loop.Loop, line int) bool {
	const reach = 10
	return l.Line-reach <= line && line <= max(l.End.Line, l.Line+reach)
}
