package clang

import (
	"path/filepath"
	"regexp"
	"slices"

	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
)

var (
	configFolder = regexp.MustCompile(`(?m)^(?:InstalledDir|(?:System|User) configuration file directory): (.+?)\r?$`)
	configFile   = regexp.MustCompile(`(?m)^Configuration file: (.+?)\r?$`)
	// nestedConfig matches @file and --config=file. Quotes may stand around the name or the whole word.
	nestedConfig = regexp.MustCompile(`(?:^|\s)(?:"(?:@|--config=)([^"]+)"|(?:@|--config=)(?:"([^"]+)"|(\S+)))`)
	ownFolder    = regexp.MustCompile(`^<CFGDIR>[/\\]?`)
)

// configLimit is far above the few lines of a real configuration file.
const configLimit = 1 << 20

// ReadConfiguration finds the .cfg files of the clang at program, given what it printed for -v or --version.
// Which of them apply depends on the target and the driver's mode, and a broken one is not announced, so all count.
func ReadConfiguration(program, text string) verbose.Configuration {
	c := verbose.Configuration{
		Folders: append(verbose.All(configFolder, text), filepath.Dir(program)),
		Files:   verbose.All(configFile, text),
	}
	slices.Sort(c.Folders)
	c.Folders = slices.Compact(c.Folders)
	for _, folder := range c.Folders {
		c.Files = append(c.Files, c.Unlisted(folder)...)
	}
	for i := 0; i < len(c.Files); i++ {
		flags, _ := paths.ReadText(c.Files[i], configLimit) // One that is missing names no others.
		for _, name := range nestedNames(string(flags)) {
			if path := paths.Absolute(filepath.Dir(c.Files[i]), name); !slices.Contains(c.Files, path) {
				c.Files = append(c.Files, path)
			}
		}
	}
	return c
}

// nestedNames returns the files that a configuration file includes, relative to its folder.
func nestedNames(flags string) (names []string) {
	for _, match := range nestedConfig.FindAllStringSubmatch(flags, -1) {
		names = append(names, ownFolder.ReplaceAllString(match[1]+match[2]+match[3], ""))
	}
	return names
}
