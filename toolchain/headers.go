package toolchain

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/machine/target"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
)

// An IncludeFolder is one place where the compiler looks for headers. It need not exist.
type IncludeFolder struct {
	Path      string
	System    bool
	QuoteOnly bool // Searched for "name" but not for <name>.
}

// searchOrder merges the include folders of the command, the environment and the compiler, as clang and GCC do.
func (c Command) searchOrder(setup verbose.Setup) (order []IncludeFolder) {
	variable := "C_INCLUDE_PATH"
	if c.CXX {
		variable = "CPLUS_INCLUDE_PATH"
	}
	likeI, likeSystem := c.foldersIn("CPATH"), c.foldersIn(variable)
	builtin := slices.DeleteFunc(slices.Clone(setup.Folders), func(path string) bool {
		return slices.Contains(likeSystem, path) || slices.Contains(likeI, path) && !slices.Contains(setup.AlsoOwn, path)
	})
	system := slices.Concat(c.Args.Values("-isystem"), likeSystem, builtin, c.Args.Values("-idirafter"))
	for _, path := range c.Args.Values("-iquote") {
		order = append(order, IncludeFolder{Path: path, QuoteOnly: true})
	}
	for _, path := range append(c.Args.Values("-I"), likeI...) {
		if !slices.Contains(system, path) { // A system folder keeps its place and its kind.
			order = append(order, IncludeFolder{Path: path})
		}
	}
	for _, path := range system {
		// A stray colon in a variable does not make the project a part of the system.
		isProject := slices.Contains(likeSystem, path) && (path == c.Dir || paths.Within(c.File, path))
		order = append(order, IncludeFolder{Path: path, System: !isProject})
	}
	return order
}

// foldersIn reads a variable such as CPATH. An empty entry is the folder that the compiler runs in.
func (c Command) foldersIn(variable string) (folders []string) {
	for _, entry := range filepath.SplitList(os.Getenv(variable)) {
		folders = append(folders, paths.Absolute(c.Dir, entry))
	}
	return folders
}

// SystemHeader reports whether a header is a library's, whose loops are told of at the calls that run them.
func (c Command) SystemHeader(path string) bool {
	return c.inSystemFolder(path) || c.CXX && c.isVendored(path)
}

// vendorFolders are the usual names for other projects' code in a checkout, and two libraries that are copied in under their own.
var vendorFolders = strings.Fields("third_party third-party thirdparty 3rdparty vendor extern external deps _deps subprojects Eigen boost")

// isVendored reports a header in such a folder, unless the compiled file lies in that folder too.
func (c Command) isVendored(path string) bool {
	for folder := range paths.Upward(filepath.Dir(path)) {
		if paths.Within(c.File, folder) {
			break
		}
		if slices.Contains(vendorFolders, filepath.Base(folder)) {
			return true
		}
	}
	return false
}

// inSystemFolder reports whether the innermost include folder that holds path is a system folder.
// For C++, so is a folder inside one: the templates in /usr/include/eigen3 are a library's, even if a plain -I names it.
func (c Command) inSystemFolder(path string) bool {
	var innermost IncludeFolder
	installed := false
	for _, folder := range c.Includes {
		if !paths.Within(path, folder.Path) {
			continue
		}
		installed = installed || c.CXX && folder.System && !paths.Within(c.File, folder.Path)
		if len(folder.Path) >= len(innermost.Path) {
			innermost = folder
		}
	}
	return (innermost.System || installed) && path != c.File
}

const hostHeaders = "/usr/include"

// newlibHeaders is a variable so that tests can do without them.
var newlibHeaders = "/usr/include/newlib"

// noLibraryHeaders keeps the compiler's own headers, and leaves out those of the system's C library.
var noLibraryHeaders = flags.Flag{Class: flags.Hidden, Name: "-nostdlibinc"}

func choosesHeaders(args flags.Args) bool { return args.Has("-nostdinc", "-nostdlibinc") }

// likelyNeedsHeaders guesses needsHeaders without a compiler. For Linux, clang finds a cross package itself.
func likelyNeedsHeaders(args flags.Args) bool {
	foreign := target.Of(args.Triple()).Family != target.Of(runtime.GOARCH).Family
	return foreign && !strings.Contains(args.Triple(), "-linux") && !choosesHeaders(args) && !args.Has("--sysroot=", "-isysroot")
}

