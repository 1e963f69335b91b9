package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// plain is what GCC says and makes when it is run as a user would.
type plain struct {
	assembly   string
	vectorized []place // Each announced vector loop, with its epilogues.
	refused    []place
	keywords   []place // The lines with a loop's keyword after preprocessing.
}

type place struct {
	file string
	line int
}

var (
	verdict    = regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: (?:optimized: (?:epilogue )?(loop vectorized)|missed: couldn't vectorize loop)`)
	lineMarker = regexp.MustCompile(`^# (\d+) "(.*)"`)
	// noLoop matches strings, `while (0)`, and the test of a do loop that goes on in the next line.
	noLoop  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\bwhile *\( *0 *\)|^\s*} while *\([^;]*$`)
	keyword = regexp.MustCompile(`\b(for|while) *\(`)
)

func compilePlainly(compiler string, flags []string, path string) (p plain, err error) {
	run := func(action ...string) (stdout, stderr string, err error) {
		var messages bytes.Buffer
		cmd := exec.Command(compiler, slices.Concat(flags, action, []string{"-w", "-o", "-", path})...)
		cmd.Stderr = &messages
		out, err := cmd.Output()
		if err != nil {
			err = fmt.Errorf("%w: %.500s", err, messages.Bytes())
		}
		return string(out), messages.String(), err
	}
	var messages string
	if p.assembly, messages, err = run("-S", "-fopt-info-vec-optimized-missed"); err != nil {
		return p, err
	}
	for _, m := range verdict.FindAllStringSubmatch(messages, -1) {
		if line, _ := strconv.Atoi(m[2]); m[3] != "" {
			p.vectorized = append(p.vectorized, place{m[1], line})
		} else {
			p.refused = append(p.refused, place{m[1], line})
		}
	}
	preprocessed, _, err := run("-E")
	var at place
	for line := range strings.Lines(preprocessed) {
		if m := lineMarker.FindStringSubmatch(line); m != nil {
			at.line, _ = strconv.Atoi(m[1])
			at.file = m[2]
			continue
		}
		if at.file == path && keyword.MatchString(noLoop.ReplaceAllString(line, "")) {
			p.keywords = append(p.keywords, at)
		}
		at.line++
	}
	return p, err
}

var (
	comment   = regexp.MustCompile(`\t(#|//) .*`)
	codeLabel = regexp.MustCompile(`^(\.L\d+|[A-Za-z_][\w.]*):$`)
	constants = regexp.MustCompile(`^\t\.(long|quad|byte|value|word|hword|xword|string|ascii|zero)\t`)
)

// statements returns the instructions, their labels and the data, without comments and debug information.
func statements(assembly string) (lines []string) {
	inDebug := false
	for line := range strings.Lines(assembly) {
		line = strings.TrimRight(comment.ReplaceAllString(line, ""), " \t\n")
		if strings.HasPrefix(line, "\t.section") {
			inDebug = strings.Contains(line, ".debug_")
		}
		instruction := len(line) > 1 && line[0] == '\t' && 'a' <= line[1] && line[1] <= 'z'
		if !inDebug && (instruction || codeLabel.MatchString(line) || constants.MatchString(line)) {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

// vectorInstruction matches x86's and AArch64's instructions that work on several lanes, or move that many.
var vectorInstruction = regexp.MustCompile(`%[yz]mm|^v?(p[a-z]\w+|(add|sub|mul|div|min|max|fn?m\w+|cvt\w+|shuf|unpck[lh])p[sd]\w*) .*%xmm|` +
	`^v?mov(dq[au]|[au]p[sd]|q|d|[lh]ps) .*\(.*%xmm|^v?mov(dq[au]|[au]p[sd]|q|d|[lh]ps) %xmm.*\(|\bv\d+\.(16b|8b|8h|4h|4s|2s|2d)|^(ld|st)(r|ur|p) [qd]\d`)

// arithmeticOnVectors is the part of those that no scalar code and no copy of a struct has.
var arithmeticOnVectors = regexp.MustCompile(`^v?(p(add|sub|mul|madd|s[lr][la])\w*|(add|sub|mul|div|fn?m\w+)p[sd]) |^f?(add|sub|mul|mla) v\d+\.`)

// A cycle is a run of instructions that ends with a jump to its own label.
type cycle struct {
	label string
	code  []string
}

// cycles returns the loops of one block. It also returns each function's code.
func (p plain) cycles() (found []cycle, functions map[string][]string) {
	functions = map[string][]string{}
	var open cycle
	var function string
	for _, line := range statements(p.assembly) {
		if label, isLabel := strings.CutSuffix(line, ":"); isLabel {
			if open = (cycle{label: label}); label[0] != '.' {
				function, _ = strings.CutSuffix(label, ".cold")
			}
			continue
		}
		open.code, functions[function] = append(open.code, line), append(functions[function], line)
		if strings.HasPrefix(open.label, ".L") && strings.HasSuffix(line, " "+open.label) && line[0] != '.' {
			found, open = append(found, open), cycle{}
		}
	}
	return found, functions
}
