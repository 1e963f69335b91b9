package frontend

// A Form is one kind of loop pragma.
type Form struct {
	Names   []string // The words after `#pragma`. The first is the usual spelling.
	Rarer   []string // More names, which are read but not suggested.
	Shares  bool     // It is an OpenMP directive that only shares iterations among threads, and asks nothing of the vectorizer.
	Doc     string
	Own     *Spec  // The hint that the pragma is by itself, as in `#pragma unroll 4`.
	Options []Spec // What may follow the name.
	Open    bool   // Options that are not listed are no mistake.
}

// A Spec describes one option.
type Spec struct {
	Name   string
	Doc    string  // Markdown.
	Values []Value // The keywords that it takes.
	Counts []int   // Usual values, if it takes a constant expression.
}

// A Value is a keyword that an option takes.
type Value struct{ Name, Doc string }

var (
	widths = []int{2, 4, 8, 16, 32, 64}
	counts = []int{2, 4, 8}
)

const (
	reordersFloats = " This also allows floating-point sums to be reordered."
	assumesSafety  = " without proving that iterations are independent. If they are not, the results are wrong."
)

// Forms is the grammar of loop pragmas. Parsing, completion, hover and spelling all read it.
var Forms = []Form{
	{Names: []string{"clang loop"}, Doc: "Hints for the loop that follows.", Options: []Spec{
		{Name: "vectorize", Doc: "Turns vectorization on or off.", Values: []Value{
			{"enable", "Vectorize if it is legal, even where the cost model sees no gain." + reordersFloats},
			{"disable", "Do not vectorize. The loop may still be interleaved and unrolled."},
			{"assume_safety", "Vectorize" + assumesSafety},
		}},
		{Name: "vectorize_width", Counts: widths, Values: []Value{
			{"fixed", "Vectorize with vectors of a fixed size."},
			{"scalable", "Vectorize with scalable vectors, as on SVE and RVV."},
		}, Doc: "Vectorize with this many iterations in a vector: a power of two, optionally followed by `fixed` or `scalable`." + reordersFloats},
		{Name: "vectorize_predicate", Doc: "Chooses how the iterations that fill no vector are run.", Values: []Value{
			{"enable", "Vectorize, and run the last iterations under a mask instead of in a remainder loop."},
			{"disable", "Run the last iterations in a remainder loop, not under a mask."},
		}},
		{Name: "interleave", Doc: "Turns interleaving on or off.", Values: []Value{
			{"enable", "Let the vectorizer run several vectors or iterations side by side." + reordersFloats},
			{"disable", "Do not interleave."},
			{"assume_safety", "Vectorize and interleave" + assumesSafety},
		}},
		{Name: "interleave_count", Doc: "Run this many vectors or iterations side by side: a power of two, at most 16.", Counts: counts},
		{Name: "unroll", Doc: "Turns unrolling on or off.", Values: []Value{
			{"enable", "Unroll: fully if the trip count is a constant, otherwise partly."},
			{"disable", "Do not unroll. The vectorizer then does not interleave either, unless told to."},
			{"full", "Unroll fully, which needs a constant trip count. Never unroll partly."},
		}},
		{Name: "unroll_count", Doc: "Repeat the body this many times in each iteration.", Counts: counts},
		{Name: "distribute", Doc: "Turns loop distribution on or off.", Values: []Value{
			{"enable", "Split the loop, so that the part without a dependence can be vectorized."},
			{"disable", "Do not split the loop."},
		}},
		{Name: "pipeline", Doc: "Turns software pipelining off.", Values: []Value{
			{"disable", "Do not overlap iterations by software pipelining."},
		}},
		{Name: "pipeline_initiation_interval", Doc: "Software-pipeline the loop so that an iteration starts once in this many cycles.", Counts: []int{1, 2, 3, 4}},
	}},
	single(Spec{Name: "unroll", Counts: counts, Doc: "Unroll by the given count. With no count: fully if the trip count is a constant, otherwise partly."}, "unroll", "GCC unroll"),
	single(Spec{Name: "nounroll", Doc: "Do not unroll."}, "nounroll", "GCC nounroll"),
	single(Spec{Name: "unroll_and_jam", Counts: counts, Doc: "Unroll this outer loop and fuse the copies of its inner loop. Needs `-mllvm -enable-unroll-and-jam`."}, "unroll_and_jam"),
	single(Spec{Name: "nounroll_and_jam", Doc: "Do not unroll and jam."}, "nounroll_and_jam"),
	{
		Names: []string{"omp simd", "omp for simd", "omp parallel for simd", "omp taskloop simd"},
		Rarer: withSuffix(sharingDirectives, " simd", "omp target simd"),
		Doc:   simdDoc, Own: &Spec{Name: "simd", Doc: simdDoc}, Open: true,
		Options: []Spec{
			{Name: "simdlen", Doc: "Vectorize with this many iterations in a vector.", Counts: widths},
			{Name: "safelen", Doc: "Promises that only iterations this far apart or more depend on each other. It is also the width, unless `simdlen` gives one.", Counts: widths},
			{Name: "reduction", Doc: "Combines a variable over all iterations in any order, as in `reduction(+:sum)`."},
			{Name: "aligned", Doc: "Promises the alignment of pointers, as in `aligned(p:64)`."},
			{Name: "linear", Doc: "Declares variables that advance by a fixed step, as in `linear(k:2)`."},
			{Name: "collapse", Doc: "Joins this many nested loops into one.", Counts: []int{2, 3}},
			{Name: "private", Doc: "Gives each iteration its own copy of these variables."},
			{Name: "lastprivate", Doc: "Like `private`, and keeps the last iteration's value."},
			{Name: "nontemporal", Doc: "Accesses through these pointers need not stay in the cache."},
			{Name: "if", Doc: "Vectorizes only where this condition holds."},
			{Name: "order", Doc: "Says in which order iterations may run.", Values: []Value{{"concurrent", "Iterations may run in any order."}}},
		},
	},
}