// needsHeaders reports whether the compiler would read the host's C library, or none, for another machine.
func (c Command) needsHeaders() bool {
	if c.Compiler.Family == flags.GCC || choosesHeaders(c.Args) { // A GCC comes with its own.
		return false
	}
	own := c.Compiler.defaultTriple
	differsIn := func(system string) bool { return strings.Contains(c.Triple, system) && !strings.Contains(own, system) }
	foreign := c.Target.Family != target.Of(own).Family || differsIn("-windows") || differsIn("-apple")
	for _, folder := range c.Includes {
		if folder.System && holdsCLibrary(folder.Path) {
			return foreign && paths.Physical(folder.Path) == hostHeaders
		}
	}
	return foreign || strings.Contains(c.Triple, "-none")
}

// holdsCLibrary is false for C++'s library, which has wrappers under the same names.
func holdsCLibrary(folder string) bool {
	return paths.Exists(folder, "stdio.h") && paths.Exists(folder, "errno.h") && !strings.Contains(folder, "c++")
}

// supplyHeaders finds a C library for a target that has none: Debian's for that target, or else newlib's.
func (c *Command) supplyHeaders() {
	c.Args = c.Args.With(noLibraryHeaders)
	headers := c.Target.Headers
	architecture, _, _ := strings.Cut(c.Triple, "-")
	architecture = cmp.Or(headers.GNU, architecture)
	install := cmp.Or(headers.SDK, "give --sysroot")
	if _, abi, isGNU := strings.Cut(c.Triple, "-linux-gnu"); isGNU && headers.Debian != "" {
		if own := filepath.Join("/usr", architecture+"-linux-gnu"+abi, "include"); paths.Exists(own, "stdio.h") {
			c.useLibrary(own)
			return
		}
		install = fmt.Sprintf("install libc6-dev-%s-cross", headers.Debian)
		if c.CXX {
			install = fmt.Sprintf("install g++-%s-linux-gnu%s", strings.ReplaceAll(architecture, "_", "-"), abi)
		}
	}
	c.MissingHeaders = fmt.Sprintf("for the headers of %s, %s", architecture, install)
	c.useNewlib()
}

func (c *Command) useNewlib() {
	if !paths.Exists(newlibHeaders, "stdio.h") {
		c.MissingHeaders += "; or install newlib's headers as a substitute (Debian, Ubuntu: `apt install libnewlib-dev`)"
		return
	}
	if mended, err := mendNewlib(c.resolver.CacheDir); err == nil { // Without it only <stdatomic.h> suffers.
		c.substitute("-idirafter", mended)
	}
	c.useLibrary(newlibHeaders)
	for _, macro := range c.Target.Headers.NewlibMacros {
		c.substitute("-D", macro)
	}
	c.note(loop.SubstituteHeaders, "the C library's headers are newlib's, so its types and macros may differ from your build's; %s", c.MissingHeaders)
}

// useLibrary searches a C library's folder, and then the host's.
// Other libraries' headers there are portable, and the host's C library fails loudly if it is reached.
func (c *Command) useLibrary(folder string) {
	c.substitute("-idirafter", folder)
	c.substitute("-idirafter", hostHeaders)
}

func (c *Command) substitute(name, value string) {
	c.Args = c.Args.With(flags.Flag{Class: flags.Substitute, Name: name, Value: value})
}

// mendNewlib returns a folder whose <stdatomic.h> supplies the types that newlib's forgets to include.
func mendNewlib(cacheDir string) (string, error) {
	const text = "#include <stddef.h>\n#include <stdint.h>\n#include_next <stdatomic.h>\n"
	if cacheDir == "" {
		return "", os.ErrNotExist
	}
	dir := filepath.Join(cacheDir, "newlib")
	header := filepath.Join(dir, "stdatomic.h")
	if stored, _ := os.ReadFile(header); string(stored) == text {
		return dir, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, os.WriteFile(header, []byte(text), 0o600)
}

// NotesFor returns the notes that apply to a compile that read these headers.
func (c Command) NotesFor(headers []string) []loop.Note {
	substituted := slices.ContainsFunc(headers, func(header string) bool { return paths.Within(header, newlibHeaders) })
	return slices.DeleteFunc(slices.Clone(c.Notes), func(n loop.Note) bool { return n.Code == loop.SubstituteHeaders && !substituted })
}
