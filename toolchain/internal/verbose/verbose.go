// Package verbose holds what the drivers of clang and GCC both tell under -v, and reads the parts that they print alike.
package verbose

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/toolchain/internal/paths"
)

// A Banner is what a driver says of itself.
type Banner struct {
	Version string // "19.1.7".
	Major   int    // For clang, of the LLVM release that it is built on.
	Triple  string // What it compiles for.
}

// A Setup is what a driver makes of a set of flags.
type Setup struct {
	Triple, CPU string
	Folders     []string // Its own include folders and those of CPATH and its like, in order.
	AlsoOwn     []string // The folders of CPATH that are among its own too.
	Errors      []string

	Configuration Configuration
}

// A Configuration is where a driver takes flags from, besides its command line.
type Configuration struct {
	Files   []string // They need not exist.
	Folders []string // A new file with ConfigExtension in one of these may count too.
}

// ConfigExtension ends the names of the files that a driver looks for in a Configuration's folders.
const ConfigExtension = ".cfg"

// Unlisted returns the configuration files in a folder that are not among Files.
func (c Configuration) Unlisted(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // It need not exist.
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); filepath.Ext(path) == ConfigExtension && !slices.Contains(c.Files, path) {
			files = append(files, path)
		}
	}
	return files
}

var (
	searchList    = regexp.MustCompile(`(?s)#include <\.\.\.> search starts here:\r?\n(.*)End of search list`)
	ownFolder     = regexp.MustCompile(`(?m)^ignoring duplicate directory "(.*)"\r?\n +as it is a non-system directory`)
	missingFolder = regexp.MustCompile(`(?m)^ignoring nonexistent directory "(.*)"`)
)

// IncludeFolders returns the folders that are searched for <name>, in order.
// It leaves out relative ones, which mean something else in each folder that the compiler runs in.
func IncludeFolders(text string) (folders []string) {
	for line := range strings.Lines(First(searchList, text)) {
		if folder := strings.TrimSuffix(strings.TrimSpace(line), " (framework directory)"); filepath.IsAbs(folder) {
			folders = append(folders, paths.Absolute("", folder))
		}
	}
	return folders
}

// OwnFoldersAskedFor returns the system's folders that were also named as the user's, and stay the system's.
func OwnFoldersAskedFor(text string) (folders []string) {
	for _, folder := range All(ownFolder, text) {
		folders = append(folders, filepath.Clean(folder))
	}
	return folders
}

// ConsideredFolders returns the include folders, and those that would be searched if they existed.
func ConsideredFolders(text string) []string {
	return append(IncludeFolders(text), All(missingFolder, text)...)
}

// First returns the group of a pattern's first match, or "".
func First(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// All returns the group of each match.
func All(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
