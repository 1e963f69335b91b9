//go:build unix

// Command scale shows that loopls's own time and memory grow in proportion to its input.
// It analyzes each kind of input at two sizes, each in a new process, and leaves the compiler's share out.
//
//	go run ./tools/bench/scale [KIND...]
//	go run ./tools/bench/scale -size 2000 -profile cpu.prof flat
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"syscall"
	"time"

	"loopls/analysis"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
	"loopls/toolchain/process"
)

var (
	clang   = flag.String("clang", "", "the compiler")
	target  = flag.String("target", "", "a preset or a triple")
	size    = flag.Int("size", 0, "measure this one size, and print JSON")
	profile = flag.String("profile", "", "with -size, write a CPU profile to this file")
)

// A cost is what one analysis took.
type cost struct {
	Loops         int
	Own, Compiler time.Duration // CPU time.
	Memory        uint64        // Bytes that Go took from the system.
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	do := compare
	if *size > 0 {
		do = measure
	} else {
		fmt.Println("| input | loops | own CPU | memory | clang's CPU | growth: input, own CPU, memory |\n| --- | --- | --- | --- | --- | --- |")
	}
	for _, k := range kinds {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), k.name) {
			if err := do(k); err != nil {
				log.Fatalf("%s: %v", k.name, err)
			}
		}
	}
}

func compare(k kind) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var small, large cost
	for size, c := range map[int]*cost{k.small: &small, k.large: &large} {
		cmd := exec.Command(self, "-clang", *clang, "-target", *target, "-size", strconv.Itoa(size), k.name)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return err
		}
		if err := json.Unmarshal(out, c); err != nil {
			return err
		}
	}
	fmt.Printf("| %s | %d → %d | %d → %d ms | %d → %d MB | %.1f → %.1f s | ×%d, ×%.1f, ×%.1f |\n", k.name,
		small.Loops, large.Loops, small.Own.Milliseconds(), large.Own.Milliseconds(), small.Memory>>20, large.Memory>>20,
		small.Compiler.Seconds(), large.Compiler.Seconds(),
		k.large/k.small, float64(large.Own)/float64(small.Own), float64(large.Memory)/float64(small.Memory))
	return nil
}

func measure(k kind) error {
	text, err := k.text(*size)
	if err != nil {
		return err
	}
	folder, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	path := filepath.Join(folder, k.name+".c")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return err
	}
	if *profile != "" {
		file, err := os.Create(*profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	before := cpuTime(syscall.RUSAGE_SELF)
	loops, err := analyze(path)
	if err != nil {
		return err
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return json.NewEncoder(os.Stdout).Encode(cost{loops, cpuTime(syscall.RUSAGE_SELF) - before, cpuTime(syscall.RUSAGE_CHILDREN), memory.Sys})
}

// analyze does what a save does: it finds the results, matches them to earlier ones, and puts them in words.
func analyze(path string) (loops int, err error) {
	ctx, analyzer := context.Background(), analysis.New(analysis.Options{})
	in, err := analyzer.Freeze(ctx, analysis.Request{File: path, Target: *target, Settings: toolchain.Settings{Clang: *clang, Flags: []string{"-O2"}}})
	if err != nil {
		return 0, err
	}
	result, err := analyzer.Analyze(ctx, in)
	if err != nil {
		return 0, err
	}
	unit := result.Unit
	if len(unit.Errors) > 0 {
		return 0, fmt.Errorf("line %d: %s", unit.Errors[0].Line, unit.Errors[0].Message)
	}
	report.Match(unit.Loops, unit.Loops)
	for _, l := range unit.Loops {
		report.Findings(l)
	}
	return len(unit.Loops), loop.WriteJSON(io.Discard, unit)
}

func cpuTime(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage) // It fails only for an unknown who.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
