package report

import (
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

// BackendCode lists the assembly of a loop's main copies, each different one once.
// Where there are hardware loops, the other copies have verdicts of their own, and are listed too.
func BackendCode(inspection loop.Inspection) string {
	var text strings.Builder
	var listed []string
	for i, c := range inspection.Loop.Copies {
		hasVerdict := c.Has(loop.PassHardwareLoop) || c.Refusal(loop.PassHardwareLoop) != nil
		listing := assemblyListing(inspection.Copies[i].Assembly, inspection.Loop.File)
		if c.Role != loop.Main && !hasVerdict || listing == "" || slices.Contains(listed, listing) {
			continue
		}
		kind := string(c.Role)
		if c.Machine != nil {
			kind += ", " + sizeOf(c)
		}
		listed = append(listed, listing)
		fmt.Fprintf(&text, "\nAssembly in %s (%s)\n%s", Printable(c.Function), kind, listing)
	}
	return text.String()
}

func assemblyListing(lines []loop.Line, file string) string {
	var text strings.Builder
	for _, line := range lines {
		isHere := line.Source.Line > 0 && line.Source.File == file
		fmt.Fprintf(&text, "  %s%s\n", Printable(line.Text), when(isHere, fmt.Sprintf("  // line %d", line.Source.Line)))
	}
	return text.String()
}
