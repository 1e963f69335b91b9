package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/loop"
)

// newerCPU asks for the next levels of the instruction set. They can round, blend, compare wide integers and load under a mask.
//
//	cc -O2   →   cc -O2 -march=x86-64-v2
type newerCPU struct{}

var (
	x86Level2 = edit.AddFlags("every CPU that runs the program must have SSE4.2", "-march=x86-64-v2")
	// This level could fuse a product and a sum, which rounds differently.
	x86Level3 = edit.AddFlags("every CPU that runs the program must have AVX2", "-march=x86-64-v3", "-ffp-contract=off")

	// nextLevels has no row for a CPU that the user named.
	nextLevels = map[string][]edit.Plan{
		"x86-64":    {{x86Level2}, {x86Level3}},
		"x86-64-v2": {{x86Level3}},
	}
)

// roundingFunctions are calls until a CPU has an instruction for them.
var roundingFunctions = []string{"floor", "ceil", "trunc", "rint", "nearbyint"}

func (newerCPU) applies(s *Site, p Problem) bool {
	rounds := p.is(VectorCode, loop.Call) && slices.ContainsFunc(roundingFunctions, func(name string) bool {
		return p.subject().Equal(loop.Name(name)) || p.subject().Equal(loop.Name(name+"f"))
	})
	lacksInstruction := p.is(VectorCode, loop.UnsupportedOperation, loop.HelperCall, loop.NotProfitable) && !p.has(loop.FewIterations)
	laneByLane := p.Goal == RealVectors && p.Loop.Warns(loop.Scalarized)
	// With these, the user has chosen the instructions.
	chosen := s.Command.Args.Has("-mavx2", "-mfma")
	return nextLevels[s.Command.CPU] != nil && !chosen && (rounds || lacksInstruction || laneByLane)
}

func (newerCPU) apply(s *Site, _ Problem) []edit.Plan { return nextLevels[s.Command.CPU] }
