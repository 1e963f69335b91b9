package compdb

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"loopls/toolchain/internal/paths"
)

// A move says where a project is now, when its database was written elsewhere, as in a container. The zero value moves nothing.
type move struct{ from, to string }

// findMove looks, in the folders around a database, for the file of an entry whose own paths lead nowhere.
func findMove(e *entry, home string) move {
	if paths.Exists(e.Directory) || paths.Exists(e.File) {
		return move{}
	}
	var found move
	for from := range paths.Upward(filepath.Dir(e.File)) {
		for to := range paths.Upward(home) {
			// The longest part of the path that is found wins.
			if from != filepath.Dir(from) && !paths.IsShared(to) && paths.Exists(paths.Rebase(e.File, from, to)) {
				found = move{from, to}
				break
			}
		}
	}
	return found
}

var takesPath = regexp.MustCompile(`^(|@|-[IF]|-i(system|quote|dirafter|nclude|sysroot)|-[-f][\w-]+=)$`).MatchString

// follow rewrites a path, or an option that ends in one.
func (m move) follow(word string) string {
	option, rest, ok := strings.Cut(word, m.from)
	if m.from == "" || !ok || !takesPath(option) || rest != "" && !os.IsPathSeparator(rest[0]) {
		return word
	}
	return option + m.to + rest
}

func (m move) followAll(words []string) []string {
	moved := make([]string, len(words))
	for i, word := range words {
		moved[i] = m.follow(word)
	}
	return moved
}