// sharingForm is no hint, so it is not among the Forms that are completed and spelled.
var sharingForm = Form{
	Rarer: withSuffix(sharingDirectives, "", "omp loop", "omp parallel loop", "omp teams loop", "omp target parallel loop", "omp target teams loop"),
	Doc:   "Shares the loop's iterations among threads. Needs `-fopenmp`.", Open: true, Shares: true,
	Options: []Spec{{Name: "collapse", Doc: "Joins this many nested loops into one.", Counts: []int{2, 3}}},
}

// sharingDirectives are those that share a loop's iterations, and that `simd` can follow. One that starts another stands after it.
var sharingDirectives = []string{
	"omp for", "omp parallel for", "omp target parallel for",
	"omp taskloop", "omp master taskloop", "omp masked taskloop", "omp parallel master taskloop", "omp parallel masked taskloop",
	"omp distribute parallel for", "omp teams distribute parallel for", "omp target teams distribute parallel for",
	"omp distribute", "omp teams distribute", "omp target teams distribute",
}

func withSuffix(names []string, suffix string, others ...string) []string {
	for _, name := range names {
		others = append(others, name+suffix)
	}
	return others
}

// ClangLoop is the form of `#pragma clang loop`.
var ClangLoop = &Forms[0]

const simdDoc = "Vectorize" + assumesSafety + " Needs `-fopenmp-simd` or `-fopenmp`."

// single returns the form of a pragma that is one hint.
func single(spec Spec, names ...string) Form { return Form{Names: names, Doc: spec.Doc, Own: &spec} }

// foreignPragmas are the loop pragmas of other compilers, with the nearest that clang obeys.
var foreignPragmas = []struct{ name, compiler, equal string }{
	{"GCC ivdep", "GCC", "clang loop vectorize(assume_safety)"},
	{"GCC novector", "GCC", "clang loop vectorize(disable)"},
	{"ivdep", "Intel's compiler", "clang loop vectorize(assume_safety)"},
	{"novector", "Intel's compiler", "clang loop vectorize(disable)"},
	{"vector always", "Intel's compiler", "clang loop vectorize(enable)"},
	{"simd", "Intel's compiler", "omp simd"},
	{"loop(no_vector)", "MSVC", "clang loop vectorize(disable)"},
	{"loop(ivdep)", "MSVC", "clang loop vectorize(assume_safety)"},
}
