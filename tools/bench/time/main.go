// Command time holds the times that `loopls check` gives loops against those of perf and addr2line, on real programs,
// and measures how much sampling slows a run. It fails if a figure is beyond its bound.
//
// `--run` is compared with a separate run under perf, so the difference includes chance. `--perf` reads perf's own recording.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"loopls/loop"
	"loopls/measure/sample"
	"loopls/toolchain/process"
	"loopls/tools/bench/corpus"
	"loopls/tools/bench/programs"
)

const (
	hotShare     = 2.0 // Percent of the run, from which a loop is compared.
	mostPoints   = 3.0
	mostSlowdown = 5.0 // Percent.
)

var (
	compiler = flag.String("cc", "gcc", "the compiler that builds the programs")
	seconds  = flag.Int("seconds", 6, "about how long each sampled run takes")
	pairs    = flag.Int("pairs", 5, "how many pairs of one-second runs time the slowdown; 0 leaves that out")
	verbose  = flag.Bool("v", false, "list each loop")
)

func main() {
	flag.Parse()
	var failures []error
	for _, p := range programs.All {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), p.Name) {
			failures = append(failures, measure(p))
		}
	}
	if err := errors.Join(failures...); err != nil {
		log.Fatal(err)
	}
}

func measure(p programs.Program) error {
	dir, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	if err := p.Build(dir, *compiler); err != nil {
		return err
	}
	want, err := reference(p, dir)
	if err != nil {
		return err
	}
	var failures []error
	for _, source := range [][]string{{"--run", p.Command(*seconds)}, {"--perf", "perf.data"}} {
		got, err := check(dir, source)
		if err != nil {
			return err
		}
		failures = append(failures, compare(p.Name+" "+source[0], got, want))
	}
	if *pairs > 0 {
		failures = append(failures, slowdown(p, dir))
	}
	return errors.Join(failures...)
}

// percents are a loop's parts of a run.
type percents struct{ share, self float64 }

// check returns what loopls gives each loop, by "file:line".
func check(dir string, source []string) (map[string]percents, error) {
	loopls, err := filepath.Abs("bin/loopls")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(loopls, append([]string{"check", "--format", "json", "."}, source...)...)
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(dir, "cache"))
	out, err := output(dir, cmd)
	if err != nil {
		return nil, err
	}
	var report loop.Report
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, err
	}
	times := map[string]percents{}
	for _, u := range report.Units {
		for _, l := range u.Loops {
			if name := fmt.Sprint(l.File, ":", l.Line); l.Time != nil && 100*l.Time.Share > times[name].share {
				times[name] = percents{100 * l.Time.Share, 100 * l.Time.Self}
			}
		}
	}
	return times, nil
}

func output(dir string, cmd *exec.Cmd) ([]byte, error) {
	var out bytes.Buffer
	cmd.Dir, cmd.Stdout = dir, &out
	_, err := corpus.Time(cmd)
	return out.Bytes(), err
}

// compare takes each loop that is hot for either side. A loop that one side lacks has no time there.
func compare(title string, got, want map[string]percents) error {
	names := slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want)))
	slices.Sort(names)
	hot, worst := 0, 0.0
	for _, name := range slices.Compact(names) {
		g, w := got[name], want[name]
		if max(g.share, w.share) < hotShare {
			continue
		}
		off := max(math.Abs(g.share-w.share), math.Abs(g.self-w.self))
		hot, worst = hot+1, max(worst, off)
		if *verbose || off > mostPoints {
			fmt.Printf("  %-32s share %5.1f, perf %5.1f; self %5.1f, perf %5.1f\n", name, g.share, w.share, g.self, w.self)
		}
	}
	fmt.Printf("%-22s %2d loops with %.0f%% or more; the greatest difference is %.1f points\n", title, hot, hotShare, worst)
	if hot == 0 || worst > mostPoints {
		return fmt.Errorf("%s: the times are not within %.0f points of perf's", title, mostPoints)
	}
	return nil
}

// slowdown takes the median over pairs of runs. A sampled run's time includes setting up, and finding the callers.
func slowdown(p programs.Program, dir string) error {
	ctx, command := context.Background(), process.Command{Line: p.Command(1), Dir: dir}
	var ratios []float64
	for range *pairs {
		start := time.Now()
		if _, err := command.Run(ctx); err != nil {
			return err
		}
		plain := time.Since(start)
		recording, err := sample.Run(ctx, command)
		if err != nil {
			return err
		}
		ratios = append(ratios, float64(time.Since(start)-plain)/float64(plain))
		recording.Close()
	}
	slices.Sort(ratios)
	percent := 100 * (ratios[len(ratios)/2] - 1)
	fmt.Printf("%-22s sampling slows it by %.1f%% (from %.1f%% to %.1f%%)\n", p.Name, percent, 100*(ratios[0]-1), 100*(slices.Max(ratios)-1))
	if percent >= mostSlowdown {
		return fmt.Errorf("%s: sampling slows it by %.0f%% or more", p.Name, mostSlowdown)
	}
	return nil
}
