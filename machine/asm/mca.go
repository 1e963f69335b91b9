package asm

import (
	"encoding/json"
	"fmt"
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
	SummaryView struct {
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
		var units []string
		for i, name := range resources {
			// The units of a group are numbered with a raw byte after a dot.
			if name, _, _ = strings.Cut(name, "."); usage[i] >= 0.95*busiest && !slices.Contains(units, name) {
				units = append(units, name)
			}
		}
		e.Bottleneck = "pressure on " + strings.Join(units, ", ")
	}
	return e
}
