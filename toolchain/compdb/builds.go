package compdb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// ownCommands returns the file's distinct builds, those most like a release first. They come from one database: the first
// that has the build most like a release. A broken database matters only if no other has the file.
func (f *Finder) ownCommands(file string, p place, o Options) (best []Command, broken error) {
	var responseFiles []string
	for _, path := range p.databases {
		db, err := f.database(path)
		if err != nil {
			broken = cmp.Or(broken, err)
			continue
		}
		builds, err := db.builds(file, p.root)
		for _, c := range builds {
			responseFiles = append(responseFiles, c.ResponseFiles...)
		}
		if err != nil {
			return []Command{{ResponseFiles: responseFiles}}, err
		}
		if builds != nil && (best == nil || builds[0].distanceFromRelease() < best[0].distanceFromRelease()) {
			best = builds
		}
		if best != nil && best[0].distanceFromRelease() == 0 {
			break
		}
	}
	if best == nil {
		return nil, broken
	}
	best[0].ResponseFiles = responseFiles // An edit to one may bring back a build that is left out.
	return distinct(best, o.Replaced), nil
}

func (db *database) builds(file, root string) (builds []Command, err error) {
	for _, e := range db.entriesFor(file) {
		c, err := db.command(e)
		if err != nil {
			return append(builds, c), err
		}
		c.Root = root
		for _, c.Words = range flags.EachArchitecture(c.Words) {
			builds = append(builds, c)
		}
	}
	slices.SortStableFunc(builds, func(a, b Command) int { return a.distanceFromRelease() - b.distanceFromRelease() })
	return builds, nil
}

// distinct keeps one of the builds that compile alike, and labels those that remain.
// A build that does not optimize decides nothing about loops, so it is left out beside one that does.
func distinct(builds []Command, replaced []flags.Class) (kept []Command) {
	if len(builds) == 1 {
		return builds
	}
	entries := len(builds)
	if builds[0].distanceFromRelease() < unoptimized {
		builds = lists.Filter(builds, func(c Command) bool { return c.distanceFromRelease() < unoptimized })
	}
	var traits, mainTraits [][]string
	for _, c := range builds {
		args := c.args().Without(replaced...)
		own := c.traits(args)
		if same := slices.IndexFunc(traits, func(other []string) bool { return slices.Equal(own, other) }); same >= 0 {
			kept[same].Entries++
			continue
		}
		c.Entries, c.Unoptimized = 1, entries-len(builds)
		kept, traits = append(kept, c), append(traits, own)
		mainTraits = append(mainTraits, c.traits(args.Without(flags.Preprocessor)))
	}
	if len(kept) == 1 {
		return kept
	}
	// Macros and include folders make long labels, so they are named only where nothing else differs.
	labels := differences(mainTraits)
	if len(lists.Distinct(labels)) < len(kept) {
		labels = differences(traits)
	}
	for i, label := range labels {
		if kept[i].Label = label; slices.Index(labels, label) < i { // The same flags, in another order.
			kept[i].Label = fmt.Sprintf("%s (%d)", label, i+1)
		}
	}
	return kept
}

// traits are the compiler and the flags, with no path that depends on where the project is.
func (c Command) traits(args flags.Args) []string {
	traits := []string{paths.ProgramName(c.Driver.Program)}
	for f := range args.Without(flags.Hidden).All() {
		if paths.Within(f.Value, c.Root) {
			f.Value = paths.Rebase(f.Value, c.Root, ".")
		}
		traits = append(traits, f.String())
	}
	return traits
}

// differences names, for each list, what is not in all of them.
func differences(traits [][]string) []string {
	isUnusual := func(trait string) bool {
		return !lists.All(traits, func(other []string) bool { return slices.Contains(other, trait) })
	}
	return lists.Map(traits, func(own []string) string { return cmp.Or(strings.Join(lists.Filter(own, isUnusual), " "), "default") })
}

const unoptimized = 6

// levelDistances step by two, so that the -O level counts for more than instrumentation.
var levelDistances = map[string]int{"": unoptimized, "-O0": unoptimized, "-Og": 4, "-O": 2, "-O1": 2}

var instrumentation = []string{
	"-fsanitize=", "-fprofile-arcs", "-fprofile-generate", "-fprofile-generate=", "-fprofile-instr-generate", "-fprofile-instr-generate=",
}

// distanceFromRelease is 0 for a build that optimizes fully and is not instrumented.
func (c Command) distanceFromRelease() int {
	args := c.args()
	distance := levelDistances[args.Last(flags.Level).Name]
	if args.Has(instrumentation...) {
		distance++
	}
	return distance
}
