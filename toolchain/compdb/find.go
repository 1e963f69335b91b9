// Package compdb finds how a project compiles a file. It looks for a compile_commands.json or
// a compile_flags.txt around the file, and reads the file's command as a shell and a driver
// would. A file without an entry gets the command of a source that includes it, or else of its
// nearest neighbour. Nothing that the package returns is trusted yet, and it starts no process.
package compdb

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// Options are the user's own choices.
type Options struct {
	Flags     []string // If not nil, they replace the database.
	Database  string   // A database, or the folder that holds it; "" looks for one.
	Workspace string   // Where relative paths start; "" is the current folder.
	// FunctionsWithLoops, if set, names those of a header. A source that calls them is then preferred as its includer.
	FunctionsWithLoops func(header string, text []byte) []string
}

// A Command is how the project says that a file is compiled.
type Command struct {
	Driver    Driver   // The zero Driver if none is named.
	Words     []string // Its arguments, with response files expanded.
	Dir, Root string   // Where it runs, and the project's root.
	ReadFrom  string   // The database or flags file, or "".
	// WrittenFor is the source whose command this is, if that is not the file that was asked for.
	WrittenFor string
	IncludedAs string // The name by which WrittenFor includes the file, if it does.
	Guessed    bool   // Nothing says how to compile the file.
	// ResponseFiles are those that Words came from, or would if they existed. They are set even with an error.
	ResponseFiles []string
}

func (c Command) args() flags.Args {
	args, _ := flags.Parse(c.Words, c.Dir)
	return args
}

// A Finder finds commands. It keeps what it has read of each file until that changes.
// The zero value works, concurrently too.
type Finder struct {
	databases sync.Map // Of *cachedDatabase, by path.
	scans     sync.Map // Of scanned, by scanKey.
}

// base is the folder that relative settings start from.
func (o Options) base() string {
	base, _ := filepath.Abs(o.Workspace) // Fails only when the current folder is gone.
	return base
}

// defaultRoot is the project's root when no database marks it.
func (o Options) defaultRoot(file string) string {
	for folder := range paths.Upward(filepath.Dir(file)) {
		if paths.IsRepository(folder) && !paths.IsShared(folder) {
			return folder
		}
	}
	if paths.Within(file, o.base()) {
		return o.base()
	}
	return filepath.Dir(file)
}

// Find returns the command for a file, whose path is absolute. Where nothing gives one, it guesses -O2.
func (f *Finder) Find(ctx context.Context, file string, o Options) (Command, error) {
	if o.Flags != nil {
		words, responseFiles, err := expand(o.Flags, o.base())
		return Command{Words: words, Dir: o.base(), Root: o.defaultRoot(file), ResponseFiles: responseFiles}, err
	}
	found, err := rootedPlaces(file, o)
	if err != nil {
		return Command{}, err
	}
	for _, p := range found {
		if own, ok, err := f.ownCommand(file, p); ok || err != nil {
			return own, err
		}
	}
	search := f.newSearch(file, o)
	for _, p := range found {
		if inferred, ok, err := search.inferCommand(ctx, p); ok || err != nil {
			return inferred, err
		}
	}
	root := o.defaultRoot(file)
	guess := Command{Words: []string{"-O2"}, Dir: root, Root: root, Guessed: true}
	if len(found) > 0 && len(found[0].databases) > 0 && !paths.IsShared(found[0].root) {
		guess.ReadFrom = found[0].databases[0]
	}
	return search.withIncluder(ctx, guess, filepath.Dir(file)), nil
}

// rootedPlaces returns the places for a file, or else for what it links to, each with its project's root.
func rootedPlaces(file string, o Options) ([]place, error) {
	found, _, err := places(file, o)
	if linked := paths.Physical(file); err == nil && found == nil && linked != file {
		found, _, err = places(linked, o)
	}
	for i := range found {
		found[i].root = cmp.Or(found[i].root, o.defaultRoot(file))
		// A generated file finds the database in its build folder, which is not the project's root.
		sameDatabase := len(found[0].databases) > 0 && slices.Contains(found[i].databases, found[0].databases[0])
		if sameDatabase && !paths.IsShared(found[i].root) {
			found[0].root = found[i].root
		}
	}
	return found, err
}

// ownCommand finds the file's entry: the first of those most like the
// build that ships. A broken database matters only if no other has the file.
func (f *Finder) ownCommand(file string, p place) (best Command, ok bool, broken error) {
	for _, path := range p.databases {
		db, err := f.database(path)
		if err != nil {
			broken = cmp.Or(broken, err)
			continue
		}
		for _, e := range db.entriesFor(file) {
			candidate, err := db.command(e)
			if err != nil {
				return candidate, false, err
			}
			candidate.Root = p.root
			distance := candidate.distanceFromRelease()
			if distance == 0 {
				return candidate, true, nil
			}
			if !ok || distance < best.distanceFromRelease() {
				best, ok = candidate, true
			}
		}
	}
	if ok {
		return best, true, nil
	}
	return Command{}, false, broken
}

// levelDistances step by two, so that the -O level counts for more than instrumentation.
var levelDistances = map[string]int{"": 4, "-O0": 4, "-Og": 4, "-O": 2, "-O1": 2}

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
