package rewrite

import (
	"math/bits"
	"strconv"

	"loopls/advice/edit"
	"loopls/internal/lists"
)

// revive makes an ignored hint count, by the flag that it needs or by a number that clang accepts.
//
//	#pragma clang loop vectorize_width(6)   →   #pragma clang loop vectorize_width(4)
//	#pragma omp simd                        →   cc -fopenmp-simd
type revive struct{}

// largestCounts are clang's limits. It also wants a power of two.
var largestCounts = map[string]uint64{"vectorize_width": 64, "interleave_count": 16}

var withOpenMPSIMD = edit.AddFlags("in every `omp simd` loop of the file, "+independentPromise, "-fopenmp-simd")

func (revive) applies(_ *Site, p Problem) bool { return p.Goal == HonoredHints && p.Pragma == nil }

func (revive) apply(s *Site, _ Problem) []edit.Plan {
	var steps []edit.Step
	flags := s.Command.Summary
	for _, h := range s.Loop.IgnoredHints() {
		count, _ := strconv.ParseUint(h.Value, 10, 32) // 0 if it is no number.
		switch {
		case h.Option == "simd" && !flags.OpenMPSIMD && !s.Loop.HasProvenDependence():
			steps = append(steps, withOpenMPSIMD)
		case h.Option == "unroll_and_jam" && !flags.LLVM["enable-unroll-and-jam"]:
			steps = append(steps, edit.AddFlags("", "-mllvm", "-enable-unroll-and-jam"))
		case largestCounts[h.Option] > 0 && count > 0:
			if usable := min(uint64(1)<<(bits.Len64(count)-1), largestCounts[h.Option]); usable != count {
				step := edit.AddOption(h.Option, strconv.FormatUint(usable, 10))
				step.Action = "correct the hint to %s"
				steps = append(steps, step)
			}
		}
	}
	return lists.Map(steps, func(step edit.Step) edit.Plan { return edit.Plan{step} })
}
