package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/cpu"
)

// loopsPerFile spreads the cost of starting the compilers.
const loopsPerFile = 50

// A trial is one file of loops on one compiler.
type trial struct {
	loopls, clang string
	seed          uint64
	dir           string // Where to keep its files, or "".
}

// flags vary with the seed. Only AVX2 has the masked stores that loops with conditions need.
func (t trial) flags() []string {
	flags := []string{[]string{"-O2", "-O2", "-O3"}[t.seed%3], "-w"}
	if t.seed%4 != 0 && cpu.X86.HasAVX2 {
		flags = append(flags, "-march=x86-64-v3")
	}
	return flags
}

func (t trial) String() string {
	return fmt.Sprintf("%s %s, seed %d", t.clang, strings.Join(t.flags(), " "), t.seed)
}

func (t trial) run() (found tally, err error) {
	if t.loopls, err = filepath.Abs(t.loopls); err != nil {
		return found, err
	}
	keep := t.dir != ""
	if t.dir, err = os.MkdirTemp(t.dir, fmt.Sprintf("claims-%s-%d-", filepath.Base(t.clang), t.seed)); err != nil {
		return found, err
	}
	if !keep {
		defer func() { _ = os.RemoveAll(t.dir) }() // A leftover folder does no harm.
	}
	kernels := generate(t.seed, loopsPerFile)
	var source strings.Builder
	for _, k := range kernels {
		fmt.Fprintln(&source, k.source())
	}
	if err := t.write("loops.c", source.String()); err != nil {
		return found, err
	}
	answers, err := t.ask(kernels)
	if err != nil {
		return found, err
	}
	samples, hasBody, err := t.sample(kernels, answers)
	if err != nil {
		return found, err
	}
	found = newTally()
	for i, k := range kernels {
		judge{&found, t, k, answers[k.name], samples[i]}.all(hasBody[k.name])
	}
	return found, nil
}

// A sample is one run of a loop, with the values of the claims for its arguments.
type sample struct {
	n, s, t        int
	count          int // How often the body started.
	unbounded      int // The same with types that do not wrap, if that was run.
	passes         int // Of the vector body.
	differs, guard bool
	trip, ifNoWrap int
}

// sample runs the kernels, and returns the samples of each by its index.
func (t trial) sample(kernels []kernel, answers map[string]answer) (samples map[int][]sample, hasBody map[string]bool, err error) {
	module, err := t.command(t.clang, append(t.flags(), "-S", "-emit-llvm", "-fno-discard-value-names", "loops.c", "-o", "-")...)
	if err != nil {
		return nil, nil, err
	}
	module, hasBody = countPasses(module)
	for name, text := range map[string]string{"counting.ll": module, "driver.c": driver(kernels, answers)} {
		if err := t.write(name, text); err != nil {
			return nil, nil, err
		}
	}
	if _, err := t.command(t.clang, "-O0", "-w", "counting.ll", "driver.c", "-o", "run"); err != nil {
		return nil, nil, err
	}
	out, err := t.command(filepath.Join(t.dir, "run"))
	if err != nil {
		return nil, nil, err
	}
	samples = map[int][]sample{}
	for line := range strings.Lines(out) {
		var row [11]int
		for i, field := range strings.Fields(line) {
			if row[i], err = strconv.Atoi(field); err != nil {
				return nil, nil, err
			}
		}
		samples[row[0]] = append(samples[row[0]], sample{
			n: row[1], s: row[2], t: row[3], count: row[4], unbounded: row[5], passes: row[6],
			differs: row[7] != 0, guard: row[8] != 0, trip: row[9], ifNoWrap: row[10],
		})
	}
	return samples, hasBody, nil
}

func (t trial) write(name, text string) error {
	return os.WriteFile(filepath.Join(t.dir, name), []byte(text), 0o600)
}

func (t trial) command(program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	c := exec.Command(program, args...)
	c.Dir, c.Stderr = t.dir, &stderr
	out, err := c.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %s: %w\n%s", t, program, err, &stderr)
	}
	return string(out), nil
}
