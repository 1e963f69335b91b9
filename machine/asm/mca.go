package asm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// An Estimate is llvm-mca's view of one pass through a loop, with all data in the first-level cache.
type Estimate struct {
	Cycles     float64
	Bottleneck string
}

type region struct {
	Instructions []string
	SummaryView  struct {
		Iterations, TotalCycles, TotaluOps, DispatchWidth, Instructions float64
	}
	ResourcePressureView struct {
		ResourcePressureInfo []struct {
			InstructionIndex, ResourceIndex int
			ResourceUsage                   float64
		}
	}
}

// ReadEstimates reads llvm-mca's JSON: one estimate for each region of its input.
func ReadEstimates(text string) ([]Estimate, error) {
	var output struct {
		CodeRegions []region
		TargetInfo  struct{ Resources []string }
	}
	if err := json.Unmarshal([]byte(text), &output); err != nil {
		return nil, fmt.Errorf("llvm-mca's output: %w", err)
	}
	estimates := make([]Estimate, len(output.CodeRegions))
	for i, r := range output.CodeRegions {
		if r.SummaryView.Iterations > 0 && r.SummaryView.DispatchWidth > 0 {
			estimates[i] = r.estimate(output.TargetInfo.Resources)
		}
	}
	return estimates, nil
}

// estimate names the limit that explains the cycles. If no throughput does, it is latency.
func (r region) estimate(resources []string) Estimate {
	const explains = 0.8
	s := r.SummaryView
	e := Estimate{math.Round(100*s.TotalCycles/s.Iterations) / 100, "instructions wait for earlier results"}
	usage := make([]float64, len(resources))
	for _, use := range r.ResourcePressureView.ResourcePressureInfo {
		// The row after the last instruction holds the totals.
		if use.InstructionIndex == int(s.Instructions/s.Iterations) && use.ResourceIndex >= 0 && use.ResourceIndex < len(usage) {
			usage[use.ResourceIndex] = use.ResourceUsage
		}
	}
	busiest, dispatch := slices.Max(append(usage, 0)), s.TotaluOps/s.Iterations/s.DispatchWidth
	switch {
	case max(busiest, dispatch) < explains*e.Cycles:
	case dispatch > busiest:
		e.Bottleneck = fmt.Sprintf("issuing %g micro-operations per cycle", s.DispatchWidth)
	default:
		e.Bottleneck = "the unit that runs " + r.usersOf(slices.Index(usage, busiest))
	}
	return e
}

// usersOf names the instructions that keep a resource busy, the heaviest first. Its own name means nothing to a user.
func (r region) usersOf(resource int) string {
	const mostNamed = 3
	usage := map[string]float64{}
	for _, use := range r.ResourcePressureView.ResourcePressureInfo {
		if use.ResourceIndex == resource && use.InstructionIndex >= 0 && use.InstructionIndex < len(r.Instructions) {
			mnemonic, _, _ := strings.Cut(strings.ReplaceAll(r.Instructions[use.InstructionIndex], "\t", " "), " ")
			usage["`"+mnemonic+"`"] += use.ResourceUsage
		}
	}
	names := slices.Sorted(maps.Keys(usage))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(usage[b], usage[a]) })
	if len(names) > mostNamed {
		return strings.Join(names[:mostNamed], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
