package gcc

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
)

// The major versions that loopls knows.
const (
	Oldest       = 11 // The first whose output it reads.
	NewestTested = 16 // The last that the marked cases run on.
)

var driverName = regexp.MustCompile(`^([\w.-]+-)?(gcc|cc|g\+\+|c\+\+)(-?[\d.]+)?(-posix|-win32)?$`)

// IsDriver reports whether a program, with links followed, has a name that GCC's driver goes by. It may still be a clang.
func IsDriver(path string) bool {
	return driverName.MatchString(paths.ProgramName(paths.Physical(path)))
}

var (
	bannerVersion = regexp.MustCompile(`(?m)^gcc version ((\d+)[\d.]*)`)
	bannerTarget  = regexp.MustCompile(`(?m)^Target: (\S+)`)
)

// ReadBanner reads what the driver prints for -v. ok is false if the text is not GCC's.
//
//	Target: x86_64-linux-gnu
//	gcc version 12.2.0 (Debian 12.2.0-14)
func ReadBanner(text string) (b verbose.Banner, ok bool) {
	version, triple := bannerVersion.FindStringSubmatch(text), verbose.First(bannerTarget, text)
	if version == nil || triple == "" {
		return b, false
	}
	major, _ := strconv.Atoi(version[2])
	return verbose.Banner{Version: version[1], Major: major, Triple: triple}, true
}

var (
	frontEnd    = regexp.MustCompile(`(?m)^ .*\bcc1(?:plus)?(?:\.exe)?"? (.*)`)
	driverError = regexp.MustCompile(`(?m)^\S+: (?:fatal error|error|sorry, unimplemented): (.*?)(?:; did you mean .*)?\r?$`)
)

// ReadSetup reads the standard error of a run with -v:
//
//	 /usr/lib/gcc/x86_64-linux-gnu/12/cc1 -quiet -v - -m32 -mtune=generic -march=i686 ...
//	#include <...> search starts here:
func ReadSetup(text string) verbose.Setup {
	s := verbose.Setup{Folders: verbose.IncludeFolders(text), AlsoOwn: verbose.OwnFoldersAskedFor(text), Errors: verbose.All(driverError, text)}
	var cpu, architecture, bits string
	words := strings.Fields(verbose.First(frontEnd, text))
	for _, word := range words {
		switch name, value, _ := strings.Cut(strings.Trim(word, `"`), "="); name {
		case "-mcpu":
			cpu = value
		case "-march":
			architecture = value
		case "-m32", "-m64", "-mx32":
			bits = name
		}
	}
	s.CPU = cmp.Or(cpu, architecture)
	if len(words) > 0 {
		s.Triple = verbose.First(bannerTarget, text)
	}
	if system, ok := strings.CutPrefix(s.Triple, "x86_64"); ok && bits == "-m32" {
		s.Triple = "i386" + system
	}
	return s
}

var ownProgram = regexp.MustCompile(`(?m)^COLLECT_LTO_WRAPPER=(.*?)\r?$`)

// SetupInputs names the folders whose change outdates a setup: those of headers, and the one that gets the front end for C++.
func SetupInputs(text string) []string {
	folders := verbose.ConsideredFolders(text)
	for _, program := range verbose.All(ownProgram, text) {
		folders = append(folders, filepath.Dir(program))
	}
	return folders
}

var (
	specsFile       = regexp.MustCompile(`(?m)^Reading specs from (.+?)\r?$`)
	frontEndProgram = regexp.MustCompile(`(?m)^ "?(\S.*?\bcc1(?:plus)?(?:\.exe)?)"? `)
)

// ReadConfiguration finds, from the output of -v, the specs files that the driver read, and the one that it would.
func ReadConfiguration(_, text string) verbose.Configuration {
	files := verbose.All(specsFile, text)
	if program := verbose.First(frontEndProgram, text); filepath.IsAbs(program) {
		files = append(files, filepath.Join(filepath.Dir(program), "specs"))
	}
	return verbose.Configuration{Files: files}
}

var quoted = regexp.MustCompile(`'([^']*)'`)

// Blames reports whether one of GCC's errors says that it does not know f:
//
//	unrecognized command-line option '-fweb2'
//	unrecognized argument to '-fsanitize=' option: 'memory'
//	unknown vectorizer cost model 'free'
func Blames(message string, f flags.Flag) bool {
	names := verbose.All(quoted, message)
	namesValue := slices.ContainsFunc(strings.Split(f.Value, ","), func(value string) bool { return slices.Contains(names, value) })
	parameter, _, _ := strings.Cut(f.Value, "=")
	switch {
	case slices.Contains(names, f.String()), f.Name == "--param=" && slices.Contains(names, f.Name+parameter+"="):
		return true
	case slices.Contains(names, f.Name):
		return namesValue
	}
	return strings.HasPrefix(message, "unknown ") && len(names) == 1 && namesValue && f.Class == flags.Code
}
