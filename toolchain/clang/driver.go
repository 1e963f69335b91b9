package clang

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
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

// A Banner is what the driver prints for --version, and first for -v:
//
//	Debian clang version 19.1.7 (3)
//	Target: x86_64-pc-linux-gnu
type Banner struct {
	Version string // "19.1.7".
	Major   int    // Of the LLVM release that it is built on.
	Triple  string // What it compiles for, with the flags that it was given.
}

var (
	bannerVersion = regexp.MustCompile(`(?i)clang version ((\d+)\.[\d.]*\d)`)
	bannerTarget  = regexp.MustCompile(`(?m)^Target: (\S+)`)
	// The Hexagon SDK had numbers of its own up to 8. Its 8.7 is built on clang 15.
	sdkOnClang15 = regexp.MustCompile(`Hexagon Clang version 8\.[7-9]`)
)

// ReadBanner reads a banner. ok is false if the text is not clang's.
func ReadBanner(text string) (b Banner, ok bool) {
	version, triple := bannerVersion.FindStringSubmatch(text), firstGroup(bannerTarget, text)
	if version == nil || triple == "" {
		return b, false
	}
	b = Banner{Version: version[1], Triple: triple}
	if b.Major, _ = strconv.Atoi(version[2]); sdkOnClang15.MatchString(text) {
		b.Major = 15
	}
	return b, true
}

// KeptDefaultTarget reports whether the output of -v is that of a run for the driver's built-in target:
//
//	Target: x86_64-pc-linux-gnu
//	clang -cc1 version 19.1.7 based upon LLVM 19.1.7 default target x86_64-pc-linux-gnu
func KeptDefaultTarget(verbose string) bool {
	return strings.Contains(verbose, " default target "+firstGroup(bannerTarget, verbose)+"\n")
}

// SetupQuestion returns the arguments that make the driver print a Setup. They compile an
// empty file. Macros and include folders are left out, so that one answer serves a whole project.
func SetupQuestion(args flags.Args) []string {
	return append(args.Without(flags.Preprocessor, flags.Input, flags.Substitute).List(), "-fsyntax-only", "-v", "-")
}

// A Setup is what the driver makes of a set of flags. It is read from the output of -v:
//
//	 "/usr/bin/clang" -cc1 -triple x86_64-pc-linux-gnu ... -target-cpu x86-64 ...
//	#include <...> search starts here:
type Setup struct {
	Triple, CPU string
	Folders     []string // Its own include folders, in order.
	Errors      []string
}

var (
	frontEndTriple = regexp.MustCompile(` -cc1 -triple (\S+)`)
	frontEndCPU    = regexp.MustCompile(` -target-cpu (\S+)`)
	searchList     = regexp.MustCompile(`(?s)#include <\.\.\.> search starts here:\r?\n(.*)End of search list`)
	missingFolder  = regexp.MustCompile(`(?m)^ignoring nonexistent directory "(.*)"`)
	gccFolder      = regexp.MustCompile(`(?m)^Selected GCC installation: (.*?)\r?$`)
	driverError    = regexp.MustCompile(`(?m)^(?:(?:\S+: )?(?:fatal )?error|clang \(LLVM option parsing\)): (.*?)\r?$`)
)

// ReadSetup reads the standard error of a run with -v.
func ReadSetup(verbose string) Setup {
	return Setup{
		Triple:  firstGroup(frontEndTriple, verbose),
		CPU:     firstGroup(frontEndCPU, verbose),
		Folders: includeFolders(verbose),
		Errors:  allGroups(driverError, verbose),
	}
}

func includeFolders(verbose string) (folders []string) {
	for line := range strings.Lines(firstGroup(searchList, verbose)) {
		folders = append(folders, paths.Absolute("", strings.TrimSuffix(strings.TrimSpace(line), " (framework directory)")))
	}
	return folders
}

// SetupInputs names the folders whose change outdates a Setup: they change when headers or a GCC are installed or removed.
func SetupInputs(verbose string) []string {
	folders := append(includeFolders(verbose), "/usr/lib/gcc", "/usr/lib/gcc-cross")
	for _, gcc := range allGroups(gccFolder, verbose) {
		folders = append(folders, filepath.Dir(gcc))
	}
	return append(folders, allGroups(missingFolder, verbose)...)
}

// Rejects reports whether the driver said that it does not know f. That is never so for
// the target or its CPU, which stay errors: an answer for another machine would mislead.
func (s Setup) Rejects(f flags.Flag) bool {
	if f.Class == flags.Triple || f.Name == "-march=" || f.Name == "-mcpu=" {
		return false
	}
	return slices.ContainsFunc(s.Errors, func(message string) bool { return blames(message, f) })
}

var (
	unsupported = regexp.MustCompile(`^(?:unknown argument|unsupported option|unsupported argument|the clang compiler does not support` +
		`|invalid argument '\S+' only allowed|invalid value|option '\S+' cannot be specified)`)
	quoted     = regexp.MustCompile(`'([^']*)'`)
	unknownCPU = regexp.MustCompile(`^unknown target CPU '([^']*)'`)
)

// blames reports whether one of the driver's errors is about f.
func blames(message string, f flags.Flag) bool {
	names := allGroups(quoted, message)
	switch {
	case f.Name == "-mtune=" && firstGroup(unknownCPU, message) == f.Value:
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

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func allGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
