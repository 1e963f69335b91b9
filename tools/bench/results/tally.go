package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A tally counts the fixes that ran on at least one input.
type tally struct {
	fixes, unpromised, inputs int
	notRun                    int // Fixes of loops that are undefined on every input which the promise allows.
	ran, wrong                map[string]int
	faults                    []string
}

func newTally() tally { return tally{ran: map[string]int{}, wrong: map[string]int{}} }

// record notes how many inputs a fix ran on, and its fault, if any.
func (t *tally) record(f fix, inputs int, fault string) {
	if inputs == 0 && fault == "" {
		t.notRun++
		return
	}
	t.fixes++
	t.inputs += inputs
	if f.Promise == "" {
		t.unpromised++
	}
	for _, kind := range f.kinds() {
		t.ran[kind]++
		if fault != "" {
			t.wrong[kind]++
		}
	}
	if fault != "" {
		t.faults = append(t.faults, fault)
	}
}

func (t *tally) add(other tally) {
	t.fixes += other.fixes
	t.unpromised += other.unpromised
	t.inputs += other.inputs
	t.notRun += other.notRun
	t.faults = append(t.faults, other.faults...)
	for kind, count := range other.ran {
		t.ran[kind] += count
		t.wrong[kind] += other.wrong[kind]
	}
}

func (t tally) String() string {
	var b strings.Builder
	b.WriteString("  ran  wrong  step of a fix\n")
	for _, kind := range slices.Sorted(maps.Keys(t.ran)) {
		fmt.Fprintf(&b, "%5d  %5d  %s\n", t.ran[kind], t.wrong[kind], kind)
	}
	fmt.Fprintf(&b, "%d fixes, %d of them with no promise, ran on %d inputs: %d wrong. For %d more, no input was valid.\n",
		t.fixes, t.unpromised, t.inputs, len(t.faults), t.notRun)
	return b.String()
}

var (
	quotedList = regexp.MustCompile("`[^`]*`((, | and )`[^`]*`)*")
	// keyword finds what says more about a kind of fix than a name does: a flag, a pragma or `restrict`.
	keyword = regexp.MustCompile("^`(-[a-zA-Z][a-zA-Z-]*|#pragma [a-zA-Z_ ]*|_*restrict|[a-z_]+\\([a-z_]+\\))")
)

// kinds returns the steps in a fix's title, without the loop's own names. They only label the counts.
func (f fix) kinds() []string {
	action, _, _ := strings.Cut(f.Title, " →")
	action = quotedList.ReplaceAllStringFunc(action, func(quoted string) string {
		if word := keyword.FindStringSubmatch(quoted); word != nil {
			return word[1]
		}
		return "…"
	})
	steps := strings.Split(strings.ToLower(action[:1])+action[1:], ", and ")
	slices.Sort(steps)
	return slices.Compact(steps)
}
