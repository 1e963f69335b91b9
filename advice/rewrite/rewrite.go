// Package rewrite holds the changes that may improve a loop, one in each file, and lists them in this one.
// A rewrite only proposes. Package advice compiles each proposal, and offers it if it gains what was lacking.
// That check cannot show that the program's results stay the same: the rewrite must see to that itself, or
// state in its promise what the user has to vouch for.
//
// A rewrite learns about the loop from a [Site]. The statement tree says how the loop is written, in every
// branch of an #if. The lowered IR says what it reads and writes, through every macro. These files are shared:
//
//	site.go, problem.go, abilities.go   the loop, what it lacks, and what its compiler can be asked for
//	paths.go, addends.go, ctypes.go     expressions that name an object, sums, and arithmetic types
//	accesses.go, floats.go, flow.go     what the IR does, in the source's names and by statement
//	pointers.go, self_pointing.go       which pointers the file itself lets meet
//	dependences.go, ordering.go         which orders keep the results, and on what promise
//	fusing.go                           where new loops may fuse other products
//	entry.go, data_guards.go            what may be read before the loop, or outside its tests
//	header.go, bound.go, variables.go   a counted loop's range, and where variables change
//	retype.go, redeclare.go             giving the counter another type
//	directive.go                        what changes under an OpenMP directive
//
// These serve a family of rewrites:
//
//	restructure.go, blocks.go, expansion.go         moving statements, and keeping scalars in arrays
//	traversal.go, stretches.go                      running a range piece by piece
//	invariants.go, elements.go, positions.go        what stays, and what moves, in such a range
//	affine.go, proofs.go, evaluate*.go              its integers as sums, and what is known of them
//	specialize*.go                                  what a piece's limits settle in the body
//	sweep.go, sweep_blocks.go, record.go            searches and extremes, a block at a time
//
// Any other file that holds no rewrite is a part of one, as nest.go is of interchange.go.
package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/internal/lists"
)

// A rewrite is one kind of change. It keeps no state.
type rewrite interface {
	// applies reports whether the rewrite is meant for a problem. It is also asked before the loop is parsed or
	// compiled, to spare most loops that work, so it may use only the site's loop, pragmas and command.
	applies(*Site, Problem) bool
	// apply returns the plans that are safe here, the mildest first. It may return none, and an empty plan counts as none.
	apply(*Site, Problem) []edit.Plan
}

// registry lists all rewrites. For one problem, a row gives at most one fix: the first of its plans that works.
// Of fixes with equal promises and gains, that of the earlier row is offered first.
var registry = [][]rewrite{
	{privatize{}, hoist{}, hoistContainers{}},
	{splitRange{}, lookBack{}, straightenRing{}, closedForm{}, splitAtPivot{}, splitAtCrossing{}},
	{liftLimits{}},
	{dropFlag{}, noAsserts{}},
	{dropElse{}, twoPasses{}, skipQuietBlocks{}},
	{splitSum{}},
	{interchange{}},
	{addRestrict{}, restrictContainers{}, assumeSafety{}},
	{localAccumulator{}},
	{pointAtNeighbours{}},
	{storeAlways{}},
	{searchInBlocks{}},
	{floorByTruncation{}},
	{singlePrecision{}},
	{forceVectors{}},
	{ompSIMD{}},
	{reassociate{}, extremumCalls{}, fastMath{}, noNaNs{}},
	{noErrno{}, vectorMath{}, limitedRange{}, noTraps{}},
	{reorder{}, split{}},
	{distribute{}},
	{constantStride{}},
	{widenCounter{}, narrowCounter{}},
	{noUnrolling{}},
	{predicateTail{}},
	{vectorUnitFlags{}, heliumFlag{}},
	{assumeAligned{}},
	{respell{}, revive{}, portHint{}, hintInward{}, unrollBounded{}},
	{removeHarmful{}, noVectors{}, removeIgnored{}},
}

// lastResorts change how all of a file is compiled, so they are tried only for a loop that has no other fix.
var lastResorts = [][]rewrite{{higherLevel{}}, {newerCPU{}}}

// alwaysSafe are the rewrites that need no facts about the source, since they leave every proof to the compiler.
var alwaysSafe = []rewrite{liftLimits{}, dropFlag{}, higherLevel{}, newerCPU{}}

// Cures returns, for each fix that a problem could get, the plans to try in turn. The site must have been read.
func (s *Site) Cures(p Problem) [][]edit.Plan {
	var cures [][]edit.Plan
	rows := s.registry()
	if p.LastResort {
		rows = lastResorts
	}
	for _, row := range rows {
		var plans []edit.Plan
		for _, r := range row {
			if r.applies(s, p) && (s.code.module != nil || slices.Contains(alwaysSafe, r)) {
				fitted := lists.Filter(lists.Map(r.apply(s, p), s.underDirective), isPlan)
				plans = append(plans, lists.Filter(fitted, s.Can.canSpell)...)
			}
		}
		if len(plans) > 0 {
			cures = append(cures, plans)
		}
	}
	return cures
}

func isPlan(plan edit.Plan) bool { return len(plan) > 0 }

// MayHaveCure reports whether any rewrite is meant for a problem of the loop. It parses nothing and runs no compiler.
func (s *Site) MayHaveCure() bool {
	rewrites := slices.Concat(slices.Concat(s.registry(), lastResorts)...)
	return slices.ContainsFunc(s.Problems(), func(p Problem) bool {
		return slices.ContainsFunc(rewrites, func(r rewrite) bool { return r.applies(s, p) })
	})
}

// just returns the one plan that has these steps.
func just(steps ...edit.Step) []edit.Plan { return []edit.Plan{steps} }
