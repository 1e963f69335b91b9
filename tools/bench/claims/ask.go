package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// An answer is what loopls says of one loop.
type answer struct {
	Function string
	Trip     struct{ Kind, Expr, IfNoWrap string }
	Copies   []struct {
		Role    string
		Results []plan
	}
	Warnings []struct{ Code string }

	atTrip map[int]string // The text under "At a trip count of".
}

type plan struct {
	Pass, Guard                    string
	Applied, OverlapChecks, Folded bool
	Width, Interleave, MinTrip     int
	Overlaps                       [][2]string
}

// plan returns the vector plan of a loop that has one main copy.
func (a answer) plan() (found plan, ok bool) {
	mains := 0
	for _, c := range a.Copies {
		if c.Role != "main" {
			continue
		}
		mains++
		for _, r := range c.Results {
			if r.Pass == "vectorize" && r.Applied {
				found, ok = r, true
			}
		}
	}
	return found, ok && mains == 1
}

func (a answer) warns(code string) bool {
	for _, w := range a.Warnings {
		if w.Code == code {
			return true
		}
	}
	return false
}

// unnamedCheck stands in a guard for what loopls cannot spell.
const unnamedCheck = "a run-time check passes"

// mayFailStatedCheck reports a check that is stated but not spelled out, and that a run can fail though its arrays lie apart.
func (p plan) mayFailStatedCheck() bool {
	for _, pair := range p.Overlaps {
		if len(pair[0]) > 1 || len(pair[1]) > 1 {
			return true
		}
	}
	return p.OverlapChecks && len(p.Overlaps) == 0 || strings.Contains(p.Guard, unnamedCheck)
}

// askedCounts lie at and next to the multiples of the usual steps, and the limits of narrow indexes.
var askedCounts = []int{3, 4, 5, 7, 8, 9, 10, 16, 17, 18, 32, 33, 34, 64, 65, 128, 129, 253, 254, 256, 257, 512, 513, 600}

// ask returns the answers by the kernels' names.
func (t trial) ask(kernels []kernel) (map[string]answer, error) {
	out, err := t.command(t.loopls, append([]string{"check", "--no-cache", "--format", "json", "--clang", t.clang, "loops.c", "--"}, t.flags()...)...)
	if err != nil {
		return nil, err
	}
	var report struct{ Units []struct{ Loops []answer } }
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Units) != 1 {
		return nil, fmt.Errorf("no report on one file: %w", err)
	}
	answers := map[string]answer{}
	for _, a := range report.Units[0].Loops {
		a.atTrip = map[int]string{}
		answers[a.Function] = a
	}
	var vectorized []string
	for _, k := range kernels {
		if _, ok := answers[k.name].plan(); ok {
			vectorized = append(vectorized, k.source())
		}
	}
	return answers, t.askAtTrip(vectorized, answers)
}

var (
	loopHeading = regexp.MustCompile(`^line\.c:1:\d+ in (\w+)$`)
	tripHeading = regexp.MustCompile(`^At a trip count of (\d+)$`)
)

// askAtTrip puts the loops on one line, so that one run of `explain` tells of all.
func (t trial) askAtTrip(sources []string, answers map[string]answer) error {
	if len(sources) == 0 {
		return nil
	}
	if err := t.write("line.c", strings.Join(sources, " ")+"\n"); err != nil {
		return err
	}
	args := []string{"explain", "--clang", t.clang}
	for _, count := range askedCounts {
		args = append(args, "--trip", strconv.Itoa(count))
	}
	out, err := t.command(t.loopls, append(append(args, "line.c:1", "--"), t.flags()...)...)
	if err != nil {
		return err
	}
	function, lines := "", strings.Split(out, "\n")
	for i, line := range lines {
		if heading := loopHeading.FindStringSubmatch(line); heading != nil {
			function = heading[1]
		} else if heading := tripHeading.FindStringSubmatch(line); heading != nil {
			count, _ := strconv.Atoi(heading[1]) // The pattern allows only digits.
			answers[function].atTrip[count] = strings.TrimPrefix(lines[i+1], "  - ")
		}
	}
	return nil
}
