package toolchain

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The search for an includer gives up after this many source files, nearest first.
const includerLimit = 1000

// borrowedRecipe finds flags for a file that has no entry: those of a file that
// includes it, else the place's compile_flags.txt, else those of its nearest neighbour.
func (r *Resolver) borrowedRecipe(ctx context.Context, file string, p place) (recipe, bool, error) {
	var nearest string
	for _, path := range p.databases {
		db, err := r.database(path)
		if err != nil {
			return recipe{}, false, err
		}
		var sources []string
		for _, e := range db.entries {
			if isSource(e.File) {
				sources = append(sources, e.File)
			}
		}
		search := r.newSearch(file)
		sources = nearestTo(file, sources)
		if len(sources) > 0 && !isWide(p.root) && within(physical(sources[0]), physical(p.root)) {
			nearest = cmp.Or(nearest, sources[0])
		}
		for _, source := range r.callersFirst(file, sources) {
			candidate, _ := db.recipe(db.byFile[source][0]) // A broken entry matters only if it is the lender's.
			if name := search.reach(source, candidate.args()); name != "" {
				lent, _, err := r.ownRecipe(source, p)
				lent.lender, lent.includedAs = source, name
				return lent, true, err
			}
			if ctx.Err() != nil {
				return recipe{}, false, ctx.Err()
			}
		}
	}
	switch {
	case p.flags != "":
		shared, err := flagsFile(p.flags)
		shared.root = p.root
		return r.withIncluder(ctx, file, shared, p.root), true, err
	case nearest != "":
		lent, _, err := r.ownRecipe(nearest, p)
		lent.lender = nearest
		return lent, true, err
	}
	return recipe{}, false, nil
}

// withIncluder looks under folder for a source that includes a header, where all files share one recipe.
func (r *Resolver) withIncluder(ctx context.Context, file string, shared recipe, folder string) recipe {
	if isSource(file) {
		return shared
	}
	var sources []string
	if isWide(folder) {
		entries, _ := os.ReadDir(filepath.Dir(file))
		for _, e := range entries {
			if isSource(e.Name()) {
				sources = append(sources, filepath.Join(filepath.Dir(file), e.Name()))
			}
		}
	} else {
		sources = sourcesUnder(folder)
	}
	search, args := r.newSearch(file), shared.args()
	for _, source := range r.callersFirst(file, nearestTo(file, sources)) {
		if name := search.reach(source, args); name != "" || ctx.Err() != nil {
			shared.lender, shared.includedAs = source, name
			break
		}
	}
	return shared
}

// nearestTo orders sources by their likeness to file: its language, its name, then its folder.
func nearestTo(file string, sources []string) []string {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	folders := strings.Split(filepath.Dir(physical(file)), string(filepath.Separator))
	score := make(map[string]int, len(sources))
	for _, source := range sources {
		for i, folder := range strings.Split(filepath.Dir(source), string(filepath.Separator)) {
			if i >= len(folders) || folder != folders[i] {
				score[source]--
				break
			}
			score[source] += 2
		}
		if stem(source) == stem(file) {
			score[source] += 1 << 10
		}
		if extensions[filepath.Ext(source)] == extensions[filepath.Ext(file)] {
			score[source] += 1 << 20
		}
	}
	slices.SortFunc(sources, func(a, b string) int { return cmp.Or(score[b]-score[a], cmp.Compare(a, b)) })
	sources = slices.Compact(sources)
	return sources[:min(len(sources), includerLimit)]
}

// A search follows #include lines through the project's files, whatever conditions they stand under.
type search struct {
	resolver *Resolver
	goal     os.FileInfo
	seen     map[string]bool // Files that do not lead to the goal.
}

func (r *Resolver) newSearch(file string) search {
	goal, _ := os.Stat(file) // Nothing reaches a file that is not saved yet.
	return search{r, goal, map[string]bool{}}
}

// reach returns the name by which source includes the goal, or "".
func (s search) reach(source string, args Args) string {
	folders := args.values("-iquote", "-I", "-isystem")
	pending := append(args.values("-include"), source)
	for len(pending) > 0 {
		path := pending[0]
		pending = pending[1:]
		if s.seen[path] {
			continue
		}
		s.seen[path] = true
		if info, err := os.Stat(path); err == nil && os.SameFile(info, s.goal) {
			return path
		}
		for _, name := range s.resolver.includedNames(path) {
			for _, folder := range append([]string{filepath.Dir(path)}, folders...) {
				if header := absolute(folder, name); s.seen[header] || exists(header) {
					pending = append(pending, header)
					break
				}
			}
		}
	}
	return ""
}

var includeLine = regexp.MustCompile(`^#\s*include\s*["<]([^">]+)[">]`)

func (r *Resolver) includedNames(path string) []string {
	return r.scan(path, "includes", func(text []byte) (names []string) {
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
				if name := firstGroup(includeLine, line); name != "" {
					names = append(names, strings.Clone(name))
				}
			}
		}
		return names
	})
}
