package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/tools/bench/programs"
)

// The reference uses nothing of loopls: perf samples and unwinds, addr2line gives the lines, and clang's syntax tree the loops.

// A line is one of a source file, whose path starts at the program's folder.
type line struct {
	file   string
	number int
}

// An instruction is an offset in a binary. In the code of these programs, that is also its address.
type instruction struct {
	binary string
	offset uint64
}

// reference leaves its recording in perf.data.
func reference(p programs.Program, dir string) (map[string]percents, error) {
	record := "perf record -q -N -e cpu-clock:u -F 999 --call-graph dwarf,16384 -m 8M -o perf.data " + p.Command(*seconds)
	script, err := output(dir, exec.Command("sh", "-c", record+" >/dev/null && perf script -i perf.data --no-inline -F ip,dso"))
	if err != nil {
		return nil, err
	}
	stacks := readStacks(string(script))
	fmt.Printf("%-22s perf took %d samples\n", p.Name, len(stacks))
	lines, err := linesOf(dir, slices.Concat(stacks...))
	if err != nil {
		return nil, err
	}
	loops, err := loopsOf(p, dir)
	if err != nil {
		return nil, err
	}
	times, step := map[string]percents{}, 100/float64(len(stacks))
	for _, stack := range stacks {
		var around []string // Innermost first.
		for _, in := range stack {
			for _, at := range lines[in] {
				for _, l := range slices.Backward(loops[at.file]) {
					if name := fmt.Sprint(at.file, ":", l.first); l.first <= at.number && at.number <= l.last && !slices.Contains(around, name) {
						around = append(around, name)
					}
				}
			}
		}
		for i, name := range around {
			t := times[name]
			if t.share += step; i == 0 {
				t.self += step
			}
			times[name] = t
		}
	}
	return times, nil
}

var frameLine = regexp.MustCompile(`(?m)^\s*([0-9a-f]+) \((.*)\)$`)

// readStacks reads paragraphs of lines such as "	    4a3f (/tmp/bench)". perf has moved each return address into its call.
func readStacks(script string) (stacks [][]instruction) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(script), "\n\n") {
		var stack []instruction
		for _, match := range frameLine.FindAllStringSubmatch(paragraph, -1) {
			offset, _ := strconv.ParseUint(match[1], 16, 64)
			stack = append(stack, instruction{match[2], offset})
		}
		stacks = append(stacks, stack)
	}
	return stacks
}

var sourceLine = regexp.MustCompile(`^(/.*):(\d+)`)

// linesOf returns the line of each of the program's own instructions, and those of the calls that it was inlined through.
func linesOf(dir string, instructions []instruction) (map[instruction][]line, error) {
	lines, asked := map[instruction][]line{}, map[string]*strings.Builder{}
	for _, in := range instructions {
		if _, known := lines[in]; !known && strings.HasPrefix(in.binary, dir) {
			lines[in], asked[in.binary] = nil, cmp.Or(asked[in.binary], &strings.Builder{})
			fmt.Fprintf(asked[in.binary], "%#x\n", in.offset)
		}
	}
	for binary, addresses := range asked {
		cmd := exec.Command("addr2line", "--addresses", "--inlines", "--exe", binary)
		cmd.Stdin = strings.NewReader(addresses.String())
		out, err := output(dir, cmd)
		if err != nil {
			return nil, err
		}
		in := instruction{binary: binary}
		for text := range strings.SplitSeq(string(out), "\n") {
			if offset, err := strconv.ParseUint(text, 0, 64); err == nil {
				in.offset = offset
			} else if match := sourceLine.FindStringSubmatch(text); match != nil {
				file, _ := filepath.Rel(dir, match[1]) // Both are absolute.
				number, _ := strconv.Atoi(match[2])
				lines[in] = append(lines[in], line{file, number})
			}
		}
	}
	return lines, nil
}
