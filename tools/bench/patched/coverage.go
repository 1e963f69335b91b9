package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"loopls/internal/lists"
)

// rawProfile is where the programs count. %m merges the runs of one program.
const rawProfile = "counts-%m.profraw"

// countRun returns how many of the chosen loops the programs reach. A fix of the others is only seen to compile.
func (c *workCopy) countRun(choices []choice) (int, error) {
	if len(choices) == 0 {
		return 0, nil
	}
	const instrument = "-fprofile-instr-generate"
	changed := map[string][]string{}
	for _, choice := range choices {
		changed[choice.unit] = []string{instrument, "-fcoverage-mapping"}
	}
	if _, err := c.buildAndRun(changed, instrument); err != nil {
		return 0, err
	}
	profiles, _ := filepath.Glob(c.path("*.profraw"))
	if _, err := c.runTool("llvm-profdata", append([]string{"merge", "-o", "counts"}, profiles...)...); err != nil {
		return 0, err
	}
	// Every program holds the whole library, so one of them maps all counts to lines.
	lcov, err := c.runTool("llvm-cov", "export", "-format=lcov", "-instr-profile=counts", c.executable(0))
	reached := reachedLines(lcov)
	return len(lists.Filter(choices, func(choice choice) bool { return reached[line{c.path(choice.loop.File), choice.loop.Line}] })), err
}

// runTool runs the LLVM tool that belongs to the compiler.
func (c *workCopy) runTool(name string, args ...string) (string, error) {
	path, err := c.run(*clang, "-print-prog-name="+name)
	if err != nil {
		return "", err
	}
	return c.run(strings.TrimSpace(path), args...)
}

type line struct {
	file   string
	number int
}

func reachedLines(lcov string) map[line]bool {
	reached, file := map[line]bool{}, ""
	for record := range strings.Lines(lcov) {
		var number, count int
		if path, ok := strings.CutPrefix(record, "SF:"); ok {
			file = filepath.Clean(strings.TrimSpace(path))
		} else if _, err := fmt.Sscanf(record, "DA:%d,%d", &number, &count); err == nil && count > 0 {
			reached[line{file, number}] = true
		}
	}
	return reached
}
