package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/cpu"
)

// A setup is how a user builds a file.
type setup struct {
	compiler, level, standard string
	avx2                      bool
	target                    string // Flags that only loopls gets. The edits then run on this machine.
}

// setups take turns by the seed.
var setups = []setup{
	{"clang-22", "-O2", "gnu17", true, ""},
	{"clang-22", "-O2", "gnu17", false, ""},
	{"clang-19", "-O3", "gnu17", true, ""},
	{"gcc-12", "-O3", "gnu17", true, ""},
	{"clang-22", "-O2", "gnu++17", true, ""},
	{"clang-22", "-O2", "gnu89", true, ""},
	{"clang-15", "-O2", "gnu17", true, ""},
	{"clang-22", "-O2", "gnu17", false, "--target=hexagon -mv68 -mhvx -fvectorize"},
	{"gcc-12", "-O2", "gnu17", false, ""},
	{"clang-22", "-O3", "gnu17", true, ""},
}

func (s setup) isC89() bool { return s.standard == "gnu89" }

func (s setup) extension() string {
	if strings.Contains(s.standard, "++") {
		return ".cpp"
	}
	return ".c"
}

func (s setup) flags() []string {
	flags := []string{s.level, "-std=" + s.standard, "-w"}
	if s.avx2 && cpu.X86.HasAVX2 {
		flags = append(flags, "-march=x86-64-v3")
	}
	return flags
}

// A trial is one file of loops in one setup.
type trial struct {
	loopls string
	setup  setup
	seed   uint64
	dir    string // Where to keep its files, or "".
}

func (t trial) String() string {
	words := slices.Concat([]string{t.setup.compiler}, t.setup.flags(), strings.Fields(t.setup.target))
	return fmt.Sprintf("seed %d, %s", t.seed, strings.Join(words, " "))
}

func (t trial) run(kernels []kernel) (found tally, err error) {
	if t.loopls, err = filepath.Abs(t.loopls); err != nil {
		return found, err
	}
	keep := t.dir != ""
	if t.dir, err = os.MkdirTemp(t.dir, fmt.Sprintf("results-%d-", t.seed)); err != nil {
		return found, err
	}
	if !keep {
		defer func() { _ = os.RemoveAll(t.dir) }() // A leftover folder does no harm.
	}
	variants, err := t.ask(kernels)
	if err != nil || len(variants) == 0 {
		return newTally(), err
	}
	return t.compare(variants)
}

// compare runs each variant beside its kernel.
func (t trial) compare(variants []variant) (tally, error) {
	if err := t.build(variants); err != nil {
		return tally{}, err
	}
	out, err := t.command("./run")
	if err != nil {
		return tally{}, err
	}
	return t.judge(variants, out)
}

// judge reads the driver's line for each variant: how many inputs it ran on, and what went wrong.
func (t trial) judge(variants []variant, out string) (tally, error) {
	found, lines := newTally(), slices.Collect(strings.Lines(out))
	if len(lines) != len(variants) {
		return found, fmt.Errorf("%s: %d lines for %d fixes:\n%s", t, len(lines), len(variants), out)
	}
	for i, v := range variants {
		count, fault, _ := strings.Cut(strings.TrimSpace(lines[i]), " ")
		inputs, err := strconv.Atoi(count)
		if err != nil {
			return found, err
		}
		if fault != "" {
			fault = fmt.Sprintf("%s: %s\nfix: %s\npromise: %s\n%s%s", t, fault, v.Title, v.Promise, v.kernel.source, v.source)
		}
		found.record(v.fix, inputs, fault)
	}
	return found, nil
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
