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
	file    string
	options Options
}

// inferCommands takes the commands of the sources that include the file, else the
// place's compile_flags.txt, else the command of the file's nearest neighbour.
func (s search) inferCommands(ctx context.Context, p place) ([]Command, error) {
	var nearest string
	for _, path := range p.databases {
		db, err := s.database(path)
		if err != nil {
			return nil, err
		}
		sources := nearestTo(s.file, db.sources())
		if len(sources) > 0 && !paths.IsShared(p.root) && paths.Within(paths.Physical(sources[0]), paths.Physical(p.root)) {
			nearest = cmp.Or(nearest, sources[0])
		}
		includers := s.findIncluders(ctx, sources, func(source string) flags.Args {
			candidate, _ := db.command(db.byFile[source][0]) // A broken entry matters only if it is an includer's.
			return candidate.args()
		})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if includers != nil {
			return s.borrow(includers, p)
		}
	}
	switch {
	case p.flags != "":
		c, err := flagsFile(p.flags)
		c.Root = p.root
		return s.withIncluders(ctx, c, p.root), err
	case nearest != "":
		return s.borrow([]includer{{source: nearest}}, p)
	}
	return nil, nil
}

// borrow takes the commands of other sources: each build of an only includer, and otherwise the first build of each.
func (s search) borrow(lenders []includer, p place) (borrowed []Command, err error) {
	for _, lender := range lenders {
		builds, err := s.ownCommands(lender.source, p, s.options)
		if err != nil {
			return append(borrowed, builds...), err
		}
		if len(lenders) > 1 || lender.name == "" {
			builds = builds[:1]
			builds[0].Label, builds[0].Entries, builds[0].Unoptimized = "", 0, 0
		}
		for _, c := range builds {
			c.WrittenFor, c.IncludedAs, c.Spare = lender.source, lender.name, lender.spare
			borrowed = append(borrowed, c)
		}
	}
	return borrowed, nil
}

// withIncluders looks under folder for the sources that include a header, where all files share one command.
func (s search) withIncluders(ctx context.Context, shared Command, folder string) (commands []Command) {
	if flags.IsSource(s.file) {
		return []Command{shared}
	}
	var sources []string
	if paths.IsShared(folder) {
		sources = sourcesIn(filepath.Dir(s.file))
	} else {
		sources = sourcesUnder(folder)
	}
	args := shared.args()
	for _, found := range s.findIncluders(ctx, nearestTo(s.file, sources), func(string) flags.Args { return args }) {
		shared.WrittenFor, shared.IncludedAs, shared.Spare = found.source, found.name, found.spare
		commands = append(commands, shared)
	}
	if commands == nil {
		return []Command{shared}
	}
	return commands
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
