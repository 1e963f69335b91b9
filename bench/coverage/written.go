package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	lineMarker = regexp.MustCompile(`^# (\d+) "(.*)"`)
	noLoop     = regexp.MustCompile(`"(\\.|[^"\\])*"|\bwhile *\( *0 *\)`)
	loopHeader = regexp.MustCompile(`\b(for|while) *\(`)
)

// loopLines finds the lines of a file that hold a loop without any of loopls's readers: by the preprocessed text.
func loopLines(clang string, flags []string, path string) ([]int, error) {
	text, err := exec.Command(clang, slices.Concat(flags, []string{"-E", "-w", path})...).Output()
	var lines []int
	file, number := "", 0
	for line := range strings.Lines(string(text)) {
		if m := lineMarker.FindStringSubmatch(line); m != nil {
			file = m[2]
			number, _ = strconv.Atoi(m[1])
			continue
		}
		if file == path && loopHeader.MatchString(noLoop.ReplaceAllString(line, "")) {
			lines = append(lines, number)
		}
		number++
	}
	return lines, err
}
