package compdb

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// includerLimit is how many sources, nearest first, are searched for an includer. Each must be read, and a header may have none.
const includerLimit = 1000

// A search looks for a command for a file that has no entry of its own.
type search struct {
	*Finder
	file               string
	functionsWithLoops func(header string, text []byte) []string
}

func (f *Finder) newSearch(file string, o Options) search {
	return search{f, file, o.FunctionsWithLoops}
}

// inferCommand takes the command of a source that includes the file, else the
// place's compile_flags.txt, else the command of the file's nearest neighbour.
func (s search) inferCommand(ctx context.Context, p place) (c Command, ok bool, err error) {
	var nearest string
	for _, path := range p.databases {
		db, err := s.database(path)
		if err != nil {
			return Command{}, false, err
		}
		sources := nearestTo(s.file, db.sources())
		if len(sources) > 0 && !paths.IsShared(p.root) && paths.Within(paths.Physical(sources[0]), paths.Physical(p.root)) {
			nearest = cmp.Or(nearest, sources[0])
		}
		includer, name := s.findIncluder(ctx, sources, func(source string) flags.Args {
			candidate, _ := db.command(db.byFile[source][0]) // A broken entry matters only if it is the includer's.
			return candidate.args()
		})
		if includer != "" {
			c, _, err = s.ownCommand(includer, p)
			c.WrittenFor, c.IncludedAs = includer, name
			return c, true, err
		}
		if ctx.Err() != nil {
			return Command{}, false, ctx.Err()
		}
	}
	switch {
	case p.flags != "":
		c, err = flagsFile(p.flags)
		c.Root = p.root
		return s.withIncluder(ctx, c, p.root), true, err
	case nearest != "":
		c, _, err = s.ownCommand(nearest, p)
		c.WrittenFor = nearest
		return c, true, err
	}
	return Command{}, false, nil
}

// withIncluder looks under folder for a source that includes a header, where all files share one command.
func (s search) withIncluder(ctx context.Context, shared Command, folder string) Command {
	if flags.IsSource(s.file) {
		return shared
	}
	var sources []string
	if paths.IsShared(folder) {
		sources = sourcesIn(filepath.Dir(s.file))
	} else {
		sources = sourcesUnder(folder)
	}
	args := shared.args()
	shared.WrittenFor, shared.IncludedAs = s.findIncluder(ctx, nearestTo(s.file, sources), func(string) flags.Args { return args })
	return shared
}

func sourcesIn(dir string) (sources []string) {
	entries, _ := os.ReadDir(dir) // What cannot be listed holds nothing for us.
	for _, e := range entries {
		if flags.IsSource(e.Name()) {
			sources = append(sources, filepath.Join(dir, e.Name()))
		}
	}
	return sources
}

// nearestTo orders sources by their likeness to file: its language, its name, then its folder.
func nearestTo(file string, sources []string) []string {
	// Each outweighs any number of the next.
	const sameLanguage, sameName, sharedFolder = 1 << 20, 1 << 10, 2
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	folders := strings.Split(filepath.Dir(paths.Physical(file)), string(filepath.Separator))
	score := make(map[string]int, len(sources))
	for _, source := range sources {
		for i, folder := range strings.Split(filepath.Dir(source), string(filepath.Separator)) {
			if i >= len(folders) || folder != folders[i] {
				score[source]-- // It lies off the file's own path.
				break
			}
			score[source] += sharedFolder
		}
		if stem(source) == stem(file) {
			score[source] += sameName
		}
		if flags.LanguageOf(source) == flags.LanguageOf(file) {
			score[source] += sameLanguage
		}
	}
	slices.SortFunc(sources, func(a, b string) int { return cmp.Or(score[b]-score[a], cmp.Compare(a, b)) })
	sources = slices.Compact(sources)
	return sources[:min(len(sources), includerLimit)]
}
