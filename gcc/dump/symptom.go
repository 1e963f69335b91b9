package dump

import (
	"strings"

	"loopls/loop"
)

// A Symptom is the objection at which the vectorizer gave up.
type Symptom struct {
	Check         Check
	loop.Position        // Of the statement, or else of the loop.
	Words         string // GCC's own, without the statement.
	Statement     string // In GIMPLE, such as "_9 = _7 / by_12(D);", or "".
}

// A Check is one of the vectorizer's tests. They are listed in the order in which vect_analyze_loop makes them,
// so the try that failed the latest one got furthest.
type Check int

// The checks. The zero value is one that is not in the table.
const (
	Nest         Check = iota + 1 // It holds loops, in a form that cannot be vectorized.
	Branches                      // Its body is not one block.
	Uncountable                   // Its iterations cannot be counted.
	NoVectorType                  // This says most about the size that was tried.
	Clobber                       // A call or an asm statement writes memory.
	Special                       // A volatile access, a bit-field, or a statement that may throw.
	Address                       // An address is neither regular nor fit for a gather.
	Pattern                       // Accesses are grouped in a way that it cannot follow.
	Carried                       // A carried value is no counter and no reduction.
	Idle                          // No statement is worth vectorizing.
	Gather                        // An irregular access may meet another.
	Dependence                    // Two accesses meet.
	EarlyExit                     // It cannot run past a second exit.
	Overlap                       // No run-time check can be made.
	NoCheck                       // The cost model allows no run-time check.
	Access                        // The target cannot load or store that way.
	Operation                     // The target cannot compute that.
	Short                         // It has too few iterations.
	NoRemainder                   // The cost model allows no scalar remainder.
	Cost                          // It would not pay.
)

// IsOfShape reports whether the check looks only at the loop's blocks and edges.
func (c Check) IsOfShape() bool { return c == Nest || c == Branches }

// DependsOnSize reports whether the check can fail for one size of vector, and pass for another.
func (c Check) DependsOnSize() bool { return c == NoVectorType || c == Access || c == Operation }

// checks has parts of the objections in GCC 11 to 16. The first that fits counts. The lines that only
// pass a failure on, such as "bad loop form", and those that are no failure, are left out on purpose.
var checks = []struct {
	words string
	check Check
	vague bool // It only sums up the line before, if that is known.
}{
	{words: "consecutive inner loops", check: Nest},
	{words: "multiple nested loops", check: Nest},
	{words: "Bad inner loop", check: Nest},
	{words: "outerloop form", check: Nest},
	{words: "outer-loop already vectorized", check: Nest},
	{words: "inner-loop count not invariant", check: Nest},
	{words: "control flow in loop", check: Branches},
	{words: "main exit", check: Uncountable}, // It goes on "from loop with multiple exits", even where there is one.
	{words: "multiple exits", check: Branches},
	{words: "latch block not empty", check: Branches},
	{words: "too many incoming edges", check: Branches},
	{words: "abnormal loop exit", check: Branches},
	{words: "number of iterations cannot be computed", check: Uncountable},
	{words: "complicated exit condition", check: Uncountable},
	{words: "Infinite loop detected", check: Uncountable},
	{words: "no vectype for stmt", check: NoVectorType},
	{words: "unsupported data-type", check: NoVectorType},
	{words: "statement clobbers memory", check: Clobber},
	{words: "volatile type", check: Special},
	{words: "can throw an exception", check: Special},
	{words: "bitfield", check: Special},
	{words: "vector stmt in loop", check: Special},
	{words: "more than one data ref", check: Special},
	{words: "function calls or data references that cannot be analyzed", check: Clobber, vague: true},
	{words: "data ref analysis failed", check: Address},
	{words: "not suitable for", check: Address},
	{words: "base addr of dr is a constant", check: Address},
	{words: "base object not addressable", check: Address},
	{words: "complicated access pattern", check: Pattern},
	{words: "unsupported use in stmt", check: Carried},
	{words: "Unsupported pattern", check: Carried},
	{words: "unsupported use of", check: Carried},
	{words: "relevant phi not supported", check: Carried},
	{words: "value used after loop", check: Carried},
	{words: "nonlinear induction", check: Carried},
	{words: "can't create required epilog loop", check: Carried},
	{words: "no stmts to vectorize", check: Idle},
	{words: "no stmt to vectorize", check: Idle},
	{words: "redundant loop", check: Idle},
	{words: "possible alias involving gather/scatter", check: Gather},
	{words: "possible dependence between data-refs", check: Dependence},
	{words: "compilation time alias", check: Dependence},
	{words: "dependence distance", check: Dependence},
	{words: "access also has a zero step", check: Dependence},
	{words: "bad data dependence", check: Dependence, vague: true},
	{words: "early exit", check: EarlyExit},
	{words: "early break", check: EarlyExit},
	{words: "run-time tests exceeds", check: Overlap},
	{words: "runtime alias check not supported", check: Overlap},
	{words: "would need a runtime alias check", check: NoCheck},
	{words: "not falling back to elementwise", check: Access},
	{words: "emulated gather", check: Access},
	{words: "unsupported unaligned", check: Access},
	{words: "single-element interleaving not supported", check: Access},
	{words: "unsupported access type for masked", check: Access},
	{words: "relevant stmt not supported", check: Operation, vague: true},
	{words: "live stmt not supported", check: Carried, vague: true},
	{words: "unsupported SLP instances", check: Operation, vague: true},
	{words: "SLP build failed", check: Operation, vague: true},
	{words: "iteration count smaller than", check: Short},
	{words: "iteration count too small", check: Short},
	{words: "does not have enough iterations", check: Short},
	{words: "scalar iterations would need to be peeled", check: NoRemainder},
	{words: "not profitable", check: Cost},
	{words: "never be profitable", check: Cost},
	{words: "would be more expensive than", check: Cost},
	{words: "Loop costings", check: Cost, vague: true},
}

// ReadSymptom classifies a "missed" message. Its Check is zero if it is no failure by itself.
func ReadSymptom(m Message) (s Symptom, vague bool) {
	text := strings.TrimLeft(strings.TrimPrefix(m.Text, "not vectorized"), ":, ")
	for _, row := range checks {
		if at := strings.Index(text, row.words); at >= 0 {
			end := at + len(row.words)
			words, statement := text, ""
			// A statement follows after a colon, and two accesses after "between".
			if cut := strings.Index(text[end:], ": "); cut >= 0 {
				words, statement = text[:end+cut], text[end+cut+len(": "):]
			} else if strings.Contains(text[end:], "_") {
				words = text[:end]
			}
			return Symptom{row.check, m.Position, strings.Clone(strings.TrimRight(words, ".:")), strings.Clone(statement)}, row.vague
		}
	}
	return Symptom{}, false
}
