package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/loop"
)

var (
	lineMarker = regexp.MustCompile(`^# (\d+) "(.*)"`)
	noLoop     = regexp.MustCompile(`"(\\.|[^"\\])*"|\bwhile *\( *0 *\)`)
	loopHeader = regexp.MustCompile(`\b(for|while) *\(`)
)

// A keywordLine holds a `for` or a `while`.
type keywordLine struct {
	number int
	closes bool // It starts the test of a `do` loop, which may go on for more lines.
}

func (k keywordLine) isOf(l loop.Loop) bool {
	return l.Line == k.number || l.End.Line == k.number || k.closes && l.Line < k.number && k.number < l.End.Line
}

// loopLines finds the lines of a file that hold a loop without any of loopls's readers: by the preprocessed text.
func loopLines(clang string, flags []string, path string) ([]keywordLine, error) {
	text, err := exec.Command(clang, slices.Concat(flags, []string{"-E", "-w", path})...).Output()
	var lines []keywordLine
	file, number := "", 0
	for line := range strings.Lines(string(text)) {
		if m := lineMarker.FindStringSubmatch(line); m != nil {
			file = m[2]
			number, _ = strconv.Atoi(m[1])
			continue
		}
		if file == path && loopHeader.MatchString(noLoop.ReplaceAllString(line, "")) {
			lines = append(lines, keywordLine{number, strings.HasPrefix(strings.TrimSpace(line), "} while")})
		}
		number++
	}
	return lines, err
}
