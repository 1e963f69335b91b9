package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"loopls/internal/lists"
)

// The bounds that docs/fixes.md states.
const (
	leastMean      = 3.0
	mostSlowdown   = 1.05
	estimateFactor = 2.0
	leastNearShare = 0.9
)

func (r result) hasFix() bool { return r.fix != nil }

func (r result) isSlower() bool { return min(r.small.speedUp(), r.large.speedUp()) < 1/mostSlowdown }

func (r result) breaksResults() bool { return !r.fix.Rounds && (!r.small.same || !r.large.same) }

// isMisjudged holds the estimate to the large size, since it is made for long loops. A missing estimate is a miss.
func (r result) isMisjudged() bool {
	ratio := r.fix.Gain / r.large.speedUp()
	return ratio > estimateFactor || ratio < 1/estimateFactor
}

// judge prints the results, and returns an error for each figure that is beyond its bound.
func judge(out io.Writer, results []result) error {
	fixed := lists.Filter(results, result.hasFix)
	slower, broken := lists.Filter(fixed, result.isSlower), lists.Filter(fixed, result.breaksResults)
	misjudged := lists.Filter(fixed, result.isMisjudged)
	mean := math.Sqrt(geometricMean(fixed, smallSpeedUp) * geometricMean(fixed, largeSpeedUp))
	nearShare := 1 - float64(len(misjudged))/float64(len(fixed))

	var text strings.Builder
	text.WriteString("kernel\tfile\tsmall\tlarge\testimate\tbits\tfirst fix\n")
	for _, r := range fixed {
		text.WriteString(r.row())
	}
	text.WriteString("\ngeometric mean\tkernels\tsmall\tlarge\n")
	for _, file := range files {
		text.WriteString(meanRow(file, lists.Filter(fixed, func(r result) bool { return r.file == file })))
	}
	text.WriteString(meanRow("all", fixed))
	fmt.Fprintf(&text, "\nGeometric mean of both sizes: %.2f×\n", mean)
	fmt.Fprintf(&text, "More than 5%% slower: %s\n", names(slower))
	fmt.Fprintf(&text, "Estimates within a factor of two at the large size: %.0f%%; outside it: %s\n", 100*nearShare, names(misjudged))
	fmt.Fprintf(&text, "Changed results with no promise of rounding: %s\n", names(broken))
	fmt.Fprintf(&text, "No fix: %d\n", len(results)-len(fixed))
	for _, r := range results {
		if !r.hasFix() {
			fmt.Fprintf(&text, "  %s\t%s\t%s\n", r.name, r.file, r.summary)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(text.String())) // Flush reports errors.
	return errors.Join(
		table.Flush(),
		require(len(broken) == 0, "a fix changed results"),
		require(mean >= leastMean, "the mean speed-up is too low"),
		require(len(slower) == 0, "a fix is slower"),
		require(nearShare >= leastNearShare, "too many estimates are far off"),
	)
}

func require(holds bool, failure string) error {
	if holds {
		return nil
	}
	return errors.New(failure)
}

func (r result) row() string {
	bits := "same"
	switch {
	case r.breaksResults():
		bits = "CHANGED"
	case r.fix.Rounds:
		bits = "may round"
	}
	const format = "%s\t%s\t%.2f×\t%.2f×\t%.1f×\t%s\t%.90s\n"
	return fmt.Sprintf(format, r.name, r.file, r.small.speedUp(), r.large.speedUp(), r.fix.Gain, bits, r.fix.Title)
}

func meanRow(title string, results []result) string {
	if len(results) == 0 {
		return ""
	}
	return fmt.Sprintf("%s\t%d\t%.2f×\t%.2f×\n", title, len(results), geometricMean(results, smallSpeedUp), geometricMean(results, largeSpeedUp))
}

func smallSpeedUp(r result) float64 { return r.small.speedUp() }
func largeSpeedUp(r result) float64 { return r.large.speedUp() }

func geometricMean(results []result, speedUp func(result) float64) float64 {
	sum := 0.0
	for _, r := range results {
		sum += math.Log(speedUp(r))
	}
	return math.Exp(sum / float64(len(results)))
}

func names(results []result) string {
	if len(results) == 0 {
		return "none"
	}
	return strings.Join(lists.Map(results, func(r result) string { return r.name }), ", ")
}
