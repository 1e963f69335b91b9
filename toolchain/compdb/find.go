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
	Replaced           []flags.Class // The flags that a target will replace, and that so tell no builds apart.
}

// A Command is how the project says that a file is compiled.
type Command struct {
	Driver    Driver   // The zero Driver if none is named.
	Words     []string // Its arguments, with response files expanded.
	Ignored   []string // The variables that it sets for the compiler, and that Words do not stand for.
	Dir, Root string   // Where it runs, and the project's root.
	ReadFrom  string   // The database or flags file, or "".
	// WrittenFor is the source whose command this is, if that is not the file that was asked for.
	WrittenFor string
	IncludedAs string // The name by which WrittenFor includes the file, if it does.
	Label      string // What tells it from the other builds of the same source, or "" if there are none.
	// Entries is how many of the source's entries compile like this one, and Unoptimized how many are left out for their -O0.
	Entries, Unoptimized int
	// Spare says that this includer is of use only if the earlier ones leave a loop of the header without code.
	Spare   bool
	Guessed bool // Nothing says how to compile the file.
	// ResponseFiles are those that Words came from, or would if they existed. They are set even with an error.
	ResponseFiles []string
}

// args are the command's flags as far as they can be read without its compiler.
func (c Command) args() flags.Args {
	words, dialect := c.Words, flags.Dialect{}
	if c.Driver.Microsoft {
		words, _ = flags.Microsoft{}.Translate(words)
	} else if c.Driver.GCC {
		dialect.Family = flags.GCC
	}
	args, _ := dialect.Parse(words, c.Dir)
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

// Find returns the commands for a file, whose path is absolute: one for each of its builds or, for a header,
// for each includer that it needs. Where nothing gives one, it guesses -O2.
// With an error, they are good only for their response files.
func (f *Finder) Find(ctx context.Context, file string, o Options) ([]Command, error) {
	if o.Flags != nil {
		words, responseFiles, err := expand(o.Flags, o.base())
		return []Command{{Words: words, Dir: o.base(), Root: o.defaultRoot(file), ResponseFiles: responseFiles}}, err
	}
	found, err := rootedPlaces(file, o)
	if err != nil {
		return nil, err
	}
	for _, p := range found {
		if own, err := f.ownCommands(file, p, o); own != nil || err != nil {
			return own, err
		}
	}
	search := search{f, file, o}
	for _, p := range found {
		if inferred, err := search.inferCommands(ctx, p); inferred != nil || err != nil {
			return inferred, err
		}
	}
	root := o.defaultRoot(file)
	guess := Command{Words: []string{"-O2"}, Dir: root, Root: root, Guessed: true}
	if len(found) > 0 && len(found[0].databases) > 0 && !paths.IsShared(found[0].root) {
		guess.ReadFrom = found[0].databases[0]
	}
	return search.withIncluders(ctx, guess, filepath.Dir(file)), nil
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
