package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
)

// An IncludeFolder is one place where the compiler looks for headers. It need not exist.
type IncludeFolder struct {
	Path      string
	System    bool
	QuoteOnly bool // Searched for "name" but not for <name>.
}

// searchOrder merges the command's include folders with the compiler's own, as clang does.
func searchOrder(args Args, builtin []string) (order []IncludeFolder) {
	system := slices.Concat(args.values("-isystem"), builtin, args.values("-idirafter"))
	for _, path := range args.values("-iquote") {
		order = append(order, IncludeFolder{Path: path, QuoteOnly: true})
	}
	for _, path := range args.values("-I") {
		if !slices.Contains(system, path) { // A system folder keeps its place and its kind.
			order = append(order, IncludeFolder{Path: path})
		}
	}
	for _, path := range system {
		order = append(order, IncludeFolder{Path: path, System: true})
	}
	return order
}

// SystemHeader reports whether the innermost include folder that holds path is a system folder.
func (c Command) SystemHeader(path string) bool {
	var innermost IncludeFolder
	for _, folder := range c.Includes {
		if within(path, folder.Path) && len(folder.Path) >= len(innermost.Path) {
			innermost = folder
		}
	}
	return innermost.System && path != c.File
}

const hostHeaders = "/usr/include"

// newlibHeaders is a variable so that tests can do without them.
var newlibHeaders = "/usr/include/newlib"

// debianNames gives the architecture in the names of Debian's cross packages.
var debianNames = map[string]string{"aarch64": "arm64", "riscv": "riscv64", "arm": "armhf", "x86_64": "amd64", "powerpc": "ppc64el", "s390x": "s390x"}

// needsHeaders reports whether the compiler would read the host's C library, or none, for another machine.
func needsHeaders(compiler *Compiler, args Args, s setup) bool {
	if len(args.values("-nostdinc", "-nostdlibinc")) > 0 {
		return false
	}
	for _, folder := range searchOrder(args, s.folders) {
		if folder.System && exists(folder.Path, "stdio.h") && exists(folder.Path, "errno.h") && !strings.Contains(folder.Path, "c++") {
			return physical(folder.Path) == hostHeaders && family(s.triple) != family(compiler.defaultTriple)
		}
	}
	return family(s.triple) != family(compiler.defaultTriple) || strings.Contains(s.triple, "-none")
}

// supplyHeaders finds a C library for a target that has none: Debian's for that target, or else newlib's.
func (c *Command) supplyHeaders() {
	c.Args = c.Args.with(flag{class: plumbing, name: "-nostdlibinc"})
	use := func(folder string) {
		// Other libraries' headers are portable, and the host's C library fails loudly if it is reached.
		c.Args = c.Args.with(flag{substitute, "-idirafter", folder}, flag{substitute, "-idirafter", hostHeaders})
	}
	architecture, _, _ := strings.Cut(c.Triple, "-")
	install := "install the Hexagon SDK and allow its hexagon-clang"
	if !c.Hexagon() {
		install = "give --sysroot"
	}
	if family(c.Triple) == "arm" { // clang adds the version, and Debian does not.
		architecture = "arm"
	}
	_, abi, isGNU := strings.Cut(c.Triple, "-linux-gnu")
	if debian := debianNames[family(c.Triple)]; debian != "" && isGNU {
		install = fmt.Sprintf("install libc6-dev-%s-cross", debian)
		if c.CXX {
			install = fmt.Sprintf("install g++-%s-linux-gnu%s", strings.ReplaceAll(architecture, "_", "-"), abi)
		}
		if own := filepath.Join("/usr", architecture+"-linux-gnu"+abi, "include"); exists(own, "stdio.h") {
			use(own)
			return
		}
	}
	c.MissingHeaders = fmt.Sprintf("for the headers of %s, %s", architecture, install)
	if !exists(newlibHeaders, "stdio.h") {
		c.MissingHeaders += "; or install newlib's headers as a substitute (Debian, Ubuntu: `apt install libnewlib-dev`)"
		return
	}
	if mended, err := mendNewlib(c.resolver.CacheDir); err == nil { // Without it only <stdatomic.h> suffers.
		c.Args = c.Args.with(flag{substitute, "-idirafter", mended})
	}
	use(newlibHeaders)
	if c.Hexagon() { // newlib knows the byte order and the size of a jmp_buf for the other architectures.
		c.Args = c.Args.with(flag{plumbing, "-D", "__IEEE_LITTLE_ENDIAN"}, flag{plumbing, "-D", "_JBLEN=16"})
	}
	c.note(loop.SubstituteHeaders, "the C library's headers are newlib's, so its types and macros may differ from your build's; %s", c.MissingHeaders)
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

// lacksHVX matches the errors in code that uses HVX where it is off.
var lacksHVX = regexp.MustCompile(`unknown type name 'HVX_\w*Vector|needs target feature hvxv60`)

// Explain adds to a compile error the flag that is missing, or what to install when a missing header may be the target's.
func (c Command) Explain(message string) string {
	hvx := slices.ContainsFunc(c.Args.List(), func(arg string) bool { return arg == "-mhvx" || strings.HasPrefix(arg, "-mhvx=") })
	if c.Hexagon() && !hvx && lacksHVX.MatchString(message) {
		return message + " (HVX is off without `-mhvx`)"
	}
	if c.MissingHeaders != "" && strings.Contains(message, "file not found") {
		return message + " (" + c.MissingHeaders + ")"
	}
	return message
}

// NotesFor returns the notes that apply to a compile that read these headers.
func (c Command) NotesFor(headers []string) []loop.Note {
	substituted := slices.ContainsFunc(headers, func(header string) bool { return within(header, newlibHeaders) })
	return slices.DeleteFunc(slices.Clone(c.Notes), func(n loop.Note) bool { return n.Code == loop.SubstituteHeaders && !substituted })
}
