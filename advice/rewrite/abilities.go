package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/toolchain/flags"
)

// Abilities say how one family of compilers can be asked for things. A rewrite looks here, and never
// asks which compiler it is. What a family cannot be asked for is left empty.
//
// Where both families take a spelling, it comes first: a project may be built with either.
type Abilities struct {
	// LoopOptions says that it reads `#pragma clang loop`, and BodyPragmas that a pragma can loosen arithmetic in one block.
	LoopOptions, BodyPragmas bool
	// LoopPragmas are the hints on a loop's shape that stand by themselves, without `#pragma`.
	LoopPragmas []string
	// reads reports whether a pragma is meant for this family. Nil is every pragma that package frontend knows.
	reads func(frontend.Pragma) bool
	// ownPragma spells one of clang's options for a family that ignores them, or returns "".
	ownPragma func(frontend.Option) string

	// forcesBySIMD says that only `omp simd` can overrule the vectorizer for one loop.
	forcesBySIMD    bool
	vectorLibraries bool // -fveclib names one.
	needsWideIndex  bool // It does not check at run time that an unsigned subscript cannot wrap.

	independent     edit.Step   // Iterations do not depend on each other.
	switchOn        []edit.Plan // The vectorizer runs at a level that leaves it off.
	liftLimits      []edit.Plan // It may spend on remainders and run-time checks.
	distribute      edit.Step
	reassociate     edit.Step
	reassociateFile edit.Step // By flags, for a sum in a library's header.
	limitedRange    edit.Step
	noNaNs          edit.Step
	// noNaNsTakesInfinities says that the same flags rule out infinities.
	noNaNsTakesInfinities bool
}

var abilitiesOf = map[flags.Family]Abilities{
	flags.Clang: {
		LoopOptions: true, BodyPragmas: true, vectorLibraries: true,
		independent:     edit.AddOption("vectorize", "assume_safety"),
		distribute:      edit.AddOption("distribute", "enable"),
		reassociate:     edit.AddToBody("clang fp reassociate(on)", "the sum, and other floating-point arithmetic in the loop, may round differently").Rounding(),
		reassociateFile: associativeMath,
		limitedRange:    edit.AddToBody("STDC CX_LIMITED_RANGE ON", "the loop"+limitedRangePromise).Rounding(),
		noNaNs:          edit.AddFlags("no code in the file may rely on NaNs or on the sign of a zero", "-fno-honor-nans", "-fno-signed-zeros"),
	},
	flags.GCC: {
		LoopPragmas: []string{"GCC unroll 1", "GCC unroll 2", "GCC unroll 4", "GCC unroll 8", "GCC novector"},
		reads:       isForGCC, ownPragma: inGCCsWords, forcesBySIMD: true, needsWideIndex: true,
		independent: edit.AddPragma("GCC ivdep"),
		switchOn:    just(edit.AddFlags("", "-ftree-vectorize")),
		// At -O2, naming the vectorizer selects the next cost model too.
		liftLimits:  []edit.Plan{{lifting("-ftree-vectorize")}, {lifting("-fvect-cost-model=dynamic")}},
		distribute:  edit.AddFlags("", "-ftree-loop-distribution"),
		reassociate: associativeMath, reassociateFile: associativeMath,
		limitedRange:          edit.AddFlags("complex arithmetic in the file"+limitedRangePromise, "-fcx-limited-range").Rounding(),
		noNaNs:                edit.AddFlags("no code in the file may rely on NaNs, infinities or the sign of a zero", "-ffinite-math-only", "-fno-signed-zeros"),
		noNaNsTakesInfinities: true,
	},
}

var associativeMath = edit.AddFlags("floating-point arithmetic in all of the file may round differently, and no code may rely on its traps or on the sign of a zero",
	"-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math").Rounding()

const limitedRangePromise = " must meet no NaN or infinity, no intermediate product may overflow, and results may round differently"

func lifting(flag string) edit.Step {
	step := edit.AddFlags("", flag)
	step.Action = "lift the cost model's limits with %s"
	return step
}

func isForGCC(p frontend.Pragma) bool {
	return strings.HasPrefix(p.Text, "GCC ") || strings.HasPrefix(p.Text, "omp ")
}

func inGCCsWords(o frontend.Option) string {
	_, err := strconv.Atoi(o.Value)
	switch unrolls := o.Name == "unroll" || o.Name == "unroll_count"; {
	case unrolls && err == nil:
		return "GCC unroll " + o.Value
	case o.Name == "nounroll", unrolls && o.Value == "disable":
		return "GCC unroll 1"
	case o.Value == "assume_safety":
		return "GCC ivdep"
	case o.Name == "vectorize" && o.Value == "disable":
		return "GCC novector"
	}
	return ""
}

// canSpell reports whether the compiler would read all that a plan writes.
func (a Abilities) canSpell(plan edit.Plan) bool {
	return !slices.ContainsFunc(plan, func(s edit.Step) bool {
		return s.Options != nil && !a.LoopOptions || s.BodyPragma != "" && !a.BodyPragmas
	})
}
