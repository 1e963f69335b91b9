// Command kernels times the first fix that bin/loopls offers for each kernel of testdata/bench/kernels.
//
//	go run ./tools/bench/kernels [-clang PROGRAM] [-march CPU] [-v] [KERNEL...]
//
// The files named known.* have the shapes that the rewrites were built for, and unseen.c was written afterwards.
// Each file is built as a shared library without and with its fixes, and timer.c races the two at a small and a large size.
// It fails if a fix changes a result without saying that it may, or if a figure is beyond its bound.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"loopls/toolchain/process"
	"loopls/tools/bench/corpus"
)

const folder = "testdata/bench/kernels"

var (
	clang   = flag.String("clang", "clang-22", "the compiler")
	march   = flag.String("march", "x86-64-v3", "a CPU whose code runs on this machine")
	verbose = flag.Bool("v", false, "print each fix as a diff")

	files = []string{"known.c", "known.cpp", "unseen.c"}
	// Neither is a multiple of an unrolled vector loop's step. The large one stays within the second cache.
	small, large = size{n: 48, side: 20}, size{n: 4010, side: 200}
)

// A size is the length of a kernel's arrays, and the side of its matrices.
type size struct{ n, side int }

// A race is how a fix did at one size.
type race struct {
	before, after float64 // Nanoseconds for a call.
	same          bool    // Both left the same bits.
}

func (r race) speedUp() float64 { return r.before / r.after }

// A result is a kernel with its races, if it has a fix.
type result struct {
	kernel
	small, large race
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	dir, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	timer := filepath.Join(dir, "timer")
	if _, err := corpus.Time(exec.Command(*clang, "-O2", filepath.Join(folder, "timer.c"), "-o", timer, "-ldl")); err != nil {
		return err
	}
	var results []result
	for _, name := range files {
		more, err := measure(timer, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		results = append(results, more...)
	}
	return judge(os.Stdout, results)
}

func measure(timer, name string) ([]result, error) {
	file, err := readSource(filepath.Join(folder, name), flag.Args())
	if err != nil || len(file.kernels) == 0 {
		return nil, err
	}
	if err := file.findFixes(); err != nil {
		return nil, err
	}
	before, after, err := file.build(filepath.Dir(timer))
	if err != nil {
		return nil, err
	}
	var results []result
	for _, k := range file.kernels {
		r := result{kernel: k}
		if k.fix != nil {
			if r.small, err = runTimer(timer, before, after[k.name], k.name, small); err != nil {
				return nil, err
			}
			if r.large, err = runTimer(timer, before, after[k.name], k.name, large); err != nil {
				return nil, err
			}
		}
		results = append(results, r)
	}
	return results, nil
}

func runTimer(timer, before, after, name string, s size) (r race, err error) {
	cmd := exec.Command(timer, before, after, "call_"+name, strconv.Itoa(s.n), strconv.Itoa(s.side))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return r, fmt.Errorf("%s: %w", name, err)
	}
	_, err = fmt.Sscan(string(out), &r.before, &r.after, &r.same)
	return r, err
}
