package clang

import (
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
	Oldest       = 15 // The first whose output it reads.
	NewestTested = 23 // The last that the marked cases run on.
)

var driverName = regexp.MustCompile(`^([\w.-]+-)?clang(\+\+)?(-?[\d.]+)?$`)

// IsDriver tells the compiler, or a link to it, from other programs with clang in their names.
func IsDriver(path string) bool {
	return driverName.MatchString(paths.ProgramName(paths.Physical(path)))
}

var (
	bannerVersion = regexp.MustCompile(`(?i)clang version ((\d+)\.[\d.]*\d)`)
	bannerTarget  = regexp.MustCompile(`(?m)^Target: (\S+)`)
	// The Hexagon SDK had numbers of its own up to 8. Its 8.7 is built on clang 15.
	sdkOnClang15 = regexp.MustCompile(`Hexagon Clang version 8\.[7-9]`)
)

// ReadBanner reads what the driver prints for --version, and first for -v. ok is false if the text is not clang's.
//
//	Debian clang version 19.1.7 (3)
//	Target: x86_64-pc-linux-gnu
func ReadBanner(text string) (b verbose.Banner, ok bool) {
	version, triple := bannerVersion.FindStringSubmatch(text), verbose.First(bannerTarget, text)
	if version == nil || triple == "" {
		return b, false
	}
	b = verbose.Banner{Version: version[1], Triple: triple}
	if b.Major, _ = strconv.Atoi(version[2]); sdkOnClang15.MatchString(text) {
		b.Major = 15
	}
	return b, true
}

// KeptDefaultTarget reports whether the output of -v is that of a run for the driver's built-in target:
//
//	Target: x86_64-pc-linux-gnu
//	clang -cc1 version 19.1.7 based upon LLVM 19.1.7 default target x86_64-pc-linux-gnu
func KeptDefaultTarget(text string) bool {
	return strings.Contains(text, " default target "+verbose.First(bannerTarget, text)+"\n")
}

var (
	frontEndTriple = regexp.MustCompile(` -cc1 -triple (\S+)`)
	frontEndCPU    = regexp.MustCompile(` -target-cpu (\S+)`)
	gccFolder      = regexp.MustCompile(`(?m)^Selected GCC installation: (.*?)\r?$`)
	driverError    = regexp.MustCompile(`(?m)^(?:(?:\S+: )?(?:fatal )?error|clang \(LLVM option parsing\)): (.*?)\r?$`)
)

// ReadSetup reads the standard error of a run with -v:
//
//	 "/usr/bin/clang" -cc1 -triple x86_64-pc-linux-gnu ... -target-cpu x86-64 ...
//	#include <...> search starts here:
func ReadSetup(text string) verbose.Setup {
	return verbose.Setup{
		Triple:  verbose.First(frontEndTriple, text),
		CPU:     verbose.First(frontEndCPU, text),
		Folders: verbose.IncludeFolders(text),
		AlsoOwn: verbose.OwnFoldersAskedFor(text),
		Errors:  verbose.All(driverError, text),
	}
}

// SetupInputs names the folders whose change outdates a setup: they change when headers or a GCC are installed or removed.
func SetupInputs(text string) []string {
	folders := append(verbose.ConsideredFolders(text), "/usr/lib/gcc", "/usr/lib/gcc-cross")
	for _, gcc := range verbose.All(gccFolder, text) {
		folders = append(folders, filepath.Dir(gcc))
	}
	return folders
}

var (
	unsupported = regexp.MustCompile(`^(?:unknown argument|unsupported option|unsupported argument|the clang compiler does not support` +
		`|invalid argument '\S+' only allowed|invalid value|option '\S+' cannot be specified)`)
	quoted     = regexp.MustCompile(`'([^']*)'`)
	unknownCPU = regexp.MustCompile(`^unknown target CPU '([^']*)'`)
)

// Blames reports whether one of the driver's errors is about f.
func Blames(message string, f flags.Flag) bool {
	names := verbose.All(quoted, message)
	f.Via = "" // The front end quotes a flag as it got it.
	switch {
	case f.Name == "-mtune=" && verbose.First(unknownCPU, message) == f.Value:
		return true
	case f.Name == "-mllvm":
		return strings.HasPrefix(message, "Unknown command line argument '"+f.Value+"'")
	case !unsupported.MatchString(message) || len(names) == 0:
		return false
	case strings.HasPrefix(message, "unsupported argument") && len(names) == 2: // ... 'VALUE' to option 'NAME'
		sameOption := strings.TrimPrefix(f.Name, "-") == strings.TrimPrefix(names[1], "-")
		return sameOption && slices.Contains(strings.Split(f.Value, ","), names[0])
	case strings.HasPrefix(message, "invalid value") && len(names) == 2: // ... 'VALUE' in 'FLAG'
		return names[1] == f.String()
	}
	return names[0] == f.String() || names[0] == f.Name || names[0]+"=" == f.Name
}
